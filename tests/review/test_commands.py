"""dama-cli review."""

import json
import subprocess
import sys
import unittest

CLI = sys.argv.pop(1)
GAME = '[White "Işık"] 1. e3-e4 {mine} a6-a5 2. e4-e5 e6xe4 3. h3-h4 h6-h5 4. h4xh6xh8 *\n'


def cli(*arguments, text=None):
    return subprocess.run([CLI, *arguments], input=text, capture_output=True, encoding="utf-8",
                          check=False)


class Review(unittest.TestCase):
    def test_json_goes_on_after_a_bad_game(self):
        done = cli("review", "--json", "-", text="1. a3-a6 *\n" + GAME + '[White "Empty"] *')
        self.assertEqual(done.returncode, 1)
        self.assertTrue(done.stderr.startswith("-:1: "))
        game, empty = [json.loads(line) for line in done.stdout.splitlines()]
        blunder, reply = game["moves"][-2:]
        self.assertEqual((blunder["move"], blunder["judgement"]), ("h6-h5", "blunder"))
        self.assertEqual(blunder["best"], blunder["better_line"][0])
        self.assertEqual(blunder["refutation"][0], reply["move"])
        self.assertEqual(reply["judgement"], "forced")
        self.assertEqual(reply["white_chance"], blunder["white_chance"])
        self.assertIn(6, game["summary"]["moments"])
        self.assertEqual(game["summary"]["black"]["practice"], blunder["kind"])
        self.assertEqual((empty["moves"], empty["accuracy"]["white"]), ([], None))

    def test_annotated_game_is_the_same_game(self):
        annotated = cli("review", "-", text=GAME).stdout
        self.assertIn("h6-h5??", annotated)
        self.assertIn("{mine", annotated)
        self.assertEqual(cli("check", "-", text=annotated).stdout,
                         cli("check", "-", text=GAME).stdout)

    def test_deeper(self):
        done = cli("review", "--json", "--deeper", "-", text='[FEN "W:WKa1,d4:Bd6"] d4-d5 *')
        game = json.loads(done.stdout)
        self.assertEqual((game["effort"], game["moves"][0]["kind"]), (8, "spoils-ending"))

    def test_wrong_usage(self):
        self.assertEqual(cli("review", "--threads", "0", "-", text=GAME).returncode, 2)


if __name__ == "__main__":
    unittest.main()
