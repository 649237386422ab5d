"""A game that gives its agents a slice of each frame."""

import random
from functools import cache
from pathlib import Path

from battlefield import HEALTH, HEIGHT, WIDTH, Battlefield, Body

import botalk

BASE = 12 + 5j
WAVE_TURNS, WAVE_SIZE = 60, 3


@cache
def module(kind: str) -> botalk.Module:
    return botalk.load(Path(__file__).with_name(f"{kind.lower()}.bt"))


class Battle:
    def __init__(self, field: Battlefield, seed: int) -> None:
        self.field = field
        self.society = botalk.Society(field, seed=seed)
        self._rng = random.Random(seed)
        self.base = self.enlist("Base", BASE)
        self.soldiers = [self.enlist("Soldier", BASE + offset) for offset in (-1, 2 - 2j, 2 + 2j)]

    @property
    def lost(self) -> bool:
        return self.base not in self.field.bodies

    def enlist(self, kind: str, place: complex) -> int:
        id = self.society.add(module(kind))
        self.field.bodies[id] = Body(kind, place, HEALTH[kind])
        return id

    def frame(self, seconds: float | None) -> bool:
        """Lets the agents think for about that long, or to the end of the turn. True if the turn ended."""
        if not self.society.step(seconds=seconds):
            # The turn is paused. Some agents have yet to see the field, so it must stay as it is.
            return False
        self._remove_dead()
        if self.society.turn % WAVE_TURNS == 1:
            for _ in range(WAVE_SIZE):
                self.enlist("Raider", complex(WIDTH - self._rng.randint(1, 4), self._rng.randrange(HEIGHT)))
        for id, name, data in self.field.percepts():
            self.society.tell(id, name, "Me", data)
        return True

    def _remove_dead(self) -> None:
        for id in [id for id, body in self.field.bodies.items() if body.health <= 0]:
            del self.field.bodies[id]
            self.society.remove(id)
