"""How far Botalk's answers about the ground agree with those of the real game's engine."""

from collections import Counter
from math import tau
from pathlib import Path

import numpy as np

from botalk.worlds.rts.terrain_senses import TerrainSenses

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
BUILDINGS = ("house", "field", "civil_centre", "defense_tower", "dock", "outpost", "wall_tower")


def ask(game, question, *arguments):
    return game.client.call(SCRIPT, question, *arguments)


def places(game, rng, count):
    return [(rng.uniform(0, game.size), rng.uniform(0, game.size)) for _ in range(count)]


def sites(game, rng, count):
    """On and beside the ground that player 1 has explored, at any angle."""
    corners = (np.argwhere(game.explored(1)) * game.passability("land").side).tolist()
    return [
        (*(at + rng.uniform(-4, 4) for at in corner), rng.choice((0, rng.uniform(0, tau))))
        for corner in rng.choices(corners, k=count)
    ]


def placements(game, rng, count):
    """Counts so many sites for each building, by its name, Botalk's answer and the engine's."""
    tally = Counter()
    for building in BUILDINGS:
        template = game.template(1, f"structures/{game.players[1].civ}/{building}")
        tried = sites(game, rng, count)
        for site, expected in zip(tried, ask(game, "sites", 1, template.name, tried), strict=True):
            tally[building, game.can_build(1, template, *site), expected] += 1
    return tally


def territories(game, rng, count):
    """Counts places by Botalk's answer and the engine's."""
    tried = places(game, rng, count)
    answers = map(TerrainSenses(game, 1).territory, tried)
    return Counter(zip(answers, ask(game, "territory", 1, tried), strict=True))
