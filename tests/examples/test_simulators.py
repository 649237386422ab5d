"""The examples that drive a PettingZoo environment and a Mesa model."""

import pytest
from command_line import ROOT, call, write
from docs.harness import run_page

PETTINGZOO, MESA = ROOT / "examples/pettingzoo", ROOT / "examples/mesa"
PURSUERS, PURSUIT = f"{PETTINGZOO / 'pursuer.bt'}:8", f"--world={PETTINGZOO / 'pursuit.py'}"
FIREFIGHTERS, BRIGADE = f"{MESA / 'firefighter.bt'}:6", f"--world={MESA / 'brigade.py'}"


def figures(result):
    assert result.status == 0, result
    return {name: float(value) for name, value in (line.split(": ") for line in result.out.splitlines())}


@pytest.mark.parametrize("folder", [PETTINGZOO, MESA])
def test_the_readme_runs_and_the_agents_have_no_warning(folder, tmp_path):
    assert run_page(folder / "README.md", tmp_path) == 1
    assert call("check", folder, "--format", "json") == (0, "[]\n", "")


@pytest.mark.parametrize("seed", range(3))
def test_pursuers_catch_every_evader_and_idle_ones_do_not(cli, seed):
    options = PURSUIT, f"--seed={seed}", "--world-option=cycles=200"
    assert figures(cli("run", PURSUERS, *options))["Evaders"] == 0
    assert figures(cli("run", f"{write('idle.bt', 'Agent: Idle')}:8", *options))["Evaders"] > 15


@pytest.mark.parametrize("seed", range(3))
def test_firefighters_save_most_of_what_would_burn(cli, seed):
    fought = figures(cli("run", FIREFIGHTERS, BRIGADE, f"--seed={seed}"))
    alone = figures(cli("run", BRIGADE, f"--seed={seed}"))
    assert fought["Burning"] == alone["Burning"] == 0
    assert fought["Burnt"] < alone["Burnt"] / 2


@pytest.mark.parametrize("arguments", [(PURSUERS, PURSUIT), (FIREFIGHTERS, BRIGADE)])
def test_a_resumed_run_ends_as_an_unbroken_one(cli, arguments):
    whole = figures(cli("run", *arguments, "--seed=1"))
    assert figures(cli("run", *arguments, "--seed=1", "--turns=7", "--save=part.save")) != whole
    assert figures(cli("run", "--resume=part.save", "--allow-python")) == whole
