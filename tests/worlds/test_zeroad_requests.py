"""In a window each request to the game costs a frame, so a turn must need only its step."""

from contextlib import closing

from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.setup import Setup
from botalk.stdlib import STANDARD_BOT

pytestmark = ONE_AT_A_TIME

TURNS = 600


def test_abot_needs_one_request_a_turn():
    require_game()
    with closing(Setup("0ad").start([1])) as game:
        match, before = Match(game, {1: load_bot(STANDARD_BOT)}, 0), game.client.requests
        for _ in range(TURNS):
            match.step()
        assert game.client.requests - before <= 1.01 * TURNS
        figures = game.statistics()[1]
        assert min(figures.buildings_built, figures.units_trained) > 0

        # A type that nobody has costs a request when it is first asked for, and all such in a turn one more.
        rare = [f"structures/rome/{name}" for name in ("house", "temple", "fortress")]
        before = game.client.requests
        for _ in range(2):
            for name in rare:
                assert game.template(1, name)
            assert game.template(1, "structures/rome/dragon") is None
            match.step()
        assert game.client.requests - before == 2 + len(rare) + 1
