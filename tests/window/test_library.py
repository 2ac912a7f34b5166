"""The Games page, files in and out, and what the window does when the library is in trouble."""

import re
import shutil
import signal
import sqlite3
import time
from contextlib import closing

from harness import SOURCE, WindowTest

RECORDS = SOURCE / "tests/data/records"
THREE = """
[White "IŞIK"] [Black "Ali"] [Date "14 Mart 2024"] 1. a3-a4 h6-h5 1-0
[White "Νίκος"] [Black "Işık Çağ"] 1. a3-a4 g6-g5 {gayyım} 1/2-1/2
[White "أَحْمَد"] [Black "<b>&Veli"] 1. h3-h4 0-1
"""
MIXED = re.compile("أَحْمَد. – <b>&Veli$")


def row(start):
    return re.compile("^" + re.escape(start))


class Library(WindowTest):
    def with_three_games(self, **options):
        app = self.prepare(**options)
        self.file = app.home / "three.pdn"
        self.file.write_text(THREE, "utf-8")
        app.cli("import", self.file)
        app.start()
        app.action("win.show-page", "'games'")
        app.find("3 games", "label")
        return app

    def test_a_row_whose_menu_was_open_is_used_again(self):
        app = self.prepare()
        app.cli("import", "-", stdin='[White "Işık"] 1. a3-a4 *')
        app.start()
        app.action("win.show-page", "'games'")
        app.click(re.compile("Işık"), button=3)
        app.find(re.compile("^Export"))
        app.key("Escape")
        app.wait_gone(re.compile("^Export"))
        search = app.find(role="entry")
        app.fill(search, "nobody")
        app.wait_gone(re.compile("Işık"))
        app.fill(search, "")
        app.click(re.compile("Işık"), button=3)
        app.find(re.compile("^Export"))

    def test_import_search_and_open(self):
        app = self.start()
        app.click("Games")
        app.find("No Games Yet")
        path = app.home / "three.pdn"
        path.write_text(THREE, "utf-8")
        app.click("Import Games…", "button")
        app.choose_file(path)
        app.find("3 games added")
        app.find(MIXED, "label")

        app.fill("Search games", "isik")
        app.find("2 games", "label")
        app.wait_gone(MIXED, "label")
        app.fill("Search games", "nobody")
        app.find("No Games Found")
        app.fill("Search games", "νικος")
        app.find("1 game", "label")
        app.click("Νίκος – Işık Çağ", "label")
        app.wait_square("g5", "black man")

    def test_delete_undo_and_export(self):
        app = self.with_three_games()
        everything = app.cli("export")
        app.click("Select Games")
        app.click("IŞIK – Ali", "label")
        app.click("Νίκος – Işık Çağ", "label")
        app.find("2 selected")
        app.click("Export", "button")
        app.choose_file(app.home / "two.pdn")
        app.find("Export finished")
        self.assertEqual((app.home / "two.pdn").read_text("utf-8"),
                         app.cli("export", "--search", "isik"))

        app.click("Delete", "button")
        app.find("1 game", "label")
        app.click("Undo", "button")
        app.find("3 games", "label")
        self.assertEqual(app.cli("export"), everything)

    def test_star_edit_and_filter(self):
        app = self.with_three_games()
        game = app.find(row("IŞIK – Ali. "))
        app.click(app.find("Add Star", within=game))
        app.find("Remove Star")
        app.choose(app.find("Game Options", within=game), "Edit Details…")
        app.fill("Black", "Gül")
        app.click("Notes", "entry")
        app.type("a fine day")
        app.click("Save", "button")
        app.find("IŞIK – Gül", "label")
        app.click("Filter and Sort")
        app.find("Starred only")
        time.sleep(1)  # the popover moves once after it has appeared, and no event tells of it
        app.click("Starred only")
        app.find("1 game", "label")
        self.assertIn('[Black "Gül"]', app.cli("export", "--search", "fine day"))

    def test_keyboard_deletes_and_undoes(self):
        app = self.with_three_games()
        app.key("ctrl+f", "Tab", "Tab", "Tab", "Tab", "Tab", "Down", "Delete")
        app.find("2 games", "label")
        self.assertNotIn("Νίκος", app.cli("export"))
        app.key("ctrl+z")
        app.find("3 games", "label")

    def test_a_file_on_the_command_line_opens_and_reports(self):
        app = self.prepare()
        app.start(RECORDS / "cut-off.pdn")
        app.find("1 added, 0 already there, 1 refused")
        app.find(re.compile(r"^cut-off\.pdn · Game 2, line \d+$"))
        app.click("Close", "button")
        app.find("Player 2")

    def test_another_encoding(self):
        app = self.prepare()
        path = app.home / "greek.pdn"
        path.write_bytes('[White "Νίκος"] 1. a3-a4 *'.encode("cp1253"))
        app.start(path)
        app.find_text("was read as Windows-1254")
        app.click(app.find(role="combo box"))
        app.find("Greek (Windows-1253)")
        app.xdotool("key", "Down", "Down", "Down", "Down", "Return")
        app.wait_gone("Greek (ISO-8859-7)")
        app.click("Import Again", "button")
        app.find_text("was read as Windows-1253")
        self.assertEqual(app.query("SELECT white FROM games WHERE NOT deleted"), [("Νίκος",)])

    def test_copy_paste_and_image(self):
        app = self.start()
        app.set_clipboard("W:Wa2,Kc4:Ba6,Kh8")
        app.key("ctrl+v")
        app.wait_square("c4", "white king")
        app.set_clipboard("W:Wa2,z9:Ba6")
        app.key("ctrl+v")
        app.find_text("z9")
        app.action("win.copy-position")
        app.wait(lambda: app.clipboard() == "W:Wa2,Kc4:Ba6,Kh8")
        app.set_clipboard("1. e3-e4 a6-a5")
        app.key("ctrl+v")
        app.find("1 game added")
        app.action("win.copy-game")
        app.wait(lambda: "1. e3-e4 a6-a5" in app.clipboard())
        app.action("win.save-image")
        app.choose_file(app.home / "board.png")
        app.find("Image saved")
        self.assertEqual((app.home / "board.png").read_bytes()[1:4], b"PNG")

    def test_games_from_another_process_appear(self):
        app = self.with_three_games()
        app.cli("import", RECORDS / "clean.pdn")
        app.find("Player 1 – Player 2", "label")

    def test_back_up_and_restore(self):
        app = self.with_three_games()
        app.action("win.backup")
        app.choose_file(app.home / "backup.db")
        app.find("Library backed up")
        app.cli("import", RECORDS / "clean.pdn")
        app.find("4 games", "label")
        app.action("win.restore")
        app.choose_file(app.home / "backup.db")
        app.click("Restore", "button")
        app.find("3 games", "label")

    def test_damage_offers_the_backup_and_a_newer_library_warns(self):
        app = self.with_three_games()
        app.wait(lambda: list(app.database.parent.glob("*.backups/daily-*")), "a backup")
        app.quit()
        app.database.write_bytes(b"damage" * 1000)
        app.start()
        app.click("Restore", "button")
        app.find("Library restored")
        self.assertEqual(app.query("SELECT count(*) FROM games"), [(3,)])
        self.assertEqual([path.read_bytes() for path in app.database.parent.glob("*.damaged-*")],
                         [b"damage" * 1000])

        app.quit()
        with closing(sqlite3.connect(app.database)) as db:
            db.execute("PRAGMA user_version = 99")
        app.start()
        app.find_text("newer version of Dama")

    def test_select_all_at_once_and_scroll_far(self):
        app = self.prepare()
        app.cli("import", "-", stdin="".join(f'[White "P{n}"] 1. a3-a4 *\n' for n in range(500)))
        app.start()
        x, y = app.point("Games")
        app.wait_for_focus()
        app.process.send_signal(signal.SIGSTOP)  # so that the key comes before the list is read
        app.xdotool("mousemove", x, y, "click", 1, "key", "ctrl+a")
        app.process.send_signal(signal.SIGCONT)
        app.find("500 selected")
        app.click("P499 – Black", "label")
        app.find("499 selected")
        app.key("End")
        app.find("P0 – Black", "label")

    def test_a_damaged_game_is_named_and_the_others_open(self):
        app = self.prepare()
        app.cli("import", "-", stdin=THREE)
        with closing(sqlite3.connect(app.database)) as db, db:
            db.execute("UPDATE records SET pdn = replace(pdn, 'h6-h5', 'b6-b5')")
        app.start()
        app.find_text("The game “IŞIK – Ali” is damaged")
        app.click("Close", "button")
        app.click("Games")
        app.find("This game is damaged", "label")
        app.click("Νίκος – Işık Çağ", "label")
        app.wait_square("g5", "black man")


