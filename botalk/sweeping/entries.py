"""A part of an agent's beliefs, as the command line names it: `Miner:Habit|Me|Roam`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from botalk.runtime import Belief, Module
from botalk.runtime.values.kinds import Key, Value

_NAME = r"[^\W\d]\w*"
# `Belief:` may be written, as in a program.
_ENTRY = re.compile(rf"(?:(?!Belief:)({_NAME}):)?(?:Belief:)?({_NAME})((?:\|[^|]+)*)")
_WHOLE = re.compile(r"-?[0-9]{1,15}")
# What an agent has where it has nothing, not even null.
ABSENT = object()


@dataclass(frozen=True)
class Entry:
    # Only agents that run this module count. None is for all.
    module: str | None
    name: str
    # The belief's key, and then entries or indexes.
    steps: tuple[Key, ...]

    @staticmethod
    def parse(text: str) -> "Entry":
        """Raises ValueError."""
        if not (found := _ENTRY.fullmatch(text)):
            raise ValueError(f"`{text}` is not a part of a belief, such as Habit|Me|Roam")
        steps = (int(step) if _WHOLE.fullmatch(step) else step for step in found[3].split("|")[1:])
        return Entry(found[1], found[2], tuple(steps))

    def __str__(self) -> str:
        path = "|".join([self.name, *map(str, self.steps)])
        return f"{self.module}:{path}" if self.module else path

    def is_for(self, module: Module) -> bool:
        return self.module is None or runs(module, self.module)

    def find(self, beliefs: Mapping[Key, Belief]) -> Value:
        """Among the beliefs of its name. It may be ABSENT."""
        return follow(beliefs, self.steps)


def runs(module: Module, name: str) -> bool:
    """Whether it is or uses a module of that name, as `!Agents` asks."""
    return any(each.name == name for each in module.lineage)


def follow(value: Value, steps: tuple[Key, ...]) -> Value:
    for step in steps:
        value = parts_of(value).get(step, ABSENT)
    return value


def parts_of(value: Value) -> Mapping[Key, Value]:
    if isinstance(value, Belief):
        return value.data
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else {}
