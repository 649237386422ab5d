import errno
import json
import math
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import portalocker
import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, files_under, spawn, write
from docs.harness import run_page
from tournament.without_posix import WITHOUT_POSIX

from botalk.tuning.judgement import judge
from botalk.tuning.score import score

ROLES = '[[roles]]\nclasses = ["Support"]\nmodules = ["Picker"]\n'
RANGES = '[tunable.Numbers]\n"Habit|Work|Nap" = [1, 100]\n"Habit|7|Zeal" = [-0.5, 0.5]\n'
NUMBERS = """Agent: Numbers
InitBeliefs: { +Belief: Habit|Work|{'Nap': 120; 'Tool': 'axe'}; +Belief: Habit|7|{'Zeal': 0.25}; }
"""
# The shorter its nap, the more it gathers.
PICKER = "wait Belief:Habit|Work|Nap; !Gather[!Gamestate:Supplies[0]|Id];"
BRIEF = ("bot", "--minutes", "0.7", "--seeds", "1", "--fresh-seeds", "11", "--trials", "4", "--jobs", "1")
MATCHES = Path("study/matches.jsonl")


@pytest.fixture(autouse=True)
def bot(cli):
    write("bot/botalk.toml", ROLES + RANGES)
    write("bot/numbers.bt", NUMBERS)
    write("bot/picker.bt", agent(PICKER, name="Picker", uses="Numbers"))


@pytest.fixture
def tune(cli):
    def tune(*options, status=0):
        ended = cli("tune", *options, "--json")
        assert ended.status == status, ended.err
        return json.loads(ended.out)

    return tune


def results(path=MATCHES):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    write(path, text.replace(old, new))


def test_a_bad_personality_learns_to_win(tune):
    """The starter bot, told to stay so small that it never has an army."""
    shutil.copytree(ROOT / "examples/starter", "meek")
    write("meek/size.bt", "Agent: Size InitBeliefs: { +Belief: Size|Town|{'People': 100}; }")
    write("meek/meek.bt", "Agent: Meek Uses: Size InitBeliefs: { Belief:Size|Town|People = 10; }")
    edit("meek/trainer.bt", "Uses: Town", "Uses: Town, Size")
    edit(
        "meek/trainer.bt", "!Room < 1", "!Room < 1 OR !Gamestate:Player|Population >= Belief:Size|Town|People"
    )
    edit("meek/botalk.toml", "format = 1", 'everyone = ["Meek"]\ntunable.Size."Size|Town|People" = [10, 120]')
    where = "--map", "open", "--minutes", "25"
    judged = tune("meek", *where, "--trials", "4", "--seeds", "1", "--fresh-seeds", "11-16")["judgement"]
    assert judged["untuned"]["wins"] == 0
    assert judged["tuned"]["wins"] >= 5
    assert judged["verdict"] == "better"


def test_a_study_keeps_its_budget(cli, tune):
    tune(*BRIEF, "--budget", "work=50000")
    assert {each["result"]["budget"]["work"] for each in results()} == {50000}
    refused = cli("tune", *BRIEF)
    assert refused.status == 2
    assert "--budget (was work=50000,agents=1000,megabytes=100)" in refused.err


def test_the_written_module_is_what_was_judged(cli, tune):
    outcome = tune(*BRIEF, "--fresh-seeds", "11-16")
    assert outcome["candidates"][0]["numbers"] == {"Habit|Work|Nap": 120, "Habit|7|Zeal": 0.25}
    for candidate in outcome["candidates"][1:]:
        nap, zeal = candidate["numbers"]["Habit|Work|Nap"], candidate["numbers"]["Habit|7|Zeal"]
        assert type(nap) is int and 1 <= nap <= 100
        assert zeal == round(zeal, 2) and abs(zeal) <= 0.5
    assert outcome["judgement"]["verdict"] == "better"
    assert cli("check", "bot").err.endswith("no problems.\n")
    assert cli("fmt", "--check", outcome["file"]).status == 0

    write("bot/botalk.toml", 'everyone = ["Tuned"]\n' + ROLES + RANGES)
    assert cli("tournament", "bot", "--minutes", "0.7", "--seeds", "11").status == 0
    (again,) = results("tournament.jsonl")
    (judged,) = [each for each in results() if each["match_key"] == again["match_key"]]
    assert judged["bot"] == f"candidate {outcome['best']}"
    assert judged["result"]["players"] == again["result"]["players"]


