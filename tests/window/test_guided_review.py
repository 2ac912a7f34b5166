"""From a lost game through its guided review to a puzzle, in the smallest windows."""

import json
import re

from harness import SOURCE, WindowTest

GAMES = SOURCE / "tests/data/review"
START = "W:Wa2,b2,c2,h2,d4,g4:Ba7,b7,f7,d6,g6"  # either of the men in front can be given away
LEAST_BOARD = 260


def card(app):
    return app.find("Guided Review")


def button(app, name):
    return app.find(name, "button", within=card(app))


def contains(outer, box):
    return (outer.x <= box.x and box.x + box.width <= outer.x + outer.width
            and outer.y <= box.y and box.y + box.height <= outer.y + outer.height)


def assert_in_view(app):
    """The board, and every word and button of the card, without scrolling or overlap."""
    def holds():
        window = app.x_window()[1]
        corners = [app.place(app.square(name)) for name in ("a1", "h8")]
        shown = card(app)
        parts = [app.place(node) for node in shown.walk()
                 if node.role in ("label", "button") and node.seen_name and node.is_showing()]
        panes = [app.place(above) for above in shown.ancestors() if above.role == "scroll pane"]
        left = min(c.x for c in corners)
        right, bottom = max(c.x + c.width for c in corners), max(c.y + c.height for c in corners)
        return (right - left >= LEAST_BOARD and len(parts) >= 4
                and all(contains(window, box) for box in parts + corners)
                and all(contains(pane, box) for pane in panes for box in parts)
                and all(b.x >= right or b.y >= bottom for b in parts))

    app.wait(holds, "the board and the whole card to be in view")
    assert app.size() == app.options.size, "the window had to grow"


class GuidedReview(WindowTest):
    def from_a_defeat_to_a_puzzle(self, size):
        app = self.start(size=size)
        app.action("win.play-from", f"'casual {START}'")
        app.click("Start", "button")
        app.wait_square("g4", "white man")
        app.move("d4-d5")
        app.wait_square("d4", "black man")
        app.action("win.resign")
        app.click("Review Game", "button")

        app.find(re.compile("^Your accuracy: "), "label")
        app.resize(*size)
        app.find_text(" stood ")
        button(app, re.compile(r"^Blunder: 1\. d4-d5"))
        button(app, re.compile("^Practise: "))
        assert_in_view(app)

        app.click(button(app, "Next"))
        app.find("d4-d5 was played here. Find a better move.", "label")
        assert_in_view(app)
        app.move("g4-g5")
        app.wait_square("g4", "black man")  # the refutation
        app.find(re.compile(r"\. Try again\.$"), "label")
        assert_in_view(app)
        app.wait_square("g4", "white man")

        game = app.home / "game.pdn"
        game.write_text(app.cli("export"))
        app.move(json.loads(app.cli("review", "--json", game))["moves"][0]["best"])
        app.find("Well done", "label")
        app.find(re.compile("^In the game: d4-d5"), "label")
        button(app, "Show Why")
        assert_in_view(app)

        app.click(button(app, "Next"))
        app.find("One thing to practise", "label")
        app.find_text("Better moves found: 1 of 1")
        assert_in_view(app)
        self.assertEqual(app.cli("export"), game.read_text())
        link = button(app, re.compile("^Practise: "))
        app.click(link)
        app.wait_gone("Guided Review")
        app.find(re.compile(re.escape(link.seen_name.removeprefix("Practise: "))), "label")
        app.wait(lambda: len(app.board()) == 64, "the puzzle's board")

    def test_on_a_phone(self):
        self.from_a_defeat_to_a_puzzle((360, 640))

    def test_on_a_netbook(self):
        self.from_a_defeat_to_a_puzzle((1024, 600))

    def test_on_a_laptop(self):
        self.from_a_defeat_to_a_puzzle((1366, 700))

    def test_enter_alone_walks_through_a_long_game(self):
        app = self.start(GAMES / "shutout.pdn", size=(360, 640))
        app.resize(360, 640)
        app.find("Review Game", "button")
        app.key("ctrl+r")
        app.find("Summary", "label")
        assert_in_view(app)
        stops = len(app.find_all(re.compile(r"^[\w ]+: \d"), "button", within=card(app)))
        self.assertGreaterEqual(stops, 2)
        for stop in range(1, stops + 1):
            app.key("Return")
            app.find(f"{stop} of {stops}", "label")
            assert_in_view(app)
        app.key("Return")
        app.find("One thing to practise", "label")
        app.key("Return")
        app.wait_gone("Guided Review")
