"""A walk through every page and dialog, for the checks that apply to all and for screenshots."""

import gettext
import re
from collections.abc import Iterator
from pathlib import Path

from harness import BUILD, App, Node

GAMES = Path(__file__).with_name("tour.pdn")  # our engine's play at low depths


class Tour:
    """Each walk yields the name of a scene when the window shows it."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.catalogue = gettext.translation("dama", BUILD / "po", [app.options.language or "en"],
                                             fallback=True)

    def name(self, english: str) -> str:
        return self.catalogue.gettext(english).replace("_", "")

    def find(self, english: str, role: str | None = None) -> Node:
        return self.app.find(self.name(english), role)

    def page(self, name: str) -> None:
        self.app.action("win.show-page", f"'{name}'")

    def dialog(self, scene: str) -> Iterator[str]:
        """For a dialog that is opening."""
        app = self.app
        app.wait(app.has_dialog, "a dialog")
        yield scene
        app.key("Escape")
        app.wait(lambda: not app.has_dialog(), "the dialog to close")

    def menu(self, button: str, scene: str, item: str) -> Iterator[str]:
        self.app.click(self.find(button, "button"))
        self.find(item)
        self.app.xdotool("mousemove", 0, 0)  # or a tooltip would cover it
        yield scene
        self.app.key("Escape")
        self.app.wait_gone(self.name(item))

    def open(self, game: str) -> None:
        self.page("play")
        self.app.cli("import", "-", stdin=game)  # or it would be someone else's
        self.app.set_clipboard(game)
        self.app.action("win.paste")

    def everything(self) -> Iterator[str]:
        yield from self.first_launch()
        yield from self.dialogs()
        yield from self.library()
        yield from self.review()
        yield from self.play()
        yield from self.learn()
        yield from self.club()
        yield from self.friend()

    def first_launch(self) -> Iterator[str]:
        self.find("Your move", "label")
        yield "start"
        self.page("games")
        self.find("No Games Yet")
        yield "games-empty"
        self.page("statistics")
        self.app.wait_gone(self.name("No Games Yet"))
        yield "statistics-empty"
        self.page("play")

    def dialogs(self) -> Iterator[str]:
        yield from self.menu("Main Menu", "main-menu", "_About Dama")
        for action in "new-game", "edit-position", "preferences", "shortcuts", "help", "about":
            self.app.action(f"win.{action}")
            yield from self.dialog(action)

    def library(self) -> Iterator[str]:
        app = self.app
        self.page("games")
        app.set_clipboard(GAMES.read_text())
        app.action("win.paste")
        app.click(self.find("These Are _My Games", "button"))
        self.find("Game Options", "button")
        yield "games"
        yield from self.menu("Filter and Sort", "filter", "Starred only")
        app.choose(self.find("Game Options", "button"), self.name("Edit _Details…"))
        yield from self.dialog("details")
        app.click(self.find("Select Games", "button"))
        self.find("Select All")
        yield "selection"
        app.click(self.find("Select Games", "button"))
        self.page("statistics")
        self.find("By Level")
        yield "statistics"

    def review(self) -> Iterator[str]:
        app = self.app
        self.open(sample_game("sample-10"))
        app.action("win.review")
        app.wait(lambda: app.find_all(self.name("Learn From Your Mistakes")), "the review", 200)
        app.action("win.first")
        app.action("win.next-moment")
        yield "review"
        app.action("win.retry")
        self.find("Show Solution")
        yield "retry"
        app.action("win.stop-retry")

    def play(self) -> Iterator[str]:
        app = self.app
        tags, moves = sample_game("sample-6").split("\n\n")
        opening = re.split(r"\s13\.\s", moves)[0]
        tags = re.sub(r"\[(Result|DamaEnding|DamaId) .*\n", "", tags + "\n")
        self.open(f'{tags}[DamaHelp "practice"] {opening} *')
        app.wait(lambda: app.find_all(self.name("Resume")) or app.find_all(self.name("Resign")))
        for button in app.find_all(self.name("Resume"), "button"):
            app.click(button)
        self.find("Resign")
        app.action("win.lines")
        yield "play"
        app.action("win.resign")
        self.find("Rematch")
        yield "game-over"

    def learn(self) -> Iterator[str]:
        app = self.app
        self.page("learn")
        self.find("Find the Winning Move")
        yield "learn"
        app.click(self.find("Find the Winning Move"))
        self.find("Solution", "button")
        yield "puzzle"
        app.action("win.lesson", "'moving'")
        app.wait_gone(self.name("Skip"))
        yield "lesson"

    def club(self) -> Iterator[str]:
        app = self.app
        app.action("win.enter-game")
        self.find("Move to play", "entry")
        yield "entering"
        app.set_clipboard("1. a3-a4 h6-h5 2. b3-b5 g6-g5")
        app.action("win.paste")
        self.find("Remaining moves")
        yield "correcting"
        for action in "add-to-collection", "keep-puzzle":
            app.action(f"win.{action}")
            yield from self.dialog(action)
        app.cli("import", "--collection", "Cup", "-",
                stdin='[White "Işık"] [Black "Νίκος"] 1. a3-a4 1-0')
        self.page("games")
        app.choose(re.compile(f": \\W?{self.name('All Games')}"), "Cup")
        app.choose(self.find("Collection Options", "button"), self.name("Rename a _Player…"))
        yield from self.dialog("players")

    def friend(self) -> Iterator[str]:
        for action in "join", "invite":
            self.app.action(f"win.{action}")
            yield from self.dialog(action)
        yield "table"


def sample_game(game_id: str) -> str:
    games = re.split(r"\n(?=\[Date )", GAMES.read_text())
    return next(game for game in games if f'"{game_id}"' in game).strip()
