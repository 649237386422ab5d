"""What a body sees and hears."""

import pytest
from command_line import write
from worlds.grid.scripted import GOLD, play, run, write_grid, write_script

PLACES = "!Log[[[T|X, T|Z] foreach (T in !Things)]];"
TEXTS = "!Log[[H|Text foreach (H in !Heard)]];"


def test_the_body_and_the_board():
    log = play("D..S.D #.....", "earshot = 2", "!Log[!Body]; !Log[!Board];").log
    assert log == [
        "{'Id': 1; 'Team': 'A'; 'Carrying': []; 'Score': 0; 'Refused': null; 'X': 3; 'Z': 0}",
        "{'Width': 6; 'Height': 2; 'Sight': 3; 'Earshot': 2; 'Capacity': 1; "
        "'Depots': [{'X': 5; 'Z': 0}, {'X': 0; 'Z': 0}]; 'Scores': {'A': 0}}",
    ]


def test_sight_is_a_square_and_goes_through_walls():
    assert play("S#gg ##.. ..g. g...", "sight = 2\n" + GOLD, PLACES).log == ["[[2, 0], [2, 2]]"]


def test_things_come_by_steps_and_then_in_reading_order():
    log = play("ggg gSg ggg", GOLD, PLACES).log
    assert log == ["[[1, 0], [0, 1], [2, 1], [1, 2], [0, 0], [2, 0], [0, 2], [2, 2]]"]


def test_the_kinds_on_one_cell_come_by_name():
    log = play("S.", "[things.zinc]\nscatter = 2\n[things.iron]\nscatter = 1", "!Log[!Things];").log
    assert log == [
        "[{'Kind': 'iron'; 'Count': 1; 'X': 1; 'Z': 0}, {'Kind': 'zinc'; 'Count': 2; 'X': 1; 'Z': 0}]"
    ]


def test_sight_does_not_wrap_round_the_widest_map():
    rows = f"{'.' * 199}S g{'.' * 199}"
    assert play(rows, "sight = 20\n" + GOLD, PLACES).log == ["[]"]


def test_a_sense_gives_fifty_at_most():
    write_grid(" ".join(["g" * 9] * 8 + ["S" + "g" * 8]), "sight = 9\n" + GOLD)
    script = write_script(
        "A", "!Speak['hi'];", "if (!MyId == 1) !Log[[!Things.length, !Others.length, !Heard.length]];"
    )
    assert run(f"{script}:60").log == ["[50, 50, 50]"]


def test_others_show_their_load_and_not_their_score():
    write_grid("Sg", GOLD)
    carrier = write_script("A", "!Move['East'];", "!Pick['gold'];")
    log = run(carrier, write_script("B", "", "", "!Log[!Others];")).log
    assert log == ["[{'Id': 1; 'Team': 'A'; 'Carrying': ['gold']; 'X': 1; 'Z': 0}]"]


@pytest.mark.parametrize(("reach", "count"), [(1, 0), (2, 1)])
def test_others_are_seen_and_heard_only_within_reach(reach, count):
    write_grid("S#S", f"sight = {reach}\nearshot = {reach}")
    script = write_script("A", "!Speak['hi'];", "!Log[[!Others.length, !Heard.length]];")
    assert run(f"{script}:2").log == [f"[{count}, {count}]"] * 2


def test_the_last_thing_said_is_heard_in_the_next_turn_only_and_not_by_the_speaker():
    write_grid("S")
    speaker = write_script("A", "!Speak['first']; !Speak[[1, 2]];", TEXTS)
    assert run(speaker, write_script("B", TEXTS, TEXTS, TEXTS)).log == ["[]", "[]", "['[1, 2]']", "[]"]


def test_speech_comes_from_where_the_speaker_stood_before_it_moved():
    write_grid("S.", "earshot = 0")
    log = run(write_script("A", "!Move['East']; !Speak['hi'];"), write_script("B", "", "!Log[!Heard];")).log
    assert log == ["[{'Id': 1; 'Team': 'A'; 'Text': 'hi'; 'X': 0; 'Z': 0}]"]


def test_long_speech_is_cut():
    write_grid("S")
    speaker = write_script("A", f"!Speak['{'a' * 300}'];")
    assert run(speaker, write_script("B", "", "!Log[(!Heard)[0]|Text.length];")).log == ["200"]


def test_an_agent_without_a_body_is_not_seen_or_heard():
    write_grid("S")
    ghost = write_script("Ghost", "!Speak['boo'];", uses="")
    result = run(ghost, write_script("B", "", "!Log[[!Others, !Heard]];"))
    assert (result.log, result.scores) == (["[[], []]"], {"B": 0})


@pytest.mark.parametrize(
    ("uses", "fault"),
    [
        ("", "`!Move` needs a body in the grid, which `Uses: Grid` gives"),
        ("Uses: Grid", "`!Move` is declared with other arguments than `Uses: Grid` gives it"),
    ],
)
def test_declaring_an_order_does_not_replace_the_module(uses, fault):
    write_grid("S")
    source = f"Agent: A {uses} InitCommands: {{ +Command: Move['To']; }} InitPlans: {{ !Move['East']; }}"
    assert run(write("a.bt", source)).faults == [fault]


def test_messages_go_beyond_earshot():
    write_grid("S.S", "earshot = 0")
    script = write_script("A", "!SendMessage:Tell|Broadcast[$Belief: Hi|(!MyId)];", "!Log[Belief:Hi[0].key];")
    assert run(f"{script}:2").log == ["2", "1"]


def test_walls_are_known_out_of_sight():
    cells = "[[0, 0], [2, 0], [2.9, 0.5], [3, 0], [4, 0], [-0.5, 0], [0, 1], [1e300, 0]]"
    log = play("S.#.", "sight = 0", f"!Log[[!IsWall[C[0], C[1]] foreach (C in {cells})]];").log
    assert log == ["[false, true, true, false, true, true, true, true]"]


def test_there_is_no_way_to_ones_own_cell_a_wall_or_a_closed_room():
    log = play("S.#.", "", "!Log[[!Way[X, 0] foreach (X in [0, 1, 2, 3, 4])]];").log
    assert log == ["[null, 'East', null, null, null]"]


def test_the_way_is_a_shortest_one():
    walk = "while (!Way[2, 1]) { !Log[!Way[2, 1]]; !Move[!Way[2, 1]]; wait 1; }"
    assert play("... S#. .#. ...", "sight = 0", walk).log == ["North", "East", "East", "South"]
