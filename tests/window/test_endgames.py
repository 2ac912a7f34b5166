"""Solving endings from the evaluation panel, and the engine's preferences."""

from harness import WindowTest


def analyse(app, fen):
    app.action("win.edit-position")
    app.fill("Position as FEN", fen)
    app.click("Analyse", "button")
    app.wait_gone("Clear Board", "button")


def enter_number(app, name, digits):
    app.click(name, "spin button", at=(0.15, 0.5))
    app.key("ctrl+a", *digits, "Return")


class EndgamesTest(WindowTest):
    def test_four_pieces_are_solved_unasked_and_can_be_deleted(self):
        app = self.start()
        analyse(app, "W:WKa1,Kc2,Ke3:BKh8")
        app.find_text("Solved ending")
        app.action("win.preferences")
        app.find_text("kB of 2.0")
        app.click("Delete Tables", "button")
        app.find_text("0 bytes of 2.0")
        app.close_dialogs()
        app.find_text("This ending can be solved")

    def test_five_pieces_are_offered_within_the_limit(self):
        app = self.start(settings={"tables-limit-mb": 5})
        analyse(app, "W:Wa2,b2,c2:Bg7,h7")
        app.click("Solve", "button")
        app.find_text("Raise it in Preferences")
        app.action("win.preferences")
        enter_number(app, "Limit in megabytes", "900")
        app.find_text("of 900.0")
        enter_number(app, "Threads", "3")
        app.wait(lambda: app.setting("engine-threads") == "3", "the setting to change")
        app.close_dialogs()
        app.click("Solve", "button")
        app.click("Cancel", "button")
        app.find("Solve", "button")
