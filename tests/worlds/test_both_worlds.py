"""The arena is a fair stand-in for the real game's economy."""

from itertools import product
from math import hypot

import pytest
from command_line import ROOT
from worlds.arena_game import ArenaStagehand
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand
from worlds.scene import BERRIES, ORE, RIDER, ROCK, SLINGER, SPEARMAN, TREE, WOMAN

from botalk.match.bot import load_bot
from botalk.match.playing import Match

UNITS = [WOMAN] * 4 + [SPEARMAN, SLINGER] * 2 + [RIDER]
# Type, owner, and how far from the civil centre: towards the middle of the map, and to one side.
START = [
    *((unit, 1, 26, 3 * place - 12) for place, unit in enumerate(UNITS)),
    *((BERRIES, 0, ahead, aside) for ahead, aside in product((-5, 0, 5), (38, 43))),
    *((TREE, 0, ahead, aside) for ahead, aside in product(range(45, 70, 5), range(-15, 16, 5))),
    (ROCK, 0, 0, -45),
    (ORE, 0, -40, -20),
]


def gathered_in_five_minutes(hand):
    game = hand.game
    try:
        entities = game.board.entities
        centres = {each.owner: each for each in entities.values() if "CivCentre" in each.template.classes}
        hand.remove([id for id, each in entities.items() if each not in centres.values()])
        home = centres[1]
        dx, dz = game.size / 2 - home.x, game.size / 2 - home.z
        dx, dz = dx / hypot(dx, dz), dz / hypot(dx, dz)
        for name, owner, ahead, aside in START:
            hand.spawn(name, owner, home.x + ahead * dx - aside * dz, home.z + ahead * dz + aside * dx)
        game.advance([])
        match = Match(game, {1: load_bot(ROOT / "examples/starter")}, 0)
        while game.time < 300:
            match.step()
        assert match.sides[0].world.faults == 0
        return dict(game.statistics()[1].gathered)
    finally:
        game.close()


@ONE_AT_A_TIME
def test_the_starter_gathers_about_as_much_in_both():
    real, arena = gathered_in_five_minutes(ZeroADStagehand()), gathered_in_five_minutes(ArenaStagehand())
    print(f"0 A.D.: {real}\narena: {arena}")
    assert sum(real.values()) > 1500
    assert sum(arena.values()) == pytest.approx(sum(real.values()), rel=0.3)