class Mishaps(WindowTest):
    def playing(self):
        app = self.start(settings={"game-mode": "two-players"})
        app.move("a3-a4")
        self.wait_plies(app, 1)
        self.rescue_folder = app.home / ".local/state/dama"
        return app

    def wait_plies(self, app, plies):
        app.wait(lambda: app.query("SELECT plies FROM games") == [(plies,)], f"{plies} plies")

    def rename_column(self, app, old, new):
        """No save succeeds without it, whoever runs the test."""
        with closing(sqlite3.connect(app.database)) as db, db:
            db.execute(f"ALTER TABLE records RENAME {old} TO {new}")

    def in_trouble(self, app):
        # A backup that is still due would fail too, and say so in front of the board.
        app.wait(lambda: list(app.database.parent.glob("*.backups/daily-*.db")), "the backup")
        self.rename_column(app, "pdn", "pdo")
        app.move("h6-h5")
        app.find_text("Games will be saved as soon as")

    def test_a_chooser_in_its_folder_does_not_unlock_the_library(self):
        app = self.playing()
        app.action("win.import")
        app.choose_file(app.database)
        app.find("That file is the library itself")
        app.click("Close", "button")
        app.cli("stats")
        self.assertTrue(app.database.with_name("library.db-wal").exists())
        app.move("h6-h5")
        self.wait_plies(app, 2)

    def test_the_folder_is_removed_during_a_game(self):
        app = self.playing()
        app.cli("import", RECORDS / "clean.pdn")
        shutil.rmtree(app.database.parent)
        app.find("Games Are Missing")
        app.click("Restore", "button")
        app.find("Library restored")
        app.move("h6-h5")
        app.wait(lambda: "a3-a4 h6-h5" in app.cli("export"), "the move")
        self.assertEqual(app.query("SELECT count(*) FROM games"), [(2,)])

    def assert_survives(self, app):
        app.process.wait(30)
        app.process = None
        app.log.unlink()
        self.rename_column(app, "pdo", "pdn")
        app.start()
        app.wait_square("h5", "black man")
        self.wait_plies(app, 2)

    def test_a_hangup_loses_nothing(self):
        app = self.playing()
        self.in_trouble(app)
        app.process.send_signal(signal.SIGHUP)
        self.assertEqual(app.process.wait(30), 0)
        self.assert_survives(app)

    def test_a_lost_display_loses_nothing(self):
        app = self.playing()
        self.in_trouble(app)
        app.xdotool("windowkill", app.x_window()[0])
        self.assert_survives(app)

    def test_quitting_asks_if_games_are_saved_nowhere(self):
        app = self.playing()
        self.rescue_folder.parent.mkdir(exist_ok=True)
        self.rescue_folder.touch()
        self.in_trouble(app)
        app.window.do("window.close")
        app.click("Cancel", "button")
        app.wait_gone("Games Are Not Saved")
        app.key("ctrl+q")
        app.click("Save Elsewhere…", "button")
        app.choose_file(app.home / "mine.pdn")
        self.assertEqual(app.process.wait(30), 0)
        self.assertIn("1. a3-a4 h6-h5", (app.home / "mine.pdn").read_text())
