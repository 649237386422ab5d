"""The paper's experiments: who starts where, in what room."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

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

COLOURS = {"Chase": "crimson", "Shy": "royalblue", "Queen": "purple", "Giver": "teal", "Pirate": "black"}


@cache
def personality(name: str) -> botalk.Module:
    return botalk.load(Path(__file__).with_name(f"{name.lower()}.bt"))


class Experiment(Room):
    def __init__(self, seed: int, scene: str = "party") -> None:
        if scene not in SCENES:
            raise ValueError(f"the scenes are {', '.join(SCENES)}")
        self.scene, self._rng = SCENES[scene], random.Random(seed)
        super().__init__(self.scene.size, self.scene.walls)

    def join(self, society: botalk.Society) -> None:
        """The agents start around the middle, and the gold lies anywhere."""
        self._society, size, uniform = society, self.size, self._rng.uniform
        for name in self.scene.personalities:
            place = size / 2 + complex(uniform(-2, 2), uniform(-2, 2))
            self.bodies[society.add(personality(name))] = Body(name, place)
        for id in range(self.scene.gold):
            self.gold[id] = complex(uniform(0, size.real), uniform(0, size.imag))

    def end_turn(self, orders: list[botalk.Command]) -> None:
        super().end_turn(orders)
        self.over = self._society.turn >= self.scene.turns

    def figures(self) -> dict[str, float]:
        if not self.scene.gold:
            places = [body.place for body in self.bodies.values()]
            return {"Widest gap": round(max(abs(a - b) for a in places for b in places), 1)}
        heaps = Counter((round(place.real), round(place.imag)) for place in self.gold.values())
        holdings = {f"{body.kind} holds": len(body.carried) for body in self.bodies.values()}
        return {**holdings, "Largest heap": max(heaps.values(), default=0)}

    def picture(self) -> dict[str, Any]:
        def shape(kind: str, place: complex, **more: object) -> dict[str, Any]:
            return {"shape": kind, "x": place.real, "z": place.imag, **more}

        shapes = [shape("line", start, to_x=end.real, to_z=end.imag) for start, end in self.walls]
        shapes += (shape("circle", place, radius=0.2, colour="goldenrod") for place in self.gold.values())
        for id, body in self.bodies.items():
            shapes.append(shape("circle", body.place, radius=0.35, colour=COLOURS[body.kind], agent=id))
        return {"width": self.size.real, "height": self.size.imag, "shapes": shapes}
