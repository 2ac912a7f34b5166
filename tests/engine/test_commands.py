"""The commands moves, perft, analyze, book, bench, tables and hub, and the developers' tools."""
import json
import os
import pathlib
import random
import re
import subprocess
import sys
import tempfile
import unittest

CLI, MATCH, SELFPLAY, TRAIN = sys.argv[1:5]
START = "W" + "e" * 8 + "b" * 16 + "e" * 16 + "w" * 16 + "e" * 8
CACHE = tempfile.TemporaryDirectory()
os.environ["XDG_CACHE_HOME"] = CACHE.name


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8",
                          errors="surrogateescape")


def analyze(*arguments):
    return json.loads(run(CLI, "analyze", "--json", *arguments).stdout)


def hub_position(side, **pieces):
    return side + "".join(pieces.get(f + r, "e") for r in "87654321" for f in "abcdefgh")


class Commands(unittest.TestCase):
    def test_moves(self):
        fen = "W:Wa2,d6:Bh5,d7,Kb8"
        self.assertEqual(run(CLI, "moves", fen).stdout, "d6xd8xa8\n")
        self.assertEqual(run(CLI, "moves", "--rules", "tournament", fen).stdout, "d6xd8\n")

    def test_moves_of_each_line(self):
        done = run(CLI, "moves", "-", text="\ufeffW:Wa2:Ba3\r\nW:Wz9:Ba3\r\n\r\nB:WKa1:B")
        self.assertEqual((done.returncode, done.stdout), (1, "a2xa4\n\n\n"))
        self.assertRegex(done.stderr, "^-:2: .*z9")

    def test_perft(self):
        self.assertEqual(run(CLI, "perft", "5").stdout, "85090\n")
        self.assertEqual(run(CLI, "perft", "0").stdout, "1\n")
        self.assertEqual(run(CLI, "perft", "--divide", "--fen", "W:Wa2:Bh7", "2").stdout,
                         "a2-a3 2\na2-b2 2\n4\n")

    def test_analyze(self):
        answer = analyze("--depth", "5", "--lines", "3")
        self.assertEqual((answer["depth"], len(answer["lines"])), (5, 3))
        self.assertEqual(answer["move"], answer["lines"][0]["moves"][0])
        self.assertNotIn("result", answer)
        self.assertIn(analyze("--movetime", "20", "--threads", "2")["move"],
                      run(CLI, "moves", "W:Wa2-h3:Ba6-h7").stdout.split())

    def test_analyze_proven(self):
        for fen, result, plies in [("W:Wb1,c2:Bd7", "win", 29), ("W:Wd4:Bf2,h8", "loss", 20),
                                   ("W:WKa1,Kb2:BKh8", "draw", 0), ("B:WKa1:B", "loss", 0),
                                   ("W:WKa1:Ba5", "draw", 0)]:
            answer = analyze("--rules", "tournament", "--fen", fen)
            self.assertEqual((answer["result"], answer["plies"]), (result, plies), fen)
        self.assertIn("Win in 29 plies", run(CLI, "analyze", "--fen", "W:Wb1,c2:Bd7").stdout)

    def test_book(self):
        legal = run(CLI, "moves", "W:Wa2-h3:Ba6-h7").stdout.split()
        for rules in "casual", "tournament", "last-capture":
            lines = run(CLI, "book", "--json", "--rules", rules).stdout.splitlines()
            self.assertGreaterEqual(len(lines), 6)
            for entry in map(json.loads, lines):
                self.assertIn(entry["move"], legal)
                self.assertLessEqual(abs(entry["score"]), 30)
        self.assertRegex(run(CLI, "book").stdout, r"^[+-]0\.\d\d  [a-h]3-[a-h]4\n")
        done = run(CLI, "book", "--json", "--fen", "W:Wa2:Bh7")
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_bench_repeats(self):
        nodes = int(run(CLI, "bench", "--depth=5").stdout)
        again = json.loads(run(CLI, "bench", "--depth=5", "--json").stdout)
        self.assertEqual(again["nodes"], nodes)
        self.assertLess(int(run(CLI, "bench", "--depth=4").stdout), nodes)

    def test_bad_input(self):
        for status, word, *arguments in [
                (1, "a8", "moves", "W:Wa8:Bh7"), (1, "c3", "perft", "--fen", "W:Wc3:Bc3", "1"),
                (1, "j7", "book", "--fen", "W:Wa2:Bj7"), (2, "--depth", "bench", "--depth=0"),
                (1, "i2", "analyze", "--fen", "W:Wi2:Bh7"), (2, "DEPTH", "perft", "deep"),
                (2, "--lines", "analyze", "--lines", "6"), (2, "--depth", "analyze", "--depth=0"),
                (1, __file__, "tables", "--dir", __file__)]:
            done = run(CLI, *arguments)
            self.assertEqual((done.returncode, done.stdout), (status, ""), arguments)
            self.assertIn(word, done.stderr)


