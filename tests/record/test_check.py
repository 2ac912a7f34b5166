"""dama-cli check on the reference records and typed games."""

import csv
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

CLI = sys.argv.pop(1)
RECORDS = pathlib.Path(__file__).parent.parent / "data" / "records"
TYPED = RECORDS.parent / "typed"


def check(*arguments, text=None):
    return subprocess.run([CLI, "check", *arguments], input=text, capture_output=True,
                          encoding="utf-8", check=False)


class Check(unittest.TestCase):
    def test_reference_records(self):
        with open(RECORDS / "expected.tsv", encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertEqual(len(rows), len(list(RECORDS.iterdir())) - 1)
        for row in rows:
            with self.subTest(row["file"]):
                path = str(RECORDS / row["file"])
                done = check("--json", path)
                games = [json.loads(line) for line in done.stdout.splitlines()]
                self.assertEqual([game["fen"] for game in games], row["final_fens"].split())
                self.assertEqual(games[0]["white"] if games else "", row["white"])
                self.assertEqual(done.returncode, 1 if row["error_names"] else 0)
                if row["error_names"]:
                    self.assertRegex(done.stderr, rf"^{re.escape(path)}:\d+: game \d+: .*"
                                     + row["error_names"])

    def test_typed_games(self):
        with open(TYPED / "expected.tsv", encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertEqual(len(rows), len(list(TYPED.iterdir())) - 1)
        for row in rows:
            with self.subTest(row["file"]), tempfile.TemporaryDirectory() as folder:
                path = str(TYPED / row["file"])
                done = check("--json", path)
                if not row["final_fen"]:
                    self.assertEqual((done.returncode, done.stdout), (1, ""))
                    self.assertRegex(done.stderr, r":\d+: game 1: .*" + row["or_error_names"])
                    continue
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                game = json.loads(done.stdout)
                for key, column in (("fen", "final_fen"), ("result", "result"), ("white", "white")):
                    if row[column] not in ("", "any"):
                        self.assertEqual(game[key], row[column])
                library = ["--db", folder + "/library.db"]
                subprocess.run([CLI, "import", *library, path], check=True, capture_output=True)
                self.assertIn(row["export_keeps"],
                              subprocess.check_output([CLI, "export", *library], encoding="utf-8"))

    def test_rule_sets(self):
        for tag, rules, result in (("last-capture", "last-capture", "*"),
                                   ("?", "tournament", "1/2-1/2")):
            text = f'[Rules "{tag}"] [FEN "W:Wb4:Bb5,Kh6"] 1. b4xb6'
            game = json.loads(check("--json", "-", text=text).stdout)
            self.assertEqual((game["rules"], game["result"]), (rules, result))

    def test_standard_input(self):
        done = check("--json", "-", text='[Black "B"] 1. a3-a4 0-2')
        game = json.loads(done.stdout)
        self.assertEqual([game[key] for key in ("white", "black", "result", "rules", "plies")],
                         ["", "B", "0-1", "tournament", 1])

    def test_encoding(self):
        path = str(RECORDS / "windows-1254.pdn")
        self.assertIn("--encoding", check(path).stderr)
        chosen = check("--encoding", "Windows-1252", path)
        self.assertEqual((chosen.stdout[:4], chosen.stderr), ("Iþýk", ""))
        self.assertIn("nonesuch", check("--encoding", "nonesuch", path).stderr)

    def test_unreadable_files(self):
        for path in (RECORDS / "missing.pdn", RECORDS):
            done = check(str(path))
            self.assertEqual(done.returncode, 1)
            self.assertTrue(done.stderr.startswith(f"{path}: "))
        self.assertEqual(check().returncode, 2)


if __name__ == "__main__":
    unittest.main()
