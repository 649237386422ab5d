"""`botalk play --world 0ad`, from its start to every way that it can end."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, call, on_terminal, write
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.worlds.zeroad import installation
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.process import LOOPBACK, GameProcess, process_options
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes

pytestmark = ONE_AT_A_TIME

WORKER = str(Path(__file__).with_name("worker"))
PLAY = ("play", WORKER, "--world", "0ad")


def play(*options):
    require_game()
    result = call(*PLAY, "--json", "--quiet", *options)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def replayed_statistics(replay, home):
    """The engine prints its figures when a match ends, if asked to; so in a copy, player 2 then resigns."""
    start, turns = Path(replay).read_text().split("\n", 1)
    attributes = json.loads(start.removeprefix("start "))
    attributes["settings"]["TriggerScripts"].append("scripts/NonVisualTrigger.js")
    last = int(re.findall(r"^turn (\d+)", turns, re.MULTILINE)[-1])
    ending = f'turn {last + 1} 200\ncmd 2 {{"type":"resign"}}\nend\n'
    copy = write(home / "commands.txt", f"start {json.dumps(attributes)}\n{turns}{ending}")
    package = installation.find_installation().package
    command = [*package.command(home), f"-replay={copy}", "-mod=public"]
    output = subprocess.run(
        command, stdout=subprocess.PIPE, timeout=PATIENCE, **process_options(package, home)
    )
    return [
        json.loads(each)
        for each in re.findall(r"^\{\n.*?^\}", output.stdout.decode(), re.MULTILINE | re.DOTALL)
    ]


def test_a_seed_repeats_the_match_and_so_does_the_games_own_replay(open_folder):
    first, second = (play("--against", "petra:3", "--seed", 7, "--minutes", 1.2) for _ in range(2))
    assert first["players"] == second["players"]
    commands = [Path(result["replay"]).read_text().split("\n", 1)[1] for result in (first, second)]
    assert commands[0] == commands[1]
    assert '"construct"' in commands[0]
    assert first.items() >= {"world": "0ad", "map": "random/mainland", "seed": 7, "minutes": 1.2}.items()
    assert (first["winner"], first["faults"], list(first["cycle_ms"])) == (None, 0, ["mean", "p99", "max"])
    assert [player["name"] for player in first["players"]] == ["worker", "petra:3"]
    for ours, theirs in zip(first["players"], replayed_statistics(first["replay"], open_folder), strict=True):
        figures = theirs["statistics"]
        assert ours["gathered"].items() <= figures["resourcesGathered"].items()
        assert ours["gathered"]["wood"] > 0
        assert ours["units_trained"] == figures["unitsTrained"]["total"] > 0
        assert ours["buildings_built"] == figures["buildingsConstructed"]["total"]
        assert ours["explored_percent"] == figures["percentMapExplored"]


def test_bot_against_bot_on_a_skirmish_map_in_a_terminal():
    require_game()
    options = ("--map", "skirmishes/libyan_oasis_2p", "--civs", "rome,gaul", "--minutes", "0.7")
    shown = on_terminal(*PLAY, "--against", WORKER, *options, env={"COLUMNS": "80"})
    shown = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown)
    assert re.search(r"0:\d\d .* people \d+/\d+  food \d+  wood \d+  stone \d+  metal \d+", shown)
    assert re.search(r"\] Worker#\d+: \[red\]under way as rome", shown)
    assert re.search(r"\] player 2's Worker#\d+: \[red\]under way as gaul", shown)
    assert "No winner after 0:42 on skirmishes/libyan_oasis_2p, seed 0." in shown
    assert re.search(r"Units trained +[1-9]\d* +[1-9]", shown)
    assert "fault" not in shown
    assert Path(re.search(r"Replay: (.*)", shown)[1]).is_file()


def test_connect_joins_a_running_game_and_leaves_it_running():
    require_game()
    found = installation.find_installation()
    process = GameProcess(found)
    try:
        client = Client(LOOPBACK, process.port, PATIENCE, process.exit_reason)
        client.reset(game_attributes(found, MatchSettings()))
        result = play("--connect", process.port, "--minutes", 0.3)
        assert (result["minutes"], result["replay"], result["players"][1]["name"]) == (0.3, None, "opponent")
        assert result["players"][0]["units_trained"] > 0
        client.step([(2, {"type": "resign"})])
        assert play("--connect", f"{LOOPBACK}:{process.port}")["winner"] == 1
    finally:
        process.discard()
    assert f"cannot join a game at {LOOPBACK}:{process.port}" in refusal("--connect", process.port)


def parent_of(stat):
    with suppress(OSError):
        return int(stat.read_bytes().rpartition(b")")[2].split()[1])
    return None


@contextmanager
def under_way(temporary):
    """The command in the middle of a match, and the id of its game."""
    require_game()
    env = os.environ | {"TMPDIR": str(temporary), "BOTALK_0AD_TIMEOUT": "3"}

    def as_in_a_terminal():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*BOTALK, *PLAY, "--json"], env=env, preexec_fn=as_in_a_terminal, **pipes
    ) as command:
        try:
            assert "under way" in command.stderr.readline()
            children = [
                stat.parent.name
                for stat in Path("/proc").glob("[0-9]*/stat")
                if parent_of(stat) == command.pid
            ]
            [game] = [
                pid for pid in children if b"--rl-interface" in Path(f"/proc/{pid}/cmdline").read_bytes()
            ]
            assert len(list(temporary.iterdir())) == 1
            yield command, int(game)
        finally:
            command.kill()


@pytest.mark.parametrize(
    ("whom", "name", "status", "message"),
    [
        ("game", "SIGKILL", 2, "0 A.D. stopped: it was ended by SIGKILL"),
        ("game", "SIGSTOP", 2, "0 A.D. has not answered for 3 seconds"),
        ("botalk", "SIGINT", 130, "interrupted"),
        ("botalk", "SIGTERM", 143, "ended by SIGTERM"),
        ("botalk", "SIGHUP", 129, "ended by SIGHUP"),
    ],
)
def test_a_match_that_breaks_off_gives_its_figures_and_leaves_nothing(
    open_folder, whom, name, status, message
):
    with under_way(open_folder) as (command, game):
        os.kill(game if whom == "game" else command.pid, signal.Signals[name])
        out, err = command.communicate(timeout=PATIENCE)
    assert (command.returncode, err) == (status, f"botalk: {message}\n")
    result = json.loads(out)
    assert result["players"][0]["units_trained"] > 0
    assert Path(result["replay"]).is_file()
    assert not Path(f"/proc/{game}").exists()
    assert list(open_folder.iterdir()) == []


def refusal(*options):
    result = call(*PLAY, *options)
    assert (result.status, result.out) == (2, "")
    return result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--map", "random/mainlnd"], "no map 'random/mainlnd'. Did you mean random/mainland"),
        (["--map", "libyan_oasis_2p"], "Did you mean skirmishes/libyan_oasis_2p"),
        (["--map", "skirmishes/corinthian_isthmus_4p"], "a map for 4 players"),
        (["--civs", "athen,elves"], "'elves'"),
    ],
)
def test_what_would_abort_the_engine_is_refused_first(options, message):
    require_game()
    assert message in refusal(*options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--against", "petra:6"], "petra:0 (Sandbox) to petra:5"),
        (["--against", "nobody"], "the opponent nobody is not"),
        (["--minutes", "nan"], "--minutes"),
        (["--connect", "port"], "not a PORT"),
    ],
)
def test_wrong_options(options, message):
    assert message in refusal(*options)
