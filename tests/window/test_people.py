"""Profiles, head-to-head, and games that someone sent."""

import json
import re
import shutil

from harness import SOURCE, WindowTest


def against_computer(level, moves, extra=""):
    return (f'[DamaMode "computer"] [DamaSide "white"] [DamaBlackLevel "{level}"] {extra}\n'
            f'{moves}\n')


LOSS = against_computer(2, "1. c3-c4 h6-h5 0-1", '[Date "2026.03.11"]')
FRIENDS_WIN = against_computer(8, "1. e3-e4 a6-a5 1-0", '[White "Veli"] [Date "2025.01.01"]')
NOURS = '[White "Nour"] [DamaWhiteProfile "77"]'
FAMILY = (against_computer(2, "1. c3-c4 h6-h5 0-1", '[White "Ali"]')
          + against_computer(1, "1. a3-a4 h6-h5 1-0", NOURS)
          + against_computer(1, "1. h3-h4 a6-a5 *", NOURS))


def stats(app, *words):
    return json.loads(app.cli("stats", "--json", *words))


class People(WindowTest):
    def add_profiles(self, app, own, other):
        app.choose("Main Menu", "Profiles")
        app.fill("Your name", own)
        app.fill("New player’s name", other)
        app.key("Return")
        app.find(f"Delete Profile: {other}")

    def test_two_profiles_play_three_games_and_see_the_score(self):
        app = self.start(settings={"game-mode": "two-players"})
        app.square("a3")
        self.assertEqual(app.find_all(re.compile("^Profile: ")), [])
        self.add_profiles(app, "Ali", "Nour")
        app.close_dialogs()
        app.click("New Game", "button")
        app.choose("Choose a Profile: White’s name", "Nour")
        app.choose("Choose a Profile: Black’s name", "Ali")
        app.click("Start", "button")
        for game, loser in enumerate(("Ali", "Nour", "Ali")):
            if game:
                app.click("Rematch", "button")
            app.wait_square("a4", "empty")
            app.move("a3-a4")
            app.wait_square("a4", "white man")
            app.click("Resign", "button")
            app.find("Who Resigns?")
            app.click(loser, "button")
            app.wait_gone("Who Resigns?")
        app.find("Nour 2, Ali 1")

        app.click("Statistics")
        app.find("1–2", "label")
        app.click("Nour", "button")
        app.find("2–1", "label")
        app.restart()
        app.find("Profile: Nour")
        self.assertEqual(stats(app)["head_to_head"],
                         [{"name": "Nour", "wins": 1, "draws": 0, "losses": 2}])

    def test_a_first_resignation_and_ones_own_name(self):
        app = self.start(settings={"game-level": 8, "game-practice": False,
                                   "game-first-name": "Ali"})
        app.move("a3-a4")
        app.wait_square("a4", "white man")
        app.action("win.resign")
        app.wait(lambda: stats(app)["rating"] == 400, "a low rating")
        app.click("Statistics")
        app.click("Try Level 1")
        app.click("Cancel", "button")
        app.wait_gone("Start", "button")
        self.assertEqual(app.setting("game-level"), "8")

        app.click("New Game", "button")
        app.choose("Players", "Two players")
        app.fill("White’s name", "Nour")
        app.click("Start", "button")
        app.find("Nour", "label")
        self.assertEqual(stats(app)["profiles"], ["Ali"])

    def test_each_has_their_own_board_and_a_deletion_is_undone(self):
        app = self.prepare()
        app.cli("import", "-", stdin=FAMILY)
        app.start()
        app.choose("Profile: Ali", "Nour")
        app.wait_square("h4", "white man")
        app.choose("Profile: Nour", "Ali")
        app.wait_square("h4", "empty")
        app.click("Games")
        app.find(re.compile(r"^Ali – Computer, level 2\. You lost"))
        app.find(re.compile(r"^Nour – Computer, level 1\. White won"))

        app.action("win.profiles")
        app.click("Delete Profile: Nour")
        app.wait(lambda: stats(app)["profiles"] == ["Ali"], "the deletion")
        self.assertEqual(stats(app)["games"], 3)
        app.find("Profile deleted. Its games are kept.")
        app.key("Return")
        app.wait(lambda: stats(app)["profiles"] == ["Ali", "Nour"], "the undo")
        self.assertEqual(stats(app, "--profile", "nour")["wins"], 1)

    def test_a_sent_game_is_theirs_until_it_is_claimed(self):
        app = self.prepare()
        app.cli("import", "-", stdin=LOSS)
        before = stats(app)["rating"]
        path = app.home / "sent.pdn"
        path.write_text(against_computer(8, "1. h3-h4 *", '[White "Veli"]'))
        app.start(path)
        app.wait_square("h4", "white man")
        app.click("Play")
        app.wait_square("h4", "empty")

        app.set_clipboard(FRIENDS_WIN)
        app.action("win.paste")
        app.wait_square("e4", "white man")
        self.assertEqual(app.find_all(re.compile("^You w[io]n")), [])
        self.assertEqual((stats(app)["games"], stats(app)["rating"]), (3, before))
        app.click("This Is My Game", "button")
        app.wait(lambda: stats(app)["wins"] == 1, "the claim")
        self.assertGreater(stats(app)["rating"], before)

        app.click("Games")
        app.fill("Search games", "computer level 8 you won")
        app.find("1 game", "label")
        app.choose("Game Options", "This Is Not My Game")
        app.find("No Games Found")
        self.assertEqual(stats(app)["rating"], before)

    def test_a_family_moves_to_a_new_machine(self):
        app = self.prepare()
        path = app.home / "family.pdn"
        path.write_text(FAMILY)
        app.start(path)
        app.click("These Are My Games", "button")
        app.find("Profile: Ali")
        self.assertEqual((stats(app)["losses"], stats(app, "--profile", "Nour")["wins"]), (1, 1))

    def test_the_released_library_is_the_first_profiles(self):
        app = self.prepare(settings={"game-first-name": "Işık"})
        folder = app.home / ".local/share/dama"
        folder.mkdir(parents=True)
        shutil.copyfile(SOURCE / "tests/library/released/library.db", folder / "library.db")
        before = stats(app)
        app.start()
        app.wait(lambda: stats(app)["profiles"] == ["Işık"], "the name")
        self.assertEqual({**stats(app), "profiles": [""]}, before)
        self.assertEqual(app.find_all(re.compile("^Profile: ")), [])

    def test_the_search_and_the_score_in_arabic(self):
        app = self.prepare(language="ar")
        app.cli("import", "-", stdin=LOSS + '[White "أحمد"] [Black "ليلى"] 1. a3-a4 1-0')
        app.start()
        app.action("win.show-page", "'games'")
        app.find("\u200f1\u200f–\u200f0", "label")
        row = app.find(re.compile(r"الحاسوب.*\. .*\. "))
        shown = row.name
        app.fill(app.find(role="entry"), "أحمد")
        app.wait_gone(shown)
        app.fill(app.find(role="entry"), shown)
        app.find(shown)
        app.wait_gone(re.compile("ليلى"))
