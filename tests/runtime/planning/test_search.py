"""Plans are valid, are found when they exist, and cost a bounded amount."""

import sys
from collections import Counter
from random import Random

import pytest
from command_line import ROOT, spawn
from runtime.planning.problems import Problem, blocks, gripper, logistics, pigeons, small, vast
from simulation import main, simulate

from botalk.runtime.planning import budget


def test_small_problems_agree_with_visiting_every_state():
    lengths = Counter()
    for seed in range(800):
        problem = small(Random(seed))
        steps = problem.plan()
        assert not problem.has_plan() if steps is None else problem.is_solved_by(steps), seed
        assert (steps == []) == problem.is_solved_by([]), seed
        lengths[None if steps is None else min(len(steps), 3)] += 1
    assert all(lengths[length] >= 25 for length in (None, 0, 1, 2, 3)), lengths


CLASSICS = {f"{count} blocks {seed}": blocks(count, Random(seed)) for count in (8, 12) for seed in range(5)}
CLASSICS |= {f"logistics {seed}": logistics(4, 12, Random(seed)) for seed in range(3)}
CLASSICS |= {"20 blocks": blocks(20, Random(3)), "gripper": gripper(20)}


@pytest.mark.parametrize("name", CLASSICS)
def test_classic_problems_are_solved(name):
    problem = CLASSICS[name]
    assert problem.is_solved_by(problem.plan())


@pytest.mark.parametrize("seed", range(3))
def test_no_step_of_a_plan_can_be_left_out(seed):
    problem = logistics(3, 6, Random(seed))
    steps = problem.plan()
    assert not any(problem.is_solved_by(steps[:at] + steps[at + 1 :]) for at in range(len(steps)))


def test_a_long_chain_is_followed():
    walk = {"Needs": [["At", "?From"], ["Road", "?From", {"To": "?To"}]], "Adds": [["At", "?To"]]}
    beliefs = {("Road", n): {"To": n + 1} for n in range(300)} | {("At", 0): {}}
    steps = Problem({"Walk": walk}, beliefs, [["At", 300]]).plan()
    assert [step["To"] for step in steps] == list(range(1, 301))


@pytest.fixture
def charges(monkeypatch):
    charged = []
    monkeypatch.setattr(budget, "spend", charged.append)
    return charged


@pytest.mark.parametrize("problem", [pigeons(16), vast(40)], ids=["search", "grounding"])
def test_a_hopeless_search_gives_null_at_the_bound(problem, charges):
    assert problem.plan() is None
    assert sum(charges) == budget.MAX_SEARCH_WORK


def test_a_goal_that_holds_needs_no_grounding():
    problem = vast(40)
    problem.goal = [["Thing", 3]]
    assert problem.plan() == []


def test_beliefs_that_no_pattern_mentions_cost_nothing(charges):
    problem = gripper(3)
    problem.plan()
    alone = sum(charges)
    problem.beliefs |= {("Tile", n): {} for n in range(1000)}
    problem.plan()
    assert sum(charges) == 2 * alone


def test_a_loop_of_searches_is_a_runaway():
    world = simulate(
        main("""
        for (0 >> I < 40) +Belief: N|(I);
        +Var: Operators = {Mix: {Needs: [['N', '?A'], ['N', '?B'], ['N', '?C'], ['N', '?D']]}};
        while (true) !Log[!FindPlan[Operators, [['N', 'Gold']]]];""")
    )
    assert world.texts == ["null", "null"]
    assert len(world.messages) == 1 and "too much work" in world.messages[0]


def test_plans_and_their_cost_do_not_depend_on_hashing():
    script = """if True:
        from random import Random
        from runtime.planning.problems import logistics, small
        from botalk.runtime.planning import budget
        charges = []
        budget.spend = charges.append
        for problem in [logistics(3, 6, Random(1))] + [small(Random(seed)) for seed in range(100)]:
            print(problem.plan(), sum(charges))"""
    first, second = (
        spawn("-c", script, command=[sys.executable], cwd=ROOT / "tests", env={"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first == second
    assert first.status == 0 and "Unload" in first.out


def test_the_planner_is_not_loaded_with_the_runtime():
    script = "import sys, botalk.runtime.interface2; print([m for m in sys.modules if 'planning' in m])"
    assert spawn("-c", script, command=[sys.executable]).out == "['botalk.runtime.planning']\n"
