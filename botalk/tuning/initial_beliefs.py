"""What an agent believes once its InitBeliefs have run, found by running them."""

from collections.abc import Mapping, Sequence

from botalk.project import did_you_mean
from botalk.runtime import Agent, Belief, Module
from botalk.runtime.hooks import ObservableSociety, beliefs_only
from botalk.runtime.observer import Observer, Place, beliefs_of
from botalk.worlds.guarded import Silent


class NoNumber(Exception):
    def __init__(self, cause: str, hint: str | None = None) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint


class InitialBeliefs(Observer):
    def __init__(self, parts: Sequence[Module]) -> None:
        # Only the stored ones, since what a rule derives cannot be assigned to.
        self._beliefs: Mapping[str, Mapping[str | float, Belief]] = {}
        self._names: set[str] = set()
        # Faults are silenced too: a statement that needs an entity has one here, and would not in a match.
        society = ObservableSociety(Silent())
        society.observe(self)
        society.add(beliefs_only(parts))
        society.step()

    def born(self, agent: Agent) -> None:
        self._beliefs = beliefs_of(agent)

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        self._names.add(belief.name)

    def number(self, entry: str) -> float:
        """Raises NoNumber."""
        name, *steps = entry.split("|")
        beliefs = self._beliefs.get(name)
        if not beliefs:
            raise NoNumber(f"there is no belief `{name}`", did_you_mean(name, sorted(self._names)))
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
