#!/usr/bin/env python3
"""dama-cli import, export and stats. The argument is the program."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

CLI = os.path.abspath(sys.argv.pop(1))
RECORDS = Path(__file__).resolve().parent.parent / "data" / "records"


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = {**os.environ, "XDG_DATA_HOME": folder.name}
        self.library = self.folder / "dama" / "library.db"

    def cli(self, *words, status=0, text=None):
        done = subprocess.run([CLI, *words], env=self.env, input=text, capture_output=True,
                              encoding="utf-8", cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def stats(self, *words):
        return json.loads(self.cli("stats", "--json", *words).stdout)

    def test_counts_and_report(self):
        path = RECORDS / "cut-off.pdn"
        done = self.cli("import", path, status=1)
        self.assertEqual(done.stdout, "1 added, 0 already there, 1 refused\n")
        self.assertRegex(done.stderr, r"cut-off\.pdn:\d+: game 2: .*comment")
        self.assertEqual(json.loads(self.cli("import", "--json", path, status=1).stdout),
                         {"added": 0, "already_there": 1, "refused": 1})
        self.assertEqual(self.stats()["games"], 1)

    def test_round_trip(self):
        self.cli("import", *sorted(RECORDS.glob("*.pdn")), status=1)
        first = self.cli("export").stdout
        self.assertIn("[%clk 0:44:58]", first)
        self.cli("import", "--db", "second.db", "-", text=first)
        self.cli("export", "--db", "second.db", "--output", "out.pdn")
        self.assertEqual((self.folder / "out.pdn").read_text("utf-8"), first)
        self.assertRegex(self.cli("import", "out.pdn").stdout, "^0 added")

    def test_collections(self):
        def games(*names):
            return "".join(f'[White "{name}"]\n1. a3-a4 *\n' for name in names)

        def exported(*words):
            lines = self.cli("export", *words).stdout.splitlines()
            return [line[8:-2] for line in lines if line.startswith("[White ")]

        self.cli("import", "-", text=games("Ali", "Can"))
        done = self.cli("import", "--collection", "İzmir Açık", "-", text=games("Efe", "Ali"))
        self.assertEqual(done.stdout, "1 added, 1 already there, 0 refused\n")
        self.cli("import", "--collection", "izmir acik", "-", text=games("Gül"))
        self.assertEqual(exported("--collection", "IZMIR ACIK"), ["Ali", "Efe", "Gül"])
        self.assertEqual(exported("--collection", "İzmir Açık", "--search", "efe"), ["Efe"])

        self.cli("import", "--collection", "Cup", "missing.pdn", status=1)
        self.cli("import", "--collection", " ", "-", text=games("Veli"), status=2)
        done = self.cli("export", "--collection", "Cup", "-o", "cup.pdn", status=1)
        self.assertIn("no collection named “Cup”\n  İzmir Açık\n", done.stderr)
        self.assertFalse((self.folder / "cup.pdn").exists())
        self.assertEqual(exported(), ["Ali", "Can", "Efe", "Gül"])

    def test_search_keeps_the_order_of_adding(self):
        games = "".join(f'[White "{name}"]\n1. a3-a4 *\n' for name in ["Işık", "Ali", "IŞIK"])
        self.cli("import", "-", text=games)
        found = self.cli("export", "--search", "isik").stdout
        self.assertEqual([line for line in found.splitlines() if line.startswith("[White ")],
                         ['[White "Işık"]', '[White "IŞIK"]'])
        self.assertEqual(self.cli("export", "--search", "nobody").stdout, "")

    def test_an_export_moves_the_statistics(self):
        self.library.parent.mkdir()
        self.library.write_bytes((RECORDS.parent.parent / "store" / "version-1.db").read_bytes())
        self.cli("import", "--db", "moved.db", "-", text=self.cli("export").stdout)
        here, there = self.stats(), self.stats("--db", "moved.db")
        self.assertGreater(here["own_games"], 5)
        for reviewed in "reviewed_games", "accuracy", "mistakes":
            del here[reviewed], there[reviewed]
        self.assertEqual(here, there)

    def test_an_export_moves_every_profile(self):
        def game(result, tags):
            return f'[DamaMode "computer"] [DamaBlackLevel "3"] {tags} 1. a3-a4 {result}\n'
        self.cli("import", "-", text=game("0-1", '[White "Ali"]')
                 + game("1-0", '[White "Nour"] [DamaWhiteProfile "77"]'))
        self.cli("import", "--not-mine", "-", text=game("1-0", '[White "Veli"]'))
        self.cli("import", "--profile", "nour", "-", text=game("1/2-1/2", ""))
        self.cli("import", "--db", "moved.db", "-", text=self.cli("export").stdout)
        for profile, results in ("Ali", (0, 0, 1)), ("Nour", (1, 1, 0)):
            here = self.stats("--profile", profile)
            self.assertEqual((here["wins"], here["draws"], here["losses"]), results)
            self.assertEqual(here, self.stats("--profile", profile, "--db", "moved.db"))
        self.assertEqual(self.stats(), self.stats("--profile", "Ali"))
        self.assertIn("Veli", self.cli("stats", "--profile", "Veli", status=1).stderr)
        self.cli("import", "--not-mine", "--profile", "Ali", "-", text="", status=2)

    def test_reading_creates_nothing(self):
        self.assertEqual(self.stats()["games"], 0)
        self.assertIn("typo.db", self.cli("export", "--db", "typo.db").stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_failed_export_leaves_its_file(self):
        output = self.folder / "games.pdn"
        output.write_text("mine")
        (self.folder / "empty.db").touch()
        for words in ["--db", "typo.db"], ["--db", "empty.db"], []:
            self.assertIn("no library", self.cli("export", *words, "-o", output, status=1).stderr)

        self.cli("import", "-", text='[White "Ali"] 1. h3-h4 a6-a5 *\n[White "Gül"] 1. b3-b4 *')
        self.library.write_bytes(self.library.read_bytes().replace(b"a6-a5", b"a6-a4"))
        self.assertRegex(self.cli("export", "-o", output, status=1).stderr, "Ali.* is damaged")
        self.assertEqual(output.read_text(), "mine")
        others = self.cli("export", status=1).stdout
        self.assertEqual(("Gül" in others, "Ali" in others), (True, False))

    def test_the_library_is_no_game_file(self):
        self.assertIn("the library itself", self.cli("import", self.library, status=1).stderr)

    def test_unusable_libraries_are_left_untouched(self):
        self.cli("import", RECORDS / "clean.pdn")
        with closing(sqlite3.connect(self.library)) as db:
            db.execute("PRAGMA user_version = 99")
        for content, word in (self.library.read_bytes(), "newer"), (b"no database" * 99, "damaged"):
            self.library.write_bytes(content)
            for command in ["import", RECORDS / "annotated.pdn"], ["export"], ["stats"]:
                self.assertIn(word, self.cli(*command, status=1).stderr)
                self.assertEqual(self.library.read_bytes(), content)

    def test_several_processes_at_once(self):
        path = self.folder / "many.pdn"
        path.write_text("".join(f'[Round "{n}"]\n1. a3-a4 *\n' for n in range(2000)))
        runs = [subprocess.Popen([CLI, "import", "--json", path], env=self.env,
                                 stdout=subprocess.PIPE) for _ in range(4)]
        self.assertLessEqual(self.stats()["games"], 2000)
        added = [json.loads(run.communicate()[0])["added"] for run in runs]
        self.assertEqual([run.returncode for run in runs], [0] * 4)
        self.assertEqual((sum(added), self.stats()["games"]), (2000, 2000))


if __name__ == "__main__":
    unittest.main()
