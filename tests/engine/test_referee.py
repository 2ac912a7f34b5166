"""Compares the rules and the three-piece tables with the referee in $DAMA_SHARED."""
import functools
import os
import random
import subprocess
import sys
import unittest

if not os.environ.get("DAMA_SHARED"):
    sys.exit(77)
sys.dont_write_bytecode = True
sys.path.insert(0, os.environ["DAMA_SHARED"] + "/tools")
import referee  # noqa: E402

CLI, PROBE = sys.argv[1:3]
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
# Scores with at most two pieces. Such a game goes on only for a last capture, which wins.
FINAL = {"loss": -10000, "draw": 0, None: 9999}


def scatter(rng, white, black):
    squares = rng.sample(SQUARES, white + black)
    kings = rng.random() * 0.6
    board = {}
    for i, square in enumerate(squares):
        man, far = ("w", "8") if i < white else ("b", "1")
        board[square] = man.upper() if square[1] == far or rng.random() < kings else man
    return rng.choice("WB"), board


def ask(command, positions):
    text = "".join(referee.fen(position) + "\n" for position in positions)
    answers = subprocess.run(command, input=text, text=True, check=True,
                             stdout=subprocess.PIPE).stdout.splitlines()
    assert len(answers) == len(positions)
    return answers


class Referee(unittest.TestCase):
    def test_moves_and_routes(self):
        rng = random.Random(1)
        positions = [scatter(rng, rng.randint(1, 14), rng.randint(1, 14)) for _ in range(3000)]
        for rules in "casual", "tournament", "last-capture":
            answers = ask([CLI, "moves", "--rules", rules, "-"], positions)
            for position, answer in zip(positions, answers):
                routes = {str(path): path.key() for path in referee.paths(position, rules)}
                self.assertEqual(sorted(routes.get(text, text) for text in answer.split()),
                                 sorted(set(routes.values())), referee.fen(position))

    def test_three_piece_values_follow_from_their_successors(self):
        rng = random.Random(2)
        for rules, count in ("casual", 15000), ("tournament", 2000), ("last-capture", 5000):
            positions = [scatter(rng, *rng.choice([(1, 2), (2, 1)])) for _ in range(count)]
            after = [[referee.play(position, move) for move in referee.moves(position, rules)]
                     for position in positions]
            probe = functools.partial(ask, [PROBE, rules])
            answers = iter(probe([next_one for group in after for next_one in group]))
            for position, group, score in zip(positions, after, probe(positions)):
                best = -10000
                for next_one, answer in zip(group, answers):
                    theirs = int(answer)
                    if len(next_one[1]) < 3:
                        self.assertEqual(theirs, FINAL[referee.ending(next_one, rules)])
                    best = max(best, -theirs + (theirs > 0) - (theirs < 0))
                self.assertEqual(int(score), best, referee.fen(position))


unittest.main(argv=sys.argv[:1])
