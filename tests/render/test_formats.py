"""Each format is read back with a tool that is not ours."""

import json
import re
import resource
import signal
import subprocess
from html.parser import HTMLParser

from harness.desktop import wait_for
from samples import BLACK, CLI, GAME, REMARK, WHITE, RenderTest

SHUFFLE = '[FEN "W:WKa1,Kb2:BKh8,Kg7"] [Rules "casual"] '
FOUR_PLIES = "a1-b1 h8-g8 b1-a1 g8-h8 "


def tool(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, check=True)
    assert not done.stderr, done.stderr
    return done.stdout


def text_of(pdf, *options):
    text = tool("pdftotext", "-raw", *options, pdf, "-").decode()
    return " ".join(re.sub("[\u202a-\u202e\u2066-\u2069]", "", text).split())


def count_pages(pdf):
    return int(re.search(rb"Pages: +(\d+)", tool("pdfinfo", pdf))[1])


class Picture:
    """A picture of 480 pixels, or the last frame of an animation."""

    FRAME, CELL = 28, 53

    def __init__(self, path):
        self.pixels = tool("convert", path, "-coalesce", "-depth", "8", "rgb:-")[-480 * 480 * 3:]

    def color(self, square, x=0.5, y=0.5):
        column = int(self.FRAME + self.CELL * ("abcdefgh".index(square[0]) + x))
        row = int(self.FRAME + self.CELL * (8 - int(square[1]) + y))
        return tuple(self.pixels[(row * 480 + column) * 3:][:3])

    def side(self, square):
        red, _, blue = self.color(square, 0.5, 0.7)
        return "white" if blue > 185 else "black" if red < 110 else None


class PictureTest(RenderTest):
    def test_png_shows_the_last_position(self):
        self.assertEqual(tool("identify", "-format", "%m %wx%h %[opaque]", self.render("a.PNG")),
                         b"PNG 1024x1024 true")
        picture = Picture(self.render("a.png", "--size", "480"))
        self.assertEqual([picture.side(name) for name in ("a2", "e3", "e7", "a5", "a6", "h7")],
                         ["white", None, None, "black", None, "black"])
        flipped = Picture(self.render("a.png", "--size", "480", "--flip"))
        self.assertEqual([flipped.side(name) for name in ("h4", "a7")], ["black", "white"])

    def test_arrows_last_move_theme_and_turn(self):
        def draw(*options, game=GAME):
            return Picture(self.render("a.png", "--size", "480", "--theme", "slate", *options,
                                       game=game))

        picture = draw("--ply", "2")
        self.assertEqual(picture.color("d4"), (0x7b, 0x92, 0xa8))
        red, green, _ = picture.color("a4")
        self.assertGreater(red, 2 * green)
        red, _, blue = picture.color("e6", 0.1, 0.1)
        self.assertGreater(red, blue)
        discs = [draw(game=f'[FEN "{turn}:Wa2,b2:Bh7"] *').color("a8", 0.1, -0.27) for turn in "WB"]
        self.assertEqual([red > 128 for red, _, _ in discs], [True, False])

    def test_svg_is_well_formed_and_names_stay_text(self):
        svg = self.render("a.svg", "--ply", "2", "--size", "480", language="tr")

        def query(path):
            return tool("xmllint", "--xpath", path, svg).decode().strip()

        self.assertEqual(query("string(/*/*[name()='title'])"), f"{WHITE} – {BLACK}")
        self.assertEqual(query("count(//*[name()='script' or name()='img' or name()='b'])"), "0")
        tool("rsvg-convert", svg, "-o", self.folder / "drawn.png")
        picture = Picture(self.folder / "drawn.png")
        self.assertEqual([picture.side(name) for name in ("e4", "e5", "d4")],
                         ["white", "black", None])

    def test_gif_goes_jump_by_jump_and_ends_on_the_position(self):
        def delays(*options):
            return tool("identify", "-format", "%T ", self.render("a.gif", *options)).split()

        self.assertEqual(sum(int(delay) > 20 for delay in delays()), 1 + 5)
        animation = Picture(self.folder / "a.gif")
        still = Picture(self.render("a.png", "--size", "480"))
        errors = [abs(a - b) for a, b in zip(animation.pixels, still.pixels, strict=True)]
        self.assertLess(sum(errors) / len(errors), 2)
        self.assertEqual(sum(int(d) > 20 for d in delays("--combination", "--ply", "2")), 1 + 3)
        self.assertEqual(sum(int(d) > 20 for d in delays("--from", "3")), 1 + 1)


