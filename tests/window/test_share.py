"""Pictures, animations and pages, from the window."""

import subprocess

from harness import WindowTest
from harness.desktop import desktop

GAME = """[White "Işık <b>"] [Black "Nour"] [FEN "W:We2,e3,e4,a2:Bd5,f5,e6,g6,a7"]
1. a2-a3 a7-a6 2. e4-e5 {The trap} e6xe4 3. e3xe5xg5xg7 {[%cal Ra1h1]} *"""


def text_of(pdf):
    return desktop().run("pdftotext", "-raw", pdf, "-")


class ShareTest(WindowTest):
    def with_game(self):
        app = self.start(settings={"board-theme": "slate", "show-evaluation": False})
        app.set_clipboard(GAME)
        app.action("win.paste")
        app.wait_square("g7", "white man")
        return app

    def save(self, app, name, message):
        app.choose_file(app.home / name)
        app.wait((app.home / name).exists, name)
        app.find(message)
        return app.home / name

    def test_pictures_animations_and_the_web_page(self):
        app = self.with_game()
        app.click("Game Menu")
        app.click("Share")
        app.click("Copy Picture")
        app.find("Picture copied")
        with (app.home / "copied.png").open("wb") as copied:
            subprocess.run(["xclip", "-selection", "clipboard", "-t", "image/png", "-o"],
                           env=desktop().env, stdout=copied, check=True)
        # The theme's colour on a1, and the arrow on d1.
        colors = desktop().run("convert", copied.name, "-format", "%[hex:p{70,950}] "
                               "%[fx:p{455,911}.r > 2 * p{455,911}.g]", "info:")
        self.assertRegex(colors, "^7B92A8(FF)? 1$")

        app.action("win.save-svg")
        drawing = self.save(app, "a.svg", "Image saved")
        self.assertIn("<title>Işık &lt;b&gt; – Nour", drawing.read_text())
        app.action("win.save-combination")
        animation = self.save(app, "a.gif", "Animation saved")
        delays = desktop().run("identify", "-format", "%T ", animation)
        self.assertEqual(sum(int(delay) > 20 for delay in delays.split()), 1 + 5)
        app.action("win.save-web-page")
        self.assertIn("The trap", self.save(app, "a.html", "Web page saved").read_text())

    def test_a_game_goes_to_the_printer(self):
        app = self.with_game()
        app.action("win.print-game")
        app.click("Print…", "button")
        app.click("Print to File")
        app.click("Print", "button")
        printed = app.wait(lambda: [path for path in app.home.glob("*.pdf")
                                    if path.read_bytes().rstrip().endswith(b"%%EOF")], "the print")
        self.assertRegex(text_of(printed[0]), "(?s)Işık <b>.*The trap")

    def test_a_selection_and_a_worksheet_as_pdf(self):
        app = self.start()
        app.cli("import", "-", stdin="".join(f'[White "P{n}"] 1. a3-a4 *\n' for n in range(3)))
        app.action("win.show-page", "'games'")
        app.find("3 games")
        app.key("ctrl+a")
        app.click("Print or Save as PDF…", "button")
        app.click("Save as PDF…", "button")
        self.assertRegex(text_of(self.save(app, "a.pdf", "PDF saved")), "(?s)P0.*P1.*P2")
        app.click("Dismiss", "button")
        app.wait_gone("Dismiss", "button")

        app.action("win.show-page", "'learn'")
        app.click("Print a Worksheet…")
        app.click("Save as PDF…", "button")
        self.assertRegex(text_of(self.save(app, "b.pdf", "PDF saved")), r"(?s)Solutions.*12\. ")

    def test_long_work_can_be_cancelled(self):
        app = self.start()
        moves = "a1-b1 {[%cal Ga1a2]} h8-g8 b1-a1 g8-h8 " * 500
        app.cli("import", "-", stdin="".join(
            f'[Round "{n}"] [FEN "W:WKa1,Kb2:BKh8,Kg7"] {moves} *\n' for n in range(100)))
        app.action("win.print-games", f"@ax {list(range(1, 101))}")
        app.click("Save as PDF…", "button")
        app.choose_file(app.home / "a.pdf")
        app.find("Saving…", "progress bar")
        app.wait(lambda: list(app.home.glob(".dama-*")), "the work to begin")
        app.click("Cancel", "button")
        app.wait(lambda: not list(app.home.glob(".dama-*")), "the work to end")
        self.assertFalse((app.home / "a.pdf").exists())
