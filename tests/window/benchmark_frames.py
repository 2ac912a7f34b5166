#!/usr/bin/python3
"""The main thread's time for each frame while a king takes eight pieces, drawn in software.
DAMA_BUILD names the build, and an argument another program to measure."""

import shutil
import statistics
import sys
import tempfile
import time
from typing import Any

from harness import BUILD, App

RUNS = 4
TRAVEL_SECONDS = 2.5
GAME = """[FEN "B:Wa2,d2,f2,b3,c3,d3,e3,f3,g3,h3,c4,d4,g4,h4,a5:Bb5,c5,d5,f5,h5,c6,d6,e6,f6,g6,h6,\
a7,b7,e7,f7"] [Rules "tournament"] g6-g5 g4xg6 f7-g7 g6xg8 h6-g6 g8xg5xe5 e6xe4xe2xc2 h4xh6 d6-e6
d4xd6xb6xb8 a7-b7 b8xb6xb4 c2-c1 c4xc6 c1xc4xa4xa6xd6xd2xh2xh5xh8 *"""


def measure(**options: Any) -> list[float]:
    """No screen reader looks on meanwhile, since reading the widgets costs more than the work."""
    times: list[float] = []
    with App(animations=True, **options) as app:
        app.set_clipboard(GAME)
        app.action("win.paste")
        app.wait_square("h8", "black king")
        for _ in range(RUNS):
            app.action("win.previous")
            time.sleep(TRAVEL_SECONDS)
            (app.home / "frames").write_text("")
            app.action("win.next")
            time.sleep(TRAVEL_SECONDS)
            times += [int(line) / 1000 for line in (app.home / "frames").read_text().split()]
    return sorted(times)


def main() -> None:
    program = {"command": sys.argv[1:]} if sys.argv[1:] else {}
    print("| Window | Frames | Median | Mean | 95th percentile | Slowest |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as modules:
        shutil.copy(BUILD / "tests/render/libframes.so", modules)
        for name, size in {"Default size": None, "1920×1080": (1920, 1080)}.items():
            times = measure(size=size, env={"GIO_EXTRA_MODULES": modules}, **program)
            figures = (statistics.median(times), statistics.mean(times),
                       times[len(times) * 95 // 100], times[-1])
            print(f"| {name} | {len(times)} |", *(f"{ms:.1f} ms |" for ms in figures), flush=True)


if __name__ == "__main__":
    main()
