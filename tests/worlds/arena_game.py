"""The arena in tests."""

from botalk.worlds.arena import stagehand
from botalk.worlds.arena.game import Arena


class ArenaStagehand(stagehand.ArenaStagehand):
    def __init__(self, map_name="open", seed=1, baseline=()):
        super().__init__(Arena(map_name, seed, baseline))


def play(game, seconds):
    """With no bots."""
    end = game.time + seconds
    while game.time < end and not game.over:
        game.advance([])
        game.board.events.clear()