def test_a_tuned_bot_can_be_tuned_again(cli, tune):
    first = tune(*BRIEF)
    earlier = Path("bot/tuned.bt").read_text()
    write("bot/botalk.toml", 'everyone = ["Tuned"]\n' + ROLES + RANGES)
    second = tune(*BRIEF, "--study", "second")
    assert second["candidates"][0] == first["candidates"][first["best"] - 1]
    assert second["file"] == "bot/tuned2.bt"
    assert Path("bot/tuned.bt").read_text() == earlier
    assert 'everyone = ["Tuned", "Tuned2"]' in cli("tune", *BRIEF, "--study", "second").out


def test_a_study_is_the_same_however_it_is_run(tune):
    long = *BRIEF, "--trials", "14"
    whole = tune(*long, "--study", "whole", "--jobs", "2")
    module = Path("bot/tuned.bt").read_text()
    assert whole["best"] > 4
    tune(*BRIEF, "--trials", "6")
    Path("bot/tuned.bt").unlink()
    saved = len(results())
    for number, status in (signal.SIGTERM, 143), (signal.SIGKILL, -9):
        with subprocess.Popen([*BOTALK, "tune", *long, "--json"], stdout=subprocess.PIPE) as command:
            deadline = time.monotonic() + PATIENCE
            while MATCHES.read_bytes().count(b"\n") == saved:
                assert time.monotonic() < deadline and command.poll() is None
                time.sleep(0.005)
            command.send_signal(number)
            printed = command.stdout.read()
        assert command.returncode == status
        assert number == signal.SIGKILL or json.loads(printed)["judgement"] is None
        saved = MATCHES.read_bytes().count(b"\n")
    assert not Path("bot/tuned.bt").exists()
    assert {**tune(*long), "played": 0} == {**whole, "played": 0}
    assert Path("bot/tuned.bt").read_text() == module
    assert len({each["match_key"] for each in results()}) == len(results())
    assert tune(*long)["played"] == 0


def test_a_changed_study_is_refused_and_kept(cli, tune):
    tune(*BRIEF)
    kept = files_under("study")

    def refusal(*options):
        ended = cli("tune", *BRIEF, *options)
        assert ended.status == 2
        assert files_under("study") == kept
        return ended.err

    assert "the opponents (baseline, idle); --seeds (was 1)" in refusal(
        "--against", "baseline", "--seeds", "2"
    )
    assert "--map (was oasis); --minutes (was 0.7)" in refusal("--map", "open", "--minutes", "1")
    with MATCHES.open() as file:
        portalocker.lock(file, portalocker.LOCK_EX)
        message = refusal()
        assert "another study is using" in message and "choose another place with --study" in message
    edit("bot/picker.bt", "wait", "wait 1; wait")
    edit("bot/botalk.toml", "100", "90")
    assert "the bot's modules (Picker); the ranges (Habit|Work|Nap)" in refusal()
    for text, cause in ('{"format": 2}', "is in format 2"), ("[", "is damaged"):
        write("study/study.json", text)
        kept = files_under("study")
        assert cause in refusal()


def test_a_damaged_study_is_refused_with_its_cause_and_kept(cli, tune):
    tune(*BRIEF)
    whole = Path("study/study.json").read_text()
    # Not even a torn line is cut from a study that is refused.
    write(MATCHES, MATCHES.read_text() + '{"format": 1, "ma')

    def refusal():
        kept = files_under()
        ended = cli("tune", *BRIEF)
        assert (ended.status, ended.out, files_under()) == (2, "", kept)
        return ended.err

    for index, field, value, cause in [
        (1, "score", 1e300, "expected a number <= 2.0 at `candidates[1].score`"),
        (1, "score", 10**400, "at `candidates[1].score"),
        (1, "score", math.nan, "at `candidates[1].score"),
        (1, "score", True, "got true or false"),
        (1, "numbers", {}, "candidate 2 and the ranges differ in Habit|7|Zeal, Habit|Work|Nap"),
        (0, "Habit|Work|Nap", 50, "candidate 1's Habit|Work|Nap is not the bot's own"),
        (2, "Habit|Work|Nap", 10**400, "candidate 3's Habit|Work|Nap is not in its range"),
        (2, "Habit|Work|Nap", 1.5, "is not in its range"),
        (2, "Habit|7|Zeal", math.nan, "is not in its range"),
        (2, "Habit|7|Zeal", False, "got true or false"),
    ]:
        study = json.loads(whole)
        candidate = study["candidates"][index]
        (candidate if field in candidate else candidate["numbers"])[field] = value
        write("study/study.json", json.dumps(study))
        assert cause in refusal()
    write("study/study.json", whole)
    edit(MATCHES, '"players"', '"others"')
    assert "line 1 of study/matches.jsonl is not a result: object missing required field" in refusal()


