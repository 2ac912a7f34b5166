"""Lessons and puzzles in the real window."""

import json
import re

from harness import WindowTest
from tour import Tour


def pieces_of(fen):
    """As App.board() names them."""
    pieces = {}
    for group in fen.split(":")[1:]:
        for item in filter(None, group[1:].split(",")):
            colour = "white" if group[0] == "W" else "black"
            pieces[item[-2:]] = f"{colour} {'king' if item[0] == 'K' else 'man'}"
    return pieces


def fen_of(pieces):
    """With White to move."""
    def group(colour):
        return ",".join(("K" if "king" in holds else "") + square
                        for square, holds in pieces.items() if colour in holds)

    return f"W:W{group('white')}:B{group('black')}"


def shown_pieces(app):
    return {square: holds for square, holds in app.board().items() if holds != "empty"}


class LearnTest(WindowTest):
    def play(self, app, move):
        app.wait(lambda: "sensitive" in app.find("Hint", "button").seen_states, "the turn")
        app.move(move)

    def solve(self, app, solution):
        for move, reply in zip(solution[::2], solution[1::2]):
            self.play(app, move)
            first, last = reply[:2], reply[-2:]
            app.wait(lambda: first == last or app.board()[first] == "empty", reply)
        self.play(app, solution[-1])

    def test_lesson_and_puzzle_are_remembered(self):
        app = self.start()
        app.action("win.show-page", "'learn'")
        app.click("Start Here")
        app.move("e3-f4")
        app.find_text("Pieces never move diagonally")
        app.move("d3-d4")
        app.find_text("not what was asked")
        app.wait_square("d3", "white man")
        self.play(app, "e3-e4")
        app.click("Continue", "button")
        app.find_text("Step 2 of 2")
        app.drag("d4", "c4")
        app.find_text("Lesson finished!")
        app.find("Play a Game", "button")
        app.click("Continue", "button")
        app.find_text("Lesson 2 of")
        app.click("Lessons and Puzzles", "button")

        app.click("Find the Winning Move")
        app.find("Solution", "button")
        puzzles = [json.loads(line) for line in app.cli("puzzles", "--json").splitlines()]
        start = shown_pieces(app)
        puzzle = next(each for each in puzzles if pieces_of(each["fen"]) == start)
        solution = puzzle["moves"]
        app.move(next(m for m in app.cli("moves", puzzle["fen"]).split() if m != solution[0]))
        app.wait(lambda: shown_pieces(app) != start, "the wrong move")
        app.wait(lambda: shown_pieces(app) == start, "the move to be taken back")
        self.solve(app, solution)
        app.find_text("Solved.")
        app.click("Analyse", "button")
        app.wait(lambda: shown_pieces(app) == start, "the puzzle on the analysis board")
        [(rating,)] = app.query("SELECT rating FROM puzzle_attempts WHERE NOT solved")
        self.assertLess(rating, 1000)

        app.restart(kill=True)
        app.action("win.show-page", "'learn'")
        app.find_text(f"Your rating: {rating}")
        app.find("Lesson 2: Capturing")
        app.action("win.show-page", "'statistics'")
        app.find("1 of 11")
        app.find(str(rating))

    def test_refusal_leads_to_its_lesson_done_by_keyboard(self):
        app = self.start(settings={"game-mode": "two-players"}, size=(360, 640))
        for move in ("e3-e4", "e6-e5", "a3"):
            app.move(move)
        app.find_text("You must capture")
        app.click("Lesson", "button")
        app.find_text("If you can capture, you must")
        app.type("e3xe5")
        app.key("Return")
        app.find_text("Well done")
        app.key("Return")
        app.find_text("Step 2 of 2")
        app.key("Left", "Return", "Up", "Up", "space")
        app.find_text("Lesson finished!")
        app.key("Return")
        app.wait_gone("Back to the Game", "button")
        app.wait_square("e5", "black man")

    def test_a_weak_theme_is_shown_and_trained(self):
        app = self.start()
        app.action("win.train", "'defence'")
        for tried in range(1, 4):
            app.find_text("Find the defence")
            app.click("Hint", "button")
            app.wait(lambda: len(app.query("SELECT * FROM puzzle_attempts")) == tried, "the miss")
            app.click("Skip", "button")
        app.click("Lessons and Puzzles", "button")
        app.action("win.show-page", "'statistics'")
        app.find("Solved lately: 0 of 3")
        app.click("Find the Defence")
        app.find_text("threatens a combination")

    def test_an_ending_is_played_out(self):
        app = self.start()
        app.action("win.show-page", "'learn'")
        app.click("Endgame Course")
        app.click("Two Kings Against One")
        self.play(app, "a6-b6")
        app.find_text("holds the draw")
        app.wait_square("a6", "white king")
        self.play(app, "a6-a1")
        app.wait_square("h1", "black king")
        self.play(app, "g8-h8")
        app.wait_square("h7", "black king")
        self.play(app, "h8xh1")
        app.find_text("You got there")
        app.click("Lessons and Puzzles", "button")
        app.find("Finished: 1 of 10")

    def test_a_blunder_returns_as_a_puzzle(self):
        app = self.start()
        next(Tour(app).review())
        app.action("win.show-page", "'learn'")
        waiting = int(app.find(re.compile(r"^\d+ puzzles are waiting")).seen_name.split()[0])
        app.click("From Your Games")
        app.find("Solution", "button")
        fen = fen_of(shown_pieces(app))
        best = json.loads(app.cli("analyze", "--fen", fen, "--depth", "12", "--json"))["move"]
        self.play(app, best)
        app.find_text("Solved")
        app.click("Lessons and Puzzles", "button")
        app.find(re.compile(f"^{waiting - 1} puzzles? (are|is) waiting"))
