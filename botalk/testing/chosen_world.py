"""The world of one test, when `--world` names a grid or a class: that is made anew, in place of a scene."""

from pathlib import Path

from botalk.runtime import Agent, Command, Fault, FaultReport, Module
from botalk.testing.world import TestWorld, is_tool
from botalk.worlds.guarded import GuardedWorld

_IN_ANY_WORLD = ("Start", "BeliefsOf", "WorldFigures")


def _is_for_the_test(command: Command) -> bool:
    """The world may well have a `Play` or a `Kill` of its own."""
    return is_tool(command) and any(each.name == "Testing" for each in command.agent.module.lineage)


class ChosenTestWorld(TestWorld):
    chosen: GuardedWorld
    # As in `botalk run`, with the test's agent for the command line's.
    _first_id = 1

    def begin(self) -> None:
        choice = self._stage.choices[self._file]
        self.chosen = choice.make(self._seed, loader=self._load, on_print=self._keep_printed)
        self.senses = self.chosen.senses
        self.chosen.join(self.society)

    def _load(self, path: Path) -> Module:
        module = self._library.load_once(path)
        self.supply(module)
        return module

    def _keep_printed(self, text: str) -> None:
        for line in text.splitlines():
            self._keep(line)

    @property
    def at_rest(self) -> bool:
        """A world may move by itself, and wake the agents at any time."""
        return False

    def state(self, agent: Agent, name: str) -> object:
        return self.chosen.state(agent, name)

    def call(self, command: Command) -> object:
        if not _is_for_the_test(command):
            return self.chosen.call(command)
        if command.name not in _IN_ANY_WORLD:
            raise Fault(f"`!{command.name}` needs a scene, which only the arena and 0 A.D. have")
        return super().call(command)

    def end_turn(self, orders: list[Command]) -> None:
        """A world that is over stands still, for the one turn in which the test may look at it."""
        if self.last_turn is None:
            with self.society.unprofiled():
                self.chosen.end_turn([each for each in orders if not _is_for_the_test(each)])
            if self.chosen.over:
                self.last_turn = self.society.turn

    def log(self, agent: Agent, text: str) -> None:
        super().log(agent, text)
        self.chosen.log(agent, text)

    def speak(self, agent: Agent, text: str) -> None:
        super().speak(agent, text)
        self.chosen.speak(agent, text)

    def fault(self, report: FaultReport) -> None:
        super().fault(report)
        self.chosen.fault(report)
