"""A teacher's own puzzles, and a game's details."""

import re

from harness import WindowTest

SHOT = "W:Wa2,e2,e3,e4:Bd5,f5,e6,g6,a7,b7"


class OwnPuzzlesTest(WindowTest):
    def test_a_puzzle_is_kept_solved_and_handed_on(self):
        app = self.start(settings={"show-evaluation": False})
        app.action("win.edit-position")
        app.set_clipboard(SHOT)
        app.key("ctrl+v")
        app.wait_square("e4", "white man")
        app.click("Puzzle…", "button")
        app.find("A sound puzzle: only e4-e5 solves it.", "label")
        app.fill("Title or note", "Give <b>one")
        app.fill("Name of the set", "Class & 5")
        app.click("Keep", "button")
        app.find("Kept in “Class & 5”, on the Learn page")

        app.action("win.show-page", "'learn'")
        app.click("Class & 5")
        app.click("Solve", "button")
        app.find("Give <b>one", "label")
        app.move("e4-e5")
        app.wait_square("e4", "black man")
        app.wait(lambda: "sensitive" in app.find("Hint", "button").seen_states, "the turn")
        app.move("e3xe5xg5xg7")
        app.click("Continue", "button")
        app.find("Solved: 1 of 1", "label")

        file = app.home / "sent.pdn"
        app.choose("Set Options", "Export…")
        app.choose_file(file)
        app.wait(file.exists, "the export")
        self.assertRegex(file.read_text(), r"(?s)Class & 5.*\{Give <b>one\}\s+1\. e4-e5")

        app.choose("Set Options", "Delete Set")
        app.find("“Class & 5” deleted")
        app.click("Undo", "button")
        with file.open("a") as more:
            more.write(f'[FEN "{SHOT}"] 1. e4-e8 *\n[FEN "B:Wa2,b2:Bg7,h7"] 1... h7-h6 *\n')
        app.action("win.import-puzzles")
        app.choose_file(file)
        app.find_text("1 added, 1 already there")
        app.find(re.compile(r"^Line \d+: .*e4-e8"))
        app.close_dialogs()
        app.find("Solved: 1 of 2", "label")

    def test_details_follow_the_last_game(self):
        app = self.prepare()
        app.cli("import", "-", stdin='[White "Işık <b>"] [Event "Cup"] [Site "İzmir"] 1. a3-a4 1-0')
        app.start()
        app.set_clipboard("1. h3-h4 *")
        app.action("win.paste")
        app.wait_square("h4", "white man")
        app.action("win.edit-details")
        app.find("Same Event as the Last Game")
        app.type("is")
        app.find("Işık <b>", "label")
        app.key("Escape")
        app.wait_gone("Işık <b>", "label")
        app.type("i")
        app.find("Işık <b>", "label")
        app.key("Down", "Return")
        app.click("Same Event as the Last Game")
        app.type("2\t31.2.2024")
        app.key("Return")
        app.find_text("Write a date that exists")
        app.fill("Date", "March 2024")
        app.key("Return")
        app.wait(lambda: '[Site "İzmir"]\n[Date "2024.03.??"]\n[Round "2"]\n[White "Işık <b>"]'
                 in app.cli("export"), "the details")
        app.find("Details saved")
        app.click("Undo", "button")
        app.wait(lambda: "Round" not in app.cli("export"), "the undo")
