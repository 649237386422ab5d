"""The world of `botalk run`: there is nothing in it, and it prints what the agents do."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable

from botalk.cli.display.escaping import escape_lines
from botalk.cli.display.streams import note
from botalk.runtime import Agent, Command, FaultReport, World
from botalk.runtime.faults import indented_calls

SHOWN_REPEATS = 3
# Look and Template find nothing, which is null.
_SENSED: dict[str, object] = {"Nearby": [], "CanBuild": False}


def show_fault(report: FaultReport, remark: str = "") -> None:
    for line in (f"{report}{remark}", *indented_calls(report)):
        note(line)


class _EmptyWorld(World, ABC):
    @abstractmethod
    def _print(self, agent: Agent, line: str) -> None: ...

    def call(self, command: Command) -> object:
        if not command.is_order:
            return _SENSED.get(command.name)
        self._print(command.agent, f"[{command.agent.turn}] {command.agent} orders {command}\n")
        return None

    def log(self, agent: Agent, text: str) -> None:
        self._print(agent, f"[{agent.turn}] {agent}: {text}\n")

    def speak(self, agent: Agent, text: str) -> None:
        self._print(agent, f"[{agent.turn}] {agent} says: {text}\n")


class RelayingWorld(_EmptyWorld):
    """In a worker: it hands on what a `PrintingWorld` is to show, with the agent's id."""

    def __init__(self, relay: Callable[[tuple[int, str | FaultReport]], None]) -> None:
        self._relay = relay

    def _print(self, agent: Agent, line: str) -> None:
        self._relay((agent.id, line))

    def fault(self, report: FaultReport) -> None:
        self._relay((report.agent, report))


class PrintingWorld(_EmptyWorld):
    def __init__(self) -> None:
        self._faults: Counter[Hashable] = Counter()
        write = sys.stdout.write
        # A file or a pipe gets an agent's text exactly; a terminal would obey the control characters in it.
        self._write = (lambda line: write(escape_lines(line))) if sys.stdout.isatty() else write

    @property
    def faults(self) -> int:
        return self._faults.total()

    @property
    def faults_not_shown(self) -> int:
        return sum(max(0, count - SHOWN_REPEATS) for count in self._faults.values())

    def show(self, said: str | FaultReport) -> None:
        if isinstance(said, str):
            self._write(said)
        else:
            self.fault(said)

    def _print(self, agent: Agent, line: str) -> None:
        self._write(line)

    def fault(self, report: FaultReport) -> None:
        # A message can be megabytes long, so only its hash is kept.
        kind = (report.file, report.line, report.calls, report.agent, hash(report.message))
        self._faults[kind] += 1
        if self._faults[kind] <= SHOWN_REPEATS:
            show_fault(report)
