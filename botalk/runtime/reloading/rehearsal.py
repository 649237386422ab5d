"""What an agent would start with, found by running its Init sections where they can touch nothing."""

from botalk.runtime.agent import Agent
from botalk.runtime.faults import FaultReport
from botalk.runtime.module import Module
from botalk.runtime.stage import Stage
from botalk.runtime.world import Command, World


class _Backstage(World):
    """It shows the real world, but takes no order."""

    def __init__(self, real: World) -> None:
        self.faults: list[FaultReport] = []
        self.senses = real.senses
        self._real = real

    def state(self, agent: Agent, name: str) -> object:
        return self._real.state(agent, name)

    def call(self, command: Command) -> object:
        return None if command.is_order else self._real.call(command)

    def log(self, agent: Agent, text: str) -> None:
        pass

    def speak(self, agent: Agent, text: str) -> None:
        pass

    def fault(self, report: FaultReport) -> None:
        self.faults.append(report)


def rehearse(me: Agent, module: Module) -> tuple[Agent, list[FaultReport]]:
    world = _Backstage(me.stage.world)
    stage = Stage(world)
    stage.turn, stage.living, stage.members = me.stage.turn, me.stage.living, me.stage.members
    newborn = Agent(stage, me.id, module, me.chance, me.parent)
    for section in module.init_sections:
        section(newborn)
    return newborn, world.faults
