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
