#!/usr/bin/python3
"""Main-thread time to open a game with 200 commented variations, step through it and comment on it,
against the same game without them. DAMA_BUILD names the build."""

import re
import statistics
import time
from pathlib import Path

from harness import SOURCE, App
from harness.desktop import desktop

RUNS = 3
STEPS = 40
STEP_SECONDS = 0.1
QUIET_SECONDS = 0.5


def main_thread_seconds(app: App) -> float:
    assert app.process
    pid = app.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


def settle(app: App) -> float:
    before = -1.0
    while (now := main_thread_seconds(app)) - before > 0.002:
        before = now
        time.sleep(QUIET_SECONDS)
    return now


def measure(game: str) -> float:
    """No screen reader looks on meanwhile, since reading the widgets costs more than the work."""
    with App(settings={"show-evaluation": False}) as app:
        app.set_clipboard(game)
        began = settle(app)
        app.action("win.paste")
        settle(app)
        for key in ["Home"] + ["Right"] * STEPS:
            desktop().run("xdotool", "key", key)
            time.sleep(STEP_SECONDS)
        for mark in range(1, 7):
            app.action("win.mark", str(mark))
        return settle(app) - began


def main() -> None:
    annotated = (SOURCE / "tests/data/many-variations.pdn").read_text()
    games = {"plain": re.sub(r"\([^()]*\)", "", annotated), "200 variations": annotated}
    seconds = {name: statistics.median(measure(game) for _ in range(RUNS))
               for name, game in games.items()}
    for name, spent in seconds.items():
        print(f"{name}: {spent * 1000:.0f} ms, {spent / seconds['plain']:.1f} times")


if __name__ == "__main__":
    main()
