"""Prints how long Chromium takes to load a report and show each of several of its pages."""

import sys

from browser import Browser

# The clock starts with the navigation, and is read once a frame has been drawn.
DRAWN = "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now() / 1000)))"


def main(path: str) -> None:
    browser = Browser()
    try:
        for address in ["#queries", "#queries?plan=join", "#recurring", "#efficiency", "#query/12"]:
            browser.open(path, address)
            print(f"{browser.driver.execute_async_script(DRAWN):.2f} s  opening {address}")
    finally:
        browser.close()


if __name__ == "__main__":
    main(sys.argv[1])
