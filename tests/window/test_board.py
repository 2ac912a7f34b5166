"""The board's own input: the mouse, the keyboard and a screen reader's actions."""

from harness import WindowTest

TWO_PLAYERS = {"game-mode": "two-players", "show-evaluation": False}


class BoardTest(WindowTest):
    def test_mouse(self):
        app = self.start(settings={**TWO_PLAYERS, "sounds": True}, animations=True)
        app.drag("e3", "f4")
        app.find_text("Pieces never move diagonally")
        app.drag("e3", "e4")
        app.wait_square("e4", "white man")
        app.move("e6-e5")
        app.wait(lambda: app.square("e4").description == "Must capture", "the mark")

        # After a click the arrow keys step through the game.
        app.key("Left")
        app.wait_square("e6", "black man")
        app.key("Right")
        app.wait_square("e5", "black man")

        app.move("e4xe6")
        app.wait_square("e5", "empty")
        app.click("a4", button=3)
        app.wait_square("e5", "black man")
        app.drag("e4", "e8")
        app.wait_square("e8", "white king")
        self.assertEqual(app.announcement(),
                         "White plays e4xe6xe8. 2 pieces are captured. The man becomes a king.")

    def test_a_toast_is_dismissed_during_its_entrance(self):
        app = self.start(settings=TWO_PLAYERS, animations=True)
        piece, diagonal = app.point("e3"), app.point("f4")
        refused = ["mousemove", *piece, "mousedown", 1, "sleep", 0.03, "mousemove", *diagonal,
                   "sleep", 0.03, "mouseup", 1, "sleep", 0.03]
        app.xdotool(*refused * 12)
        app.find("Lesson", "button")
        app.move("a3-a4")
        app.wait_gone("Lesson", "button")

    def test_keyboard_is_not_mirrored(self):
        app = self.start(settings=TWO_PLAYERS, language="ar")
        self.assertLess(app.square("a1").box.x, app.square("h1").box.x)
        empty = app.board()["e4"]
        app.key("ctrl+b")
        app.key("Right", "Return", "Up", "space")
        app.wait(lambda: app.board()["f3"] == empty != app.board()["f4"], "f3-f4")
        app.type("a6")
        app.key("Escape")
        app.type("h6h5")
        app.key("Return")
        app.wait(lambda: app.board()["h6"] == empty, "h6-h5")

    def test_actions_of_squares(self):
        app = self.start(settings=TWO_PLAYERS)
        self.assertEqual(len(app.board()), 64)
        app.square("c3").do("square.activate")
        app.wait(lambda: "selected" in app.square("c3").states, "c3 to be picked")
        self.assertEqual(app.square("c4").description, "Legal target")
        app.square("c4").do("square.activate")
        app.wait_square("c4", "white man")

    def test_shapes_are_drawn_and_kept(self):
        app = self.start()
        app.action("win.edit-position")
        app.click("Analyse", "button")
        app.wait_gone("Clear Board", "button")
        app.drag("a3", "a5", button=3)
        app.click("h5", button=3, holding="shift")
        app.key("Tab", "shift+Return", "Left", "Return")
        app.wait(lambda: all(shape in app.cli("export") for shape in ("Ga3a5", "Rh5", "Gh5g5")),
                 "the shapes in the stored game")
