"""A private desktop for one test process: X server, window manager, session and a11y buses."""

import atexit
import ctypes
import functools
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

TIMEOUT = float(os.environ.get("DAMA_TEST_TIMEOUT", "40"))
PR_SET_PDEATHSIG = 1
SCREEN = 2400, 1800

# No service starts by itself on this bus, so the user's portals and daemons stay out of it.
BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={socket}</listen>
<servicedir>{services}</servicedir>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
<allow own="*"/></policy>
<limit name="max_replies_per_connection">50000</limit></busconfig>"""

# Without bindings, so that every key and click reaches the program.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><animateIconify>no</animateIconify></theme><keyboard/><mouse/></openbox_config>"""

KEPT_VARIABLES = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS", "FLATPAK_USER_DIR")


def wait_for(condition: Callable[[], T | None], what: str = "", timeout: float = TIMEOUT) -> T:
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout:.0f} s for {what or 'a condition'}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
    return value


def spawn(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Starts a process group that ends with this process, even if that is killed."""
    prctl = ctypes.CDLL(None).prctl

    def prepare() -> None:
        prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
        # Under nohup this signal would stay ignored, and the document portal needs it to end.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=prepare,
        **options,
    )


def end(process: subprocess.Popen[bytes], how: signal.Signals) -> None:
    if process.poll() is None:
        os.killpg(process.pid, how)
        try:
            process.wait(timeout=10)
        except subprocess.TimeoutExpired:
            end(process, signal.SIGKILL)


def libexec(name: str) -> str:
    folders = "/usr/libexec:/usr/lib/at-spi2-core:/usr/libexec/at-spi2:/usr/lib/xorg:/usr/lib"
    found = shutil.which(name, path=folders)
    if not found:
        raise FileNotFoundError(f"{name} is missing: build-aux/dev test installs it")
    return found


class Desktop:
    server: tuple[str, ...] = ("Xvfb", "-screen", "0", f"{SCREEN[0]}x{SCREEN[1]}x24")

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="dama-desktop-"))
        self.processes: list[subprocess.Popen[bytes]] = []
        atexit.register(self.close)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        (self.folder / "run").mkdir(mode=0o700)
        self.env = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        self.env.update(
            HOME=str(self.folder),
            XDG_RUNTIME_DIR=str(self.folder / "run"),
            LC_ALL="C.UTF-8",
            GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local",
        )
        server = [*self.server, "-displayfd", "1", "-dpi", "96"]
        self.env["DISPLAY"] = ":" + self.start_and_read([*server, "-nolisten", "tcp", "-noreset"])
        self.notifications = self.folder / "notifications"  # a line for each
        self.notifications.touch()
        (self.folder / "org.freedesktop.Notifications.service").write_text(
            "[D-BUS Service]\nName=org.freedesktop.Notifications\nExec=" + shlex.join(
                [sys.executable, str(Path(__file__).parents[1] / "notifications.py"),
                 str(self.notifications)]))
        self.env["DBUS_SESSION_BUS_ADDRESS"] = self.start_bus("bus")
        self.env["AT_SPI_BUS_ADDRESS"] = self.start_bus("a11y")
        self.start([libexec("at-spi2-registryd")])
        (self.folder / "openbox.xml").write_text(OPENBOX_CONFIG)
        self.start(["openbox", "--sm-disable", "--config-file", str(self.folder / "openbox.xml")])
        check = ["xprop", "-root", "_NET_SUPPORTING_WM_CHECK"]
        wait_for(lambda: "window id" in self.run(*check), "the window manager")

    def start(self, command: list[str], stdout: int = subprocess.DEVNULL) -> None:
        self.processes.append(
            spawn(command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL))

    def start_and_read(self, command: list[str]) -> str:
        self.start(command, subprocess.PIPE)
        output = self.processes[-1].stdout
        line = output.readline().decode().strip() if output else ""
        if not line:
            raise RuntimeError(f"{command[0]} did not start")
        return line

    def start_bus(self, name: str) -> str:
        config = self.folder / f"{name}.conf"
        config.write_text(BUS_CONFIG.format(socket=self.folder / "run" / name,
                                            services=self.folder))
        return self.start_and_read(["dbus-daemon", f"--config-file={config}", "--print-address"])

    def run(self, *command: object, check: bool = True) -> str:
        result = subprocess.run([str(word) for word in command], env=self.env, text=True,
                                capture_output=True, timeout=TIMEOUT)
        if check and result.returncode:
            raise AssertionError(f"{command} failed: {result.stderr}")
        return result.stdout

    def close(self) -> None:
        for process in reversed(self.processes):
            end(process, signal.SIGTERM)
        shutil.rmtree(self.folder, ignore_errors=True)


@functools.cache
def desktop() -> Desktop:
    return Desktop()
