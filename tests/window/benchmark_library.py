#!/usr/bin/python3
"""Start-up and scrolling with an empty library, and with each library named as an argument."""

import shutil
import statistics
import sys
import time
from pathlib import Path

from benchmark import seconds_to_window, usage
from harness import App
from harness.desktop import desktop

RUNS = 11
WHEEL_STEPS = 200
JUMPS = 30


def prepare(library: Path | None) -> App:
    app = App(size=(1000, 700))
    if library:
        folder = app.home / ".local/share/dama"
        folder.mkdir(parents=True)
        shutil.copy(library, folder / "library.db")
    return app


def main_thread_seconds(pid: int) -> float:
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def scroll(app: App) -> str:
    """The main thread's work to open the page and for each turn of the wheel, and memory before
    and after a tour of the list."""
    app.start()
    assert app.process and app.database
    pid, library = app.process.pid, app.database
    app.wait(lambda: list(library.parent.glob("*.backups/daily-*")), "the backup", timeout=300)
    time.sleep(1)
    began = main_thread_seconds(pid)
    app.action("win.show-page", "'games'")
    time.sleep(3)
    opening = main_thread_seconds(pid) - began
    box = app.x_window()[1]
    app.xdotool("mousemove", box.x + box.width // 2, box.y + box.height // 2)
    opened = usage(pid).megabytes

    began = main_thread_seconds(pid)
    app.xdotool("click", "--repeat", WHEEL_STEPS, "--delay", 50, 5)
    step = (main_thread_seconds(pid) - began) / WHEEL_STEPS
    for jump in range(1, JUMPS + 1):  # a click in the scroll bar goes to that place
        y = box.y + 150 + (box.height - 170) * jump // JUMPS
        app.xdotool("mousemove", box.x + box.width - 12, y, "sleep", 0.1, "click", 1, "sleep", 0.3)
    toured = usage(pid).megabytes
    app.check()
    app.kill()
    return f"{opening * 1000:.0f} ms | {step * 1000:.1f} ms | {opened:.0f} MB, then {toured:.0f} MB"


def main() -> None:
    apps = {"empty": prepare(None), **{path: prepare(Path(path)) for path in sys.argv[1:]}}
    times: dict[str, list[float]] = {name: [] for name in apps}
    for _ in range(RUNS + 1):  # the first fills the caches
        for name, app in apps.items():
            times[name].append(seconds_to_window(app))
            app.kill()
            time.sleep(0.3)  # the window manager notices, but leaves the property as it was
            desktop().run("xprop", "-root", "-remove", "_NET_ACTIVE_WINDOW")
    print("| Library | First window | Opening Games | A turn of the wheel | Memory |")
    print("|---" * 5 + "|")
    for name, app in apps.items():
        print(f"| {name} | {statistics.median(times[name][1:]) * 1000:.0f} ms "
              f"| {scroll(app) if name != 'empty' else '| | '} |", flush=True)


if __name__ == "__main__":
    main()