class Hub(unittest.TestCase):
    def setUp(self):
        self.engine = subprocess.Popen([CLI, "hub"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       stderr=subprocess.PIPE, text=True, bufsize=1)

    def tearDown(self):
        self.assertEqual(self.engine.communicate("quit\n")[1], "")
        self.assertEqual(self.engine.returncode, 0)

    def talk(self, text, until):
        self.engine.stdin.write(text + "\n")
        lines = []
        while not lines or not lines[-1].startswith(until):
            lines.append(self.engine.stdout.readline())
            self.assertTrue(lines[-1], "the engine ended")
        return "".join(lines)

    def test_greeting(self):
        greeting = self.talk("hub", "wait")
        self.assertIn('name=variant value=turkish type=enum values="turkish"', greeting)
        self.assertIn("name=rules value=tournament", greeting)
        self.assertEqual(self.talk("set-param name=tt-size value=16\nwhat now\ninit", "ready"),
                         "ready\n")

    def test_of_skill_and_elo_the_last_holds(self):
        self.assertIn("param name=elo ", self.talk("hub", "wait"))
        for settings, depth in [("skill=7 elo=0", 1), ("elo=0 skill=7", 5), ("skill=1 elo=9e9", 5),
                                ("elo=0.5 skill=x", 1), ("elo=0 elo=strong", 1),
                                ("elo=0 skill=0", 5)]:
            lines = "".join("set-param name=%s value=%s\n" % tuple(setting.split("="))
                            for setting in settings.split())
            position = hub_position("W", a2="w", b2="w", c2="w", f7="b", g7="b", h7="b")
            answer = self.talk(f"{lines}pos pos={position}\nlevel depth=5\ngo think", "done")
            self.assertIn(f"info depth={depth} ", answer.splitlines()[-2], settings)

    def test_rules_and_captures(self):
        position = hub_position("W", a2="w", d6="w", h5="b", d7="b", b8="B")
        self.assertIn("done move=44x60x52",
                      self.talk(f"pos pos={position}\nlevel depth=2\ngo think", "done"))
        answer = self.talk("set-param name=rules value=casual\ngo think", "done")
        self.assertIn("done move=44x57x52x58", answer)
        self.assertRegex(answer, r"score=99\.\d\d ")
        answer = self.talk(f'pos pos={position} moves="44x57x58x52"\ngo think', "done")
        self.assertRegex(answer, r"score=-99\.\d\d .*\ndone move=40-")

    def test_limits(self):
        for level in "nodes=500", "move-time=0.01", "time=0.3 inc=0.01", "time=-1 moves=3":
            self.assertRegex(self.talk(f'pos pos={START} moves="17-25"\nlevel {level}\ngo think',
                                       "done"), r"\ndone move=4\d-[34]\d")

    def last_info(self, *levels):
        lines = "".join(f"level {level}\n" for level in levels)
        info = self.talk(f"new-game\npos pos={START}\n{lines}go think", "done").splitlines()[-2]
        return {key: float(value) for key, value in re.findall(r"(\w+)=([\d.]+) ", info)}

    def test_level_lines_add_up_until_go(self):
        self.assertEqual(self.last_info("depth=3", "nodes=900000")["depth"], 3)
        self.assertEqual(self.last_info("time=5000", "depth=2", "inc=9", "depth=4")["depth"], 4)
        self.assertEqual(self.last_info()["depth"], 4)
        self.assertEqual(self.last_info("colour=red")["depth"], 4)
        self.assertGreater(self.last_info("nodes=100000")["depth"], 4)
        self.assertEqual(self.last_info("nodes=9000", "depth=60")["nodes"], 9000)
        self.assertEqual(self.last_info("depth=2", "infinite", "nodes=9000")["nodes"], 9000)

    def test_increment_counts_for_the_move_in_hand(self):
        self.assertGreater(self.last_info("time=0 inc=1")["time"], 0.5)
        for levels in ("time=0", "inc=5000", "depth=9"), ("inc=5000", "depth=9", "time=0"):
            self.assertEqual(self.last_info(*levels)["depth"], 9)

    def test_each_depth_is_told_once(self):
        for last in 1, 4, 12:
            answer = self.talk(f"new-game\npos pos={START}\nlevel depth={last}\ngo think", "done")
            told = [(int(depth), int(nodes))
                    for depth, nodes in re.findall(r"info depth=(\d+) .* nodes=(\d+)", answer)]
            depths = [depth for depth, _ in told]
            self.assertEqual((depths[0], depths[-1]), (1, last))
            self.assertEqual(depths, sorted(set(depths)))
            self.assertTrue(all(nodes >= 10000 for _, nodes in told[1:-1]), told)
        self.assertGreater(len(told), 2)

    def test_open_ended_searches_wait(self):
        for position in START, hub_position("W", b1="w", c2="w", d7="b"):
            for start, end in ("level infinite\ngo analyze", "stop"), \
                    ("level depth=2\ngo ponder", "ponder-hit"), ("go ponder", "stop"):
                self.talk(f"pos pos={position}\n{start}", "info")
                self.assertNotIn("done", self.talk("ping", "pong"))
                self.assertIn("done move=", self.talk(end, "done"))
        self.talk(f"pos pos={START}\nlevel move-time=1000\ngo think", "info")

    def test_bad_position_is_never_searched(self):
        self.assertEqual(self.talk(f'pos pos={START} moves="17-25 17-25"\ngo think', "done"),
                         'error message="move 2 is not legal"\nerror message="no position"\ndone\n')
        self.assertEqual(self.talk(f"pos pos={hub_position('B', a1='W')}\ngo think", "done"),
                         "done\n")

    def test_bad_lines(self):
        rng = random.Random(8)
        commands = "pos level go set-param stop ponder-hit new-game hub".split()
        words = ["pos=", "moves=", "depth=", "time=", "inc=", "nodes=", "move-time=", "name=rules ",
                 "value=", "ponder ", "infinite ", '"', "=", " ", " ", START, START[:9], "W" * 65,
                 "17-25", "0x65", "9x", "nan", "-1", "1e999", "9" * 30, "\0", "\udcff", "ı", "%s"]
        lines = [rng.choice(commands) + " " + "".join(rng.choices(words, k=rng.randrange(7)))
                 + "\nstop" for _ in range(1500)]
        lines += ["x" * 3_000_000, f"pos pos={START}", "level depth=1", "ping", "go think"]
        done = run(CLI, "hub", text="set-param name=tt-size value=16\n" + "\n".join(lines))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout.split("pong")[-1], r"done move=\d+-\d+")


