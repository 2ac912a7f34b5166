"""Without a mouse, without a screen, and on a screen 360 px wide."""

import os
import re

from harness import Gone, WindowTest
from harness.desktop import desktop
from harness.geometry import x_window
from tour import Tour

CONTROLS = {"push button", "button", "toggle button", "check box", "radio button", "page tab",
            "menu item", "check menu item", "radio menu item", "combo box", "switch", "table cell",
            "entry", "text", "spin button", "slider", "level bar", "progress bar", "link"}
SHORT_GAME = """
a3-a4 a6-a5 a4xa6xa8 b7-a7 a8xa5 f6-f5 a5xg5 g6xg4 g3xg5 g7-g6 g5xg7 d6-d5 h3-h4 h6-h5 h4xh6xh8
f7xh7 h8xh5xb5xb8 c7-b7 b8xb6xd6xf6 e7-e6 f6xd6xd8"""


def nameless(app):
    """A part of a named control, or a wrapper around one, needs no name of its own."""
    return [f"{node} near {node.parent} {tuple(node.box)}" for node in app.top().walk()
            if node.role in CONTROLS and not node.seen_name and node.is_showing()
            and not any(other.role in CONTROLS and other.seen_name
                        for other in (*node.ancestors(), *node.walk()))]


def overflowing(app, width):
    found = []
    for window in app.tree.read().children:
        if (shown := x_window(window, 1)) and shown[1].width > width * app.options.scale:
            found.append(f"{window} is {shown[1].width} px wide")
    for node in app.top().walk():
        if (node.role in CONTROLS or node.role == "label") and not any(
                above.is_popover or above.role == "menu" for above in node.ancestors()):
            try:
                box = node.box
            except Gone:
                continue
            if box.width and not -12 <= box.x <= width - box.width:
                found.append(f"{node} at {tuple(box)}")
    return found


class EveryPageTest(WindowTest):
    def test_named_and_narrow_in_the_longest_language_with_large_text(self):
        app = self.start(size=(360, 640), language="el", large_text=True, high_contrast=True)
        for scene in Tour(app).everything():
            # A page may need a frame or two to take its narrow form.
            try:
                app.wait(lambda: not nameless(app) and not overflowing(app, 360))
            except AssertionError:
                self.assertEqual(nameless(app) + overflowing(app, 360), [], scene)


class LanguageTest(WindowTest):
    def test_arabic_mirrors_the_window_but_not_the_board_or_the_steps(self):
        app = self.start(language="ar", scale=2, size=(1000, 700),
                         settings={"game-mode": "two-players"})
        tour = Tour(app)
        app.move("a3-a4")
        app.find("a3-a4", "button")

        def x(english):
            return tour.find(english, "button").box.x

        self.assertLess(x("Main Menu"), x("_New Game"))
        self.assertLess(x("Resign"), app.square("a1").box.x)
        self.assertLess(app.square("a1").box.x, app.square("h1").box.x)
        self.assertLess(x("Previous Move"), x("Next Move"))
        app.click(tour.find("Previous Move"))
        app.wait_square("a3", "حجر أبيض")
        app.key("Page_Down")
        app.wait_square("a4", "حجر أبيض")

    def test_a_game_played_in_turkish_is_stored_as_in_any_locale(self):
        app = self.start(language="tr", settings={
            "game-mode": "two-players", "game-first-name": "IŞIK", "game-clock-seconds": 300})
        app.move("a3-a4")
        app.find("Sıra Siyah’ta")
        app.restart()
        app.action("win.pause")
        app.wait_square("a4", "beyaz taş")
        exported = app.cli("export", "--search", "isik")
        self.assertRegex(exported, r"1\. a3-a4 \{\[%clk 0:0[45]:\d\d(\.\d+)?\]")
        self.assertNotRegex(exported, r"DamaClocks.*,")


class WithoutMouseTest(WindowTest):
    def test_keyboard_alone(self):
        app = self.start(settings={"game-mode": "two-players"})
        app.key("ctrl+b")
        square = app.wait(lambda: (node := app.focused()) and node.role == "table cell"
                          and node.seen_name[:2])
        app.key(*["Left"] * (ord(square[0]) - ord("a")), *["Down"] * (int(square[1]) - 1))
        app.key("Up", "Up", "Return", "Up", "Return")
        app.wait_square("a4", "white man")
        app.key("ctrl+m")
        app.find("Move to play", "entry")
        app.type("h6-h5")
        app.key("Return")
        app.wait_square("h5", "black man")

        # Tab goes round every kind of control and is trapped nowhere.
        app.key("Escape")
        wanted = {"New Game", "Main Menu", "Resign", "Undo", "Previous Move", "Game Menu"}
        for _ in range(60):
            before = app.focused()
            app.key("Tab")
            wanted.discard(app.wait(lambda: (node := app.focused()) and (
                not before or node.path != before.path) and node, "the focus to move").seen_name)
            if not wanted:
                break
        self.assertEqual(wanted, set())

    def test_links_can_be_read_and_then_go(self):
        """GTK 4.22 reads freed memory once a label with links is gone, unless they are guarded."""
        app = self.start()
        app.set_clipboard("1. a3-a4 (1. b3-b4 b6-b5) (1. c3-c4 h6-h5) h6-h5 (1... g6-g5) *")
        app.action("win.paste")
        app.find_text("g6-g5")
        app.set_clipboard("W:Wa2,b2:Ba7,b7")
        app.action("win.paste")
        app.wait_gone(re.compile("g6-g5"))
        app.action("win.about")
        app.click(app.find("Legal"))
        app.find_text("warranty")
        app.close_dialogs()
        app.find("a2, white man")

    def test_a_whole_game_through_at_spi_alone(self):
        """With the library that screen readers use, and neither pointer nor keys."""
        app = self.start(settings={"game-mode": "two-players"})
        os.environ["AT_SPI_BUS_ADDRESS"] = desktop().env["AT_SPI_BUS_ADDRESS"]
        import pyatspi

        def find(test):
            def search():
                program = [each for each in pyatspi.Registry.getDesktop(0) if each][-1]
                return [node] if (node := pyatspi.findDescendant(program, test)) is not None else []
            return app.wait(search)[0]

        def name(node):
            node.clearCache()
            return node.name

        squares = {name(cell)[:2]: cell for cell in pyatspi.findAllDescendants(
            find(lambda node: node.name == "Board"),
            lambda node: node.getRole() == pyatspi.ROLE_TABLE_CELL)}
        status = find(lambda node: node.getRole() == pyatspi.ROLE_STATUS_BAR)
        self.assertEqual(len(squares), 64)
        self.assertEqual(name(squares["e3"]), "e3, white man")

        heard = []
        for move in SHORT_GAME.split():
            route = re.findall("[a-h][1-8]", move)
            for square in route:
                action = squares[square].queryAction()
                names = [action.getName(i) for i in range(action.nActions)]
                self.assertTrue(action.doAction(names.index("square.activate")))
            heard.append(app.wait(lambda: re.search(f"plays {route[0]}.*|.* wins.*", name(status)),
                                  f"{move} to be announced")[0])
        self.assertTrue(any("pieces are captured" in text for text in heard), heard)
        self.assertTrue(any("becomes a king" in text for text in heard), heard)
        app.wait(lambda: "wins" in name(status), "the result to be announced")
        self.assertRegex(app.wait(lambda: re.search(r'Result "[01]-.*', app.cli("export")))[0],
                         "1-0|0-1")
