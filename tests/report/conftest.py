import pytest
from chromium import launch_chromium
from report.reading import REPORT


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page has an error, or asks for anything but itself."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    opened, requests, errors = [], [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    page.set_default_timeout(20_000)

    def open_report(path=REPORT, *, width=1280):
        page.set_viewport_size({"width": width, "height": 720})
        opened.append(path.resolve().as_uri())
        page.goto(opened[-1])
        page.wait_for_selector("main")
        return page

    yield open_report
    page.close()
    assert errors == []
    assert requests == opened
