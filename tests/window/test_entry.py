"""A game from a score sheet, and games with a bad move."""

import re

from harness import WindowTest

CLUB = """
[White "Gül"] 1. a3-a4 h6-h5 1-0
[White "Işık"] 1. a3-a4 h6-h5 2. b3-b5 {<b>far} g6-g5 3. c3-c4 0-1
[White "Νίκος"] 1. d3-d4 h6-h5 2. d3-d4 h6-h5 3. e3-e4 *
"""


class Entry(WindowTest):
    def test_a_sheet_with_a_wrong_move(self):
        app = self.start()
        app.key("ctrl+shift+n")
        field = app.find("Move to play", "entry")
        # The first move is misread, which shows only at White's fourth.
        app.type("1. b3b4 h6h5 2. e3e4 ")
        app.wait_square("e4", "white man")
        app.move("e6-e5")
        app.find_text("e4xe6xe8 was forced")
        app.type("3. e4xe8 b6b5 ")
        app.wait_square("b4", "empty")
        app.key("BackSpace")
        app.wait_square("b4", "white man")
        app.type("g6g5 a4a5 ")
        app.find_text("Illegal move 4. a4-a5: the side to move has no piece on a4")
        self.assertEqual(field.text, "a4a5 ")

        app.click("b3-b4", "button", button=3)
        app.wait_gone(re.compile("^Illegal move"), "label")  # and the list has moved up
        app.click("Correct Move")
        app.find("Play the move that replaces b3-b4")
        app.type("a3a4 ")
        app.wait(lambda: field.text == "a4a5 ", "the refused move to be back")
        app.key("Return")
        app.wait(lambda: "4. a4-a5" in app.cli("export"), "the corrected game to be saved")

        app.key("ctrl+Return")
        app.fill("White", "Işık")
        app.fill("Event", "Spring Cup")
        app.click("Save", "button")
        app.wait(lambda: not app.has_dialog(), "the details to close")
        app.action("win.add-to-collection")
        app.fill("New collection", "Cup")
        app.key("Return")
        app.find("Cup", "check box")
        app.close_dialogs()

        app.restart()
        app.action("win.show-page", "'games'")
        app.choose("Collection: All Games", "Cup")
        app.find("1 game", "label")
        app.choose("Collection Options", "Export…")
        path = app.home / "cup.pdn"
        app.choose_file(path)
        app.find("Export finished")
        text = path.read_text("utf-8")
        self.assertIn('[Event "Spring Cup"]\n[White "Işık"]', text)
        self.assertIn("1. a3-a4 h6-h5 2. e3-e4 e6-e5 3. e4xe6xe8 g6-g5 4. a4-a5", text)

    def test_bad_games_are_mended_one_by_one(self):
        app = self.prepare()
        path = app.home / "club.pdn"
        path.write_text(CLUB, "utf-8")
        app.start(path)
        app.find("1 added, 0 already there, 2 refused")
        app.click("Open and Correct", "button")
        app.find("Illegal move 2. b3-b5: the piece cannot go there", "label")
        self.assertEqual(app.find("Remaining moves").text, "2. b3-b5 {<b>far} g6-g5 3. c3-c4")
        app.move("b3-b4")
        app.find_text("b3-b5 corrected to b3-b4")
        app.wait_gone("Remaining moves")

        app.click("Back", "button")
        app.find("Now in the library")
        app.click("Open and Correct", "button")
        app.click("Remove", "button")
        app.find_text("h6-h5: the side to move has no piece on h6")
        app.click("Remove", "button")
        app.find("e3-e4", "button")

        app.set_clipboard("1. c3-c4 c6-c9 2. f3-f4")
        app.key("ctrl+v")
        app.click("Remaining moves")
        app.key("ctrl+a")
        app.type("g6g5 f3f4")
        app.key("Return")
        app.wait_square("f4", "white man")
        app.wait(lambda: "1. c3-c4 g6-g5 2. f3-f4" in app.cli("export"), "the game to be saved")
        self.assertIn("2. b3-b4 {<b>far} 2... g6-g5 3. c3-c4 0-1", app.cli("export"))
