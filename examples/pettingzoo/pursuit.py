"""PettingZoo's Pursuit as a Botalk world. A turn is one step of its parallel API."""

from typing import Any

import numpy as np
import pettingzoo  # type: ignore[import-untyped, unused-ignore]

import botalk

ACTIONS = {"West": 0, "East": 1, "South": 2, "North": 3, "Stay": 4}
# The channels of an observation.
LAYERS = {"Walls": 0, "Pursuers": 1, "Evaders": 2}


class Pursuit(botalk.World):
    def __init__(self, seed: int, evaders: int = 30, cycles: int = 500) -> None:
        self.seed, self.settings = seed, {"n_evaders": evaders, "max_cycles": cycles}
        self.reward = 0.0
        # An environment cannot be saved. With its seed, these bring a new one to the same state.
        self.steps: list[dict[str, int]] = []

    def join(self, society: botalk.Society) -> None:
        """Each of the command line's agents is a pursuer. Two on an evader's cell catch it."""
        self.env: Any = pettingzoo.make(
            "parallel", "sisl/pursuit-v6", n_pursuers=len(society.agents), surround=False, **self.settings
        )
        self.seen, _ = self.env.reset(seed=self.seed)
        self.names = dict(zip(society.agents, self.env.agents, strict=True))

    def state(self, agent: botalk.Agent, name: str) -> object:
        """The cells of one layer that the agent sees, counted from its own."""
        if name not in LAYERS:
            return None
        layer = self.seen[self.names[agent.id]][:, :, LAYERS[name]]
        middle = len(layer) // 2
        return [{"X": x - middle, "Z": z - middle, "Count": layer[z, x]} for z, x in np.argwhere(layer)]

    def call(self, command: botalk.Command) -> None:
        if command.name != "Step" or command.arguments["Way"] not in [*ACTIONS]:
            raise botalk.Fault(f"a pursuer can only Step, with one of {', '.join(ACTIONS)}")

    def end_turn(self, orders: list[botalk.Command]) -> None:
        chosen = {self.names[order.agent.id]: ACTIONS[order.arguments["Way"]] for order in orders}
        self._step(dict.fromkeys(self.env.agents, ACTIONS["Stay"]) | chosen)

    def _step(self, actions: dict[str, int]) -> None:
        self.steps.append(actions)
        self.seen, rewards, *_ = self.env.step(actions)
        self.reward += sum(rewards.values()) / len(rewards)
        self.over = not self.env.agents

    def figures(self) -> dict[str, float]:
        return {"Evaders": self.env.state()[:, :, LAYERS["Evaders"]].sum(), "Reward": round(self.reward, 2)}

    def picture(self) -> dict[str, Any]:
        cells = self.env.state()
        shapes: list[dict[str, Any]] = [
            {"shape": "box", "x": x, "z": z, "width": 1, "height": 1, "colour": "slategray"}
            for z, x in np.argwhere(cells[:, :, LAYERS["Walls"]])
        ]
        for index, id in enumerate(self.names):
            x, z = self.env.unwrapped.env.pursuer_layer.get_position(index) + 0.5
            shapes.append({"shape": "circle", "x": x, "z": z, "radius": 0.45, "colour": "red", "agent": id})
        for z, x in np.argwhere(cells[:, :, LAYERS["Evaders"]]) + 0.5:
            shapes.append({"shape": "circle", "x": x, "z": z, "radius": 0.25, "colour": "royalblue"})
        return {"width": cells.shape[1], "height": cells.shape[0], "shapes": shapes}

    def save_state(self) -> object:
        return self.steps

    def restore_state(self, state: Any) -> None:
        for actions in state:
            self._step(actions)
