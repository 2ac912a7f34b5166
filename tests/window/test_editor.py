"""The position editor."""

from harness import WindowTest


class EditorTest(WindowTest):
    def test_pieces_are_placed_and_faults_explained(self):
        app = self.start()
        app.action("win.edit-position")
        app.click("White Man")
        app.click("d4")
        app.find_text("White has more than 16 pieces")
        app.click("Clear Board", "button")
        app.find_text("Each side needs at least one piece")
        self.assertNotIn("sensitive", app.find("Analyse", "button").seen_states)
        app.click("d8")
        app.find_text("The man on d8 stands on its crowning rank")
        app.click("d4")
        app.click("Black King")
        app.click("h8")
        app.find_text("One piece each is already a draw")
        app.click("g8")
        app.choose("To Move", "Black")
        app.click("Analyse", "button")
        app.wait_gone("Clear Board", "button")
        app.move("h8-h1")
        app.wait_square("h1", "black king")
        self.assertEqual({square for square, holds in app.board().items() if holds != "empty"},
                         {"d4", "g8", "h1"})

    def test_pasted_position_is_played(self):
        app = self.start()
        app.action("win.edit-position")
        app.fill("Position as FEN", "W:Wa2,z9:Bh7")
        app.find_text("“z9” is not a square")
        app.set_clipboard(" w:wKd2:bf2,d4,e5,e6.\n")
        app.click("Paste Position", "button")
        app.wait_square("d2", "white king")
        app.click("Play", "button")
        app.wait_gone("Clear Board", "button")
        app.click("Start", "button")
        app.wait_gone("Start", "button")
        app.wait_square("d2", "white king")
