"""The map of a report, with its fog, fights, orders and marks, in Chromium."""

from command_line import ROOT, agent, write
from playwright.sync_api import expect
from report.reading import REPORT, colour_at, go_to, linked_line, open_tab, pixel_of, pointed_at
from report.test_recording import recorded
from worlds.real_game import ONE_AT_A_TIME, require_game

STARTER = ROOT / "examples/starter"
TWO_MINDS = """Agent: Two
InitPlans: {
    +Plan: Flee { *Priority: 9 *Execute: { !WalkTo[50, 50]; } }
    +Plan: Wander { *Execute: { !WalkTo[450, 50]; } }
    +Plan: Chop { *Execute: { wait 3; !Gather[99999]; } }
    !Trigger[Flee]; !Trigger[Wander]; !Trigger[Chop];
}
"""


def stage(cli, statements):
    """Records a test, whose scene has just what the statements put there."""
    source = f"Agent: A Uses: Testing InitPlans: {{ +Plan: TestIt {{ *Execute: {{\n{statements}\n}} }} }}"
    result = cli("test", write("a_test.bt", source), "--report", REPORT)
    assert result.status == 0, result


def is_water(colour):
    red, green, blue = colour
    return red < green < blue and blue - red > 60


def test_a_match_plays_and_has_water_charts_and_a_result(cli, visit):
    out = cli("play", STARTER, "--against=baseline", "--minutes=0.5", "--report", REPORT).out
    page = visit()
    expect(page.locator("#charts h2")).to_contain_text(["Resources", "Population", "Army", "Time a turn"])
    printed = [line.split() for line in out.splitlines()[4:14]]
    assert [row.split() for row in page.locator("#result tr").all_inner_texts()[1:]] == printed
    go_to(page, 0)
    assert not is_water(colour_at(page, 256, 256))
    page.uncheck("#fog")
    assert is_water(colour_at(page, 256, 256))
    page.select_option("#speed", label="1×")
    page.click("#play")
    expect(page.locator("#time")).not_to_have_value("0")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")


