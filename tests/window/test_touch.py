"""Every page by a finger alone, in a window as wide as a phone."""


from harness import WindowTest
from harness.touch import TouchApp, finger
from tour import GAMES

TWO_PLAYERS = {"game-mode": "two-players"}
PHONE = 360, 720


class TouchTest(WindowTest):
    app_type = TouchApp

    def setUp(self):
        finger()

    def test_play_and_review(self):
        app = self.start(settings=TWO_PLAYERS, size=PHONE)
        app.move("a3-a4")
        app.wait_square("a4", "white man")
        app.drag("h6", "h5")
        app.wait_square("h5", "black man")
        app.move("a4-a5")
        app.drag("a6", "a4")
        app.click("Resign")
        app.click("White", "button")
        app.click("Review Game")
        app.find("Learn From Your Mistakes", "button")
        graph = "Graph of winning chances"
        app.drag(app.point(graph, at=(0.7, 0.5)), app.point(graph, at=(0.05, 0.5)))
        app.wait_square("a3", "white man")

        app.drag("d3", "d4", button=3)
        app.wait(lambda: "Gd3d4" in app.cli("export"), "the arrow")
        self.assertEqual(app.board()["d4"], "empty")

    def test_games_statistics_and_learn(self):
        app = self.prepare(size=PHONE)
        app.cli("import", GAMES)
        app.start()
        app.click("Games")
        starred = app.cli("export").count("DamaStar")
        app.click("Add Star")
        app.wait(lambda: app.cli("export").count("DamaStar") == starred + 1, "the star")
        # Not in the same row, where the star's tooltip would take the tap.
        app.choose(app.find_all("Game Options", "button")[3], "Delete")
        app.click("Undo", "button")
        app.wait_gone("Undo", "button")

        app.click("Statistics")
        app.point("By Level")

        app.click("Learn")
        app.click("Start Here")
        app.drag("e3", "e4")
        app.wait_square("e4", "white man")

    def test_dialogs(self):
        app = self.start(size=PHONE)
        app.choose("Main Menu", "Preferences")
        app.click("Coordinates")
        app.wait(lambda: app.setting("show-coordinates") == "false", "the setting")
        app.point("Limit in megabytes")
        app.click(app.find("Close", within=app.top()))

        app.action("win.edit-position")
        app.click("Black King")
        app.click("h7")
        app.wait_square("h7", "black king")
