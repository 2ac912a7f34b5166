"""Games for the tests of `dama-cli render`, and a way to run it."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, SOURCE
from harness.locales import locale_environment

CLI = BUILD / "src/cli/dama-cli"
LEAKS = f"print_suppressions=0:suppressions={SOURCE}/tests/window/harness/leaks.supp"

WHITE = "<script>alert(1)</script> & <b>Işık"
BLACK = "</title>]]>%s%n'><img src=x onerror=alert(2)>"
REMARK = "</p><!-- <span size='9999999'> &amp; (a \\ b)"
# It has a combination, a variation, arrows, three scripts and text that no format may obey.
GAME = f"""[Event "Çağ\x01 \u202eΚύπελλο\uffff"] [White "{WHITE}"] [Black "{BLACK}"]
[Date "2026.03.??"] [Round "3"] [Notes "Ιδέα\\nçığ"]
1. e3-e4 {{{REMARK}}} e6-e5?? {{[%cal Ra2a5] [%csl Gh3] نقلة ضعيفة}}
(1... a6-a5 {{Quiet}} 2. h3-h4 (2. g3-g4) 2... h6-h5) 2. e4xe6xe8 a6-a5 1-0
"""


class RenderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def environment(self, language: str | None = None) -> dict[str, str]:
        locale = locale_environment(language, BUILD) if language else {"LC_ALL": "C.UTF-8"}
        return {"HOME": str(self.folder / "home"), "LSAN_OPTIONS": LEAKS, **locale}

    def attempt(self, *arguments: str, game: str = GAME,
                language: str | None = None) -> subprocess.CompletedProcess[str]:
        env = self.environment(language)
        if any(argument.lower().endswith(".svg") for argument in arguments):
            env["LSAN_OPTIONS"] += ":fast_unwind_on_malloc=0"  # see leaks.supp
        return subprocess.run([CLI, "render", *arguments], input=game, text=True, cwd=self.folder,
                              env=env, capture_output=True, check=False)

    def render(self, name: str, *options: str, game: str = GAME,
               language: str | None = None) -> Path:
        """Without a game, no file is named."""
        done = self.attempt(*(["-"] if game else []), "--output", name, *options, game=game,
                            language=language)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))
        return self.folder / name
