"""The outcomes of "Quagent Control" emerge from the rules, and not from rules that lack their cause."""

import sys
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import mean
from unittest.mock import patch

import pytest
from command_line import ROOT, call
from docs.harness import run_page

import botalk

FOLDER = ROOT / "examples" / "quagents"
sys.path.append(str(FOLDER))

import scenes  # noqa: E402

seeds = pytest.mark.parametrize("seed", range(8))


def set_up(name, seed, **changes):
    with patch.dict(scenes.SCENES, {name: replace(scenes.SCENES[name], **changes)}):
        room = scenes.Experiment(seed, name)
    society = botalk.Society(room, seed=seed)
    room.join(society)
    return room, society


def play(name, seed, **changes):
    """Gives the room at the end, and everyone's places after each turn."""
    room, society = set_up(name, seed, **changes)
    room.fault = lambda report: pytest.fail(str(report))
    history = []
    for _ in range(room.scene.turns):
        society.step()
        history.append([body.place for body in room.bodies.values()])
    return room, history


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Changes a piece of one personality, for a control."""

    def change(name, old, new):
        (tmp_path / "quagent.bt").write_bytes((FOLDER / "quagent.bt").read_bytes())
        text = (FOLDER / f"{name.lower()}.bt").read_text(encoding="utf-8")
        assert old in text
        (tmp_path / "changed.bt").write_text(text.replace(old, new), encoding="utf-8")
        changed, usual = botalk.load(tmp_path / "changed.bt"), scenes.personality
        monkeypatch.setattr(scenes, "personality", lambda each: changed if each == name else usual(each))

    return change


def places(room, kind):
    return [body.place for body in room.bodies.values() if body.kind == kind]


def chasers_huddle_in_the_middle(room):
    chasers = places(room, "Chase")
    return all(abs(a - b) <= 1.5 for a, b in combinations(chasers, 2)) and min(map(room.to_edge, chasers)) > 6


def shy_ones_keep_to_the_walls(room):
    return mean(map(room.to_edge, places(room, "Shy"))) < 2


def catches(history):
    """How often the chaser closes in anew, in the second half."""
    gaps = [abs(a - b) for a, b in history[len(history) // 2 :]]
    return sum(before > 1.5 >= after for before, after in pairwise(gaps))


def hoarded(room):
    return max((sum(abs(a - b) < 0.1 for b in room.gold.values()) for a in room.gold.values()), default=0)


def gifts_made(seed):
    room, society = set_up("gifts", seed)
    _, giver = room.bodies.values()
    loads = [society.step() and len(giver.carried) for _ in range(room.scene.turns)]
    return sum(before > after for before, after in pairwise(loads))


def test_the_readme_runs(tmp_path):
    assert run_page(FOLDER / "README.md", tmp_path) == 1


def test_it_has_no_warning():
    assert call("check", FOLDER, "--format", "json") == (0, "[]\n", "")


@seeds
def test_a_party_settles_with_chasers_in_the_middle_and_the_shy_at_the_walls(seed):
    room, history = play("party", seed)
    assert chasers_huddle_in_the_middle(room)
    assert shy_ones_keep_to_the_walls(room)
    assert history[-1] == history[-10]


@seeds
def test_control_shy_ones_that_run_towards_others_spoil_the_party(seed, rewrite):
    rewrite("Shy", "!TurnAround;\n            !Run[20];", "!Run[1];")
    assert not shy_ones_keep_to_the_walls(play("party", seed)[0])


@seeds
def test_control_chasers_that_sense_nobody_form_no_group(seed, rewrite):
    rewrite("Chase", "Belief:Sight|Me|Range", "0")
    assert not chasers_huddle_in_the_middle(play("party", seed)[0])


@seeds
def test_in_a_large_room_the_shy_one_escapes_and_both_stand_still(seed):
    _, history = play("escape", seed)
    chaser, shy = history[-1]
    assert abs(chaser - shy) > 6
    assert history[-1] == history[-30]


@seeds
def test_in_a_small_room_they_play_tag(seed):
    assert catches(play("tag", seed)[1]) >= 3


@seeds
def test_control_there_is_no_tag_in_a_large_room(seed):
    assert catches(play("tag", seed, size=24 + 24j)[1]) == 0


@seeds
def test_the_giver_brings_all_gold_to_the_queen(seed):
    queen, _ = play("gifts", seed)[0].bodies.values()
    assert len(queen.carried) == 12


@seeds
def test_control_the_queen_finds_little_alone(seed):
    (queen,) = play("gifts", seed, personalities=["Queen"])[0].bodies.values()
    assert len(queen.carried) < 6


@seeds
def test_the_giver_gives_nothing_twice_because_it_stands_back(seed, rewrite):
    """The paper's first giver did not, and took its own gifts back."""
    assert gifts_made(seed) <= 12
    rewrite("Giver", "!Walk[3];\n            wait 6;", "")
    assert gifts_made(seed) > 12


@seeds
def test_the_pirate_heaps_all_gold_on_one_of_the_pieces(seed):
    at_first = play("hoard", seed, turns=0)[0].gold
    room, _ = play("hoard", seed)
    assert hoarded(room) == 21
    assert sum(room.gold[id] == place for id, place in at_first.items()) == 1


def test_control_a_pirate_that_heads_straight_home_is_stopped_by_walls(rewrite):
    rewrite(
        "Pirate", "!GoTo[!Remove[Trail, Trail.length - 1]];", "!GoTo[Trail[0]]; Belief:Trail|Me|Places = [];"
    )
    assert hoarded(play("hoard", 0, walls=[])[0]) == 21
    assert any(hoarded(play("hoard", seed)[0]) < 21 for seed in range(5))


def test_an_order_that_the_room_lacks_is_a_fault(rewrite):
    rewrite("Queen", "!Collect;", "!Halt;")
    with pytest.raises(pytest.fail.Exception, match="a quagent cannot Halt"):
        play("gifts", 0)
