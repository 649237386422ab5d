"""The page of a hosted world, in Chromium."""

import pytest
from chromium import launch_chromium
from hosted import counter, program, until
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 360, "height": 740}
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        yield page
        assert errors == []


def colour_at(page, x, z):
    """Of the middle of a cell of the map, which is 12 wide."""
    return page.evaluate(
        """([x, z]) => {
            const map = document.getElementById("map"), size = map.width / 12;
            return [...map.getContext("2d").getImageData((x + 0.5) * size, (z + 0.5) * size, 1, 1).data];
        }""",
        [x, z],
    )


def test_a_visitor_sees_the_map_and_scores_live_and_no_mind(page, host, member):
    page.goto(host.url)
    row = page.get_by_role("row").filter(has_text=member.name)
    expect(row.get_by_role("cell")).to_have_text([member.name, "0", "0"])
    floor = colour_at(page, 1, 2)
    assert len({str(each) for each in (floor, colour_at(page, 0, 0), colour_at(page, 10, 1))}) == 3

    member.send(program("!Move['South'];"), 2)
    expect(row.get_by_role("cell")).to_have_text([member.name, "2", "0"])
    until(lambda: colour_at(page, 1, 2) != floor)
    for private in "#member", "#avatar", "#log-card":
        expect(page.locator(private)).to_be_hidden()
    host.act("pause")
    expect(page.get_by_role("status")).to_have_text("paused")
    host.act("resume")
    expect(page.get_by_role("status")).to_have_text("running")


def test_a_member_steers_an_avatar_by_keyboard(page, member):
    page.goto(member.link)
    expect(page.locator("#avatar")).to_be_visible()
    assert "#" not in page.url
    for key in "ArrowRight", "ArrowRight", "p", *["ArrowRight"] * 7, "d":
        before = member.team()
        page.keyboard.press(key)
        until(lambda before=before: member.team() != before)
    expect(page.locator("tr.own td")).to_have_text([member.name, "1", "3"])
    page.get_by_role("button", name="Leave").click()
    expect(page.locator("tr.own td")).to_have_text([member.name, "0", "3"])


def test_a_member_looks_into_minds_until_the_token_is_void(page, host, member):
    member.send(program("if (!MyId == 2 AND !Body|X < 6) !Move['East'];"), 2)
    page.goto(host.url)
    page.get_by_label("Your link").fill(member.link)
    page.get_by_role("button", name="Open").click()
    expect(page.locator("#mind")).to_contain_text("{'Id': 1; 'Name': 'A'}")
    page.reload()
    until(lambda: [2, 256 + 6, -1] in member.team()["bodies"])
    expect(page.locator("#budget")).to_contain_text("2 of 10 agents")
    size = page.locator("#map").bounding_box()["width"] / 12
    page.locator("#map").click(position={"x": 6.5 * size, "y": 1.5 * size})
    expect(page.locator("#mind")).to_contain_text("{'Id': 2; 'Name': 'A'}")
    page.get_by_label("Your agent").select_option("1")
    expect(page.locator("#mind")).to_contain_text("{'Id': 1; 'Name': 'A'}")

    member.send(counter(), 2)
    expect(page.locator("#log")).to_contain_text("A#2: count")
    host.act("renew", member.name)
    expect(page.get_by_role("alert")).to_contain_text("this token is wrong, or has been withdrawn")
    assert "count" not in page.content()


def test_text_stays_text_and_fits_a_phone(page, host):
    member, long = host.add(MARKUP), host.add("W" * 40)
    text = MARKUP + "x" * 150
    member.send(
        program(f"!Log['{text}']; !Fail['{text}'];", init=f"+Belief: Note|'{MARKUP}'|{{'Text': '{text}'}};")
    )
    page.set_viewport_size(PHONE)
    page.goto(member.link)
    for part in "#scores", "#member-name", "#mind", "#faults", "#log":
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("#map").bounding_box()["width"] > 300
    page.get_by_role("button", name="South").click()
    until(lambda: [0, 2 * 256 + 1, -1] in member.team()["bodies"])
    host.act("remove", member.name, long.name)
