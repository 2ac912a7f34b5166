"""Solves the smallest ending of five pieces from the command line, and analyses with it."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = sys.argv[1]
FEN = "B:WKa1,Kc2,Ke3,Kg4:BKh8"
CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = CACHE.name


def run(*arguments):
    return subprocess.run([CLI, *arguments], capture_output=True, encoding="utf-8")


def analyze():
    return json.loads(run("analyze", "--json", "--depth", "1", "--fen", FEN).stdout)


class FivePieces(unittest.TestCase):
    def test_solved_ending_is_exact_at_any_depth(self):
        self.assertNotIn("result", analyze())
        self.assertEqual(run("tables", "--fen", FEN).returncode, 0)
        exact = analyze()
        searched = json.loads(run("analyze", "--json", "--rules", "tournament", "--depth", "14",
                                  "--fen", FEN).stdout)
        self.assertEqual((exact["result"], exact["plies"]), ("loss", searched["plies"]))
        self.assertEqual(len(exact["lines"][0]["moves"]), exact["plies"])

        smaller = Path(CACHE.name, "dama/tables/KKK-K-casual.2")
        whole = smaller.read_bytes()
        smaller.write_bytes(whole[:-1])
        self.assertIn("damaged", run("tables", "--fen", FEN).stderr)
        self.assertEqual(smaller.read_bytes(), whole)

    def test_refusals(self):
        for status, words, *arguments in [
                (1, "Too many pieces: 6", "--fen", "W:Wa2,b2,c2:Ba7,b7,c7"),
                (1, "i9", "--fen", "W:Wi9:Ba7"),
                (1, "--limit", "--limit", "1", "--fen", "W:Wa2,b2,c2:Ba7,b7"),
                (2, "--limit", "--limit", "0")]:
            done = run("tables", *arguments)
            self.assertEqual(done.returncode, status)
            self.assertIn(words, done.stderr)


unittest.main(argv=sys.argv[:1])
