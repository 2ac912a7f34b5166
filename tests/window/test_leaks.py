"""What a closed dialog or a left page had is freed."""

from harness import WindowTest
from tour import Tour


class LeakTest(WindowTest):
    def test_dialogs_leave_no_widgets(self):
        app = self.start(census=True)
        tour = Tour(app)
        open_counts = [app.widgets().total() for _ in tour.dialogs()]
        before = app.widgets()
        self.assertGreater(max(open_counts), before.total() + 50, "the census sees dialogs")
        for _ in tour.dialogs():
            pass
        app.wait(lambda: not app.widgets() - before, "the dialogs' widgets to be freed")

    def test_a_dialog_that_changes_form_leaves_no_widgets(self):
        """On the current stack a dialog becomes a sheet in a narrow window."""
        app = self.start(census=True, size=(800, 640))
        app.action("win.new-game")
        app.find("Start", "button")
        app.wait(lambda: app.focused(), "the focus")
        self.assertIn("DamaNewGameForm", app.widgets())
        for width in 360, 800:
            app.resize(width, 640)
            app.wait(lambda: app.focused(), "the focus to stay in the dialog")
        app.key("Escape")
        app.wait(lambda: "DamaNewGameForm" not in app.widgets(), "the dialog to be freed")
