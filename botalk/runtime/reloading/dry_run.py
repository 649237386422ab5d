"""What an agent would start with, found by running its Init sections where they can touch nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.environment import Command, Environment, SuppliedWorld
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.faults import FaultReport
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Module


class ReadOnlyWorld(SuppliedWorld):
    """It shows the real world, but takes no order."""

    def __init__(self, real: Environment, *, is_for_looking: bool = True) -> None:
        self.faults: list[FaultReport] = []
        self.senses = real.senses
        self.supplier = real.supplier if isinstance(real, SuppliedWorld) else None
        self.is_for_looking = is_for_looking
        self._real = real

    def state(self, agent: Agent, name: str) -> object:
        return self._real.state(agent, name)

    def call(self, command: Command) -> object:
        return None if command.is_order else self._real.call(command)

    def end_turn(self, orders: list[Command]) -> None:
        pass

    def log(self, agent: Agent, text: str) -> None:
        pass

    def speak(self, agent: Agent, text: str) -> None:
        pass

    def fault(self, report: FaultReport) -> None:
        self.faults.append(report)


@contextmanager
def _own_visit() -> Iterator[None]:
    """A budget allows it as much as a birth. If it were cut short, plans would seem to be deleted."""
    account = meter.account
    if account is None:
        yield
        return
    barred, account.barred = account.barred, ()
    account.renew()
    yield
    account.renew()
    account.barred = barred


def dry_run(me: Agent, module: Module) -> tuple[Agent, list[FaultReport]]:
    world = ReadOnlyWorld(me.society.world)
    society = SocietyState(world)
    society.turn, society.living, society.members = me.society.turn, me.society.living, me.society.members
    newborn = Agent(society, me.id, module, me.rng, me.parent)
    with _own_visit():
        for section in module.init_sections:
            section(newborn)
    return newborn, world.faults
