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

    def test_lesson_and_puzzle_are_remembered(self):
        app = self.start()
        app.action("win.show-page", "'learn'")
        app.click("Moving")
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
        app.click("Lessons and Puzzles", "button")

        app.click("Find the Winning Move")
        app.find("Solution", "button")
        puzzles = [json.loads(line) for line in app.cli("puzzles", "--json").splitlines()]
        start = shown_pieces(app)
        puzzle = next(each for each in puzzles if pieces_of(each["fen"]) == start)
        solution = puzzle["moves"]
        app.move(next(m for m in app.cli("moves", puzzle["fen"]).split() if m != solution[0]))
        app.find_text("There is a better move")
        app.wait(lambda: shown_pieces(app) == start, "the move to be taken back")
        for move, reply in zip(solution[::2], solution[1::2]):
            self.play(app, move)
            first, last = reply[:2], reply[-2:]
            app.wait(lambda: first == last or app.board()[first] == "empty", reply)
        self.play(app, solution[-1])
        app.find_text("Solved.")
        app.click("Analyse", "button")
        app.wait(lambda: shown_pieces(app) == start, "the puzzle on the analysis board")
        [(rating,)] = app.query("SELECT rating FROM puzzle_attempts WHERE NOT solved")
        self.assertLess(rating, 1000)

        app.restart(kill=True)
        app.action("win.show-page", "'learn'")
        app.find_text(f"Your rating: {rating}")
        self.assertEqual(len(app.find_all("Finished", "label")), 1)
        app.action("win.show-page", "'statistics'")
        app.find(re.compile(r"^1 of \d\d$"))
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
