"""The report of an ABot match on a phone, by keyboard alone, and in both themes."""

import pytest
from command_line import ROOT, call
from playwright.sync_api import expect
from report.reading import REPORT, go_to, open_tab

WIDTHS = pytest.mark.parametrize("width", [390, 1280])
FOCUSED = "document.activeElement.closest('[id]').id"


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / REPORT
    assert call("play", "--against=baseline", "--minutes=1", "--report", path).status == 0
    return path


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


@WIDTHS
def test_a_match_fits_the_width(visit, match, width):
    page = visit(match, width=width)
    assert page.locator("#time").bounding_box()["width"] > 0.6 * width
    heights = page.locator("#plans b").evaluate_all("all => all.map(name => name.offsetHeight)")
    assert len(heights) > 5
    assert max(heights) < 20, "a plan's name is on one line"
    for name in "Orders", "Beliefs", "Messages":
        open_tab(page, name)
        assert page.locator("#mind > .bar").evaluate("bar => bar.scrollHeight - bar.clientHeight") == 0
        rows = page.locator(f"#{name.lower()}")
        expect(rows.locator(".row").first).to_be_visible()
        assert rows.evaluate("box => box.scrollWidth - box.clientWidth") == overflow(page) == 0


@WIDTHS
def test_a_run_fits_the_width(cli, visit, width):
    village = [ROOT / "examples/village" / name for name in ("foreman.bt", "builder.bt:3", "lookout.bt")]
    cli("run", *village, "--report", REPORT)
    page = visit(width=width)
    assert overflow(page) == 0
    corners = {(box["x"], box["y"]) for pane in page.locator(".pane").all() if (box := pane.bounding_box())}
    assert len(corners) == (1 if width == 390 else 4)


@WIDTHS
def test_each_list_is_one_stop_of_the_tab_key(visit, match, width):
    page = visit(match, width=width)
    stops = []
    while "topics" not in stops and len(stops) < 30:
        page.keyboard.press("Tab")
        stops.append(page.evaluate(FOCUSED))
    assert stops[stops.index("map") : stops.index("plans") + 1] == [
        *("map", "agent-filter", "agents", "mind-filter", "now", "tabs", "plans")
    ]
    assert stops.index("plans") < 13
    assert stops[-1] == "topics"


@WIDTHS
def test_arrow_keys_choose_an_agent_a_tab_and_a_link_and_the_focus_stays(visit, match, width):
    page = visit(match, width=width)
    press, focused = page.keyboard.press, page.locator(":focus")
    names = page.get_by_role("listbox").get_by_role("option").all_inner_texts()
    page.focus("#agent-filter")
    press("Tab")
    for key, index in ("Home", 0), ("ArrowDown", 1), ("End", -1), ("ArrowUp", -2):
        press(key)
        expect(focused).to_have_text(names[index])
        expect(page.locator("#mind-title")).to_contain_text(names[index])
    press("Home")
    page.evaluate("show({turn: 3})")
    expect(focused).to_have_text(names[0])

    go_to(page, 300)
    page.get_by_role("tab", name="Plans").focus()
    press("End")
    expect(page.locator("#messages")).to_be_visible()
    press("Home")
    for key in "Tab", "ArrowDown", "ArrowRight":
        press(key)
    link = page.locator("#plans .row").nth(1).locator("button").first
    expect(link).to_be_focused()
    page.evaluate("show({turn: 299})")
    expect(link).to_be_focused()

    page.locator("#plans .place").first.press("Enter")
    expect(page.locator("#source .here")).to_be_in_viewport()
    press("Escape")
    expect(page.locator("#plans .place").first).to_be_focused()


def test_the_theme_follows_the_system(visit, match):
    page = visit(match)

    def lightness():
        return page.evaluate(
            """[getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0],
                byId("map").getContext("2d").getImageData(100, 100, 1, 1).data[0]].map(Number)"""
        )

    page.emulate_media(color_scheme="light")
    page_colour, fog = lightness()
    assert page_colour > 200
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 20, 27)")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert lightness()[1] < fog
