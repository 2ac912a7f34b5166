"""Debian's Chromium as a phone. `.ci/run browser` installs it, with Selenium."""
# Selenium leaves most of its functions without types.
# mypy: allow-untyped-calls

import os
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from .desktop import TIMEOUT, wait_for

QUIET = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")


class Browser:
    """Each has a profile of its own. `language` is the one that it asks servers for."""

    def __init__(self, size: tuple[int, int] = (360, 640), language: str = "en") -> None:
        options = webdriver.ChromeOptions()
        for flag in QUIET + (("--no-sandbox",) if os.geteuid() == 0 else ()):
            options.add_argument(flag)
        options.add_argument(f"--accept-lang={language}")
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": size[0], "height": size[1]}})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service("chromedriver"), options=options)
        self.driver.set_page_load_timeout(TIMEOUT)

    def quit(self) -> None:
        self.driver.quit()

    # Looking

    def script(self, source: str, *arguments: object) -> Any:
        return self.driver.execute_script(source, *arguments)

    def find(self, selector: str) -> WebElement:
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def text(self, selector: str) -> str:
        """Also if it is only for screen readers, and without the marks that isolate names."""
        text = self.script("return document.querySelector(arguments[0])?.textContent", selector)
        return str(text or "").replace("\u2068", "").replace("\u2069", "")

    def wait_text(self, selector: str, part: str) -> None:
        wait_for(lambda: part in self.text(selector), f"{part!r} in {selector}")

    def wait_square(self, square: str, piece: str) -> None:
        """`piece` is a letter of "wWbB."."""
        self.find(f"[data-square={square}] [data-piece='{piece}']")

    def in_view(self, selector: str) -> bool:
        return bool(self.script(
            "const box = arguments[0].getBoundingClientRect();"
            "return box.width > 0 && box.left >= 0 && box.top >= 0 &&"
            " box.right <= screen.width && box.bottom <= innerHeight;", self.find(selector)))

    def complaints(self) -> list[str]:
        """What the console has got since the last call, but for connections that failed."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]

    def screenshot(self, path: Path) -> None:
        self.driver.save_screenshot(str(path))

    # Acting

    def click(self, selector: str) -> None:
        """Taps it once it is enabled."""
        self.find(f"{selector}:not([aria-disabled=true])").click()

    def tap(self, *squares: str) -> None:
        for square in squares:
            self.click(f"[data-square={square}] button")

    def drag(self, start: str, end: str) -> None:
        """A finger goes from one square to another."""
        first, last = (self.find(f"[data-square={square}]").rect for square in (start, end))
        for kind, share in (("touchStart", 0.0), ("touchMove", 0.5), ("touchMove", 1.0)):
            point = {axis: first[axis] + (last[axis] - first[axis]) * share + first["width"] / 2
                     for axis in "xy"}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": kind, "touchPoints": [point]})
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                    {"type": "touchEnd", "touchPoints": []})

    def keys(self, *keys: str) -> None:
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