@ONE_AT_A_TIME
def test_a_match_in_0ad_has_its_entities_and_its_lake(cli, visit):
    require_game()
    result = cli("play", STARTER, "--world=0ad", "--map=random/lake", "--minutes=0.1", "--report", REPORT)
    assert result.status == 0
    page = visit()
    expect(page.locator("#agents")).to_contain_text("Worker#")
    things = page.evaluate("thingsAt(0)")
    assert {"building", "soldier", "civilian", "Wood"} <= {each["shape"] for each in things}
    page.uncheck("#fog")
    assert is_water(colour_at(page, 256, 256))
    water = recorded()["ground"]["water"]
    assert {water[each["x"] // 4][each["z"] // 4] for each in things if each["owner"]} == {"0"}


def test_a_click_on_a_unit_that_has_just_appeared_shows_its_first_mind(cli, visit):
    cli("play", STARTER, "--minutes=0.5", "--report", REPORT)
    page = visit()
    arrivals = page.evaluate(
        """[...report.board.table("things")]
            .map(([key, {turns, rows}]) => [turns[0], readThing(key, rows[0])])
            .filter(([, thing]) => thing.owner === 1 && isUnit(thing))"""
    )
    for turn, unit in arrivals[0], arrivals[-1]:
        go_to(page, turn)
        page.evaluate("(spot) => camera.moveTo(spot, 16)", unit)
        page.click("#map", position=pixel_of(page, unit["x"], unit["z"]))
        expect(page.locator("#agents [aria-selected=true]")).to_contain_text(f"#{unit['id']}")
        expect(page.locator("#plans .row").first).to_be_visible()
        assert int(page.input_value("#time")) in (turn, turn + 1)
    assert turn > 0


def test_fog_shows_only_what_was_seen_as_it_was_last_seen(cli, visit):
    stage(
        cli,
        """+Var: Spy = !Put['support_female_citizen', 1, 100, 100]; +Var: Seen = !Put['house', 2, 120, 100];
        !Put['barracks', 2, 400, 400]; !Put['support_female_citizen', 2, 300, 300]; !Put['oak', 0, 300, 100];
        wait 10; !Kill[Spy]; wait 10; !Kill[Seen]; !Put['storehouse', 2, 100, 125];
        wait 10; !Put['support_female_citizen', 1, 100, 100]; wait 10;""",
    )
    page = visit()
    unseen = (400, 400), (300, 300), (300, 100), (100, 125)
    go_to(page, 6)
    assert pointed_at(page, 120, 100).startswith("house #")
    go_to(page, 28)
    assert pointed_at(page, 120, 100).endswith("as last seen")
    assert [pointed_at(page, *spot) for spot in unseen] == [""] * 4
    assert colour_at(page, 400, 400) == colour_at(page, 450, 300)
    page.uncheck("#fog")
    assert [pointed_at(page, *spot).split()[0] for spot in unseen] == [
        "barracks",
        "support",
        "tree",
        "storehouse",
    ]
    page.check("#fog")
    go_to(page, 40)
    assert pointed_at(page, 130, 100) == ""
    assert pointed_at(page, 100, 125).startswith("storehouse")


def test_each_fight_has_a_mark_that_jumps_to_its_moment_and_place(cli, visit):
    write("b.bt", "Agent: B")
    stage(
        cli,
        """!PlayBot['b.bt']; !Put['infantry_spearman_b', 1, 30, 480]; wait 20;
        +Var: Ours = !Put['infantry_spearman_b', 1, 100, 100]; wait 5;
        +Var: Theirs = !Put['infantry_spearman_b', 2, 102, 100]; !SetHitpoints[Theirs, 5];
        wait 150;
        +Var: Victim = !Put['support_female_citizen', 1, 400, 300]; !SetHitpoints[Victim, 1]; wait 10;
        !OrderFor[!Put['cavalry_swordsman_b', 2, 402, 300], 'Attack', {'Id': Victim}]; wait 30;""",
    )
    page = visit()
    expect(page.locator("#fights .row")).to_contain_text(
        ["player 1 lost 0, player 2 lost 1", "1 blow, player 1 lost 1, player 2 lost 0"]
    )
    page.locator("#marks .fight").last.click()
    assert 185 < int(page.input_value("#time")) < 200
    expect(page.locator("#mind-title")).to_contain_text("support female citizen")
    middle = page.locator("#map").bounding_box()
    assert pixel_of(page, 400, 300) == {"x": round(middle["width"]) / 2, "y": round(middle["height"]) / 2}
    page.locator("#fights button").first.click()
    assert 25 < int(page.input_value("#time")) < 40
    expect(page.locator("#mind-title")).to_contain_text("infantry spearman")


def test_a_fight_says_when_the_fog_hides_its_enemy(cli, visit):
    stage(
        cli,
        """+Var: House = !Put['house', 1, 100, 100]; +Var: Slinger = !Put['infantry_slinger_b', 2, 145, 100];
        !OrderFor[Slinger, 'Attack', {'Id': House}]; wait 40;""",
    )
    page = visit()
    page.evaluate(
        "() => { CanvasRenderingContext2D.prototype.fillText = (text) => { window.label = text; }; }"
    )
    page.click("#marks .fight")
    assert page.evaluate("label") == "fight: enemy out of sight"
    page.uncheck("#fog")
    assert page.evaluate("label") == "fight"


def test_the_map_is_empty_until_a_test_makes_its_scene(cli, visit):
    stage(cli, "wait 20; !Put['ore/temperate_large', 0, 100, 100]; wait 10;")
    page = visit()
    page.uncheck("#fog")
    assert pointed_at(page, 100, 100).startswith("ore temperate large #")
    go_to(page, 10)
    assert pointed_at(page, 101, 101) == ""


def test_a_test_opens_on_the_unit_that_got_orders_and_not_on_the_test(cli, visit):
    write("b.bt", agent("!WalkTo[120, 100];", name="B"))
    stage(cli, "!PlayBot['b.bt']; !Put['support_female_citizen', 1, 100, 100]; !Put['oak', 0, 9, 9]; wait 5;")
    page = visit()
    expect(page.locator("#mind-title")).to_contain_text("B#")
    page.get_by_role("option", name="A#").click()
    expect(page.locator("#now")).to_be_empty()


def test_orders_have_their_lines_and_fates_and_the_current_one_is_on_the_map(cli, visit):
    cli("play", write("two.bt", TWO_MINDS), "--map=open", "--minutes=1", "--report", REPORT)
    page = visit()
    go_to(page, 6)
    page.get_by_role("option", name="Two#103").click()
    replaced = "replaced by the order at line 4, WalkTo[450, 50] · in the same turn"
    flee = page.locator("#plans .row", has_text="Flee")
    expect(flee).to_contain_text(f"its order WalkTo[50, 50] was {replaced}")
    assert linked_line(page, flee.locator(".note")).startswith("+Plan: Wander")
    expect(page.locator("#now .wide")).to_have_text("WalkTo[450, 50] by plan Wander")
    open_tab(page, "Orders")
    rows = page.locator("#orders .row")
    expect(rows).to_contain_text([replaced, "by plan Wander", "refused: "])
    expect(rows.locator(".places")).to_have_text(["two.bt:3", "two.bt:4", "two.bt:5"])
    page.click("#zoom-in")
    with_arrow = colour_at(page, 449, 50.6)
    go_to(page, 300)
    expect(page.locator("#now")).to_contain_text("Last order 0:00WalkTo[450, 50] by plan Wander")
    go_to(page, 0)
    assert sum(with_arrow) < sum(colour_at(page, 449, 50.6))


def test_a_unit_has_the_orders_of_its_commander_with_those_that_are_queued(cli, visit):
    write("b.bt", "Agent: B")
    stage(
        cli,
        """+Var: Men = [!Put['infantry_spearman_b', 1, 100, 100], !Put['infantry_spearman_b', 1, 110, 100]];
        !PlayBot['b.bt']; wait 3; !WalkTo:Group[Men, 200.123, 100];
        !WalkTo:Group|Queued[Men, 200, 200]; wait 10;""",
    )
    page = visit()
    page.get_by_role("option", name="B#").first.click()
    expect(page.locator("#now .row")).to_contain_text(
        ["OrderWalkTo:Group[200.1, 100] from A#", "thenWalkTo:Group|Queued[200, 200]"]
    )
    page.locator("#now").get_by_text("A#").first.click()
    expect(page.locator("#orders .row")).to_contain_text(["to 2 units by plan TestIt"] * 2)


def is_red(colour):
    red, green, blue = colour
    return red > 2 * max(green, blue)


def test_marks_last_five_seconds_of_a_match_or_until_the_agent_draws_again(cli, visit):
    drawing = "wait 2; !Draw:Circle|Red[100, 400, 50]; wait 4; !Draw:Line|Red[0, 300, 200, 300];"
    cli("play", write("a.bt", agent(drawing)), "--minutes=0.2", "--report", REPORT)
    page = visit()
    page.get_by_role("option", name="A#103").click()
    for turn, shown in (2, [False, False]), (3, [True, False]), (31, [False, True]), (32, [False, False]):
        go_to(page, turn)
        assert [is_red(colour_at(page, *spot)) for spot in ((150, 400), (100, 300))] == shown, turn


def test_a_run_has_a_map_only_if_its_agents_draw(cli, visit):
    cli("run", write("a.bt", agent("wait 1;")), "--report", REPORT)
    expect(visit().locator("#map")).to_be_hidden()
    drawing = "!Draw:Circle|Red[-3000 * !MyId, 7, 400];\nwait 100;"
    cli("run", f"{write('a.bt', agent(drawing))}:2", "--report", REPORT)
    page = visit()
    page.click("#map", position=pixel_of(page, -6000, 7))
    expect(page.locator("#mind-title")).to_contain_text("A#2")
    assert is_red(colour_at(page, -5600, 7))
    assert linked_line(page, page.locator("#now")).startswith("!Draw:Circle")


def test_marks_of_any_size_leave_the_page_working(cli, visit):
    huge = "1" + "0" * 308 + ".0"
    drawing = f"!Draw:Circle[{huge}, -{huge}, {huge}]; !Draw:Line[0, 0, 0, 0]; !Draw:Text[0, 0, null];"
    assert cli("run", write("a.bt", agent(drawing)), "--report", REPORT).status == 0
    page = visit()
    page.click("#zoom-in")
    expect(page.locator("#now")).to_contain_text("3 marks")


def test_the_map_zooms_and_pans_by_buttons_pointer_and_keys(cli, visit):
    stage(cli, "!Put['house', 1, 100, 100];")
    page = visit()

    def span():
        return pixel_of(page, 100, 0)["x"] - pixel_of(page, 0, 0)["x"]

    whole = span()
    page.click("#zoom-in")
    page.locator("#map").press("+")
    assert round(span() / whole) == 4
    before = pixel_of(page, 0, 0)
    page.drag_and_drop(
        "#map", "#map", source_position={"x": 100, "y": 100}, target_position={"x": 150, "y": 100}
    )
    page.locator("#map").press("ArrowUp")
    after = pixel_of(page, 0, 0)
    assert [round(after[axis] - before[axis]) for axis in "xy"] == [50, 60]
    page.click("#zoom-fit")
    assert span() == whole
    page.dblclick("#map", position=pixel_of(page, 100, 100))
    assert round(span() / whole) == 2
    assert pointed_at(page, 100, 100).startswith("house")
