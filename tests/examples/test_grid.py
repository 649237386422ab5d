"""The grid's examples bear out their lessons, and their exercises start from true premises."""

import re
import shutil
from statistics import mean

import pytest
from command_line import ROOT, call, write
from docs.harness import run_page

GRID = ROOT / "examples" / "grid"
MINER = GRID / "miners/miner.bt"


def run(*arguments, seed=0, world="grid"):
    status, out, err = call("run", *arguments, "--world", world, "--seed", seed)
    assert (status, err) == (0, "")
    return out


def scores(out):
    return {team: int(score) for team, score in re.findall(r"(?m)^(\w+): (\S+)$", out)}


def periods(file, seed):
    return [int(score) for score in re.findall(r"scored (\S+)", run(file, seed=seed))]


def test_the_readme_shows_what_they_print(tmp_path):
    assert run_page(GRID / "README.md", tmp_path) == 3


def test_they_have_no_warning():
    assert call("check", GRID, "--strict", "--format", "json") == (0, "[]\n", "")


@pytest.mark.parametrize(
    ("rows", "settings", "points"),
    [
        ("S....... ######.. g......D", "sight = 0", 1),
        ("S#g .#. .#. .#. ... D..", "sight = 2", 1),
        ("S#g#D .#### ..g.D", "sight = 9", 1),
        ("Sggg.....D", "capacity = 2", 3),
        ("Sg", "", 0),
        ("S#g", "", 0),
    ],
    ids=["blind", "detour", "closed rooms", "part load", "no depot", "walled in"],
)
def test_the_miner_delivers_all_that_it_can_in_any_grid(tmp_path, rows, settings, points):
    drawing = rows.replace(" ", "\n")
    grid = write(
        tmp_path / "a.toml", f'map = """{drawing}"""\nturns = 400\n{settings}\nthings.ore.symbol = "g"'
    )
    assert scores(run(shutil.copy(MINER, tmp_path), world=grid)) == {"Miner": points}


@pytest.mark.parametrize(("scatter", "winner", "loser"), [(0, "Caller", "Miner"), (30, "Miner", "Caller")])
def test_calling_pays_for_a_vein_and_not_for_scattered_gold(scatter, winner, loser):
    teams = f"{MINER}:4", f"{GRID}/miners/caller.bt:4", f"--world-option=things.gold.scatter={scatter}"
    results = [scores(run(*teams, seed=seed)) for seed in range(8)]
    assert sum(each[winner] for each in results) > 1.1 * sum(each[loser] for each in results)


@pytest.mark.parametrize("seed", range(3))
def test_the_robots_burn_all_the_litter_even_in_piles(seed):
    robots = GRID / "cleaners/searcher.bt", GRID / "cleaners/burner.bt"
    out = run(*robots, "--world-option=things.litter.scatter=30", seed=seed)
    assert scores(out) == {"Burner": 30, "Searcher": 0}


def test_two_searchers_both_claim_each_piece():
    out = run(f"{GRID}/cleaners/searcher.bt:2", GRID / "cleaners/burner.bt")
    assert (out.count("finds litter"), out.count("burns it")) == (8, 4)


@pytest.fixture(scope="module")
def learnt():
    return [periods(GRID / "learner/forager.bt", seed) for seed in range(20)]


def test_the_foragers_score_rises(learnt):
    assert mean(each[-1] for each in learnt) > 1.5 * mean(each[0] for each in learnt)
    assert sum(each[-1] > each[0] for each in learnt) >= 16


def test_it_beats_itself_with_learning_off(learnt):
    unlearnt = [periods(GRID / "learner/dunce.bt", seed) for seed in range(20)]
    assert all(sum(ours) > sum(theirs) for ours, theirs in zip(learnt, unlearnt, strict=True))
    assert mean(each[-1] for each in unlearnt) < 1.5 * mean(each[0] for each in unlearnt)


def test_without_a_problem_generator_it_mostly_settles_for_less(tmp_path):
    folder = shutil.copytree(GRID / "learner", tmp_path / "learner")
    show = "+Plan: Show { *On: Delivered as D *Execute: { !Log['brings ' + D|Kind]; } }"
    source = f"Agent: Forager Uses: Performer, Critic, Learner InitPlans: {{ {show} }}"
    forager = write(folder / "forager.bt", source)
    favourites = [re.findall(r"brings (\w+)", run(forager, seed=seed))[-1] for seed in range(20)]
    assert favourites.count("truffle") < 10
