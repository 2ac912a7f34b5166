#!/usr/bin/python3
"""Time, memory and size of what `dama-cli render` makes, start-up included. Give it dama-cli."""

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES = Path(__file__).resolve().parents[1] / "window/tour.pdn"


def hundred_plies(cli: str) -> str:
    """A seeded random game, which has more captures than people's do."""
    for seed in itertools.count():
        chooser, moves = random.Random(seed), list[str]()
        while len(moves) < 100:
            game = json.loads(subprocess.check_output(
                [cli, "check", "--json", "-"], text=True,
                input=f'[Rules "casual"] {" ".join(moves)} *'))
            legal = subprocess.check_output([cli, "moves", game["fen"]], text=True).split()
            if not legal:
                break
            moves.append(chooser.choice(legal))
        else:
            break
    return f'[Rules "casual"] {" ".join(moves)} *'


def measure(title: str, runs: int, cli: str, games: str, output: Path, *options: str) -> None:
    source = output.with_suffix(".pdn")
    source.write_text(games)
    figures: list[tuple[float, float, float]] = []
    for _ in range(runs):
        began = time.monotonic()
        command = [cli, "render", str(source), "--output", str(output), *options]
        _, status, usage = os.wait4(os.posix_spawn(cli, command, os.environ), 0)
        assert status == 0
        figures.append((time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    wall, processor, memory = (statistics.median(row[i] for row in figures) for i in range(3))
    print(f"| {title} | {wall * 1000:.0f} ms | {processor * 1000:.0f} ms | {memory / 1024:.0f} MB "
          f"| {output.stat().st_size / 1e6:.2f} MB |", flush=True)


def main() -> None:
    cli = sys.argv[1]
    game = hundred_plies(cli)
    reviewed = subprocess.check_output([cli, "review", GAMES], text=True).strip().split("\n\n")
    games = [f"{tags}\n\n{moves}\n\n" for tags, moves in zip(reviewed[::2], reviewed[1::2])]
    print("| What | Time | Processor | Memory | File |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("png", "svg"):
            measure(f"A picture, {ending}", 9, cli, game, Path(folder, f"a.{ending}"), "--ply", "9")
        measure("A GIF of 100 plies", 3, cli, game, Path(folder, "a.gif"))
        measure("A web page", 3, cli, games[0], Path(folder, "a.html"))
        for count in (100, 1000):
            measure(f"A PDF of {count} reviewed games", 1, cli,
                    "".join(itertools.islice(itertools.cycle(games), count)), Path(folder, "a.pdf"))


if __name__ == "__main__":
    main()