class PrintTest(RenderTest):
    def test_a_game_with_its_notes(self):
        pdf = self.render("a.pdf")
        text = text_of(pdf)
        for part in (WHITE, BLACK, REMARK, "Κύπελλο", "Round 3 · 2026.03 ·", "1... e6-e5??",
                     "1... a6-a5 Quiet 2. h3-h4 2. g3-g4 2... h6-h5 2. e4xe6xe8 a6-a5",
                     "After 1... e6-e5?? · White to move", "Ιδέα çığ", "White won"):
            self.assertIn(part.replace(" ", ""), text.replace(" ", ""))
        self.assertNotIn("%cal", text)
        self.assertIn("ضعيفة", tool("pdftotext", pdf, "-").decode())
        pixels = tool("pdftoppm", "-r", "30", pdf).split(b"\n", 3)[3]
        self.assertEqual((pixels[0::3], pixels[1::3]), (pixels[2::3],) * 2, "it has colours")

    def test_any_number_of_games(self):
        games = "".join(f'[White "Player {n}."] 1. a3-a4 *\n' for n in range(1, 21))
        pdf = self.render("a.pdf", "--paper", "letter", game=games)
        self.assertEqual(re.findall(r"Player (\d+)", text_of(pdf)), [str(n) for n in range(1, 21)])
        self.assertIn(b"(letter)", tool("pdfinfo", pdf))
        one = text_of(self.render("a.pdf", "--game", "7", game=games))
        self.assertEqual(re.findall(r"Player (\d+)", one), ["7"])

    def test_long_text_is_all_there(self):
        words = " ".join(f"w{n}" for n in range(3000))
        game = f'[White "{"x" * 90000}"] 1. a3-a4 {{{words} {"ğ" * 4000}}} *'
        text = text_of(self.render("a.pdf", game=game))
        self.assertEqual(re.findall(r"w\d+", text), words.split())
        self.assertEqual(text.count("ğ"), 4000)

    def test_a_worksheet_has_its_solutions_on_the_last_page(self):
        pdf = self.render("a.pdf", "--worksheet", "--count", "7", game="")
        self.assertEqual(count_pages(pdf), 3)
        self.assertNotRegex(text_of(pdf, "-l", "2"), r"[a-h]\d[-x]")
        self.assertRegex(text_of(pdf, "-f", "3"), r"^Solutions .*7\. \w+ to move 1\.+ [a-h]\d")
        own = self.render("a.pdf", "--worksheet", game='[FEN "B:Wa2,d4:Bd5,h7"] 1... d5xd3 *')
        self.assertIn("1. Black to move 1... d5xd3", text_of(own, "-f", "2"))

    def test_a_worksheet_of_a_set_has_its_name_and_notes(self):
        game = ('[FEN "B:Wa2,d4:Bd5,h7"] [DamaPuzzleSet "Class & <b>5"] '
                f'{{Take <i>it{" and more" * 500}}} 1... d5xd3 *')
        pdf = self.render("a.pdf", "--worksheet", game=game)
        self.assertEqual(count_pages(pdf), 2)
        self.assertRegex(text_of(pdf, "-l", "1"), "^Class & <b>5 .*Take <i>it.{,120}…")

    def test_the_score_sheet_in_each_language(self):
        for language, word in {"en": "Black", "tr": "Siyah", "el": "Μαύρα", "ar": "سود"}.items():
            pdf = self.render("a.pdf", "--score-sheet", game="", language=language)
            self.assertEqual(count_pages(pdf), 1)
            self.assertIn(word, tool("pdftotext", pdf, "-").decode())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text.append(data)


