"""The saved web page in Chromium, at the size of a phone."""

from harness.browser import Browser
from harness.desktop import wait_for
from samples import BLACK, REMARK, WHITE, RenderTest
from selenium.webdriver.common.keys import Keys


class BrowserTest(RenderTest):
    def open(self, language: str | None = None, size: tuple[int, int] = (360, 640)) -> Browser:
        page = Browser(size)
        self.addCleanup(page.quit)
        page.driver.get(self.render("game.html", language=language).as_uri())
        return page

    def test_stepping_through_the_game(self) -> None:
        page = self.open()
        self.assertEqual(page.driver.title, f"{WHITE} – {BLACK}")
        self.assertEqual(page.find(".remark").text, REMARK)
        page.wait_square("e3", "w")
        page.find("#next").click()
        page.wait_square("e4", "w")
        self.assertEqual(page.find("#spoken").get_attribute("textContent"), f"1. e3-e4 {REMARK}")
        page.find("body").send_keys(Keys.RIGHT)
        page.wait_square("e5", "b")
        self.assertEqual(page.find("#board .arrow").get_attribute("color"), "#c01c28")
        page.find("#next").click()
        page.wait_square("e8", "W")
        page.wait_square("e7", ".")
        self.assertEqual(page.find("[data-square=e8] i").accessible_name, "e8, white king")

        page.find(".variation button").click()
        page.find("#last").click()
        self.assertEqual(page.find("[aria-current]").text, "2... h6-h5")
        page.find("#previous").click()
        page.wait_square("h4", "w")
        page.wait_square("h5", ".")
        page.find("#flip").click()
        self.assertEqual(page.find("[data-square]").get_attribute("data-square"), "h1")
        page.find("body").send_keys(Keys.HOME)
        page.find("#play").click()
        page.wait_square("e8", "W")
        wait_for(lambda: page.find("#play").get_attribute("aria-pressed") == "false", "the end")

        self.assertTrue(all(map(page.in_view, ("#board", "nav", "[aria-current]"))))
        self.assertEqual(page.driver.get_log("browser"), [])
        fetched = "return performance.getEntriesByType('resource').map((entry) => entry.name)"
        self.assertEqual(page.script(fetched), [])

    def test_in_arabic_and_on_its_side(self) -> None:
        page = self.open("ar", (640, 360))
        self.assertTrue(all(map(page.in_view, ("#board", "nav", "h1"))))
        self.assertLess(page.find("nav").rect["x"], page.find("#board").rect["x"])
        self.assertLess(page.find("[data-square=a1]").rect["x"],
                        page.find("[data-square=h1]").rect["x"])
