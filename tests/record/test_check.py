"""dama-cli check on the reference records."""

import csv
import json
import pathlib
import re
import subprocess
import sys
import unittest

CLI = sys.argv.pop(1)
RECORDS = pathlib.Path(__file__).parent.parent / "data" / "records"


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
