"""Whole games in the real window."""

import re

from harness import SOURCE, WindowTest

TWO_PLAYERS = {"game-mode": "two-players"}


def stored_moves(app):
    return " ".join(app.cli("export").split())


def play_from(app, fen):
    app.action("win.play-from", f"'casual {fen}'")
    app.choose("Players", "Two players")
    app.click("Start", "button")
    app.wait_gone("Start", "button")


class Play(WindowTest):
    def test_a_game_to_its_end(self):
        text = (SOURCE / "tests/data/records/moves-only.txt").read_text()
        app = self.start(settings=TWO_PLAYERS)
        (left, bottom), (right, top) = app.point("a1"), app.point("h8")
        places = {f + r: (left + (right - left) * x // 7, bottom + (top - bottom) * y // 7)
                  for x, f in enumerate("abcdefgh") for y, r in enumerate("12345678")}
        for number, move in enumerate(re.findall(r"[a-h]\d(?:[-x][a-h]\d)+", text)):
            squares = re.split("[-x]", move)
            if number % 10 == 0 and len(squares) == 2:
                app.drag(places[squares[0]], places[squares[1]])
            else:
                app.xdotool(*(word for square in squares for word in
                              ("mousemove", *places[square], "mousedown", 1, "mouseup", 1)))
        app.find("White wins")
        app.find("Black has no pieces left")
        app.wait(lambda: "34. a4xa6 1-0" in stored_moves(app), "the stored game")
        app.click("Rematch")
        app.wait_square("a7", "black man")

    def test_against_the_computer_by_keyboard(self):
        app = self.start()
        app.find(re.compile(r"chances: \d+%"))
        app.find(re.compile(r"^Depth \d+"))
        app.key("ctrl+m")
        app.find("Move to play", "entry")
        app.type("a3-a4")
        app.key("Return")
        app.wait(lambda: re.search(r"1\. a3-a4 \w\d-\w\d", stored_moves(app)), "a reply")
        app.find("Your move")
        app.key("Page_Up")
        app.find("Looking back")
        app.key("End", "ctrl+z")
        app.wait_square("a3", "white man")
        app.key("ctrl+shift+z")
        app.wait_square("a4", "white man")
        app.click("Resign")
        app.find("The computer wins")

    def test_a_capture_with_a_choice(self):
        app = self.start()
        play_from(app, "W:WKd2,a2:Bf2,d4,e5,e6,h7")
        app.move("a2-a3")
        app.find_text("You must capture 3 pieces")
        app.move("d2-f1")  # two different captures end there
        app.move("d2xd5")
        app.key("Escape")
        app.wait_square("d4", "black man")
        self.assertNotIn("1.", stored_moves(app).split("]")[-1])
        app.move("d2xd6xf6xf1")
        app.wait_square("e6", "empty")
        self.assertEqual(app.board()["e5"], "black man")
        app.find("d2xd6xf6xf1", "button")
        self.assertNotEqual(app.setting("game-mode"), "'two-players'")

    def test_touch_move(self):
        app = self.start()
        app.click("New Game")
        app.choose("Players", "Two players")
        app.click("Touch-move", "label")
        app.click("Start", "button")
        app.wait_gone("Start", "button")
        app.click("c3")
        app.click("e3")
        app.find(re.compile("touch", re.IGNORECASE))
        app.click("c4")
        app.wait_square("c4", "white man")
        self.assertEqual(app.find_all("Undo", "button"), [])
        app.wait(lambda: app.setting("game-touch-move") == "true", "the remembered choice")

    def test_a_draw_by_agreement(self):
        app = self.start(settings=TWO_PLAYERS)
        app.move("e3-e4")
        app.click("Offer a Draw")
        app.click("Black", "button")
        app.find("Black offers a draw")
        app.click("Accept")
        app.find("Both sides agreed")
        app.wait(lambda: "1. e3-e4 1/2-1/2" in stored_moves(app), "the stored draw")

    def test_resume_after_a_kill(self):
        app = self.start(settings={**TWO_PLAYERS, "game-clock-seconds": 600,
                                   "game-increment-seconds": 5})
        app.move("e3-e4")
        app.drag("a6", "a5")
        app.wait(lambda: "a6-a5" in stored_moves(app), "the saved move")
        app.restart(kill=True)
        app.find("10:05")
        app.click("Resume")
        app.wait_square("a5", "black man")
        app.move("h3-h4")
        app.find("h3-h4", "button")

    def test_size_is_remembered(self):
        app = self.start()
        app.resize(900, 600)
        app.restart()
        self.assertEqual(app.size(), (900, 600))
