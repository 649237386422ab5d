"""The Mesa model as a Botalk world. Mesa moves the bodies and the fire, and agents choose the targets."""

from typing import Any

from forest import Forest

import botalk

WIDTH, HEIGHT = 36, 24
COLOURS = {"Green": "#6fae62", "Burning": "orangered", "Burnt": "#4a4440", "Doused": "lightskyblue"}


def position(body: Any) -> dict[str, int]:
    return dict(zip("XZ", body.cell.coordinate, strict=True))


class Brigade(botalk.World):
    def __init__(self, seed: int, fires: int = 4, spread: float = 0.04) -> None:
        self.model = Forest(WIDTH, HEIGHT, fires, spread, seed)
        # A model is not plain data. With its seed, each step's targets bring a new one to the same state.
        self.steps: list[dict[int, tuple[int, int]]] = []

    def join(self, society: botalk.Society) -> None:
        self.bodies = {id: self.model.hire() for id in society.agents}

    def state(self, agent: botalk.Agent, name: str) -> object:
        if name == "Fires":
            return [
                {"Id": tree.unique_id, "Position": position(tree)} for tree in self.model.having("Burning")
            ]
        return {"Position": position(self.bodies[agent.id])} if name == "Body" else None

    def call(self, command: botalk.Command) -> None:
        given = command.arguments
        if command.name != "Fight" or given["X"] not in range(WIDTH) or given["Z"] not in range(HEIGHT):
            raise botalk.Fault("a firefighter can only Fight, at a cell of the forest")

    def end_turn(self, orders: list[botalk.Command]) -> None:
        self._step({each.agent.id: (int(each.arguments["X"]), int(each.arguments["Z"])) for each in orders})

    def _step(self, targets: dict[int, tuple[int, int]]) -> None:
        self.steps.append(targets)
        for id, target in targets.items():
            self.bodies[id].target = target
        self.model.step()
        self.over = not self.model.running

    def figures(self) -> dict[str, float]:
        return {condition: len(self.model.having(condition)) for condition in COLOURS}

    def picture(self) -> dict[str, Any]:
        shapes: list[dict[str, Any]] = []
        for tree in self.model.trees:
            (x, z), colour = tree.cell.coordinate, COLOURS[tree.condition]
            shapes.append({"shape": "box", "x": x, "z": z, "width": 1, "height": 1, "colour": colour})
        for id, body in self.bodies.items():
            x, z = body.cell.coordinate
            shapes.append({"shape": "circle", "x": x + 0.5, "z": z + 0.5, "radius": 0.5, "agent": id})
        return {"width": WIDTH, "height": HEIGHT, "shapes": shapes}

    def save_state(self) -> object:
        return self.steps

    def restore_state(self, state: Any) -> None:
        for targets in state:
            self._step(targets)
