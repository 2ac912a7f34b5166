"""The Games page, files in and out, and what the window does when the library is in trouble."""

import re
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
        app.key("ctrl+f", "Tab", "Tab", "Tab", "Tab", "Down", "Delete")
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
