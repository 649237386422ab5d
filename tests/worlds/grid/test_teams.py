"""Who is in which team, and where each starts and delivers."""

import pytest
from command_line import call, write
from worlds.grid.scripted import GOLD, run, write_grid, write_script

WHO = "!Log[!Body|Team + ' ' + !Body|X];"
FETCH = ("!Move['East'];", "!Pick['gold'];", "!Move['East'];", "!Drop;")


def test_each_module_is_a_team_and_ids_take_the_starts_in_turn():
    write_grid("S.S")
    assert run(f"{write_script('A', WHO)}:2", write_script("B", WHO)).log == ["A 0", "A 2", "B 0"]


def test_a_team_has_the_modules_that_it_lists_and_the_one_of_its_name():
    write_grid("S12", '[teams.Red]\nmodules = ["A", "B"]\nstart = "1"\n[teams.C]\nstart = "2"\n[teams.Idle]')
    result = run(*(write_script(name, WHO) for name in "ABCD"))
    assert result.log == ["Red 1", "Red 1", "C 2", "D 0"]
    assert list(result.scores) == ["Red", "C", "Idle", "D"]


def test_using_a_module_gives_its_body_and_not_its_team():
    write_grid("S", '[teams.Red]\nmodules = ["Base"]')
    write("base.bt", "Agent: Base Uses: Grid")
    assert run(write_script("A", WHO, uses="Base")).log == ["A 0"]


@pytest.mark.parametrize(
    ("uses", "settings", "team"),
    [
        ("Grid", "", "A"),
        ("", "", "A"),
        ("", '[teams.Red]\nmodules = ["A"]', "Red"),
        ("Grid", '[teams.Red]\nmodules = ["Child"]', "Red"),
    ],
)
def test_a_child_joins_its_parents_team_unless_it_is_listed(uses, settings, team):
    write_grid("S", settings)
    write_script("Child", WHO)
    assert run(write_script("A", "!Spawn[Child];", uses=uses)).log == [f"{team} 0"]


@pytest.mark.parametrize(("rows", "points"), [("Sga b..", 1), ("Sgb a..", 0), ("SgD ab.", 1)])
def test_a_team_delivers_at_its_own_depots_and_the_shared_ones(rows, points):
    write_grid(rows, GOLD + '[teams.A]\ndepot = "a"\n[teams.B]\ndepot = "b"')
    assert run(write_script("A", *FETCH)).scores == {"A": points, "B": 0}


def test_the_board_shows_only_the_depots_that_the_team_can_use():
    write_grid("SbaD", '[teams.A]\ndepot = "a"\n[teams.B]\ndepot = "b"')
    assert run(write_script("A", "!Log[[D|X foreach (D in !Board|Depots)]];")).log == ["[2, 3]"]


def test_an_agent_with_nowhere_to_start_is_told_what_to_add():
    write_grid("1", '[teams.Red]\nstart = "1"')
    status, _, err = call("run", write_script("A", WHO), "--world", "grid")
    assert status == 2
    assert "A#1 has nowhere to start: add A to a team's `modules`, or an 'S' to the map" in err
