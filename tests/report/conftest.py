import pytest
from chromium import launch_chromium


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page has an error, or asks for anything but itself."""
    page = browser.new_page(viewport={"width": 1360, "height": 900})
    opened, requests, errors = [], [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def open_report(path):
        opened.append(path.resolve().as_uri())
        page.goto(opened[-1])
        page.wait_for_selector("main")
        return page

    yield open_report
    page.close()
    assert errors == []
    assert requests == opened
