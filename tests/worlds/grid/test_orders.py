"""Moving, picking up, putting down and delivering; and when a run ends."""

import pytest
from command_line import call
from worlds.grid.scripted import GOLD, play, run, write_grid, write_script

EAST, WEST, PICK, DROP = "!Move['East'];", "!Move['West'];", "!Pick['gold'];", "!Drop;"
WHERE = "!Log[[!Body|X, !Body|Z, !Body|Refused]];"
LOAD = "!Log[[!Body|Carrying, !Body|Refused]];"
PILES = "!Log[[[T|Count, T|X] foreach (T in !Things)]];"


@pytest.mark.parametrize(
    ("direction", "place"), [("North", "1, 0"), ("East", "2, 1"), ("South", "1, 2"), ("West", "0, 1")]
)
def test_a_move_is_made_when_the_turn_ends(direction, place):
    log = play("... .S. ...", "", f"!Move['{direction}'];" + WHERE, WHERE).log
    assert log == ["[1, 1, null]", f"[{place}, null]"]


@pytest.mark.parametrize("rows", ["S", "### #S# ###"])
@pytest.mark.parametrize("direction", ["North", "East", "South", "West"])
def test_walls_and_edges_refuse_a_move(rows, direction):
    at = len(rows) // 11
    assert play(rows, "", f"!Move['{direction}'];", WHERE).log == [f"[{at}, {at}, 'wall']"]


def test_a_refusal_stands_until_the_next_order():
    assert play("S.", "", WEST, "", WHERE + EAST, WHERE).log == ["[0, 0, 'wall']", "[1, 0, null]"]


def test_only_the_last_order_of_a_turn_counts():
    assert play(".S..", "", EAST + EAST + WEST, WHERE).log == ["[0, 0, null]"]


def test_an_order_that_faults_does_not_replace_an_earlier_one():
    write_grid("S.")
    script = write_script("A", EAST + "!Move['Up'];")
    watcher = write_script("B", "", "!Log[(!Others)[0]|X];")
    assert run(script, watcher).log == ["1"]


def test_bodies_share_cells():
    write_grid("S.S")
    script = write_script("A", "!Move[['East', 'West'][!MyId - 1]];", WHERE)
    assert run(f"{script}:2").log == ["[1, 0, null]"] * 2


def test_a_thing_is_picked_only_from_the_bodys_cell():
    log = play("Sg", GOLD, PICK, LOAD + EAST, PICK, LOAD + PILES).log
    assert log == ["[[], 'missing']", "[['gold'], null]", "[]"]


@pytest.mark.parametrize(("setting", "load"), [("", "[['gold'], 'full']"), ("2", "[['gold', 'gold'], null]")])
def test_capacity_limits_a_load(setting, load):
    settings = (setting and f"capacity = {setting}\n") + GOLD
    assert play("Sgg", settings, EAST, PICK, EAST, PICK, LOAD).log == [load]


def test_a_drop_away_from_a_depot_leaves_the_whole_load_there():
    result = play("Sgg.D", "capacity = 2\n" + GOLD, EAST, PICK, EAST, PICK, EAST, DROP, PILES + DROP, LOAD)
    assert (result.log, result.scores) == (["[[2, 3]]", "[[], 'empty']"], {"A": 0})


@pytest.mark.parametrize("points", [3, -2, 0.5])
def test_a_delivery_scores_for_the_body_and_its_team(points):
    result = play(
        "SgDg", f"{GOLD}points = {points}", EAST, PICK, EAST, DROP, "!Log[[!Body|Score, !Board|Scores]];"
    )
    assert (result.log, result.scores) == ([f"[{points}, {{'A': {points}}}]"], {"A": points})


def test_chance_decides_who_gets_a_thing():
    write_grid("Sg", GOLD)
    script = write_script("A", EAST, PICK, "!Log[!Body|Refused];")
    outcomes = {tuple(run(f"{script}:2", "--seed", seed).log) for seed in range(10)}
    assert outcomes == {("null", "missing"), ("missing", "null")}


