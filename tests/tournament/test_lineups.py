"""Teams, civilisations and behaviours in tournaments and studies. Only the last test starts the game."""

import json
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from command_line import ROOT, agent, spawn, write
from tournament.results_file import RESULTS, counts, saved
from worlds.real_game import ONE_AT_A_TIME, require_game
from worlds.test_zeroad_installation import install

from botalk.batch.pool import Failure
from botalk.cli.commands.tournament import command
from botalk.cli.options.declaring import parse
from botalk.tournament.lines import to_line
from botalk.tournament.spec import Played, play
from botalk.tuning.study import Candidate, Study
from botalk.tuning.tunable_bot import TunableBot
from botalk.worlds.rts.game import SetupError

BEHAVIOURS = "--behaviour balanced --behaviour aggressive --behaviour defensive"
TWO_MAPS = "--map random/mainland --map random/lake"


@pytest.fixture(autouse=True)
def mybot(cli, tmp_path, monkeypatch):
    require_game()
    monkeypatch.setenv("BOTALK_DATA_DIR", str(tmp_path))
    write("mybot/botalk.toml", 'services = ["A"]\n[tunable.A]\n"Habit|Work|Nap" = [1, 9]\n')
    write("mybot/a.bt", "Agent: A InitBeliefs: { +Belief: Habit|Work|{'Nap': 2}; }")


def scheduled(options):
    values = parse(command, "tournament", ["mybot", "--world", "0ad", *shlex.split(options)])
    return values["playing"].schedule(values["bots"], values["seeds"])


def use_release(version, monkeypatch):
    """A stand-in, which has only mainland and the Athenians."""
    root = Path(version).absolute()
    monkeypatch.setenv("BOTALK_0AD", str(install(root / "games/run", root / "share/games/0ad", version)))


def test_the_manuals_commands_play_what_it_says():
    page = (ROOT / "docs/tournaments.md").read_text(encoding="utf-8").replace("\\\n", "")
    alone, allied, varied = (
        [match.spec.setup for match in scheduled(options)]
        for options in re.findall(r"^botalk tournament mybot --world 0ad (.*)", page, re.MULTILINE)
    )
    assert [(each.against, each.allies) for each in alone] == [(("petra:4", "petra:4"), ())] * 6
    assert [each.allies for each in allied] == [("mybot",)] * 6
    assert sorted(Counter(each.map for each in varied).values()) == [3, 3, 3, 3, 4, 4]
    assert sorted(Counter(each.behaviour for each in varied).values()) == [6, 7, 7]
    assert (varied[0].map, varied[0].behaviour) == ("random/mainland", "balanced")
    for first in range(3):
        assert len({(each.map, each.behaviour) for each in varied[first : first + 18]}) == 18


def test_a_seed_rotates_alike_among_any_others():
    options = f"--against petra:1 {TWO_MAPS} {BEHAVIOURS} --civs gaul --civs rome --rotate"
    many = scheduled(f"{options} --seeds 0-11")
    assert (
        len({(each.spec.setup.map, each.spec.setup.behaviour, each.spec.setup.civs) for each in many}) == 12
    )
    assert [each.key for each in scheduled(f"{options} --seeds 7,2")] == [many[7].key, many[2].key]


def test_two_spellings_of_the_same_civilisations_count_once():
    spellings = "--civs rome --civs rome,rome,rome --civs gaul,rome --civs gaul,rome,rome --civs rome,gaul"
    matches = scheduled(f"--against idle+idle {spellings} --seeds 1")
    assert [each.labels["civs"] for each in matches] == ["rome", "gaul,rome", "rome,gaul"]


def test_repeated_options_add_matches_and_behaviours_only_those_of_petra():
    matches = scheduled(f"--against petra:1 --against idle --ally idle --ally calm.bt {BEHAVIOURS} --seeds 1")
    assert Counter((each.labels["allies"], each.labels["against"]) for each in matches) == {
        ("idle", "petra:1"): 3,
        ("idle", "idle"): 1,
        ("calm.bt", "petra:1"): 3,
        ("calm.bt", "idle"): 1,
    }


def test_no_match_is_taken_for_another(monkeypatch):
    def key(options):
        (match,) = scheduled(f"{options} --seeds 1")
        return match.key

    different = [
        *("--against petra:1", "--against petra:2", "--against petra:1 --behaviour defensive"),
        *("--against petra:1+petra:1", "--against petra:1 --ally petra:1", "--against petra:1 --size 192"),
        *("--against petra:1+calm.bt", "--against calm.bt+petra:1", "--against petra:1+stopper.bt"),
        *("--against petra:1 --ally calm.bt", "--against petra:1 --ally stopper.bt"),
        *(f"--against petra:1 --civs {civs}" for civs in ("gaul", "athen,gaul", "gaul,athen", "random")),
    ]
    keys = [*map(key, different)]
    assert key("--against petra:1 --civs athen,athen --behaviour balanced") == keys[0]
    for version in ("0.27.0", "0.27.9"):
        use_release(version, monkeypatch)
        keys.append(key(different[0]))
    write("calm.bt", agent("wait 1;"))
    keys.append(key("--against petra:1 --ally calm.bt"))
    assert len(set(keys)) == len(keys)


