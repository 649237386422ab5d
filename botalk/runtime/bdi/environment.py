"""What the cycle asks of the world that agents live in. `botalk.World` is the class that hosts extend."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.faults import FaultReport
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.text import quoted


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


class Environment(Protocol):
    senses: Collection[str]

    def state(self, agent: Agent, name: str) -> object: ...
    def call(self, command: Command) -> object: ...
    def end_turn(self, orders: list[Command]) -> None: ...
    def log(self, agent: Agent, text: str) -> None: ...
    def speak(self, agent: Agent, text: str) -> None: ...
    def fault(self, report: FaultReport) -> None: ...


class Supplier(Protocol):
    """Answers some commands without a body, which then never reach the world."""

    def supplies(self, module: Module, name: str) -> bool: ...
    def call(
        self, me: Agent, module: Module, name: str, arguments: Sequence[Value], looking: bool
    ) -> Value: ...


class SuppliedWorld:
    """A world of Botalk's own, whose agents may have Python helpers."""

    supplier: Supplier | None = None
    # Its agents are not the real ones, so their calls must leave no trace.
    is_for_looking = False
