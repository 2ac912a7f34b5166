"""The game on Play, and the board beside it."""

import re

from harness import SOURCE, WindowTest

TIMED = {"game-mode": "two-players", "game-clock-seconds": 600}
OLD_GAME = '[White "Işık"] [Black "Nour"] 1. d3-d4 (1. e3-e4) 1... a6-a5 2. h3-h4 h6-h5 1-0'


def stored(app):
    return " ".join(app.cli("export").split())


def paste(app, text):
    app.set_clipboard(text)
    app.action("win.paste")
    app.find("Back", "button")


def clocks(app):
    return [node.seen_name for node in app.find_all(re.compile(r"^\d+:\d\d$"), "label")]


class Boards(WindowTest):
    def test_play_on_after_annotating_and_a_restart(self):
        app = self.start(settings=TIMED)
        app.move("e3-e4")
        app.wait(lambda: min(clocks(app), key=len) < "9:59" and len(min(clocks(app), key=len)) == 4,
                 "Black's clock to run")
        paste(app, OLD_GAME)
        app.wait_square("h5", "black man")
        app.fill("Comment", "well played")
        app.wait(lambda: "{well played}" in stored(app), "the comment")
        left = float(re.search(r'DamaClocks "600 ([\d.]+)"', stored(app))[1])
        self.assertLess(left, 599)

        app.restart()
        app.find("Paused")
        seconds = -int(-left // 1)
        app.find(f"{seconds // 60}:{seconds % 60:02}")
        app.click("Resume")
        app.wait_square("e4", "white man")
        app.move("b6-b5")
        app.wait(lambda: re.search(r"1\. e3-e4 \{.*?\} (1... )?b6-b5", stored(app)), "the move")

    def test_back_leads_to_where_one_came_from(self):
        app = self.prepare()
        app.cli("import", "-", stdin=OLD_GAME)
        app.start()
        app.action("win.show-page", "'games'")
        app.click(re.compile("Işık"))
        app.wait_square("h5", "black man")
        app.click("Back", "button")
        app.wait_gone("Analysis")
        app.find(re.compile("Işık"))
        app.key("alt+1")
        app.wait_square("h5", "empty")

    def test_each_board_has_its_own_switches(self):
        def look_at_the_menu():
            app.click("Evaluation Options", "button")
            app.find("Show the Threat")
            app.key("Escape")
            app.wait_gone("Show the Threat")

        line = re.compile(r"^\S+ [a-h]\d[-x][a-h]\d")
        app = self.start()
        look_at_the_menu()
        paste(app, OLD_GAME)
        app.find(line, "button")
        look_at_the_menu()
        app.click("Back", "button")
        app.wait_gone(line, "button")
        app.action("win.threat")
        app.find(line, "button")

    def test_a_lesson_pauses_the_game(self):
        app = self.start(settings=TIMED)
        app.move("e3-e4")
        app.move("a6-a5")
        app.move("e4-e3")
        app.click("Lesson", "button")
        app.find(re.compile("^Step 1"))
        app.key("alt+1")
        app.find("Resume", "button")

    def test_minimizing_pauses_the_game(self):
        app = self.start(settings=TIMED)
        app.move("e3-e4")
        window = app.x_window()[0]
        app.xdotool("windowminimize", "--sync", window)
        app.find("Paused")
        app.xdotool("windowactivate", "--sync", window)
        app.click("Resume")
        app.wait_square("e4", "white man")

    def test_moves_are_tried_beside_the_game(self):
        app = self.start(settings={"game-mode": "two-players"})
        app.move("e3-e4")
        app.click("Previous Move")
        app.move("a3-a4")
        app.find("Trying moves")
        app.click("Back to Game")
        app.wait_square("a4", "empty")
        app.wait(lambda: 'DamaHelp "trial"' in stored(app), "the help to be noted")
        self.assertNotIn("a3-a4", stored(app))

    def test_deleting_a_variation_rejoins_the_row(self):
        app = self.start()
        paste(app, OLD_GAME)
        app.click(app.find(re.compile("e3-e4"), "label"), at=(0.15, 0.5))
        app.wait_square("e4", "white man")
        app.key("Delete")
        app.wait(lambda: app.place(app.find("a6-a5", "button")).y
                 == app.place(app.find("d3-d4", "button")).y, "one row")
        app.click("Review Game")
        app.find("Learn From Your Mistakes", "button")
        app.find("Moves deleted")

    def test_signs_and_scores_show_as_what_they_mean(self):
        app = self.start()
        paste(app, "1. e3-e4 $16 {[%eval 0.35] good} *")
        app.find("± +0.35")
        app.find("good", "label")
        self.assertEqual(app.find("Comment", "entry").text, "good")

    def test_many_variations(self):
        app = self.start(SOURCE / "tests/data/many-variations.pdn")
        app.click("Start of Game")
        app.key("Right", "shift+Down")
        app.wait_square("b3", "white king")
