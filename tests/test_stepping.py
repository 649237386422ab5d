"""`botalk.Match`."""

import copy
import csv
import json
import os
import pickle
import re
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from command_line import ROOT, agent, call, spawn, write
from worlds.real_game import ONE_AT_A_TIME, require_game

import botalk

STARTER = ROOT / "examples/starter"


@pytest.fixture(autouse=True)
def replays(tmp_path, monkeypatch):
    monkeypatch.setenv("BOTALK_DATA_DIR", str(tmp_path))


def untimed(result):
    return result | {"cycle_ms": None, "replay": None}


def as_play(*options):
    return untimed(json.loads(call("play", *options, "--quiet", "--json").out))


def test_the_result_is_that_of_play_midway_and_at_the_end():
    options = STARTER, "--against", STARTER, "--map", "open", "--seed", 3
    with botalk.Match(STARTER, against=STARTER, map="open", seed=np.int64(3), minutes=0.6) as match:
        assert (match.time, match.over, match.result()["minutes"]) == (0, False, 0)
        while match.time < 18:
            match.step()
            # Looking must change nothing.
            match.society.mind(match.society.agents[0])
        assert untimed(match.result()) == as_play(*options, "--minutes", 0.3)
        while not match.over:
            match.step()
    match.result()["players"].clear()
    assert untimed(match.result()) == as_play(*options, "--minutes", 0.6)
    assert match.time == 36


def test_its_defaults_are_those_of_play():
    with botalk.Match(minutes=0.05) as match:
        while not match.over:
            match.step()
    assert untimed(match.result()) == as_play("--minutes", 0.05)


def test_agents_are_told_and_their_lines_go_to_standard_error(cli, capsys):
    write("a.bt", agent("wait until (Belief:Enough|Now);\n!Log['Told'];\n!Stop;"))
    for quiet in (False, True):
        with botalk.Match("a.bt", minutes=0.1, quiet=quiet) as match:
            match.step()
            told = next(each for each in match.society.agents if match.society.mind(each)["module"] == "A")
            match.society.tell(told, "Enough", "Now")
            while not match.over:
                match.step()
            assert match.time < 1
            with pytest.raises(RuntimeError, match="over"):
                match.step()
        assert list(match.society.beliefs(told, "Enough")) == ["Now"]
        assert tuple(capsys.readouterr()) == ("", "" if quiet else f"[{match.society.turn}] A#{told}: Told\n")


def test_a_society_that_was_stepped_by_itself_ends_the_match():
    match = botalk.Match(STARTER)
    match.society.step()
    with pytest.raises(RuntimeError, match="stepped by itself"):
        match.step()
    assert match.over


@pytest.mark.parametrize("fork", [copy.copy, copy.deepcopy, pickle.dumps])
def test_it_cannot_be_copied(fork):
    with botalk.Match(ROOT / "examples/starter") as match, pytest.raises(TypeError, match="cannot be copied"):
        fork(match)


def test_a_path_is_a_bot_whatever_its_name(cli):
    write("baseline/botalk.toml", 'services = ["A"]\n')
    write("baseline/a.bt", agent("!Stop;"))
    with botalk.Match(STARTER, against=Path("baseline")) as match:
        match.step()
        assert match.over


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"bot": "nobody"}, botalk.SetupError, "the bot nobody does not exist"),
        ({"bot": "."}, botalk.SetupError, "has no botalk.toml"),
        ({"bot": "wrong.bt"}, botalk.CompileError, "wrong.bt:3"),
        ({"bot": 3}, TypeError, "bot takes a string"),
        ({"world": "moon"}, botalk.SetupError, "no world 'moon'"),
        ({"map": "moon"}, botalk.SetupError, "no map 'moon'"),
        ({"against": "nobody"}, botalk.SetupError, "the opponent nobody"),
        ({"against": []}, botalk.SetupError, "needs an opponent"),
        ({"against": None}, TypeError, "against takes a string"),
        ({"allies": ["idle"]}, botalk.SetupError, "room for two"),
        ({"world": "0ad", "against": "human"}, botalk.SetupError, "only in `botalk play`"),
        ({"world": "0ad", "against": "petra:9"}, botalk.SetupError, "petra:0"),
        ({"world": "0ad", "behaviour": "defensive"}, botalk.SetupError, "no Petra plays"),
        ({"world": "0ad", "civs": ["gaul"] * 3}, botalk.SetupError, "3 civilisations"),
        ({"world": "0ad", "size": 5}, botalk.SetupError, "size is from 128 to 512"),
        ({"seed": -1}, botalk.SetupError, "seed is from 0"),
        ({"seed": "1"}, TypeError, "seed takes a whole number"),
        ({"minutes": float("nan")}, botalk.SetupError, "minutes is more than 0"),
        ({"minutes": "5"}, TypeError, "minutes takes a number"),
    ],
)
def test_wrong_arguments_are_refused(cli, arguments, error, message):
    write("wrong.bt", agent("!Nope;"))
    with pytest.raises(error, match=message):
        botalk.Match(**{"bot": STARTER} | arguments)


def test_importing_botalk_loads_no_match():
    code = "import sys, botalk; print([name for name in sys.modules if name.startswith('botalk.')])"
    assert spawn("-c", code, command=[sys.executable]) == (0, "[]\n", "")


def test_the_manuals_drill_prints_what_it_says(tmp_path):
    page = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    code, printed = re.search(r"```python drill.py\n(.*?)```\n\nIt prints `(.*?)`", page, re.DOTALL).groups()
    assert spawn("-c", code, command=[sys.executable], cwd=ROOT) == (0, f"{printed}\n", "")


def test_the_census_adds_up_to_the_result():
    options = STARTER, "--against", "baseline", "--minutes", "1.5"
    ran = spawn(ROOT / "examples/census/census.py", *options, command=[sys.executable])
    rows = list(csv.DictReader(ran.out.splitlines()))
    assert [(row["minute"], row["General"]) for row in rows] == [("1.0", "1"), ("1.5", "1")]
    gathered = as_play(*options)["players"][0]["gathered"]
    assert {name: sum(int(row[name]) for row in rows) for name in gathered} == gathered
    assert gathered["food"] > 0


def game_of(match):
    return match._match.game.process.pid


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


@ONE_AT_A_TIME
def test_a_line_up_in_0ad_gives_the_result_of_play():
    require_game()
    line_up = {"against": ["petra:1", "idle"], "allies": STARTER, "civs": ["athen", "random"]}
    with botalk.Match(STARTER, world="0ad", size=128, minutes=0.3, quiet=True, **line_up) as match:
        game = game_of(match)
        while not match.over:
            assert match.result()["replay"] is None
            match.step()
        assert not is_running(game)
    assert Path(match.result()["replay"]).exists()
    options = (
        "--against=petra:1+idle",
        "--ally",
        STARTER,
        "--civs=athen,random",
        "--size=128",
        "--minutes=0.3",
    )
    assert untimed(match.result()) == as_play(STARTER, "--world=0ad", "--minutes=0.3", *options)


@ONE_AT_A_TIME
def test_no_game_of_0ad_is_left_behind():
    require_game()
    dropped = game_of(botalk.Match(STARTER, world="0ad"))
    assert not is_running(dropped)
    match = botalk.Match(STARTER, world="0ad")
    match.step()
    os.kill(game_of(match), signal.SIGKILL)
    with pytest.raises(botalk.GameError):
        match.step()
    assert match.over
    assert match.result()["winner"] is None