def test_a_match_is_known_by_its_key_and_not_by_its_seed_field(tune):
    first = tune(*BRIEF)
    write(MATCHES, MATCHES.read_text().replace('"seed": 11', '"seed": 12', 1))
    assert tune(*BRIEF) == first | {"played": 0}


def test_a_match_that_cannot_be_played_stops_the_study(cli):
    write("bot/rival.bt", agent("", name="Picker").replace("Agent: Picker", "Agent: Rival"))
    write("bot/botalk.toml", ROLES + ROLES.replace("Picker", "Rival") + RANGES)
    ended = cli("tune", *BRIEF, "--trials", "2")
    assert ended.status == 2 and "could not play candidate 1 against idle on oasis, seed 1" in ended.err
    assert "Candidates scored: 0 of 2" in ended.out
    assert not Path("bot/tuned.bt").exists()


def test_another_releases_scores_are_worked_out_again(tune):
    first = tune(*BRIEF)
    study = json.loads(Path("study/study.json").read_text())
    study["botalk"], study["candidates"][0]["score"] = "0.0", 2
    write("study/study.json", json.dumps(study))
    Path("bot/tuned.bt").write_text(Path("bot/tuned.bt").read_text(), encoding="utf-8-sig")
    assert tune(*BRIEF) == first | {"played": 0}


def test_faults_do_not_pay(tune):
    cheat = "if (Belief:Habit|Work|Nap < 110) { !Gather[!Gamestate:Supplies[0]|Id]; !Fail['no']; }"
    write("bot/picker.bt", agent(cheat, name="Picker", uses="Numbers"))
    outcome = tune(*BRIEF)
    assert (outcome["best"], outcome["judgement"]["verdict"]) == (1, "unclear")
    edit("bot/picker.bt", "110", "130")
    assert tune(*BRIEF, "--study", "faulty", status=1)["judgement"]["tuned"]["faults"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"Habit|Work|Nap" = [5, 5]', "nothing to search from 5 to 5"),
        ('"Habit|Work|Nap" = [true, 5]', "must be a range of two numbers"),
        ('"Habit|Work|Nap" = [0, nan]', "must have bounds between"),
        ('"Habit|Work" = [0, 1]', "is not an entry of a belief"),
        ('"Habit|Work|and" = [0, 1]', "is not an entry of a belief"),
        ('"Habit|Work|Napp" = [0, 1]', "did you mean `Nap`?"),
        ('"Habits|Work|Nap" = [0, 1]', "did you mean `Habit`?"),
        ('"Habit|Work|Tool" = [0, 1]', "it is not a number"),
        ('"Habit|Work|Tool|Edge" = [0, 1]', "`Habit|Work|Tool` has no entries"),
        ('[tunable.Number]\n"Habit|Work|Nap" = [0, 1]', "did you mean `Numbers`?"),
        ('[tunable.Picker]\n"Habit|Work|Nap" = [0, 1]', "would give every agent the plans"),
    ],
)
def test_a_bad_declaration_is_shown_at_its_place(cli, line, message):
    write("bot/botalk.toml", f"{ROLES}[tunable.Numbers]\n{line}\n")
    ended = cli("tune", *BRIEF)
    assert ended.status == 1
    assert message in ended.err and "botalk.toml:5:2" in ended.err
    assert not Path("study").exists()


@pytest.mark.parametrize("change", [("Uses: Numbers", "Uses: Stubborn"), ("wait", "!Spawn[Stubborn]; wait")])
def test_an_override_that_a_role_or_a_child_would_undo_is_an_error(cli, change):
    write("bot/stubborn.bt", "Agent: Stubborn Uses: Numbers InitBeliefs: { Belief:Habit|Work|Nap = 1; }")
    edit("bot/picker.bt", *change)
    ended = cli("tune", *BRIEF)
    assert ended.status == 1
    assert "`Habit|Work|Nap` is set again by Stubborn" in ended.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (BRIEF, "bot/tuned.bt was not written by `botalk tune`"),
        ((*BRIEF, "--module", "Picker"), "Picker plays in this study"),
        ((*BRIEF, "--module", "Rush"), "there is a module Rush already"),
        ((*BRIEF, "--module", "a.bt"), "is not a module's name"),
        ((*BRIEF, "--fresh-seeds", "1-3"), "seed 1 is in both"),
        (("bot/picker.bt",), "is a single file"),
        ((ROOT / "examples/starter",), "declares nothing tunable"),
        ((ROOT / "examples/starter",), '"Name|Key|Entry" = [1, 10]'),
    ],
)
def test_refusals_write_nothing(cli, options, message):
    write("bot/tuned.bt", "Agent: Tuned // mine")
    before = files_under()
    ended = cli("tune", *options)
    assert ended.status == 2 and message in ended.err
    assert files_under() == before


