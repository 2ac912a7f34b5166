"""An evening of casual play: the first ten minutes, rated games, and two people at one board."""

import json
import re

from harness import WindowTest

PAIR = {"game-mode": "two-players", "game-white-name": "Ayşe", "game-second-name": "Nour"}
RATED = {"game-practice": False, "game-level": 1}
CONTROLS = {"push button", "button", "toggle button", "page tab", "table cell", "entry", "text"}
# A score, a percentage, a proven win, or a word that comes with one.
OPINION = re.compile(r"[+−]\d+\.\d|[+−]#|%|chances|Depth|wins in|Best Lines|Hint:")


def stored(app):
    return " ".join(app.cli("export").split())


def opinions(app):
    """In all that a screen reader is told, in view or not. A tooltip is a description."""
    nodes = list(app.tree.read().walk())
    texts = [text for node in nodes for text in (node.seen_name, node.seen_description)
             if OPINION.search(text)]
    return texts + [node for node in nodes if node.role == "level bar"
                    or (node.role, node.seen_name) == ("page tab", "Continuations")]


def fen_of(board):
    def group(colour):
        return ",".join(("K" if "king" in holds else "") + square
                        for square, holds in board.items() if colour in holds)

    return f"W:W{group('white')}:B{group('black')}"


def overlap(first, second, slack=0):
    return (first.x - slack < second.x + second.width and second.x - slack < first.x + first.width
            and first.y - slack < second.y + second.height
            and second.y - slack < first.y + first.height)


def answer(app, question, name):
    app.find(question)
    app.click(app.find(name, "button", within=app.top()))
    app.wait_gone(question)


