#!/usr/bin/python3
"""Start-up time, memory and idle CPU of Dama beside GNOME Chess with its engine, in one run."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from harness import BUILD
from harness.desktop import desktop
from harness.program import Program

RUNS = 9
SETTLING_SECONDS = 6
IDLE_SECONDS = 10
GAMES_PATH = os.environ["PATH"] + ":/usr/games"


class Usage(NamedTuple):
    processes: list[str]
    megabytes: float  # proportional set size
    cpu_seconds: float


def usage(session: int) -> Usage:
    names, kilobytes, seconds = [], 0, 0.0
    for pid in subprocess.check_output(["pgrep", "--session", str(session)], text=True).split():
        folder = Path("/proc", pid)
        names.append((folder / "comm").read_text().strip())
        kilobytes += int((folder / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
        seconds += time.clock_gettime(~int(pid) << 3 | 2)  # as clock_getcpuclockid() gives it
    return Usage(names, kilobytes / 1024, seconds)


def seconds_to_window(program: Program) -> float:
    """From the start of the process until the window manager has made its window active."""
    # The window manager leaves this as it was when a window is killed.
    desktop().run("xprop", "-root", "-remove", "_NET_ACTIVE_WINDOW")
    spy = ["xprop", "-spy", "-root", "_NET_ACTIVE_WINDOW"]
    with subprocess.Popen(spy, env=desktop().env, stdout=subprocess.PIPE, text=True) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        began = time.monotonic()
        program.launch()
        while not has_window(watcher.stdout.readline()):
            program.check()
        elapsed = time.monotonic() - began
        watcher.terminate()
    return elapsed


def has_window(line: str) -> bool:
    return "# 0x" in line and not line.strip().endswith("0x0")


def main() -> int:
    chess = shutil.which("gnome-chess", path=GAMES_PATH)
    if not chess or not shutil.which("hoichess", path=GAMES_PATH):
        print("This needs gnome-chess and hoichess.", file=sys.stderr)
        return 1
    commands = {"Dama": str(BUILD / "src/ui/app/dama"), "GNOME Chess": chess}
    programs = {name: Program(command=[command], settings={"sounds": True}, animations=True,
                              env={"PATH": GAMES_PATH}) for name, command in commands.items()}
    times: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(RUNS + 1):  # the first fills the caches
        for name, program in programs.items():
            times[name].append(seconds_to_window(program))
            program.kill()

    print("| Program | First window | Memory | Idle CPU |\n|---|---|---|---|")
    for name, program in programs.items():
        seconds_to_window(program)
        assert program.process
        time.sleep(SETTLING_SECONDS)
        before = usage(program.process.pid)
        time.sleep(IDLE_SECONDS)
        after = usage(program.process.pid)
        program.kill()
        print(f"| {name} ({', '.join(after.processes)}) "
              f"| {statistics.median(times[name][1:]) * 1000:.0f} ms | {after.megabytes:.1f} MB "
              f"| {(after.cpu_seconds - before.cpu_seconds) * 1000:.1f} ms in {IDLE_SECONDS} s |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
