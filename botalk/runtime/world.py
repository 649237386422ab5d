"""The class that a host extends to give its agents a world."""

import sys
from collections.abc import Collection, Mapping
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.environment import Command
from botalk.runtime.faults import FaultReport, indented_calls


class World:
    """A world with nothing in it. Override what yours has.

    `state` and `call` may raise `Fault`, which is a fault at the agent's line. What they give is frozen.
    """

    # The commands without a body that only ask, and so are no orders.
    senses: Collection[str] = ()
    # True ends the run after this turn.
    over: bool = False

    def join(self, society: Any) -> None:
        """Gets its `Society`, which has the command line's agents and has yet to take a turn.

        It is called once for each world. To resume a run, a new world joins a society like the one that the
        run began with. That same object then becomes the saved society, which undoes what `join` added and
        told, and `restore_state` is called. A copy of a world has a copy of its society, and does not join.
        """

    def state(self, agent: Agent, name: str) -> object:
        """The value of `!Gamestate:name` for this agent."""
        return None

    def call(self, command: Command) -> object:
        """The value of a command, at the moment that it is given."""
        return None

    def end_turn(self, orders: list[Command]) -> None:
        """Carries out the turn's orders: those that `call` did not reject, in the order they were given."""

    def figures(self) -> Mapping[str, float]:
        """Numbers by name, such as scores, between two turns."""
        return {}

    def picture(self) -> Mapping[str, Any] | None:
        """What a report draws between two turns: `{"width": W, "height": H, "shapes": [...]}`."""
        return None

    def save_state(self) -> object:
        """What `Society.save` keeps of it: None, booleans, numbers, strings, lists, tuples and dicts."""
        return None

    def restore_state(self, state: Any) -> None:
        """`Society.restore` calls it with what `save_state` gave, unless that was None."""

    def log(self, agent: Agent, text: str) -> None:
        print(f"[{agent.turn}] {agent}: {text}")

    def speak(self, agent: Agent, text: str) -> None:
        print(f"[{agent.turn}] {agent} says: {text}")

    def fault(self, report: FaultReport) -> None:
        print(report, *indented_calls(report), sep="\n", file=sys.stderr)
