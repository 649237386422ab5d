"""The paper's experiments: who starts where, in what room."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from room import Body, Room, Wall

import botalk


@dataclass(frozen=True)
class Scene:
    personalities: Sequence[str]
    turns: int
    size: complex = 24 + 24j
    walls: Sequence[Wall] = ()
    gold: int = 0


SCENES = {
    "party": Scene(["Chase"] * 5 + ["Shy"] * 4, turns=100),
    "escape": Scene(["Chase", "Shy"], turns=100),
    "tag": Scene(["Chase", "Shy"], turns=200, size=5 + 4j),
    "gifts": Scene(["Queen", "Giver"], turns=600, size=24 + 12j, gold=12),
    "hoard": Scene(["Pirate"], turns=2500, size=24 + 12j, walls=[(8, 8 + 8j), (16 + 4j, 16 + 12j)], gold=21),
}


@cache
def personality(name: str) -> botalk.Module:
    return botalk.load(Path(__file__).with_name(f"{name.lower()}.bt"))


def set_up(scene: Scene, seed: int) -> tuple[Room, botalk.Society]:
    """The agents start around the middle, and the gold lies anywhere."""
    rng = random.Random(seed)
    room = Room(scene.size, scene.walls)
    society = botalk.Society(room, seed=seed)
    for name in scene.personalities:
        place = scene.size / 2 + complex(rng.uniform(-2, 2), rng.uniform(-2, 2))
        room.bodies[society.add(personality(name))] = Body(name, place)
    for id in range(scene.gold):
        room.gold[id] = complex(rng.uniform(0, scene.size.real), rng.uniform(0, scene.size.imag))
    return room, society
