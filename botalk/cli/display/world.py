"""The world of `botalk run`, which prints what agents do. It is empty, unless `--world` fills it."""

import sys
from collections.abc import Callable, Mapping

from botalk.cli.display.escaping import escape_lines
from botalk.cli.display.repeats import SHOWN_REPEATS, Repeats
from botalk.cli.display.streams import counted, note
from botalk.helpers import Helpers
from botalk.runtime import Agent, Command, FaultReport, World
from botalk.runtime.faults import indented_calls
from botalk.runtime.hooks import ObservableSociety, SuppliedWorld
from botalk.worlds.guarded import GuardedWorld

# Look and Template find nothing, which is null.
_SENSED: dict[str, object] = {"Nearby": [], "EventsSince": [], "CanBuild": False}


def show_fault(report: FaultReport, remark: str = "") -> None:
    for line in (f"{report}{remark}", *indented_calls(report)):
        note(line)


class RelayingWorld(World, SuppliedWorld):
    """Hands on each line and fault with its agent's id, by which a split society puts them in order."""

    def __init__(
        self, relay: Callable[[tuple[int, str | FaultReport]], None], helpers: Helpers | None = None
    ) -> None:
        self.supplier = helpers
        self.chosen: GuardedWorld | None = None
        self._relay = relay

    def stand_for(self, chosen: GuardedWorld, society: ObservableSociety) -> None:
        """From now on that answers the agents. It carries out their orders, so they are not printed."""
        self.chosen, self.senses, self._unprofiled = chosen, chosen.senses, society.unprofiled

    def show_printed(self, text: str) -> None:
        self._relay((0, text))

    @property
    def is_over(self) -> bool:
        return self.chosen is not None and self.chosen.over

    def state(self, agent: Agent, name: str) -> object:
        return None if self.chosen is None else self.chosen.state(agent, name)

    def call(self, command: Command) -> object:
        if self.chosen is not None:
            return self.chosen.call(command)
        if not command.is_order:
            return _SENSED.get(command.name)
        agent = command.agent
        self._relay((agent.id, f"[{agent.turn}] {agent} orders {command}\n"))
        return None

    def end_turn(self, orders: list[Command]) -> None:
        if self.chosen is not None:
            with self._unprofiled():
                self.chosen.end_turn(orders)

    def log(self, agent: Agent, text: str) -> None:
        self._relay((agent.id, f"[{agent.turn}] {agent}: {text}\n"))
        if self.chosen is not None:
            self.chosen.log(agent, text)

    def speak(self, agent: Agent, text: str) -> None:
        self._relay((agent.id, f"[{agent.turn}] {agent} says: {text}\n"))
        if self.chosen is not None:
            self.chosen.speak(agent, text)

    def fault(self, report: FaultReport) -> None:
        self._relay((report.agent, report))
        if self.chosen is not None:
            self.chosen.fault(report)


class Printer:
    """Shows what a `RelayingWorld` hands on, and counts the faults."""

    def __init__(self, earlier_faults: Mapping[str, int] = {}) -> None:
        self.faults = Repeats(earlier_faults)
        # A file or a pipe gets an agent's text exactly; a terminal would obey the control characters in it.
        self._escapes = sys.stdout.isatty()

    def show(self, said: str | FaultReport) -> None:
        if isinstance(said, str):
            sys.stdout.write(escape_lines(said) if self._escapes else said)
        elif self.faults.is_shown(said, said.agent, said.message):
            show_fault(said)

    def note_faults_not_shown(self) -> None:
        if not_shown := self.faults.not_shown:
            note(
                f"{counted(self.faults.counts.total(), 'fault')} in all; {not_shown:,} not shown, "
                f"as the same fault is shown {SHOWN_REPEATS} times."
            )
