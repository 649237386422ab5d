"""The quagents' world: bodies, walls and gold. A place is the complex number X + Zj."""

import cmath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import botalk

Wall = tuple[complex, complex]
SPEEDS = {"Walk": 1.0, "Run": 2.0}
ARM = 1.0


@dataclass
class Body:
    kind: str
    place: complex
    heading: float = 0
    speed: float = 0
    still_to_go: float = 0
    carried: tuple[int, ...] = ()


def position(place: complex) -> dict[str, float]:
    return {"X": place.real, "Z": place.imag}


def straddles(line: Wall, other: Wall) -> bool:
    """Whether the ends of `other` lie on opposite sides of `line`."""
    start, end = line
    first, second = (((point - start) * (end - start).conjugate()).imag for point in other)
    return first * second < 0


class Room(botalk.World):
    senses = ("CanReach",)

    def __init__(self, size: complex, walls: Sequence[Wall] = ()) -> None:
        self.size = size
        self.walls = walls
        self.bodies: dict[int, Body] = {}
        self.gold: dict[int, complex] = {}

    def state(self, agent: botalk.Agent, name: str) -> object:
        if name != "Body":
            return None
        body = self.bodies[agent.id]
        return {
            "Position": position(body.place),
            "Heading": body.heading,
            "Moving": body.still_to_go > 0,
            "AtWall": self.to_edge(body.place) < 0.5,
            "Gold": len(body.carried),
        }

    def call(self, command: botalk.Command) -> object:
        body = self.bodies[command.agent.id]
        given: Mapping[str, Any] = command.arguments
        match command.name:
            case "Nearby":
                return self._nearby(body, given["Class"], given["Range"])
            case "CanReach":
                place = complex(given["Place"]["X"], given["Place"]["Z"])
                return self.to_edge(place) >= 0 and self._is_clear(body.place, place)
            case "Turn" | "Walk" | "Run" | "PickUp" | "Drop":
                return None
        raise botalk.Fault(f"a quagent cannot {command.name}")

    def end_turn(self, orders: list[botalk.Command]) -> None:
        for order in orders:
            self._obey(self.bodies[order.agent.id], order.name, order.arguments)
        for body in self.bodies.values():
            if body.still_to_go > 0:
                self._move(body)

    def to_edge(self, place: complex) -> float:
        return min(place.real, place.imag, (self.size - place).real, (self.size - place).imag)

    def _nearby(self, body: Body, kind: str, radius: float) -> list[object]:
        others = {
            id: other.place
            for id, other in self.bodies.items()
            if other is not body and kind in ("Quagent", other.kind)
        }
        places = self.gold if kind == "Gold" else others
        gaps = sorted((abs(place - body.place), id) for id, place in places.items())
        return [{"Id": id, "Position": position(places[id])} for gap, id in gaps if gap <= radius]

    def _is_clear(self, start: complex, end: complex) -> bool:
        return not any(straddles(wall, (start, end)) and straddles((start, end), wall) for wall in self.walls)

    def _obey(self, body: Body, order: str, given: Mapping[str, Any]) -> None:
        match order:
            case "Turn":
                body.heading = (body.heading + given["Angle"]) % cmath.tau
            case "Walk" | "Run":
                body.speed, body.still_to_go = SPEEDS[order], given["Distance"]
            case "PickUp" if given["Id"] in self.gold and abs(self.gold[given["Id"]] - body.place) <= ARM:
                del self.gold[given["Id"]]
                body.carried += (given["Id"],)
            case "Drop":
                self.gold |= dict.fromkeys(body.carried, body.place)
                body.carried = ()

    def _move(self, body: Body) -> None:
        """A body stops when it meets a wall."""
        stride = min(body.speed, body.still_to_go)
        aim = body.place + cmath.rect(stride, body.heading)
        inside = complex(min(max(aim.real, 0), self.size.real), min(max(aim.imag, 0), self.size.imag))
        if self._is_clear(body.place, inside):
            body.place = inside
        body.still_to_go = body.still_to_go - stride if body.place == aim else 0
