"""Headless Chromium on a page that ampsim wrote. Needs Debian's python3-selenium."""

import os
import shutil
import unittest
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.ui import Select, WebDriverWait

PATIENCE_SECONDS = 60
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Browser:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or "chromium"
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service(shutil.which("chromedriver") or "chromedriver")
        self.driver = webdriver.Chrome(service=service, options=options)
        self.resize(1400, 1000)

    def close(self) -> None:
        self.driver.quit()

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def wait_until(self, condition: Callable[[], object]) -> None:
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.02, [StaleElementReferenceException])
        wait.until(lambda _: condition())

    def open(self, path: str, address: str = "") -> None:
        """Loads the file anew, and waits until it has shown its content."""
        self.driver.get("about:blank")
        self.driver.get(Path(path).resolve().as_uri() + address)
        self.wait_until(lambda: self.all('main[aria-busy="false"]'))

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        self.wait_until(lambda: self.all(selector))
        return self.all(selector)[0]

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return list(self.driver.execute_script(script, selector))

    def press(self, selector: str, text: str) -> None:
        """Clicks the first such element whose text starts so."""
        self.wait_until(lambda: any(each.startswith(text) for each in self.texts(selector)))
        starts = [each.startswith(text) for each in self.texts(selector)]
        self.all(selector)[starts.index(True)].click()

    def choose(self, selector: str, text: str) -> None:
        Select(self.one(selector)).select_by_visible_text(text)

    def column(self, heading: str) -> list[str]:
        """The cells under the first heading of that text."""
        script = """
            const heading = [...document.querySelectorAll("th")]
                .find((each) => each.textContent === arguments[0]);
            const rows = heading?.closest("table").tBodies[0].rows ?? [];
            return [...rows].map((row) => row.cells[heading.cellIndex].textContent.trim());"""
        return list(self.driver.execute_script(script, heading))

    def console(self) -> list[str]:
        """What has been logged since the last call: errors, and anything the policy refused."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def overflows(self) -> bool:
        script = "return document.documentElement.scrollWidth > innerWidth"
        return bool(self.driver.execute_script(script))


class PageTest(unittest.TestCase):
    """Tests that share one browser, and fail if a page writes to the console."""

    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual([], self.browser.console())

    def expect(self, expected: object, read: Callable[[], object]) -> None:
        """A page answers a key or a click a moment later."""
        try:
            self.browser.wait_until(lambda: read() == expected)
        except TimeoutException:
            self.assertEqual(expected, read())

    def expect_text(self, selector: str, text: str) -> None:
        try:
            self.browser.wait_until(lambda: text in "\n".join(self.browser.texts(selector)))
        except TimeoutException:
            self.assertIn(text, "\n".join(self.browser.texts(selector)))
