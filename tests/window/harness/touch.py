"""The window on a touch screen: Xorg without a display, and its input driver for tests."""

import functools
import socket
import struct
import tempfile
import time
from enum import IntEnum
from pathlib import Path

from .app import App, Point, Target
from .desktop import SCREEN, Desktop, desktop, libexec, wait_for
from .tree import Node

# No real device is opened.
XORG_CONFIG = """
Section "ServerFlags"
  Option "AutoAddDevices" "off"
  Option "AutoAddGPU" "off"
EndSection
Section "Device"
  Identifier "device"
  Driver "dummy"
  VideoRam 32000
EndSection
Section "Monitor"
  Identifier "monitor"
  HorizSync 1-1000
  VertRefresh 1-200
  Modeline "whole" 100 {0} 4000 4001 4002 {1} 4000 4001 4002
EndSection
Section "Screen"
  Identifier "screen"
  Device "device"
  Monitor "monitor"
  DefaultDepth 24
  SubSection "Display"
    Modes "whole"
    Virtual {0} {1}
  EndSubSection
EndSection
Section "InputDevice"
  Identifier "finger"
  Driver "inputtest"
  Option "DeviceType" "Touch"
  Option "SocketPath" "{2}"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "finger" "SendCoreEvents"
EndSection
"""


class Message(IntEnum):
    VERSION = 0
    SYNC = 1
    TOUCH = 6


class Phase(IntEnum):
    BEGIN = 18
    UPDATE = 19
    END = 20


class Finger:
    """Must be made before anything else uses the desktop, whose X server it chooses."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="dama-touch-")
        config, log, path = (Path(self.folder.name, name) for name in ("conf", "log", "socket"))
        config.write_text(XORG_CONFIG.format(*SCREEN, path))
        Desktop.server = (libexec("Xorg"), "-config", str(config), "-configdir", self.folder.name,
                          "-logfile", str(log))
        desktop()
        self.link = socket.socket(socket.AF_UNIX)
        wait_for(lambda: self.link.connect_ex(str(path)) == 0, "the touch screen")
        self.send(Message.VERSION, struct.pack("HH", 1, 1), reply_size=12)
        self.touches = 0

    def send(self, kind: Message, body: bytes = b"", reply_size: int = 0) -> None:
        self.link.sendall(struct.pack("II", 8 + len(body), kind) + body)
        if reply_size:
            self.link.recv(reply_size, socket.MSG_WAITALL)

    def touch(self, phase: Phase, point: Point) -> None:
        self.touches += phase == Phase.BEGIN
        x, y = (0xFFFF * at / whole for at, whole in zip(point, SCREEN))
        axes = struct.pack("IB11xdd", 0, 0b11, x, y) + bytes(126 * 8)
        self.send(Message.TOUCH, struct.pack("II", self.touches, phase) + axes)
        self.send(Message.SYNC, reply_size=8)


@functools.cache
def finger() -> Finger:
    return Finger()


class TouchApp(App):
    """A click is a tap, the right button a resting finger, and scrolling a swipe."""

    def click(self, target: Target, role: str | None = None, button: int = 1,
              at: tuple[float, float] = (0.5, 0.5), count: int = 1, holding: str = "") -> None:
        point = self.point(target, role, at, enabled=True)
        finger().touch(Phase.BEGIN, point)
        finger().touch(Phase.END, point)

    def drag(self, start: Target | Point, end: Target | Point, button: int = 1) -> None:
        (x0, y0), (x1, y1) = (p if isinstance(p, tuple) else self.point(p) for p in (start, end))
        finger().touch(Phase.BEGIN, (x0, y0))
        if button == 3:
            self.tree.ping()
            time.sleep(1.2)
        for step in range(2, 9):  # far enough at once not to pass for a resting finger
            finger().touch(Phase.UPDATE, (x0 + (x1 - x0) * step // 8, y0 + (y1 - y0) * step // 8))
            self.tree.ping()
        time.sleep(0.2)  # or a list would roll on
        finger().touch(Phase.UPDATE, (x1, y1))
        finger().touch(Phase.END, (x1, y1))

    def scroll(self, pane: Node, up: bool) -> None:
        if view := self.place(pane):
            ends = [(view.x + 24, view.y + view.height * fifth // 5) for fifth in (1, 4)]
            self.drag(ends[not up], ends[up])
