#!/usr/bin/python3
"""How long a move takes to the other board, alone and beside watchers and a flood, with the host's
memory. Give it scripted-host. The time runs from the guest's move until it has the host's reply, so
it holds a crossing each way. The crowd would be on other machines, so here it yields the processor.
"""

import contextlib
import json
import multiprocessing
import os
import random
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import websocket

MOVES = 300
ARRIVALS = 21
THINKING_SECONDS = 0.03
WATCHERS = 50
JUNK = ["{", "[" * 3000, '{"type": "move", "at": "", "move": "a1-h8"}', '{"type": 1}', "x" * 5000]


def dial(link: str) -> socket.socket:
    return socket.create_connection(("127.0.0.1", urlsplit(link).port or 0), 30)


def connect(link: str) -> Any:
    line = dial(link)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return websocket.create_connection("ws" + link.removeprefix("http"), socket=line,
                                       skip_utf8_validation=True)


def watch(link: str) -> None:
    with selectors.DefaultSelector() as selector:
        for _ in range(WATCHERS):
            selector.register(connect(link), selectors.EVENT_READ)
        while True:
            for key, _ in selector.select():
                watcher: Any = key.fileobj
                watcher.recv_data(control_frame=True)


def send_junk(link: str) -> None:
    while True:
        with contextlib.suppress(OSError, websocket.WebSocketException):
            line = connect(link)
            while True:
                line.send(random.choice(JUNK))


def knock(link: str) -> None:
    """Wrong links, and requests that never end."""
    lines: list[socket.socket] = []
    while True:
        with contextlib.suppress(OSError):
            lines.append(dial(link))
            lines[-1].send(b"GET /" + b"0" * 32 + random.choice([b"", b" HTTP/1.1\r\n\r\n"]))
        if len(lines) > 200:
            lines.pop(0).close()


class Guest:
    def __init__(self, link: str) -> None:
        self.link = link
        self.chooser = random.Random(1)
        self.time_arrival()

    def time_arrival(self) -> float:
        time.sleep(THINKING_SECONDS)
        began = time.monotonic()
        self.line = connect(self.link)
        self.state: dict[str, Any] = {"at": None}
        self.say(type="hello", version=1, seat="0" * 32)
        return (time.monotonic() - began) * 1000

    def say(self, **message: object) -> None:
        """Returns when it is the guest's turn again, or the game is over."""
        at = self.state["at"]
        self.line.send(json.dumps({"at": at, **message}))
        while self.state["at"] == at or not (self.state["routes"] or self.state["result"] != "*"):
            answer = json.loads(self.line.recv())
            assert answer["type"] != "error", answer
            if answer["type"] == "state":
                self.state = answer

    def time_move(self) -> float:
        if self.state["result"] != "*":
            self.say(type="offer", kind="rematch")
        time.sleep(THINKING_SECONDS)
        began = time.monotonic()
        self.say(type="move", move=self.chooser.choice(self.state["routes"])["text"])
        return (time.monotonic() - began) * 1000


def yielding(job: Callable[[str], None], link: str) -> None:
    os.nice(19)
    job(link)


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [sys.argv[1], folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            text=True) as host:
        def command(line: str) -> str:
            assert host.stdin and host.stdout
            print(line, file=host.stdin, flush=True)
            return str(host.stdout.readline().strip())

        assert host.stdout and host.stdout.readline() == "ready\n"
        command("auto on")
        link = command("open black casual 3600000 0")
        gallery = command("link watcher")
        guest = Guest(link)
        stages: dict[str, list[tuple[Callable[[str], None], str]]] = {
            "Alone": [],
            f"{WATCHERS} watchers": [(watch, gallery)],
            "And a flood": [(send_junk, gallery), (send_junk, link), (knock, link)],
            "As long again": [],
        }
        crowd: list[multiprocessing.Process] = []
        print("| Beside | Median | 99 in 100 | Slowest | Coming back | Watchers | Peak memory |")
        print("|---" * 7 + "|")
        for name, jobs in stages.items():
            for job in jobs:
                crowd.append(multiprocessing.Process(target=yielding, args=job, daemon=True))
                crowd[-1].start()
            while crowd and guest.state["watchers"] < WATCHERS:
                guest.time_move()
            times = sorted(guest.time_move() for _ in range(MOVES))
            arrival = statistics.median(guest.time_arrival() for _ in range(ARRIVALS))
            assert all(each.is_alive() for each in crowd)
            print(f"| {name} | {statistics.median(times):.1f} ms "
                  f"| {times[MOVES * 99 // 100 - 1]:.1f} ms | {times[-1]:.1f} ms "
                  f"| {arrival:.1f} ms | {guest.state['watchers']} "
                  f"| {peak_megabytes(host.pid):.1f} MB |")
        for each in crowd:
            each.terminate()


if __name__ == "__main__":
    main()
