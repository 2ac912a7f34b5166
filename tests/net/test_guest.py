"""The real window hosts, and Chromium is the friend's phone. `.ci/run browser` runs this."""

import re
import tempfile
from pathlib import Path

from harness import BUILD, WindowTest
from harness.browser import Browser
from harness.desktop import wait_for
from selenium.webdriver.common.keys import Keys
from test_invitation import LOOPBACK, copied_link

NAME = "<img src=x onerror=alert(1)>$&%s"
# White takes all sixteen, and can choose among captures from its fourth move on.
GAME = ("1. h3-h4 h6-h5 2. h4xh6xh8 f6-f5 3. h8-f8 d6-d5 4. f8xf6xd6xd8 c7-d7 5. d8xd6xd4 c6-d6 "
        "6. d4xd7xf7xh7 b7-c7 7. h7xb7xb5xg5xg7 a7-b7 8. g7xa7xa4 1-0")
PARTS = ("#above", "#board", "#below", "#title", "#moves", "#buttons")


class GuestTest(WindowTest):
    def invite(self, seconds):
        self.app = self.start(settings={"game-side": "black", "game-clock-seconds": seconds,
                                        **LOOPBACK})
        self.app.action("win.invite")
        return self.app

    def visit(self, link, **options):
        page = Browser(**options)
        self.addCleanup(self.leave, page, options.get("language", "en"))
        page.driver.get(link)
        return page

    def leave(self, page, name):
        try:
            if self.has_failed():
                (BUILD / "window-failures").mkdir(exist_ok=True)
                page.screenshot(BUILD / f"window-failures/{self.id()}.{name}.png")
            self.assertEqual(page.complaints(), [])
        finally:
            page.quit()

    def reply(self, page, king, move):
        """Once White's piece stands on that square, the host moves, and the page has seen it."""
        self.app.wait_square(king, "white")
        self.app.move(move)
        page.wait_text("#moves button", move)

    def marked(self, page, mark):
        return page.script(f"return [...document.querySelectorAll('[data-mark={mark}]')]"
                           ".map((cell) => cell.dataset.square).sort()")

    def test_a_game_to_its_end_and_a_rematch(self):
        app = self.invite(seconds=0)
        page = self.visit(copied_link(app))
        page.wait_text("#title", "Your move")
        self.assertTrue(all(map(page.in_view, PARTS)))

        page.tap("h3", "g4")
        page.wait_text("#detail", "Pieces never move diagonally")
        page.drag("h3", "h4")
        self.reply(page, "h4", "h6-h5")

        page.click("#rename")
        page.keys(NAME, Keys.ENTER)
        page.wait_text("#below bdi", NAME)
        app.find_text(NAME)

        page.tap("a3")
        page.wait_text("#detail", "You must capture 2 pieces")
        page.wait_text("#spoken", "You must capture 2 pieces")
        self.assertEqual(page.find("[data-square=h4] button").accessible_name,
                         "h4, white man, Must capture")
        page.tap("h4", "h8")  # straight to where it ends
        page.wait_square("h8", "W")
        self.reply(page, "h8", "f6-f5")

        page.driver.refresh()
        page.wait_text("#below bdi", NAME)
        page.find("[data-square=h8] button").send_keys(Keys.ENTER)
        page.keys(Keys.LEFT, Keys.LEFT, Keys.SPACE)
        self.reply(page, "f8", "d6-d5")
        page.wait_text("#spoken", "d6 – d5")

        page.tap("f8", "f6")
        page.wait_square("f7", ".")
        page.drag("f6", "d6")
        wait_for(lambda: self.marked(page, "next") == ["d4", "d8"], "the choice of captures")
        page.tap("d8")
        self.reply(page, "d8", "c7-d7")

        # A move made while the host is dead is played, once, when it is back.
        app.wait(lambda: "c7-d7" in app.cli("export"), "the game to be saved")
        app.kill()
        page.wait_text("#title", "The host is away")
        page.tap("d8", "d4")
        page.wait_square("d4", "W")
        app.start()
        self.reply(page, "d4", "c6-d6")

        for start, end, answer in (("d4", "h7", "b7-c7"), ("h7", "g7", "a7-b7")):
            page.tap(start, end)
            self.reply(page, end, answer)
        page.tap("g7", "a4")
        page.wait_text("#title", "You win")
        page.wait_text("#detail", "has no pieces left")

        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        page.driver.execute_cdp_cmd("Page.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(folder)})
        page.click("#keep")
        page.click("#save")
        saved = wait_for(lambda: [text for path in folder.glob("*.pdn")
                                  if (text := path.read_text())], "the file")[0]
        self.assertIn(f'[White "{NAME}"]', saved)
        self.assertIn(GAME, " ".join(re.sub(r"\{.*?\}|\d+\.\.\.", "", saved, flags=re.S).split()))

        page.click("#rematch")
        page.wait_text("#detail", "Waiting")
        app.click("Rematch")
        page.wait_text("#title", "Ayşe to move")
        self.assertEqual(page.find("[data-square]").get_attribute("data-square"), "h1")
        self.assertEqual([page.text(f"{bar} .points b") for bar in ("#above", "#below")],
                         ["0", "1"])
        app.move("e3-e4")
        page.wait_square("e4", "w")

    def test_offers_a_watcher_and_a_withdrawn_link(self):
        app = self.invite(seconds=600)
        link = copied_link(app)
        page = self.visit(link)
        page.wait_text("#below .clock", "10:00")
        other = self.visit(link, language="ar", size=(640, 360))
        other.wait_text("#title", "المقعد محجوز")
        other.driver.get(copied_link(app, "win.copy-watching"))
        page.wait_text("#above .watchers b", "1")

        page.tap("e3", "e4")
        other.wait_square("e4", "w")
        for viewer in (page, other):
            viewer.wait_text("#above .clock", "9:")
        self.assertEqual(other.find("html").get_attribute("dir"), "rtl")
        self.assertTrue(all(map(other.in_view, PARTS)))
        lefts = [other.find(part).rect["x"]
                 for part in ("#moves", "[data-square=a1]", "[data-square=h1]")]
        self.assertEqual(lefts, sorted(lefts))

        page.click("#take-back")
        app.click("Accept")
        page.wait_text("#detail", "A move was taken back")
        other.wait_square("e4", ".")
        page.tap("a3", "a4")

        # The phone sleeps through the host's move.
        page.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
        app.wait_square("a4", "white")
        app.move("h6-h5")
        other.wait_square("h5", "b")
        page.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
        page.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
        page.wait_square("h5", "b")

        page.click("#draw")
        app.click("Decline")
        page.wait_text("#detail", "declines the draw")
        page.click("#resign")
        page.click("#confirm")
        page.wait_text("#detail", "You resigned")
        app.action("win.rematch")
        page.click("#decline")
        page.find("#rematch")

        app.action("win.renew-invitation")
        page.wait_text("#title", "This link no longer works")
        page.click("#keep")
        self.assertIn("1. a3-a4", page.find("textarea").get_attribute("value"))
