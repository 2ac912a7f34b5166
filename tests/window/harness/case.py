"""The base of the real-window tests."""

import unittest
from pathlib import Path
from typing import Any

from .app import App
from .program import BUILD


class WindowTest(unittest.TestCase):
    app_type = App

    def prepare(self, **options: Any) -> App:
        """An app that is not yet started, whose home folder can be filled first."""
        app = self.app_type(**options)
        self.addCleanup(self.finish, app)
        return app

    def start(self, *arguments: str | Path, **options: Any) -> App:
        return self.prepare(**options).start(*arguments)

    def finish(self, app: App) -> None:
        try:
            if app.process and app.process.poll() is None and self.has_failed():
                folder = BUILD / "window-failures"
                folder.mkdir(exist_ok=True)
                (folder / f"{self.id()}.txt").write_text(app.dump() + app.output())
                app.screenshot(folder / f"{self.id()}.png")
            app.check()
        finally:
            app.kill()

    def run(self, result: unittest.TestResult | None = None) -> unittest.TestResult | None:
        self.result = result
        return super().run(result)

    def has_failed(self) -> bool:
        problems = self.result.failures + self.result.errors if self.result else []
        return any(test.id().startswith(self.id()) for test, _ in problems)