def test_what_is_put_down_can_be_picked_up_only_in_the_next_turn():
    write_grid("Sg", GOLD)
    giver = write_script("A", EAST, PICK, DROP)
    taker = write_script("B", EAST, "", PICK, LOAD + PICK, LOAD)
    assert run(giver, taker).log == ["[[], 'missing']", "[['gold'], null]"]


def test_a_drawn_thing_regrows_on_an_empty_cell_of_its_symbol():
    log = play("SgDg", GOLD + "regrows = 2", EAST, PICK, EAST, DROP, PILES, PILES, PILES).log
    assert log == ["[[1, 3]]", "[[1, 3]]", "[[1, 1], [1, 3]]"]


def test_things_are_scattered_on_the_floor_by_the_seed():
    write_grid("S.#D..g", "sight = 9\n" + GOLD + "scatter = 9")
    script = write_script("A", "!Log[!Sum[[T|Count foreach (T in !Things)]]]; !Log[!Things];")
    logs = [run(script, "--seed", seed).log for seed in (0, 0, 1, 2)]
    assert {count for count, _ in logs} == {"10"}
    assert logs[0] == logs[1]
    assert len({things for _, things in logs}) > 1
    assert not any(f"'X': {x};" in things for _, things in logs for x in (0, 2, 3))


def test_a_scattered_kind_regrows_on_the_floor():
    log = play("SgD.", GOLD + "scatter = 1\nregrows = 1", EAST, PICK, EAST, DROP, "", PILES).log
    assert log == ["[[2, 3]]"]


def test_the_dead_leave_their_load_and_keep_their_points():
    write_grid("SgDg", GOLD)
    mortal = write_script("A", EAST, PICK, EAST, DROP, EAST, PICK, "!Die;")
    result = run(mortal, write_script("B", "wait 8;" + PILES + "!Log[!Others];"))
    assert (result.log, result.scores) == (["[[1, 3]]", "[]"], {"A": 1, "B": 0})


@pytest.mark.parametrize(
    ("rows", "settings", "last"),
    [
        ("SgD", GOLD, 4),
        ("SgDg", GOLD, 20),
        ("SgD", GOLD + "regrows = 100", 20),
        ("SgDg", "turns = 7\n" + GOLD, 7),
        ("S.D", GOLD, 20),
    ],
)
def test_a_run_ends_with_its_turns_or_its_last_thing(rows, settings, last):
    write_grid(rows, settings)
    clock = write_script("Clock", "while (true) { !Log[!Gamestate:Turn]; wait 1; }", uses="")
    assert run(write_script("A", EAST, PICK, EAST, DROP), clock).log[-1] == str(last)


def test_the_scores_are_printed_last():
    write_grid("SgD", GOLD)
    script = write_script("A", EAST, PICK, EAST, DROP + "!Speak['done'];")
    assert call("run", script, "--world", "grid") == (0, "[4] A#1 says: done\nA: 1\n", "")


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("!Move['north'];", "`!Move` cannot take 'north'; it takes 'North', 'East', 'South', 'West'"),
        ("!Move[!Way[0, 0]];", "`!Move` cannot take null; it takes 'North', 'East', 'South', 'West'"),
        ("!Pick['glod'];", "`!Pick` cannot take 'glod'; it takes 'gold'"),
        ("!Pick[['gold']];", "`!Pick` cannot take ['gold']; it takes 'gold'"),
        ("!Way[null, 0];", "`!Way` needs a number"),
        ("!IsWall[0, 'a'];", "`!IsWall` needs a number"),
        ("!WalkTo[1, 2];", "the grid has no `!WalkTo`; its orders are Move, Pick, Drop, and its senses are "),
        (
            "!Log[!Gamestate:Me];",
            "the grid has no `!Gamestate:Me`; with `Uses: Grid`, ask `!Body` or `!Board`",
        ),
    ],
)
def test_a_wrong_command_is_a_fault(statement, fault):
    [found] = play("Sg", GOLD, statement).faults
    assert found.startswith(fault)
