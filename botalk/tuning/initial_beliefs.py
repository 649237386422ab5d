"""What an agent believes once its InitBeliefs have run, found by running them."""

from collections.abc import Sequence

from botalk.project import did_you_mean
from botalk.runtime import Agent, FaultReport, Module, Society, World
from botalk.runtime.module import combined

_BELIEFS = "InitBeliefs"


class NoNumber(Exception):
    def __init__(self, cause: str, hint: str | None = None) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint


class _Silence(World):
    def log(self, agent: Agent, text: str) -> None:
        pass

    def speak(self, agent: Agent, text: str) -> None:
        pass

    def fault(self, report: FaultReport) -> None:
        """What needs an entity faults here, and need not in a match."""


class Newborn:
    def __init__(self, parts: Sequence[Module]) -> None:
        module = combined("Newborn", "", list(parts))
        module.init_sections = tuple(m.sections[_BELIEFS] for m in module.lineage if _BELIEFS in m.sections)
        self._society = Society(_Silence())
        self._id = self._society.add(module)
        self._society.step()

    def number(self, entry: str) -> float:
        """Raises NoNumber."""
        name, *steps = entry.split("|")
        beliefs = self._society.beliefs(self._id, name)
        if not beliefs:
            held = self._society._agent(self._id).beliefs
            raise NoNumber(f"there is no belief `{name}`", did_you_mean(name, held))
        value: object = {key: belief.data for key, belief in beliefs.items()}
        for step in steps:
            if not isinstance(value, dict):
                raise NoNumber(f"`{name}` has no entries")
            key = int(step) if step.isdecimal() else step
            if key not in value:
                raise NoNumber(f"`{name}` has no `{step}`", did_you_mean(step, map(str, value)))
            name, value = f"{name}|{step}", value[key]
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise NoNumber("it is not a number")
        return value

    def holds(self, entry: str, number: float) -> bool:
        try:
            return self.number(entry) == number
        except NoNumber:
            return False


def acts(module: Module) -> bool:
    """Whether it brings plans or perceptions."""
    return any(section != _BELIEFS for section in module.sections)
