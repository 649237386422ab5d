"""Matches in the real game: saved by their commands, and copied by a tape of its answers."""

import json
from itertools import product

import pytest
from command_line import ROOT, call, on_terminal
from worlds.likeness import assert_alike
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.match.bot import load_bot
from botalk.match.checkpoint import Checkpoint
from botalk.match.playing import Match
from botalk.match.setup import Setup
from botalk.runtime import Fault
from botalk.runtime.observer import Observer
from botalk.runtime.saving import read_save, write_save
from botalk.worlds.rts.game import GameError

pytestmark = ONE_AT_A_TIME

WORKER = ROOT / "tests/worlds/worker"
PLAY = ("play", "--world", "0ad", "--against", "petra:3", "--seed", 3, "--json")


def figures(result):
    assert result.status == 0, result.err
    return json.loads(result.out) | {"cycle_ms": None, "replay": None}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    require_game()
    file = tmp_path_factory.mktemp("saved") / "match.save"
    figures(call(*PLAY, "--minutes", 1.5, "--save", file))
    return file


def test_abot_and_petra_go_on_exactly(saved, tmp_path):
    whole = call(*PLAY, "--minutes", 3, "--save", tmp_path / "whole")
    rest = call("play", "--resume", saved, "--minutes", 3, "--json", "--save", tmp_path / "rest")
    assert figures(rest) == figures(whole)
    assert figures(rest)["players"][1]["units_trained"] > 0
    assert rest.err.startswith("Starting 0 A.D., which must play the first 1:30 of this match again.\n")
    assert read_save(tmp_path / "rest")["match"]["game"] == read_save(tmp_path / "whole")["match"]["game"]


def test_a_game_that_plays_differently_is_found_out_and_the_replay_shows_its_progress(saved, tmp_path):
    content = read_save(saved)
    game = content["match"]["game"]
    game["inputs"] = {}
    write_save(tmp_path / "other", content)
    shown = on_terminal("play", "--resume", tmp_path / "other")
    assert "Replaying" in shown
    assert shown.endswith(
        "botalk: 0 A.D. did not repeat the saved match: it differs after 60 seconds of game time. "
        "The game or its map may have been changed, or someone gave orders in its window.\n"
    )


def test_a_match_of_another_release_is_refused_at_once(saved, tmp_path):
    content = read_save(saved)
    game = content["match"]["game"]
    own, other = game["release"], "0.28.0" if game["release"] == "0.0.26" else "0.0.26"
    game["release"] = other
    write_save(tmp_path / "other", content)
    result = call("play", "--resume", tmp_path / "other")
    assert (result.status, result.out) == (2, "")
    assert result.err.endswith(
        f"this match was saved with 0 A.D. {other}, and cannot go on in {own}, whose rules differ. "
        "Set BOTALK_0AD to that release's program.\n"
    )


class Abandoning(Observer):
    def suspended(self, agent, place, plan):
        raise InterruptedError


def play(match, turns):
    for _ in range(turns):
        match.step()


def assert_same_game(original, copy):
    assert_alike(original.game, copy.game, ["ZeroAD._statistics", "Mirror.templates"])


def test_copies_replay_from_the_tape_and_go_live_at_its_end():
    require_game()
    setup, bots = Setup("0ad", ("petra:3",), seed=3), {1: load_bot(WORKER)}
    plain = Match(setup.start([1]), bots, 3)
    try:
        play(plain, 200)
    finally:
        plain.game.close()
    match = Match(setup.start([1]), bots, 3)
    try:
        play(match, 20)
        early = Checkpoint(match)
        play(match, 100)
        requests, copy = match.game.client.requests, early.restore()
        play(copy, 100)
        assert copy.game.client.requests == requests
        assert_same_game(match, copy)

        house = copy.game.template(1, "structures/athen/house")
        past = early.restore()
        with past.sides[0].world.looking():
            assert any(
                past.game.can_build(1, house, x, z, 0) for x, z in product(range(8, 512, 16), repeat=2)
            )
            with pytest.raises(Fault, match="cannot be asked about its past"):
                past.game.template(1, "units/spart/infantry_spearman_b")
        with pytest.raises(GameError, match="with other orders"):
            for _ in range(100):
                past.game.advance([])

        # At the end of the tape: a question that the bot never asks, and a turn that is left half done.
        with copy.sides[0].world.looking():
            assert copy.game.template(1, "units/spart/infantry_spearman_b")
        copy.sides[0].society.observe(Abandoning())
        with pytest.raises(InterruptedError):
            play(copy, 50)

        last = early.restore()
        play(last, 180)
        assert last.game.save() == plain.game.save()
        assert last.game.players == plain.game.players
    finally:
        match.game.close()
    after_the_end = early.restore()
    play(after_the_end, 180)
    assert_same_game(last, after_the_end)
