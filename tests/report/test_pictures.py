"""A world's picture and figures in a report, in Chromium."""

from command_line import ROOT, agent, write
from playwright.sync_api import expect
from report.reading import REPORT, colour_at, go_to, pixel_of, pointed_at, recorded

RED, BLUE, GREEN = [255, 0, 0], [0, 0, 255], [0, 128, 0]
YARD = """import botalk

class Yard(botalk.World):
    turn = 0

    def end_turn(self, orders):
        self.turn += 1

    def figures(self):
        return {"<b>Debt</b>": -10 * self.turn, "Gain": 20 * self.turn, "Rate": self.turn / 1000}

    def picture(self):
        shapes = [
            {"shape": "box", "x": 0, "z": 0, "width": 10, "height": 2, "colour": "red", "label": "<i>w</i>"},
            {"shape": "circle", "x": 1 + self.turn, "z": 1, "radius": 0.5, "colour": "#0000FF", "agent": 2},
            {"shape": "line", "x": 0, "z": 6, "to_x": 10, "to_z": 6, "label": "rope"},
            {"shape": "text", "x": 5, "z": 8, "text": "<u>sign</u>", "size": 1, "label": "sign"},
        ]
        if self.turn < 2:
            shapes.append({"shape": "box", "x": 8, "z": 0, "width": 1, "height": 1, "colour": "green"})
        return {"width": 10, "height": 10, "shapes": shapes}
"""


def record_yard(cli):
    write("a.bt", agent("if (!MyId == 1) !Draw:Line|Green[0, 4, 10, 4];"))
    assert (
        cli("run", "a.bt:2", "--world", write("yard.py", YARD), "--turns=4", "--report", REPORT).status == 0
    )


def test_the_picture_is_drawn_turn_by_turn_with_z_down_and_later_shapes_on_top(cli, visit):
    record_yard(cli)
    page = visit()
    assert pixel_of(page, 0, 0)["y"] < pixel_of(page, 0, 10)["y"]
    assert [colour_at(page, x, 0.8) for x in (1, 5, 8.5)] == [RED, BLUE, RED]
    red, green, blue = colour_at(page, 5, 4)
    assert green > red + 50 and green > blue + 50
    go_to(page, 0)
    assert [colour_at(page, x, 0.8) for x in (1, 5, 8.5)] == [BLUE, RED, GREEN]


def test_pointing_shows_a_label_as_text_and_clicking_opens_a_mind(cli, visit):
    record_yard(cli)
    page = visit(width=390)
    places = (1, 1), (5, 1), (9, 6), (6, 8), (9, 9)
    assert [pointed_at(page, *each) for each in places] == ["<i>w</i>", "A#2", "rope", "sign", ""]
    expect(page.locator("#mind-title")).to_contain_text("A#1")
    page.click("#map", position=pixel_of(page, 5, 1))
    expect(page.locator("#mind-title")).to_contain_text("A#2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_figures_of_one_size_share_a_chart_and_may_be_negative(cli, visit):
    record_yard(cli)
    page = visit()
    go_to(page, 3)
    charts = page.locator("#charts section")
    expect(charts.nth(0).locator(".legend")).to_have_text("■<b>Debt</b>: -30■Gain: 60")
    expect(charts.nth(0).locator("text")).to_contain_text(["-40", "20", "80"])
    expect(charts.nth(1).locator(".legend")).to_have_text("■Rate: 0.003")
    expect(page.locator("#map-legend")).to_contain_text("<b>Debt</b>: -30")


def test_a_world_with_no_picture_has_no_map(cli, visit):
    cli(
        "run",
        write("a.bt", "Agent: A"),
        "--world",
        write("w.py", YARD.partition("    def picture")[0]),
        "--turns=2",
        "--report",
        REPORT,
    )
    expect(visit().locator("#field")).to_be_hidden()


def test_a_test_in_the_grid_has_its_map(cli, visit):
    write("grid.toml", (ROOT / "examples/grid/miners/grid.toml").read_text())
    write("a_test.bt", "Agent: A Uses: Grid InitPlans: { +Plan: TestIt { *Execute: { wait 2; } } }")
    assert cli("test", "--world=grid", "--report", REPORT).status == 0
    page = visit()
    body = page.evaluate("shapesAt(view.turn).find(({ id }) => id === 1)")
    assert pointed_at(page, body["x"], body["z"]).startswith("A#1")


def test_still_shapes_are_kept_once_and_a_long_run_is_thinned(cli):
    walls = '[{"shape": "box", "x": x, "z": 9, "width": 1, "height": 1} for x in range(100)]'
    write("yard.py", YARD.replace("shapes = [", f"shapes = {walls} + ["))
    cli("run", write("a.bt", "Agent: A"), "--world=yard.py", "--turns=4999", "--report", REPORT)
    pictures = recorded()["pictures"]
    first, *_, before_last, last = pictures["frames"]
    assert pictures["stride"] == 4 and last[0] == 4999
    assert (len(first[1]["shapes"]), len(before_last[1]["shapes"])) == (105, 1)


def test_a_report_is_written_of_a_run_whose_world_fails(cli):
    write("yard.py", YARD.replace("self.turn += 1", "self.turn += 1; 1 / (3 - self.turn)"))
    assert cli("run", write("a.bt", "Agent: A"), "--world=yard.py", "--report", REPORT).status == 2
    assert "yard.py:7: ZeroDivisionError" in recorded()["ending"]
    assert recorded()["pictures"]["frames"][-1][0] == 2