class WebPageTest(RenderTest):
    def test_text_stays_text_and_nothing_is_fetched(self):
        path = self.render("a.html")
        page = Page(path)
        self.assertLessEqual({WHITE, BLACK, REMARK, "نقلة ضعيفة"}, set(page.text))
        self.assertEqual([page.tags.count(tag) for tag in ("script", "img", "title")], [1, 1, 1])
        addresses = page.addresses + re.findall(r'url\("?(?!%23)(.{5})', path.read_text())
        self.assertEqual({address[:5] for address in addresses}, {"data:"})


class BadInputTest(RenderTest):
    def assert_untouched(self, name):
        self.assertEqual((self.folder / name).read_text(), "old")
        self.assertEqual(list(self.folder.glob(".dama-*")), [])

    def test_refusals_name_their_cause_and_keep_the_old_file(self):
        for arguments, game, status, cause in (
                ("- -o a.jpg", GAME, 2, ".png"),
                ("- -o a.png --size 4097", GAME, 2, "4096"),
                ("- -o a.gif --size 1025", GAME, 2, "1024"),
                ("- -o a.png --ply 5", GAME, 2, "0 to 4"),
                ("- -o a.pdf --game 2", GAME, 2, "1 to 1"),
                ("- -o a.svg --theme pink", GAME, 2, "olive"),
                ("- -o a.html --worksheet", GAME, 2, "--worksheet"),
                ("-o a.pdf", GAME, 2, "FILE"),
                ("missing.pdn -o a.pdf", GAME, 1, "missing.pdn"),
                ("- -o a.html", "", 1, "No game"),
                ("- -o a.pdf", GAME + "1. a3-a5 *", 1, "a3-a5"),
                ("- -o a.gif", SHUFFLE + FOUR_PLIES * 251 + "*", 1, "1000"),
                ("- -o a.gif --combination", "1. a3-a4 *", 1, "No capture"),
                ("- -o a.pdf --worksheet", "1. a3-a4 *\n" * 601, 1, "600")):
            with self.subTest(arguments):
                name = re.search(r"a\.\w+", arguments)[0]
                (self.folder / name).write_text("old")
                done = self.attempt(*arguments.split(), game=game)
                self.assertEqual(done.returncode, status)
                self.assertIn(cause, done.stderr)
                self.assert_untouched(name)

    def test_a_failed_write_leaves_the_old_file(self):
        def little_room():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        for name in ("a.png", "a.svg", "a.gif", "a.pdf", "a.html"):
            (self.folder / name).write_text("old")
            done = subprocess.run([CLI, "render", "-", "-o", name], input=GAME, text=True,
                                  cwd=self.folder, env=self.environment(), capture_output=True,
                                  preexec_fn=little_room)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"{name}: File too large", done.stderr)
            self.assert_untouched(name)

    def test_an_interruption_leaves_the_old_file(self):
        (self.folder / "a.pdf").write_text("old")
        (self.folder / "many.pdn").write_text("1. a3-a4 *\n" * 100000)
        with subprocess.Popen([CLI, "render", "many.pdn", "-o", "a.pdf"], cwd=self.folder,
                              env=self.environment(), stderr=subprocess.DEVNULL) as process:
            wait_for(lambda: list(self.folder.glob(".dama-*")), "the work to begin")
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assert_untouched("a.pdf")


class ExportTest(RenderTest):
    def test_the_computer_is_named_and_the_game_is_still_the_same(self):
        def cli(*arguments, stdin="", language=None):
            return subprocess.run([CLI, *arguments, "--db", "a.db"], input=stdin, text=True,
                                  cwd=self.folder, env=self.environment(language), check=True,
                                  capture_output=True).stdout

        cli("import", "-", stdin='[DamaMode "computer"] [DamaBlackLevel "3"] 1. a3-a4 0-1\n'
            '[Black "Nour"] [DamaBlackLevel "2"] [DamaWhiteLevel "1"] [DamaWhiteElo "200"] *')
        export = cli("export", language="tr")
        self.assertEqual(re.findall(r'\[(?:White|Black) "(.*)"', export),
                         ["Computer (Dama), level 3", "Computer (Dama), strength 200", "Nour"])
        self.assertEqual(json.loads(cli("import", "--json", "-", stdin=export))["added"], 0)
        self.assertIn("Bilgisayar", text_of(self.render("a.pdf", game=export, language="tr")))
