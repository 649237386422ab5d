"""What a society lives in."""

import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from botalk.runtime.agent import Agent
from botalk.runtime.faults import FaultReport
from botalk.runtime.text import quoted
from botalk.runtime.values import Value


@dataclass(frozen=True, slots=True)
class Command:
    """An order, a sense or a command without a body, as an agent gave it. Its arguments are frozen."""

    agent: Agent
    name: str
    options: tuple[str, ...]
    arguments: Mapping[str, Value]
    # False for senses, which only ask.
    is_order: bool

    def __str__(self) -> str:
        options = ":" + "|".join(self.options) if self.options else ""
        arguments = ", ".join(f"{quoted(label)}: {quoted(value)}" for label, value in self.arguments.items())
        return self.name + options + (f"[{arguments}]" if arguments else "")


class World:
    """A world with nothing in it. Override what yours has.

    `state` and `call` may raise `Fault`, which is a fault at the agent's line. What they give is frozen.
    """

    # The commands without a body that only ask, and so are no orders.
    senses: Collection[str] = ()

    def state(self, agent: Agent, name: str) -> object:
        """The value of `!Gamestate:name` for this agent."""
        return None

    def call(self, command: Command) -> object:
        """The value of a command, at the moment that it is given."""
        return None

    def end_turn(self, orders: list[Command]) -> None:
        """Carries out the turn's orders: those that `call` did not reject, in the order they were given."""

    def log(self, agent: Agent, text: str) -> None:
        print(f"[{agent.turn}] {agent}: {text}")

    def speak(self, agent: Agent, text: str) -> None:
        print(f"[{agent.turn}] {agent} says: {text}")

    def fault(self, report: FaultReport) -> None:
        print(report, file=sys.stderr)
