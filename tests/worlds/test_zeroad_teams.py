"""`botalk play` with more than two players, in the real game."""

import json
import re
from pathlib import Path

import pytest
from command_line import PATIENCE, agent, call, write
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.match.setup import Setup
from botalk.runtime.saving import read_save
from botalk.worlds.rts.game import SetupError
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.maps import map_files, map_settings
from botalk.worlds.zeroad.process import LOOPBACK, GameProcess
from botalk.worlds.zeroad.seats import Seat
from botalk.worlds.zeroad.settings import MatchSettings, game_attributes

pytestmark = ONE_AT_A_TIME

WORKER = Path(__file__).with_name("worker")


@pytest.fixture(autouse=True)
def needs_the_game():
    require_game()


def played(*arguments):
    result = call("play", *arguments, "--json", "--quiet")
    assert result.status == 0, result.err
    return json.loads(result.out)


def column(result, field):
    return [player[field] for player in result["players"]]


def draws(said):
    return re.findall(r"Dice#\d+: (.*)", said)


def test_eight_bots_each_have_a_stream_of_their_own_and_the_first_two_keep_theirs(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    write(tmp_path / "dice/Dice.bt", agent("!Log[!Random];", name="Dice"))
    dice = write(tmp_path / "dice/botalk.toml", 'format = 1\nservices = ["Dice"]\n')
    brief = ("play", dice, "--seed", 5, "--minutes", 0.02, "--against", dice)
    eight = call(*brief, "--world", "0ad", *["--against", dice, "--ally", dice] * 3, "--civs", "rome,gaul")
    assert eight.status == 0, eight.err
    assert len(set(draws(eight.err))) == 8
    assert draws(eight.err)[:2] == draws(call(*brief).err)
    rows = re.findall(r"^(Team \d| \d dice \(\w+\))", eight.out, re.MULTILINE)
    assert rows[:10] == [
        "Team 1",
        *(f" {player} dice (rome)" for player in (1, 6, 7, 8)),
        "Team 2",
        *(f" {player} dice (gaul)" for player in (2, 3, 4, 5)),
    ]
    assert "…" not in eight.out


def test_a_line_up_of_bots_and_petras_is_saved_and_goes_on_exactly(tmp_path):
    lineup = (WORKER, "--world", "0ad", "--against", "petra:3", "--ally", "petra:1", "--ally", WORKER)
    options = (*lineup, "--behaviour", "aggressive", "--civs", "rome,random,han,random", "--size", 128)
    whole = played(*options, "--minutes", 0.6, "--save", tmp_path / "whole")
    assert column(whole, "name") == ["worker", "petra:3", "petra:1", "worker"]
    assert column(whole, "team") == [1, 2, 1, 1]
    assert column(whole, "civ")[::2] == ["rome", "han"]
    assert all(column(whole, "units_trained")[::3])
    settings = json.loads(Path(whole["replay"]).read_text().partition("\n")[0].removeprefix("start "))[
        "settings"
    ]
    petras = [each for each in settings["PlayerData"] if each and each["AI"]]
    assert [(each["AIDiff"], each["AIBehavior"]) for each in petras] == [(3, "aggressive"), (1, "aggressive")]
    assert settings["LockTeams"]

    played(*options, "--minutes", 0.3, "--save", tmp_path / "half")
    rest = played("--resume", tmp_path / "half", "--minutes", 0.6, "--save", tmp_path / "rest")
    assert rest["players"] == whole["players"]
    assert read_save(tmp_path / "rest")["match"]["game"] == read_save(tmp_path / "whole")["match"]["game"]


def test_connect_takes_the_teams_of_the_running_game():
    found = find_installation()
    process = GameProcess(found, window=False)
    try:
        client = Client(LOOPBACK, process.port, PATIENCE, process.exit_reason)
        client.reset(game_attributes(found, MatchSettings(seats=(Seat(2), Seat(1), Seat(2), Seat(3)))))
        joining = (WORKER, "--world", "0ad", "--connect", process.port, "--minutes", 0.1)
        for more, wrong in [
            (("--against", "idle", "--against", WORKER), "player 3, an opponent"),
            (("--ally", "idle", "--ally", "idle", "--ally", WORKER), "player 5, an ally"),
        ]:
            refused = call("play", *joining, *more)
            assert (refused.status, refused.out) == (2, "")
            assert f"would be {wrong} of player 1, but the running game has no such player" in refused.err
        result = played(*joining, "--ally", WORKER)
        assert column(result, "name") == ["worker", "opponent", "worker", "opponent"]
        assert column(result, "team") == [1, 2, 1, 3]
        client.step([(player, {"type": "resign"}) for player in (1, 2, 3)])
        assert played(*joining)["winner"] == 2
        assert call("play", *joining).out.startswith(
            "Team 3 won after 0:06 on random/mainland, seed 0.\nDefeated: players 1, 2, 3.\n"
        )
    finally:
        process.discard()


def test_random_civilisations_follow_the_seed_and_take_in_all_that_the_release_has():
    found = find_installation()

    def civs(seed, opponents):
        setup = Setup("0ad", ("idle",) * opponents, seed=seed, civs=("random",))
        return [
            each["Civ"] for each in game_attributes(found, setup.zeroad_settings())["settings"]["PlayerData"]
        ]

    assert civs(1, 7)[:2] == civs(1, 1) != civs(2, 1)
    assert {civ for seed in range(20) for civ in civs(seed, 7)} == set(found.civilisations())


def test_a_skirmish_map_takes_just_as_many_players_as_its_name_says():
    found = find_installation()
    skirmishes = [name for name in map_files(found) if name.startswith("skirmishes/")]
    assert skirmishes
    for name in skirmishes:
        players = sum(map(int, re.findall(r"(\d)p", name)))
        map_settings(found, name, players)
        with pytest.raises(SetupError, match=f"is a map for {players} players"):
            map_settings(found, name, players + 1)