class FirstMinutes(WindowTest):
    def test_from_the_first_launch_through_a_lesson_to_a_won_game(self):
        app = self.start()
        app.find("No moves yet")
        app.find(re.compile(r"chances: \d+%"))
        app.click("New to Dama?", "button")
        app.find_text("Step 1 of 2")
        app.move("e3-e4")
        app.click("Continue", "button")
        app.find_text("Step 2 of 2")
        app.move("d4-c4")
        app.click("Play a Game", "button")
        app.find_text("Practice game")
        self.assertEqual(app.find_all("New to Dama?"), [])

        (left, bottom), (right, top) = app.point("a1"), app.point("h8")
        places = {f + r: (left + (right - left) * x // 7, bottom + (top - bottom) * y // 7)
                  for x, f in enumerate("abcdefgh") for y, r in enumerate("12345678")}

        def next_step():
            nodes = [node for node in app.tree.read().walk() if "sensitive" in node.seen_states]
            return next((node for node in nodes if node.matches(
                re.compile("^(Hint|Play It Anyway|Decline|Rematch)$"), "button")), None)

        while (step := app.wait(next_step, "the turn")).seen_name != "Rematch":
            if step.seen_name != "Hint":
                app.click(step)
                app.wait_gone(step.seen_name)
                continue
            before = app.board()
            move = json.loads(app.cli("analyze", "--fen", fen_of(before), "--depth", "9",
                                      "--threads", "1", "--json"))["move"]
            app.xdotool(*(word for square in re.split("[-x]", move) for word in
                          ("mousemove", *places[square], "mousedown", 1, "mouseup", 1)))
            app.wait(lambda: app.board() != before, move)
        app.find("You win")
        app.find("Review Game", "button")
        app.click("Try a Stronger Opponent", "button")
        app.find("Computer, learner")

    def test_knowing_the_rules_gives_a_fitting_opponent(self):
        app = self.start()
        app.click("I know the rules", "button")
        answer(app, "How Much Have You Played?", "Often")
        app.find("Computer, level 3")
        app.restart()
        app.find("Computer, level 3")
        self.assertEqual(app.find_all("I know the rules"), [])

    def test_the_coach_warns_before_the_computer_punishes(self):
        app = self.start(settings={"coach": True})
        app.action("win.play-from", "'casual W:Wa2,b2,g2,h2,d3:Ba7,b7,d5,d6,h7'")
        app.click("Start", "button")
        app.wait_gone("Start", "button")
        app.move("d3-d4")
        app.find("Careful!", "label")
        app.click("Take It Back", "button")
        app.wait_square("d3", "white man")
        self.assertEqual(app.board()["d5"], "black man")


class RatedGame(WindowTest):
    def test_it_shows_no_evaluation_until_it_ends(self):
        app = self.start(settings={"game-level": 1})
        app.wait(lambda: len(opinions(app)) >= 5, "the evaluation of the first game")
        app.click("Continuations")
        app.click("New Game")
        app.click("Rated", "label")
        app.click("Start", "button")
        app.find_text("Rated game")
        app.wait(lambda: not app.has_dialog(), "the dialog to close")
        self.assertEqual(opinions(app), [])
        app.move("a3-a4")
        app.find(re.compile(r"^[a-h][67]-[a-h][567]$"), "button")
        self.assertEqual(opinions(app) + app.find_all(re.compile("^(Hint|Undo)$")), [])
        app.click("Previous Move")
        app.find("Looking back")
        self.assertEqual(opinions(app), [])
        app.click("Back to Game")

        app.click("Resign")
        app.find("You resigned")
        app.find(re.compile(r"^(Rating \d+, down \d+|Your rating stays at \d+)$"))
        app.find_text("Against this opponent: 0 won, 0 drawn, 1 lost")
        app.find(re.compile(r"chances: \d+%"))
        self.assertNotIn("DamaHelp", stored(app))

    def test_one_click_shows_it_and_counts_as_help(self):
        app = self.start(settings=RATED)
        app.move("a3-a4")
        app.click("Show Evaluation (Counts as Help)")
        app.find(re.compile(r"chances: \d+%"))
        app.find_text("With help, not rated")
        app.wait(lambda: 'DamaHelp "evaluation"' in stored(app), "the help to be noted")


class TwoPlayers(WindowTest):
    def test_names_questions_and_the_score(self):
        app = self.start(settings=PAIR)
        app.find("Ayşe to move")
        self.assertEqual(opinions(app), [])
        app.click("a6")
        app.find("It is Ayşe’s turn")
        app.move("e3-e4")
        app.click("Resign")
        answer(app, "Who Resigns?", "Ayşe")  # who is not to move
        app.find("Nour wins")
        app.find("Ayşe resigned")
        app.find("Nour 1, Ayşe 0")

        app.click("Rematch")
        app.find("Nour to move")
        app.find("Score of Nour: 1")
        app.move("e3-e4")
        app.click("Offer a Draw")
        answer(app, "Who Offers a Draw?", "Nour")
        app.find("Nour offers a draw")
        app.click("Accept")
        app.find("Nour 1½, Ayşe ½")

    def test_federation_play_on_a_turning_board_keeps_ones_own_name(self):
        app = self.start(settings={"game-first-name": "Işık"})
        app.click("New Game")
        app.choose("Players", "Two players")
        app.fill("White’s name", "Nour")
        app.click("Turn the board each move", "label")
        app.click("Federation play", "label")
        app.click("Start", "button")
        app.find("45:00")
        app.wait(lambda: not app.has_dialog(), "the dialog to close")
        app.move("e3-e4")
        app.wait(lambda: app.square("a1").box.y < app.square("a8").box.y, "the board to turn")
        for tag in 'Rules "tournament"', 'DamaTouchMove "1"', 'DamaDrawLimit "2"', 'White "Nour"':
            self.assertIn(tag, stored(app))
        self.assertEqual(app.setting("game-first-name"), "'Işık'")


class Table(WindowTest):
    def test_the_board_is_large_and_toasts_cover_nothing(self):
        app = self.start(settings={**PAIR, "game-clock-seconds": 600})
        app.move("e3-e4")
        for size in (1080, 760), (720, 868), (360, 640):
            app.resize(*size)
            app.wait(lambda: 0.75 * min(size) <= 8 * app.square("a1").box.width <= min(size),
                     f"a large board at {size}")
            app.drag("a6", "b5")
            toast = app.find("Lesson", "button").parent
            app.point("Lesson", "button")
            box = app.place(toast)
            covered = [node for node in app.window.walk() if toast.path not in
                       [above.path for above in node.ancestors()]
                       and (node.role in CONTROLS or re.fullmatch(r"\d+:\d\d", node.seen_name))
                       and overlap(toast.box, node.box, slack=48)  # true places are slow to find
                       and node.is_showing() and overlap(box, app.place(node))]
            self.assertEqual(covered, [], size)

    def test_focus_mode_shows_board_and_clocks_and_still_the_result(self):
        app = self.start(settings={**PAIR, "game-clock-seconds": 600})
        app.move("e3-e4")
        app.choose("Game Menu", "Focus Mode")
        app.wait(lambda: [n.seen_name for n in app.find_all(role="button")] == ["Leave Focus Mode"],
                 "the other buttons to go")
        app.find("10:00")
        app.action("win.resign")
        app.find("Ayşe wins")
        app.key("Escape")
        app.find("New Game", "button")
