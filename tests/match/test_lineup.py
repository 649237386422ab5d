"""Who plays a match, as far as that is settled before any game starts."""

import pytest
from command_line import ROOT, call

from botalk.match.setup import Setup
from botalk.worlds.zeroad.seats import Seat, player_data

STARTER = ROOT / "examples/starter"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--ally idle", "a match of more than two players needs --world 0ad"),
        ("--against idle --against baseline", "a match of more than two players needs --world 0ad"),
        ("--civs random", "a choice of civilisations needs --world 0ad"),
        ("--world 0ad" + " --ally idle" * 7, "a match has at most 8 players, and this one has 9"),
        ("--world 0ad --ally human --against human", "only one player can be human"),
        ("--world 0ad --ally nobody", "the ally nobody is not idle, human, petra:0 to petra:5, ABot, or"),
        ("--world 0ad --ally petra:6", "Petra's levels are petra:0 (Sandbox) to petra:5"),
        ("--world 0ad --ally baseline", "baseline plays only in the arena"),
        ("--world 0ad --ally petra:1 --connect 6000", "petra:1 cannot go with --connect"),
        ("--world 0ad --behaviour defensive", "neither --against nor --ally names a Petra"),
        ("--world 0ad --against petra:1 --behaviour rude", "'rude' is not one of 'balanced'"),
        ("--world 0ad --civs rome,gaul,han", "3 civilisations are named for 2 players"),
        (
            "--world 0ad --ally idle --ally idle --civs rome,gaul,han",
            "3 civilisations are named for 4 players",
        ),
    ],
)
def test_a_line_up_that_cannot_play_is_refused(options, message):
    result = call("play", STARTER, *options.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize("option", ["--ally idle", "--behaviour random"])
def test_a_saved_match_has_settled_its_line_up(option):
    result = call("play", "--resume", ROOT / "tests/stored/0.2/match.save", *option.split())
    assert result.status == 2
    assert f"{option.split()[0]} cannot go with --resume" in result.err


@pytest.mark.parametrize(
    ("named", "civs"),
    [("han", "han han han han"), ("han gaul", "han gaul gaul han"), ("a b c d", "a b c d")],
)
def test_civilisations_are_named_for_all_for_each_team_or_for_each_player(named, civs):
    setup = Setup("0ad", ("idle", "idle"), allies=("idle",), civs=tuple(named.split()))
    assert [seat.civ for seat in setup.zeroad_settings().seats] == civs.split()


def test_the_default_map_gives_each_player_at_least_the_ground_that_two_have():
    for players in range(2, 9):
        size = Setup("0ad", ("idle",) * (players - 1)).zeroad_settings().size
        assert (size - 64) ** 2 / players < 128**2 / 2 <= size**2 / players


def test_a_seed_draws_the_same_civilisations_on_every_machine():
    drawn = player_data([Seat(1, "random")] * 8, "abcdefghijklmno", seed=0)
    assert "".join(each["Civ"] for each in drawn) == "cclkhimo"
