"""The system's Chromium, under Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from system_programs import find, require

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def launch_chromium():
    """Hold it for one test module at most: while Playwright runs, no other test can have an event loop."""
    require("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find("chromium"), args=OFFLINE)
        yield chromium
        chromium.close()
