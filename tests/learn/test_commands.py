"""dama-cli puzzles."""

import json
import subprocess
import sys
import unittest

CLI = sys.argv.pop(1)
SHORT = "W:Wa3,Ke3,a4,h4,h5:Ba5,a6,b6,h6,Kd7,h7"


def cli(*arguments, text=None):
    return subprocess.run([CLI, *arguments], input=text, capture_output=True, encoding="utf-8",
                          check=False)


def answer(fen, moves):
    done = cli("puzzles", "--try", fen, *moves.split())
    return done.stdout.strip() if done.returncode == 0 else done.returncode


class Puzzles(unittest.TestCase):
    def test_solutions_are_games_in_both_rule_sets(self):
        puzzles = [json.loads(line) for line in cli("puzzles", "--json").stdout.splitlines()]
        self.assertEqual(len(cli("puzzles").stdout.splitlines()), len(puzzles))
        self.assertEqual(len({theme for puzzle in puzzles for theme in puzzle["themes"]}), 11)
        sample = puzzles[::10]
        for rules in ("casual", "tournament"):
            games = "".join(f'[Rules "{rules}"] [FEN "{puzzle["fen"]}"] '
                            + " ".join(puzzle["moves"]) + " *\n" for puzzle in sample)
            done = cli("check", "-", text=games)
            self.assertEqual((done.stderr, len(done.stdout.splitlines())), ("", len(sample)))

    def test_the_solution_and_a_wrong_move(self):
        self.assertEqual(answer(SHORT, "a3-b3"), "right")
        self.assertEqual(answer(SHORT, "a3-b3 e3xb3xb7xe7"), "solved")
        self.assertEqual(answer(SHORT, "e3-e1"), "wrong")
        self.assertEqual(answer(SHORT, "e3-e1 a3-b3"), "right")

    def test_json_gives_the_position_to_go_on_from(self):
        done = json.loads(cli("puzzles", "--json", "--try", SHORT, "a3-b3").stdout)
        self.assertEqual(done, {"answer": "right", "fen": "W:WKe3,h4,h5:Bc3,a6,b6,h6,Kd7,h7"})

    def test_an_equal_last_move_solves(self):
        for fen, moves in (
                (SHORT, "a3-b3 e3xb3xb7xg7"),
                ("B:Wa2,a3,b3,c3,a4,Kb8:BKh1,a5,b5,d5,a6", "h1-h4 d5-d4 h4xc4xc1"),
                ("B:WKa1,h2,e3,h3,h4,c5:BKh1,d2,h5,f6,h6", "h6-g6 f6-f5 d2-d1 h1xc1xc6xg6")):
            with self.subTest(fen):
                self.assertEqual(answer(fen, moves), "solved")

    def test_an_equal_combination_goes_on_along_its_own_line(self):
        fen = ("W:Wa2,c2,e2,g2,h2,c3,d3,e3,f3,g3,h3,b4,c4,f4,a5:"
               "Bc5,d5,f5,g5,h5,b6,c6,f6,h6,a7,b7,d7,e7,g7,h7")
        self.assertEqual(answer(fen, "d3-d4"), "right")
        self.assertEqual(answer(fen, "a5-a6"), "right")
        self.assertEqual(answer(fen, "a5-a6 h3-h4"), "wrong")

    def test_bad_input(self):
        self.assertEqual(answer(SHORT, ""), 2)
        self.assertEqual(cli("puzzles", "a3-b3").returncode, 2)
        self.assertEqual(answer("W:Wa2-h3:Ba6-h7", "e3-e4"), 1)
        self.assertEqual(answer("nonsense", "e3-e4"), 1)
        self.assertEqual(answer(SHORT, "a3-b3 e3xb3xb7xe7 h5-g5"), 1)
        self.assertIn("a3-a2 is not a legal move", cli("puzzles", "--try", SHORT, "a3-a2").stderr)


if __name__ == "__main__":
    unittest.main()