def test_abot_and_its_heirs(cli, tune, tmp_path, monkeypatch):
    brief = "--minutes", "0.02", "--seeds", "1", "--fresh-seeds", "2", "--trials", "2", "--jobs", "1"
    standard = tune(*brief)
    assert standard["file"] == "tuned.bt"
    write("botalk.toml", 'extends = "ABot"\neveryone = ["Tuned", "Rush"]')
    assert cli("check", "tuned.bt").err.endswith("no problems.\n")
    numbers = tune(".", *brief, "--study", "heir")["candidates"][0]["numbers"]
    assert numbers.keys() == standard["candidates"][0]["numbers"].keys()
    assert numbers["Tuning|Army|Soldiers"] == 36
    assert tune(*brief, "--study", "again")["file"] == "tuned2.bt"
    monkeypatch.chdir(ROOT / "stdlib")
    assert "in the standard library" in cli("tune", *brief, "--study", tmp_path / "library").err


def test_what_only_posix_has_is_not_needed():
    ended = spawn("tune", *BRIEF, "--trials", "2", env=WITHOUT_POSIX)
    assert ended.status == 0, ended.err
    assert Path("bot/tuned.bt").exists()


def test_without_optuna():
    script = "import sys; sys.modules['optuna'] = None; "
    script += "from botalk.cli.main import main; sys.exit(main(sys.argv[1:]))"
    command = [sys.executable, "-c", script]
    assert spawn("tune", "--help", command=command).status == 0
    ended = spawn("tune", command=command)
    assert ended.status == 2 and ".[tune]" in ended.err


def match(winner, minutes=10, seed=0, faults=0, food=0, lost=0):
    ours = {"gathered": {"food": food}, "units_lost": lost, "buildings_lost": 0}
    theirs = {"gathered": {"food": 0}, "units_lost": 0, "buildings_lost": 0}
    return {"winner": winner, "minutes": minutes, "seed": seed, "faults": faults, "players": [ours, theirs]}


def test_an_undecided_match_of_teams_is_scored_on_their_sums():
    ours, theirs = match(None, food=300, lost=2)["players"]
    teams = [ours | {"team": 1}, theirs | {"team": 2}, ours | {"team": 2}, ours | {"team": 1}]
    assert score(match(None) | {"players": teams}, 10) == (300 / 1900 - 2 / 16) / 2


def test_the_order_of_scores():
    wins, losses = [match(1, 2), match(1, 10)], [match(2, 10), match(2, 2)]
    undecided = [match(None, food=10**6), match(None), match(None, lost=500)]
    scores = [score(each, 10) for each in [*wins, *undecided, *losses, match(1, 1, faults=1)]]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize(
    ("ahead", "behind", "verdict"),
    [(5, 0, "unclear"), (6, 0, "better"), (0, 6, "worse"), (14, 6, "unclear"), (15, 5, "better")],
)
def test_the_verdict_follows_the_sign_test(ahead, behind, verdict):
    tuned = [match(1, minutes, seed) for seed, minutes in enumerate([4] * ahead + [6] * behind + [5])]
    assert judge([match(1, 5, each["seed"]) for each in tuned], tuned, 10).verdict == verdict


def test_the_manual(tmp_path):
    assert run_page(ROOT / "docs/tuning.md", tmp_path)


@pytest.mark.parametrize("name", ["study/study.json", "bot/tuned.bt"])
def test_a_file_that_cannot_be_written_is_named(cli, monkeypatch, name):
    replace = Path.replace

    def replace_on_a_full_disk(draft, target):
        if target == Path(name).resolve():
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_on_a_full_disk)
    ended = cli("tune", *BRIEF, "--minutes", "0.05")
    assert ended.status == 2
    assert ended.err.endswith(f"botalk: cannot write {name}: No space left on device\n")
