"""The soldiers' world: bodies on a grid, and what they hear. A place is the complex number X + Zj."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import botalk

WIDTH, HEIGHT = 36, 11
MINE = 2 + 9j
HEALTH = {"Base": 60, "Soldier": 10, "Raider": 2}
ORDERS = {
    "Base": {"Heal"},
    "Soldier": {"Move", "Turn", "Shoot", "TakeCover", "Dig", "Deliver"},
    "Raider": {"Move", "Turn", "Bite"},
}
REACH, EARSHOT = 1.5, 4
MAGAZINE, RELOAD_TURNS = 5, 3
LOAD, UPKEEP_TURNS = 15, 5


@dataclass
class Body:
    kind: str
    place: complex
    health: int
    facing: complex = 1
    ammo: int = MAGAZINE
    # Turns spent under cover, where no raider finds it and its gun is reloaded.
    cover: int = 0
    load: int = 0


def position(place: complex) -> dict[str, float]:
    return {"X": place.real, "Z": place.imag}


def on_field(place: complex) -> bool:
    return 0 <= place.real < WIDTH and 0 <= place.imag < HEIGHT


def side(body: Body, place: complex) -> int:
    """0 if the place is in front of the body, -1 if to its left and 1 if to its right."""
    seen = (place - body.place) / body.facing
    return 0 if seen.real >= abs(seen.imag) else 1 if seen.imag > 0 else -1


class Battlefield(botalk.World):
    def __init__(self) -> None:
        self.bodies: dict[int, Body] = {}
        self.resources = 22
        self._turn = 0
        self._events: list[tuple[int, str, dict[str, int]]] = []

    def state(self, agent: botalk.Agent, name: str) -> object:
        if name != "Body":
            return None
        body = self.bodies[agent.id]
        if body.kind == "Base":
            return {"Position": position(body.place), "Resources": self.resources}
        return {
            "Position": position(body.place),
            "Facing": position(body.facing),
            "Blocked": not on_field(body.place + body.facing),
            "Load": body.load,
        }

    def call(self, command: botalk.Command) -> object:
        body = self.bodies[command.agent.id]
        given: Mapping[str, Any] = command.arguments
        if command.name == "Nearby":
            found = self._near(body, given["Class"], given["Range"])
            return [{"Id": id, "Position": position(place)} for id, place in found]
        if command.name not in ORDERS[body.kind]:
            raise botalk.Fault(f"a {body.kind} cannot {command.name}")
        return None

    def end_turn(self, orders: list[botalk.Command]) -> None:
        first: dict[int, botalk.Command] = {}
        for order in orders:
            first.setdefault(order.agent.id, order)
        # Attacks are carried out before moves, so that a target cannot step out of reach.
        for id, order in sorted(first.items(), key=lambda pair: pair[1].name in ("Move", "TakeCover")):
            self._obey(self.bodies[id], order.name, order.arguments)
        for id, body in self.bodies.items():
            if body.cover:
                body.cover += 1
            if body.cover > RELOAD_TURNS and body.ammo < MAGAZINE:
                body.ammo = MAGAZINE
                self._events.append((id, "Gun", {"Ammo": MAGAZINE}))
        self._turn += 1
        if self._turn % UPKEEP_TURNS == 0:
            self.resources = max(0, self.resources - 1)

    def percepts(self) -> Iterator[tuple[int, str, dict[str, int]]]:
        """What each soldier has felt since the last call, and where it hears the nearest raider."""
        events, self._events = self._events, []
        yield from (each for each in events if each[0] in self.bodies)
        for id, body in self.bodies.items():
            if body.kind == "Soldier" and (heard := self._near(body, "Raider", EARSHOT)):
                yield id, "Noise", {"Side": side(body, heard[0][1])}

    def _near(self, body: Body, kind: str, radius: float) -> list[tuple[int, complex]]:
        things = [
            (id, other.place)
            for id, other in self.bodies.items()
            if other.kind == kind and other is not body and not (other.cover and body.kind == "Raider")
        ]
        if kind == "Mine":
            things = [(0, MINE)]
        things.sort(key=lambda thing: abs(thing[1] - body.place))
        return [(id, place) for id, place in things if abs(place - body.place) <= radius]

    def _obey(self, body: Body, order: str, given: Mapping[str, Any]) -> None:
        body.cover = max(body.cover, 1) if order == "TakeCover" else 0
        target = self.bodies.get(given.get("Id", 0))
        in_reach = target is not None and abs(target.place - body.place) < REACH
        match order:
            case "Move" if on_field(body.place + body.facing):
                body.place += body.facing
            case "Turn":
                body.facing *= 1j if given["Side"] > 0 else -1j
            case "Shoot" if body.ammo:
                body.ammo -= 1
                ahead = [id for id, place in self._near(body, "Raider", EARSHOT) if side(body, place) == 0]
                if ahead:
                    self._change_health(ahead[0], -1)
            case "Bite" if in_reach:
                self._change_health(given["Id"], -1)
            case "Heal" if in_reach:
                self._change_health(given["Id"], 1)
            case "Dig" if abs(MINE - body.place) < REACH:
                body.load = LOAD
            case "Deliver" if self._near(body, "Base", REACH):
                self.resources += body.load
                body.load = 0

    def _change_health(self, id: int, points: int) -> None:
        body = self.bodies[id]
        body.health = min(body.health + points, HEALTH[body.kind])
        if body.kind == "Soldier":
            self._events.append((id, "Health", {"Points": body.health}))
