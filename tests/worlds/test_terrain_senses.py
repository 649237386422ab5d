"""The terrain senses on random ground, and through the command line in the arena."""

from itertools import product
from random import Random

import numpy as np
import pytest
from command_line import agent, write

from botalk.worlds.arena.game import Arena
from botalk.worlds.rts.passability import CELLS, Passability
from botalk.worlds.rts.stagehand import BARE_LAND
from botalk.worlds.rts.terrain_senses import TerrainSenses

SQUARES = 8
SIDE = SQUARES * CELLS
EVERY_CELL = list(product(range(SIDE), repeat=2))


def senses_of(passable, explored):
    """In an arena with that terrain, whose cells are 2 m wide."""
    game = Arena(BARE_LAND)
    game.size = 2 * SIDE
    game.state.terrain.passability["land"] = Passability.of(passable, 2 * CELLS, 0)
    game.state.players[1].explored.seen = explored
    return TerrainSenses(game, 1)


def by_cell(squares):
    return squares.repeat(CELLS, axis=0).repeat(CELLS, axis=1)


def flood(cells, start):
    reached, pending = set(), [start]
    while pending:
        x, z = cell = pending.pop()
        if 0 <= x < SIDE and 0 <= z < SIDE and cells[cell] and cell not in reached:
            reached.add(cell)
            pending += [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)]
    return reached


@pytest.mark.parametrize("seed", range(4))
def test_joined_is_true_by_a_known_way_false_only_if_none_can_exist_and_blind_to_the_unexplored(seed):
    rng, noise = Random(seed), np.random.default_rng(seed)
    passable = noise.random((SIDE, SIDE)) < 0.55 + 0.05 * seed
    explored = np.zeros((SQUARES, SQUARES), dtype=bool)
    senses, answers = senses_of(passable, explored), set()
    while not explored.all():
        explored |= noise.random(explored.shape) < 0.3
        known = by_cell(explored)
        other_world = senses_of(np.where(known, passable, ~passable), explored)
        for _ in range(40):
            start, end = rng.sample(EVERY_CELL, 2)
            places = [(2 * x + 1, 2 * z + 1) for x, z in (start, end)]
            answer = senses.joined("land", *places)
            assert answer is other_world.joined("land", *places)
            assert (answer is True) == (end in flood(passable & known, start))
            assert answer is not False or end not in flood(passable | ~known, start)
            assert answer is not None or not explored.all()
            answers.add(answer)
    assert answers == {True, False, None}


def test_a_rule_and_a_condition_follow_the_exploring_of_a_lake(cli):
    write("botalk.toml", '[[roles]]\nclasses = ["Unit"]\nmodules = ["Unit"]')
    write(
        "unit.bt",
        """Agent: Unit
        InitBeliefs: {
            +Belief: Place|Lake|{'X': 256; 'Z': 256};
            +Rule: Wet|(P.key) foreach (P in Belief:Place) if (!Passable['ship', P]);
        }
        InitPlans: {
            +Plan: Note {
                *VerifyConditions: { !Joined['ship', Belief:Place|Lake, {'X': 5; 'Z': 5}] == false }
                *Execute: { +Belief: Landlocked|Lake; }
            }
            !Trigger[Note];
        }""",
    )
    write(
        "lake_test.bt",
        """Agent: Lake
        Uses: Testing
        InitPlans: { +Plan: TestLake { *Execute: {
            !UseMap['oasis'];
            !Play;
            +Var: Woman = !Put['support_female_citizen', 1, 256, 160];
            wait 3;
            !Assert[NOT !BeliefsOf[Woman, 'Wet'], 'the lake is unexplored'];
            !Put['cavalry_javelineer_b', 1, 256, 180];
            wait 3;
            !Assert[!BeliefsOf[Woman, 'Wet'], 'its middle is seen'];
            !Assert[NOT !BeliefsOf[Woman, 'Landlocked'], 'it may have an outlet'];
            foreach (At in [[180, 256], [332, 256], [256, 332]])
                !Put['cavalry_javelineer_b', 1, At[0], At[1]];
            wait 3;
            !Assert[!BeliefsOf[Woman, 'Landlocked'], 'all its shores are seen'];
        } } }""",
    )
    result = cli("test")
    assert result.status == 0, result.out + result.err


def test_a_resumed_match_knows_what_was_explored(cli):
    walk = """if (!MyId == 103) {
        +Var: Far = !Toward[!Gamestate:Me, {'X': 256; 'Z': 60}, 130];
        !Log[!Joined['land', !Gamestate:Me, Far]];
        +Var: Home = !Gamestate:Me|Position;
        !WalkTo[Far|X, Far|Z];
        !WalkTo:Queued[Home|X, Home|Z];
        wait 320;
        !Log[[!Joined['land', !Gamestate:Me, Far], !Distance[!Gamestate:Me, Far] > 100]];
    }"""
    write("a.bt", agent(walk))
    first = cli("play", "a.bt", "--against", "idle", "--minutes", 1, "--save", "s")
    assert ": null" in first.out + first.err
    rest = cli("play", "--resume", "s", "--minutes", 1.2)
    assert "[true, true]" in rest.out + rest.err


def test_the_checker_knows_the_ways_and_an_empty_world_knows_nothing(cli):
    write("a.bt", agent("!Log[[!Passable['lnad', null], !Joined['ship', null, null], !Territory[null]]];"))
    checked = cli("check", "a.bt")
    assert "did you mean 'land'" in (checked.out + checked.err).replace("`", "'").replace("''", "'")
    assert "[null, null, null]" in cli("run", "a.bt").out
