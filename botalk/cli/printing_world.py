"""The world of `botalk run`: there is nothing in it, and it prints what the agents do."""

import sys
from collections import Counter

from botalk.cli.harmless import harmless_lines
from botalk.cli.streams import note
from botalk.runtime import Agent, Command, FaultReport, World

SHOWN_REPEATS = 3
# Look and Template find nothing, which is null.
_SENSED: dict[str, object] = {"Nearby": [], "CanBuild": False}


class PrintingWorld(World):
    def __init__(self) -> None:
        self._faults: Counter[tuple[str, int, int, int]] = Counter()
        write = sys.stdout.write
        # A file or a pipe gets an agent's text exactly; a terminal would obey the control characters in it.
        self._write = (lambda line: write(harmless_lines(line))) if sys.stdout.isatty() else write

    @property
    def faults(self) -> int:
        return self._faults.total()

    @property
    def faults_not_shown(self) -> int:
        return sum(max(0, count - SHOWN_REPEATS) for count in self._faults.values())

    def call(self, command: Command) -> object:
        if not command.is_order:
            return _SENSED.get(command.name)
        self._write(f"[{command.agent.turn}] {command.agent} orders {command}\n")
        return None

    def log(self, agent: Agent, text: str) -> None:
        self._write(f"[{agent.turn}] {agent}: {text}\n")

    def speak(self, agent: Agent, text: str) -> None:
        self._write(f"[{agent.turn}] {agent} says: {text}\n")

    def fault(self, report: FaultReport) -> None:
        # A message can be megabytes long, so only its hash is kept.
        kind = (report.file, report.line, report.agent, hash(report.message))
        self._faults[kind] += 1
        if self._faults[kind] <= SHOWN_REPEATS:
            note(str(report))
