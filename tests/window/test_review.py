"""Review and analysis in the real window."""

import re
import sqlite3
from contextlib import closing

from harness import SOURCE, WindowTest
from tour import Tour

COMMENT = "Işık çağı، لاعب"


class Review(WindowTest):
    def test_review_retry_annotate_and_restart(self):
        app = self.start(settings={"game-mode": "two-players"})
        for move in ("a3-a4", "h6-h5", "a4-a5", "a6xa4"):  # White gives a man away
            app.move(move)
        app.action("win.resign")
        app.click("Review Game")
        app.find("Learn From Your Mistakes", "button")

        app.click("Graph of winning chances", at=(0.74, 0.5))
        app.wait_square("a5", "white man")
        better = app.find(re.compile("^Better: "), "button").seen_name
        app.click("Learn From Your Mistakes", "button")
        app.find_text("a4-a5 was played here")
        app.move("a4-a5")
        app.find_text("Try again")
        app.wait_square("a4", "white man")
        app.move(better)
        app.find_text("Well done")
        app.click("Close the Guided Review")

        app.click("Start of Game")
        app.move("c3-c4")
        app.drag("d3", "d5", button=3)
        app.fill("Comment", COMMENT)
        app.wait(lambda: COMMENT in " ".join(app.cli("export").split()), "the saved comment")

        app.restart()
        app.find("Graph of winning chances")
        app.find(re.compile("^a4-a5, (Mistake|Blunder)"), "button")
        app.find(re.compile(f"c3-c4.*{COMMENT}"))
        self.assertRegex(" ".join(app.cli("export").split()),
                         r"1\. a3-a4 \(1\. c3-c4 \{[^}]*Gd3d5[^}]*\}\) 1\.\.\. h6-h5 .* 0-1")

    def test_the_move_stays_in_view_when_the_list_shrinks(self):
        app = self.start(size=(960, 680))
        next(Tour(app).review())  # whose card for a mistake takes room from the list

        def is_in_view():
            move = app.find(re.compile("^e4-d4, Blunder"), "button")
            pane = next(above for above in move.ancestors() if above.role == "scroll pane")
            box, view = app.place(move), app.place(pane)
            return view.y <= box.y and box.y + box.height <= view.y + view.height + 2

        app.wait(is_in_view, "the whole move to show")

    def test_a_line_is_played_by_a_click(self):
        app = self.start(settings={"game-mode": "two-players"})
        app.move("a3-a4")
        app.action("win.resign")
        app.click("Best Lines")
        app.click(re.compile(r"^\S+ [a-h]6-[a-h]5 "), "button")
        app.find("Keep Line", "button")
        self.assertNotIn("(1. a3-a4 ", " ".join(app.cli("export").split()))
        app.click("Keep Line", "button")
        app.wait(lambda: "(1. a3-a4 " in " ".join(app.cli("export").split()), "the variation")

    def test_export_with_the_review(self):
        game = SOURCE / "tests/data/review/combination-to-crown.pdn"
        app = self.start(game)
        app.click("Review Game", "button")
        app.find("Summary", "label")
        app.choose("Review Menu", "Export With Review…")
        app.choose_file(app.home / "reviewed.pdn")
        app.find_text("Export finished")
        exported = (app.home / "reviewed.pdn").read_text()
        self.assertIn("DamaBlackAccuracy", exported)
        self.assertIn("g5-h5??", exported.replace(" $4", "??"))
        self.assertEqual(exported.split("]\n\n")[1], app.cli("review", game).split("]\n\n")[1])
        self.assertNotIn("{", app.cli("export"))

    def test_a_review_by_an_older_engine_says_so(self):
        app = self.start(SOURCE / "tests/data/review/combination-to-crown.pdn")
        app.click("Review Game", "button")
        [(text, engine)] = app.wait(lambda: app.query("SELECT review, engine FROM reviews"))
        app.quit()
        with closing(sqlite3.connect(app.database)) as library, library:
            library.execute("UPDATE reviews SET review = ?", (text.replace(engine, "0", 1),))
        app.start(SOURCE / "tests/data/review/combination-to-crown.pdn")
        app.find("Graph of winning chances")
        app.find_text("An older engine made this review")
        app.click("Review Again", "button")
        app.find("Summary", "label")
        app.wait_gone("Review Again")
        app.wait(lambda: app.query("SELECT review FROM reviews") == [(text,)], "the new review")

    def test_the_way_to_the_win_can_be_read(self):
        app = self.start(settings={"show-evaluation": True})
        app.set_clipboard("W:WKa1,Kb2:Bg7")
        app.action("win.paste")
        app.find(re.compile(r"^\+#4( +[a-h][1-8][-x]\S+){7}$"), "button")

    def test_why_the_last_move_was_a_blunder(self):
        app = self.start(SOURCE / "tests/data/review/blunder-is-last-move.pdn")
        app.click("Review Game")
        app.find("Learn From Your Mistakes", "button")
        pieces = sum(holds != "empty" for holds in app.board().values())
        app.action("win.show-sequel")
        app.wait(lambda: sum(holds != "empty" for holds in app.board().values()) < pieces,
                 "the refutation's capture")
        self.assertNotIn("(", app.cli("export").split("]\n\n")[-1])
