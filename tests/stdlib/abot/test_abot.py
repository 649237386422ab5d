"""The standard bot: its scenario tests, a whole match, and ways to change it."""

import json
import shutil
from pathlib import Path

import pytest
from worlds.real_game import ONE_AT_A_TIME, require_game

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


@pytest.mark.parametrize("scenarios", sorted(HERE.glob("*_test.bt")), ids=lambda path: path.stem)
def test_scenarios(cli, scenarios):
    result = cli("test", str(scenarios))
    assert result.status == 0, result.out


@ONE_AT_A_TIME
def test_scenarios_that_need_the_real_game(cli):
    require_game()
    result = cli("test", str(HERE.with_name("abot_in_0ad")), "--world", "0ad")
    assert result.status == 0, result.out


def test_the_library_has_no_warning(cli):
    assert json.loads(cli("check", "--format", "json", str(ROOT / "stdlib")).out) == []


def play(cli, *arguments):
    result = cli("play", *arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_it_is_the_default_bot_and_conquers_the_baseline(cli):
    result = play(cli, "--against", "baseline", "--report", "match.html")
    assert (result["players"][0]["name"], result["winner"], result["faults"]) == ("ABot", 1, 0)
    assert Path("match.html").stat().st_size < 25_000_000


def test_a_rush_attacks_while_a_turtle_is_still_at_home(cli):
    rush, turtle = (
        play(cli, str(ROOT / "examples" / name), "--minutes", "12") for name in ("rush", "turtle")
    )
    assert rush["players"][0]["kills"] >= 8
    assert turtle["players"][0]["kills"] < 3


def test_the_tuned_example_plays_by_its_own_numbers(cli):
    tuned, standard = (play(cli, *bot, "--minutes", "3") for bot in ([str(ROOT / "examples/tuned")], []))
    assert tuned["players"][0]["gathered"] != standard["players"][0]["gathered"]


def test_an_opening_is_played_in_order_and_a_wrong_step_is_named(cli):
    Path("botalk.toml").write_text('extends = "ABot"\neveryone = ["Mine"]')
    Path("mine.bt").write_text("""
        Agent: Mine Uses: Tuning
        InitBeliefs: {
            Belief:Tuning|Opening|Steps = [['Cavalry', 2], 'hovel', 'stable'];
            Belief:Tuning|Opening|PatienceTurns = 20;
        }
    """)
    Path("mine_test.bt").write_text("""
        Agent: MineTest Uses: Testing
        InitPlans: { +Plan: TestIt { *Execute: {
            !Put['civil_centre', 1, 110, 110];
            !Put['infantry_spearman_b', 1, 130, 130];
            !SetResources[1, {'Wood': 1000}];
            !Play;
            wait until (!Entities[1, 'Stable']) for 60;
            !Assert[!Entities[1, 'Stable'], 'the last step'];
            +Var: Batch = !Entities[1, 'CivCentre'][0]|Queue[0];
            !Assert[Batch|Count == 2 AND !Contains[Batch|Type, 'cavalry'], 'the first step'];
        } } }
    """)
    result = cli("test")
    assert result.status == 0, result.out
    logged = cli("play", ".", "--minutes", "0.2").err
    assert "the opening goes on without hovel: nothing that the player has can make it" in logged


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "Petra"', "`extends` names `Petra`, which cannot be found"),
        ('extends = "ABot"\neveryone = ["Rusch"]', "did you mean `Rush`?"),
        ('extends = "ABot"\neveryone = ["Mine"]', "both define the plan `Mobilise`"),
    ],
)
def test_a_wrong_extension_is_named(cli, text, message):
    Path("botalk.toml").write_text(text)
    Path("mine.bt").write_text("Agent: Mine InitPlans: { +Plan: Mobilise { } }")
    result = cli("play", ".")
    assert result.status == 1
    assert message in result.err


def record_commands():
    page = (ROOT / "docs" / "abot.md").read_text(encoding="utf-8").replace("\\\n", "")
    return [line.split()[1:] for line in page.splitlines() if line.startswith("botalk tournament")]


@ONE_AT_A_TIME
@pytest.mark.parametrize("arguments", record_commands(), ids=lambda arguments: "-".join(arguments[1:5]))
def test_the_manuals_record_commands_play_abot(cli, arguments):
    if "0ad" in arguments:
        require_game()
    # A checkout may have no history, so another bot stands in for that of the last release.
    shutil.copytree(ROOT / "examples/rush", "old")
    result = cli(*arguments, "--seeds", "301", "--minutes", "0.1", "--json")
    assert result.status == 0, result.err
    summary = json.loads(result.out)
    assert (summary["played"], summary["standings"][0]["bot"]) == (1, "ABot")
