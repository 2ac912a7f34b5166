"""The web page in Chromium, at the size of a phone. `.ci/run browser` installs what it needs."""

import os
import shutil

from harness.desktop import TIMEOUT, wait_for
from samples import BLACK, REMARK, WHITE, RenderTest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

QUIET = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")


class BrowserTest(RenderTest):
    def open(self, language: str | None = None, width: int = 360, height: int = 640) -> None:
        options = webdriver.ChromeOptions()
        for flag in QUIET + (("--no-sandbox",) if os.geteuid() == 0 else ()):
            options.add_argument(flag)
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": width, "height": height}})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                        options=options)
        self.addCleanup(self.browser.quit)
        self.browser.set_page_load_timeout(TIMEOUT)
        self.browser.get(self.render("game.html", language=language).as_uri())

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait_square(self, square: str, piece: str) -> None:
        found = self.find(f"[data-square={square}] i")
        wait_for(lambda: found.get_attribute("data-piece") == piece, f"{piece} on {square}")

    def in_view(self, selector: str) -> bool:
        return bool(self.browser.execute_script(
            "const box = arguments[0].getBoundingClientRect();"
            "return box.width > 0 && box.left >= 0 && box.top >= 0 &&"
            " box.right <= arguments[1] && box.bottom <= innerHeight;",
            self.find(selector), self.browser.execute_script("return screen.width")))

    def test_stepping_through_the_game(self) -> None:
        self.open()
        self.assertEqual(self.browser.title, f"{WHITE} – {BLACK}")
        self.assertEqual(self.find(".remark").text, REMARK)
        self.wait_square("e3", "w")
        self.find("#next").click()
        self.wait_square("e4", "w")
        self.assertEqual(self.find("#spoken").get_attribute("textContent"), f"1. e3-e4 {REMARK}")
        self.find("body").send_keys(Keys.RIGHT)
        self.wait_square("e5", "b")
        self.assertEqual(self.find("#board .arrow").get_attribute("color"), "#c01c28")
        self.find("#next").click()
        self.wait_square("e8", "W")
        self.wait_square("e7", ".")
        self.assertEqual(self.find("[data-square=e8] i").accessible_name, "e8, white king")

        self.find(".variation button").click()
        self.find("#last").click()
        self.assertEqual(self.find("[aria-current]").text, "2... h6-h5")
        self.find("#previous").click()
        self.wait_square("h4", "w")
        self.wait_square("h5", ".")
        self.find("#flip").click()
        self.assertEqual(self.find("[data-square]").get_attribute("data-square"), "h1")
        self.find("body").send_keys(Keys.HOME)
        self.find("#play").click()
        self.wait_square("e8", "W")
        wait_for(lambda: self.find("#play").get_attribute("aria-pressed") == "false", "the end")

        self.assertTrue(all(map(self.in_view, ("#board", "nav", "[aria-current]"))))
        self.assertEqual(self.browser.get_log("browser"), [])
        fetched = "return performance.getEntriesByType('resource').map((entry) => entry.name)"
        self.assertEqual(self.browser.execute_script(fetched), [])

    def test_in_arabic_and_on_its_side(self) -> None:
        self.open("ar", 640, 360)
        self.assertTrue(all(map(self.in_view, ("#board", "nav", "h1"))))
        self.assertLess(self.find("nav").rect["x"], self.find("#board").rect["x"])
        self.assertLess(self.find("[data-square=a1]").rect["x"],
                        self.find("[data-square=h1]").rect["x"])