def test_a_worker_with_another_release_plays_nothing(monkeypatch):
    use_release("0.27.0", monkeypatch)
    (match,) = scheduled("--seeds 1")
    use_release("0.28.0", monkeypatch)
    assert play(match.spec) == Failure("its worker has 0 A.D. 0.28.0, and the matches are of 0.27.0")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--civs athen --civs atlantis", "no civilisation 'atlantis'"),
        ("--against idle --against idle+idle --map skirmishes/libyan_oasis_2p", "a map for 2 players"),
        ("--ally idle+nobody", "the ally nobody"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused_before_any_is(cli, options, message):
    ended = cli("tournament", "mybot", "--world", "0ad", *options.split())
    assert (ended.status, RESULTS.exists()) == (2, False)
    assert message in ended.err


def table(cli, options, winners):
    """The words of each line, for saved matches that had these winners."""
    players = [{"team": team, "gathered": {}, "units_lost": 0, "buildings_lost": 0} for team in (1, 2, 2, 1)]
    result = {"seed": 1, "minutes": 9, "faults": 0, "cycle_ms": {"mean": 1}, "players": players}
    matches = zip(scheduled(options), winners, strict=True)
    RESULTS.write_bytes(
        b"".join(to_line(each, Played(result | {"winner": won}, [])) for each, won in matches)
    )
    heading, _, *rows = cli("tournament", "mybot", "--world", "0ad", *options.split()).out.splitlines()[:-2]
    return [line.split() for line in (heading, *rows)]


def test_the_table_takes_each_condition_alone(cli):
    options = f"--ally calm.bt --against petra:4+petra:4 {TWO_MAPS} {BEHAVIOURS} --civs random --seeds 1"
    heading, *rows = table(cli, options, [1, 1, None, 1, 2, 2])
    assert heading[:6] == ["Bot", "Allies", "Against", "Map", "Behaviour", "Won"]
    assert [" ".join(row[:8]).removeprefix("mybot calm.bt petra:4+petra:4 ") for row in rows] == [
        "random/mainland all 2 0 1",
        "random/lake all 1 2 0",
        "all balanced 2 0 0",
        "all aggressive 1 1 0",
        "all defensive 0 1 1",
        "all all 3 2 1",
    ]


def test_a_line_up_with_no_petra_has_no_behaviour_in_the_table(cli):
    rows = table(
        cli, f"--ally idle --against idle+idle --against petra:1+idle {BEHAVIOURS} --seeds 1", [1] * 4
    )
    assert [row[4] for row in rows] == ["Behaviour", "-", "balanced", "aggressive", "defensive", "all"]


def study(options):
    specs = [match.spec for match in scheduled(f"--seeds 1-2 {options}")]
    return Study(Path(), TunableBot(specs[0].bot, None, []), specs)


@pytest.mark.parametrize(
    ("first", "then", "differs"),
    [
        ("--against petra:1", "--against petra:1+petra:1", "the opponents (petra:1, petra:1+petra:1)"),
        ("--ally calm.bt", "--ally stopper.bt", "the allies (calm "),
        ("", "--civs random", "--civs (was athen)"),
        ("", "--size 192", "--size (was not given)"),
        ("--against petra:1", "--against petra:1 --behaviour defensive", "--behaviour (was balanced)"),
        (TWO_MAPS, f"{TWO_MAPS} --rotate", "what --rotate gives each seed"),
        ("--civs gaul --civs rome --rotate", "--civs rome --civs gaul --rotate", "what --rotate gives"),
    ],
)
def test_a_study_resumes_only_in_its_own_line_up(first, then, differs):
    study(first).save()
    study(first)
    with pytest.raises(SetupError, match=re.escape(f"What differs: {differs}")):
        study(then)


def test_a_study_scores_its_candidates_again_in_another_release(monkeypatch):
    use_release("0.27.0", monkeypatch)
    begun = study("")
    begun.candidates.append(Candidate({"Habit|Work|Nap": 2}, 1.5))
    begun.save()
    assert study("").candidates == begun.candidates
    use_release("0.28.0", monkeypatch)
    assert study("").candidates == [Candidate({"Habit|Work|Nap": 2})]


@ONE_AT_A_TIME
def test_a_line_up_plays_in_0ad_as_in_play_on_workers_and_on_ray(cli, tournament):
    starter = ROOT / "examples/starter"
    line_up = (
        "--world=0ad",
        "--ally",
        starter,
        "--against=petra:3+calm.bt",
        "--civs=athen,random",
        "--size=128",
    )
    options = "mybot", *line_up, "--minutes=0.3"
    rotating = *options, "--behaviour=defensive", "--behaviour=aggressive", "--rotate", "--jobs=1"
    assert counts(tournament(*rotating, "--seeds=1")) == (0, 1)
    on_ray = spawn("tournament", *rotating, "--seeds=1-2", "--cluster=local", "--json")
    assert counts(json.loads(on_ray.out)) == (1, 1)
    assert [each["behaviour"] for each in saved()] == ["defensive", "aggressive"]
    alone = json.loads(cli("play", *options, "--behaviour=aggressive", "--seed=2", "--json").out)
    assert saved()[1]["result"]["players"] == alone["players"]
    assert [each["team"] for each in alone["players"]] == [1, 2, 2, 1]
