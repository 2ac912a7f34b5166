"""The Statistics page, reviews of stored games, and the games that reached a position."""

import re

from harness import SOURCE, WindowTest

CLEAN = (SOURCE / "tests/data/records/clean.pdn").read_text()
MOVES = CLEAN[CLEAN.index("1. c3-c4"):]


def own_game(day, side, level, moves, extra=""):
    other = "Black" if side == "white" else "White"
    return (f'[Date "2026.03.{day}"] [DamaMode "computer"] [DamaSide "{side}"] '
            f'[Dama{other}Level "{level}"] {extra}\n{moves}\n')


GAMES = (own_game(11, "white", 2, MOVES, '[Result "1-0"]')
         + own_game(12, "black", 3, "1. c3-c4 h6-h5 1-0")
         + own_game(13, "white", 3, "1. e3-e4 h6-h5 1-0", '[DamaHelp "hint"]')
         + '[White "Ali"] [Black "Gül"] 1. c3-c4 b6-b5 2. h3-h4 0-1\n')


class Statistics(WindowTest):
    def with_games(self):
        app = self.prepare(settings={"game-mode": "two-players"})
        app.cli("import", "-", stdin=GAMES)
        return app.start()

    def test_figures_follow_the_games(self):
        app = self.with_games()
        app.click("Statistics")
        app.find("Games: 3")
        app.find(re.compile(r"^Rating, from \d+ to \d+$"))
        app.click("Without Help", "button")
        app.find("Games: 2")
        app.find("Points Scored: 50%")

        app.action("win.show-page", "'games'")
        game = app.find(re.compile(r"^Computer, level 3 – You\. You lost"))
        app.choose(app.find("Game Options", within=game), "Delete")
        app.click("Statistics")
        app.find("Points Scored: 100%")

    def test_selected_games_are_reviewed(self):
        app = self.with_games()
        app.action("win.show-page", "'games'")
        app.click("Select Games")
        app.click("Select All")
        app.find("4 selected")
        app.click("Review", "button")
        app.wait(lambda: app.query("SELECT count(*) FROM reviews") == [(4,)], timeout=120)
        app.find(re.compile(r"· Accuracy \d+%"), "label")
        app.click("Statistics")
        app.find("Average of 3 reviewed games")

    def test_unfinished_games_are_told_apart(self):
        app = self.prepare()
        app.cli("import", "-", stdin="1. d3-d4 1-0\n" + "".join(
            f'[Round "{n}"] 1. d3-d4 *\n' for n in range(9)))
        app.start()
        app.click("Continuations")
        app.find("d3-d4 · 10 games · 1 won, 0 drawn, 0 lost · 9 unfinished")

    def test_games_that_reached_the_position(self):
        app = self.with_games()
        app.resize(1080, 900)  # or the room left under the list passes for padding: see geometry.py
        app.click("Show Evaluation (Counts as Help)")
        app.click("Continuations")
        app.find("4 stored games reached this position")
        app.click("c3-c4 · 3 games · 2 won, 0 drawn, 1 lost")
        app.wait_square("c4", "white man")
        app.find("3 stored games reached this position")
        app.click("Ali – Gül", "label")
        app.find("Gül")
        app.wait_square("c4", "white man")
        app.wait_square("b5", "empty")
