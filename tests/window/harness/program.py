"""The program's process, with a home folder of its own."""

import contextlib
import json
import os
import re
import signal
import sqlite3
import subprocess
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .desktop import TIMEOUT, desktop, end, spawn, wait_for
from .locales import locale_environment

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("DAMA_BUILD", SOURCE / "build")).resolve()
APP_ID = re.findall(r"app_id = '(.*)'", (SOURCE / "meson.build").read_text())[0]

# Without a compositor GTK would draw a thick frame inside each window, and shadows in black.
WITHOUT_COMPOSITOR = """
window.solid-csd { padding: 0; border: none; box-shadow: none; }
window.solid-csd { outline: 1px solid alpha(gray, 0.5); outline-offset: -1px; }
popover > contents { box-shadow: none; }
"""

COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|ERROR: (?!Leak)\w+Sanitizer|runtime error:")

# GLib and GTK lose about 17 kB themselves. LeakSanitizer cannot follow their stacks past g_malloc()
# at a bearable speed, so those leaks cannot be told from ours by name, only by amount.
LEAK_OPTIONS = f"exitcode=0:print_suppressions=0:suppressions={Path(__file__).parent}/leaks.supp"
MOST_LEAKED_BYTES = 64 * 1024


def data_folders() -> str:
    """GTK's own schemas and icons lie beside the GTK that the program was built with."""
    dependencies = json.loads((BUILD / "meson-info/intro-dependencies.json").read_text())
    library = next(Path(argument) for dependency in dependencies
                   for argument in dependency["link_args"] if "libgtk-4.so" in argument)
    return f"{library.parents[1] / 'share'}:/usr/local/share:/usr/share"


@dataclass
class Options:
    settings: Mapping[str, str | int | bool] = field(default_factory=dict)
    language: str | None = None  # "en", "tr", "ar" or "el"
    size: tuple[int, int] | None = None
    dark: bool = False
    high_contrast: bool = False
    large_text: bool = False
    scale: int = 1
    animations: bool = False
    census: bool = False  # makes Program.widgets() work
    env: Mapping[str, str] = field(default_factory=dict)
    command: Sequence[str | Path] = (BUILD / "src/ui/app/dama",)


class Program:
    def __init__(self, **options: Any) -> None:
        self.options = Options(**options)
        self.home = Path(tempfile.mkdtemp(prefix="home-", dir=desktop().folder))
        self.log = self.home / "log"
        self.process: subprocess.Popen[bytes] | None = None
        self.settings_file = self.home / ".config/glib-2.0/settings/keyfile"
        self.write_settings()

    def write_settings(self) -> None:
        options = self.options
        settings: dict[str, str | int | bool] = {"sounds": False, **options.settings}
        if options.size:
            settings["window-width"], settings["window-height"] = options.size
        lines = [f"[{APP_ID.replace('.', '/')}]"]
        lines += [f"{key}={str(value).lower() if isinstance(value, bool) else repr(value)}"
                  for key, value in settings.items()]
        self.settings_file.parent.mkdir(parents=True)
        self.settings_file.write_text("\n".join(lines) + "\n")
        (self.home / ".config/gtk-4.0").mkdir()
        (self.home / ".config/gtk-4.0/settings.ini").write_text(
            f"[Settings]\ngtk-enable-animations={int(options.animations)}\ngtk-cursor-blink=0\n"
            "gtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\ngtk-hint-font-metrics=1\n"
            "gtk-titlebar-double-click=none\n")
        (self.home / ".config/gtk-4.0/gtk.css").write_text(WITHOUT_COMPOSITOR)
        # GNOME's Large Text is a quarter larger.
        (self.home / ".Xdefaults").write_text(f"Xft.dpi: {120 if options.large_text else 96}\n")

    @property
    def env(self) -> dict[str, str]:
        options = self.options
        return {
            **desktop().env,
            "HOME": str(self.home),
            "XDG_DATA_DIRS": data_folders(),
            "GSETTINGS_BACKEND": "keyfile",
            "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo",
            "GDK_DISABLE": "gl,vulkan",
            "GTK_PRINT_BACKENDS": "file",  # no test reaches a printer
            "GDK_SCALE": str(options.scale),
            "ADW_DISABLE_PORTAL": "1",
            "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if options.dark else "default",
            "ADW_DEBUG_HIGH_CONTRAST": str(int(options.high_contrast)),
            **(locale_environment(options.language, BUILD) if options.language else {}),
            **({"GIO_EXTRA_MODULES": str(BUILD / "tests/window")} if options.census else {}),
            **options.env,
        }

    def launch(self, *arguments: str | Path) -> None:
        with self.log.open("ab") as log:
            command = [str(word) for word in (*self.options.command, *arguments)]
            env = {"LSAN_OPTIONS": LEAK_OPTIONS, **self.env}
            self.process = spawn(command, env=env, cwd=self.home, stdout=log, stderr=log)

    def kill(self) -> None:
        """As kill -9 does."""
        if self.process:
            end(self.process, signal.SIGKILL)
        self.process = None

    def output(self) -> str:
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    def check(self) -> None:
        """Fails if the program has warned, died or leaked."""
        status = self.process.poll() if self.process else None
        output = self.output()
        leaked = max(map(int, re.findall(r"(\d+) byte\(s\) leaked", output)), default=0)
        if status or COMPLAINT.search(output) or leaked > MOST_LEAKED_BYTES:
            raise AssertionError(f"the program complained (status {status}):\n{output}")

    def widgets(self) -> Counter[str]:
        """By type, the widgets that have been on screen and are not yet freed."""
        assert self.process
        report = self.home / "census"
        report.unlink(missing_ok=True)
        self.process.send_signal(signal.SIGUSR1)
        wait_for(report.exists, "the census")
        return Counter(report.read_text().split())

    def cli(self, *arguments: str | Path, stdin: str = "") -> str:
        """Runs dama-cli in the same home folder and locale, and returns what it prints."""
        result = subprocess.run([BUILD / "src/cli/dama-cli", *arguments], env=self.env, input=stdin,
                                cwd=self.home, text=True, capture_output=True, timeout=TIMEOUT * 3)
        if result.returncode:
            raise AssertionError(f"dama-cli {arguments} failed: {result.stderr}")
        return result.stdout

    def setting(self, key: str) -> str | None:
        """As last saved, in GVariant's notation."""
        found = re.search(f"^{key}=(.*)$", self.settings_file.read_text(), re.MULTILINE)
        return found[1] if found else None

    @property
    def database(self) -> Path | None:
        folder = self.home / ".local/share"
        return next((p for p in sorted(folder.glob("*/*")) if p.suffix in (".db", ".sqlite")), None)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """No rows while the library or the table does not exist yet, so that it can be awaited."""
        if not self.database:
            return []
        with contextlib.closing(sqlite3.connect(self.database, timeout=TIMEOUT)) as database:
            try:
                return database.execute(sql, parameters).fetchall()
            except sqlite3.OperationalError as error:
                if "no such table" in str(error):
                    return []
                raise