class Tools(unittest.TestCase):
    def test_first_level_beats_random_play(self):
        done = run(MATCH, "--rules=both", "--elo1=100", "level=1", "random=1")
        self.assertIn("elo1 accepted", done.stdout)

    def test_sprt_decides_unless_the_pairs_are_given(self):
        self.assertIn("10 against 0 Elo: elo0 accepted", run(MATCH, "random=1", "depth=1").stdout)
        self.assertNotIn("SPRT", run(MATCH, "--pairs=3", "random=1", "depth=1").stdout)

    def test_long_openings_get_past_dead_ends(self):
        done = run(MATCH, "--opening=16", "--pairs=300", "random=1", "random=1")
        self.assertEqual(sum(map(int, re.findall(r"\d+", done.stdout)[:3])), 600)

    def test_match_against_a_hub_engine(self):
        done = run(MATCH, "--pairs=2", "--rules=both", f"hub={CLI} hub,depth=3", "random=1")
        self.assertRegex(done.stdout, r"^\+4 =0 -0 ")
        done = run(MATCH, "--pairs=1", "--adjudicate", f"hub={CLI} hub,cpu=2", "random=1")
        self.assertRegex(done.stdout, r"^\+2 =0 -0 .*\nProcessor time a move: (?!0\.00)")
        self.assertIn("ended", run(MATCH, "hub=true", "random=1").stderr)

    def test_training_gives_weights_that_play(self):
        data, weights = f"{CACHE.name}/data", f"{CACHE.name}/weights"
        for positions in 1000, 4000:
            run(SELFPLAY, "--nodes=1", f"--positions={positions}", data)
            self.assertAlmostEqual(os.path.getsize(data) / 32, positions + 200, delta=200)
        done = run(TRAIN, "--millions=0.2", "--rate=0.02", f"--output={weights}", *[data] * 20)
        losses = [float(loss) for loss in re.findall(r"loss ([\d.]+)", done.stdout)]
        self.assertLess(losses[-1], losses[0] / 2)
        losses = [float(loss) for loss in re.findall(r"of moves ([\d.]+)", done.stdout)]
        self.assertLess(losses[-1], losses[0] * 0.8)
        done = run(MATCH, "--pairs=2", f"weights={weights},depth=3", "random=1")
        self.assertRegex(done.stdout, r"^\+4 =0 -0 ")

    def test_other_weights_are_refused_by_name(self):
        good = (pathlib.Path(__file__).parents[2] / "src/engine/network.bin").read_bytes()
        path = pathlib.Path(CACHE.name, "other-weights")
        for content, words in [(good[:10] + b"\0\1" + good[12:], "width 256.*needs.*width 128"),
                               (good[:8] + b"\7" + good[9:], "version 7.*needs version 2"),
                               (good[:5000], "5000 bytes"), (b"", "no weights file"),
                               (b"[Event]" * 99, "no weights file")]:
            path.write_bytes(content)
            done = run(MATCH, "--pairs=1", f"weights={path},depth=2", "random=1")
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertRegex(done.stderr, words)
        # The first version had no header, and ended after the value's weights.
        path.write_bytes(good[32:32 + 82976])
        done = run(MATCH, "--pairs=1", f"weights={path},depth=3", "random=1")
        self.assertRegex(done.stdout, r"^\+2 =0 -0 ")


unittest.main(argv=sys.argv[:1] + sys.argv[5:])
