"""Files, JSON, search and Hub come out the same under the players' real locales.

Turkish is the hard one: the lower case of I is a dotless ı, and the decimal mark is a comma.
"""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, SOURCE
from harness.locales import locale_environment

CLI = BUILD / "src/cli/dama-cli"
RECORDS = sorted((SOURCE / "tests/data/records").glob("*.[pt][dx][nt]"))
LANGUAGES = ("tr", "ar", "el")
GAME = """[White "IŞIK İNCİ"] [Black "Ιωάννης"] [EVENT "أمير"] [SITE "IZMIR"] [Rules "CASUAL"]
1. A3-A4 {[%clk 0:04:59.5]} a6-a5 2. a4xa6xa8 *"""


class LocaleTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def env(self, language):
        locale = locale_environment(language, BUILD) if language else {"LC_ALL": "C.UTF-8"}
        return {"HOME": str(self.folder / (language or "c")), **locale}

    def cli(self, language, *arguments, stdin=""):
        result = subprocess.run([CLI, *arguments], env=self.env(language), input=stdin.encode(),
                                capture_output=True, timeout=100)
        return result.returncode, result.stdout.decode()

    def assert_same_everywhere(self, output):
        expected = output(None)
        for language in LANGUAGES:
            self.assertEqual(output(language), expected, language)
        return expected

    def test_the_locales_are_real(self):
        point = subprocess.run(["locale", "decimal_point"], env=self.env("tr"), text=True,
                               capture_output=True, check=True)
        self.assertEqual(point.stdout, ",\n")
        helps = {self.cli(language, "--help")[1] for language in (None, *LANGUAGES)}
        self.assertEqual(len(helps), 4)

    def test_reading_files(self):
        self.assertGreater(len(RECORDS), 15)
        outputs = self.assert_same_everywhere(
            lambda language: [self.cli(language, "check", "--json", path) for path in RECORDS])
        self.assertGreater(sum('"fen"' in text for _, text in outputs), 15)

    def test_names_and_results_keep_their_places_in_either_direction(self):
        def line(language, white, black):
            game = f'[White "{white}"] [Black "{black}"] 1. a3-a4 1-0'
            return self.cli(language, "check", "-", stdin=game)[1]

        self.assertRegex(line(None, "Işık", "Νίκος"), "^Işık – Νίκος, 1-0, 1 ply, ")
        self.assertRegex(line(None, "أمير", "Deniz"), "^\u2068أمير\u2069 – Deniz, 1-0, ")
        self.assertIn("أمير – \u2068Deniz\u2069، \u20661-0\u2069، ", line("ar", "أمير", "Deniz"))

    def test_library_and_search(self):
        def library(language):
            self.assertEqual(self.cli(language, "import", "-", stdin=GAME)[0], 0)
            self.cli(language, "import", *RECORDS)
            searches = [self.cli(language, "export", "--search", words)[1]
                        for words in ("isik inci", "ISIK INCI", "ιωαννης", "امير")]
            return searches, self.cli(language, "export"), self.cli(language, "stats", "--json")

        searches, _, (_, statistics) = self.assert_same_everywhere(library)
        for found in searches:
            self.assertIn("IŞIK İNCİ", found)
        self.assertGreater(json.loads(statistics)["games"], 5)

    def test_analysis_and_review(self):
        def analysis(language):
            found = json.loads(self.cli(language, "analyze", "--depth", "4", "--json")[1])
            return found["move"], found["score"], found["lines"]

        self.assert_same_everywhere(analysis)
        for form in ["--json"], []:
            status, text = self.assert_same_everywhere(
                lambda language: self.cli(language, "review", *form, "-", stdin=GAME))
            self.assertEqual(status, 0)
            self.assertIn("a4xa6xa8", text)

    def test_hub(self):
        start = "W" + "e" * 8 + "b" * 16 + "e" * 16 + "w" * 16 + "e" * 8

        def conversation(language):
            with subprocess.Popen([CLI, "hub"], env=self.env(language), text=True,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE) as hub:
                hub.stdin.write(f"hub\ninit\npos pos={start}\nlevel depth=4 move-time=60.5\n"
                                "go think\n")
                hub.stdin.flush()
                lines = []
                for line in hub.stdout:
                    # Only the form of what depends on the clock is compared.
                    lines.append(re.sub(r"\b(time|nps)=\d+(\.\d+)?(?=\s)", r"\1", line))
                    if line.startswith("done"):
                        break
                hub.communicate("quit\n")
            return lines

        lines = self.assert_same_everywhere(conversation)
        self.assertRegex("".join(lines), r"(?s)score=-?\d+\.\d+.*done move=\d+-\d+")
