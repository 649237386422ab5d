"""What a trace is made of, and how values and places appear in it."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType
from typing import NamedTuple

from botalk.runtime.agent import Agent
from botalk.runtime.module import Module
from botalk.runtime.text import quoted, text
from botalk.runtime.values import LISTS, RECORDS, Belief, Plan, Value

LONGEST_VALUE = 200


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Event:
    # None for what is said of the whole run.
    agent: Agent | None
    kind: str
    # For a person to read, after the kind.
    text: str
    place: Place | None
    fields: dict[str, object]


def place_of(plan: Plan) -> Place:
    return Place(plan.module.source, plan.line)


def place_in(frame: FrameType | None) -> Place | None:
    """The innermost Botalk line in a stack of frames."""
    while frame is not None:
        owner = frame.f_globals.get("module")
        if type(owner) is Module:
            return Place(owner.source, owner.source_line(frame.f_lineno))
        frame = frame.f_back
    return None


def here() -> Place | None:
    """The Botalk line that is running, if one is."""
    return place_in(sys._getframe(1))


def brief(value: Value) -> str:
    """A value as text, cut short. It is quick, charges no clause and cannot fault, whatever the value."""
    shown = ""
    for piece in _pieces(value):
        shown += piece
        if len(shown) > LONGEST_VALUE:
            return shown[:LONGEST_VALUE] + "…"
    return shown


def reference(name: str, key: Value) -> str:
    return f"{name}|{text(key)[:LONGEST_VALUE]}"


def _pieces(value: Value) -> Iterator[str]:
    kind = type(value)
    if kind is Belief:
        yield f"{reference(value.name, value.key)}|{text(value.believe_true)}|"
        yield from _pieces(value.data)
    elif kind in LISTS:
        yield "["
        for index, member in enumerate(value):
            yield ", " if index else ""
            yield from _pieces(member)
        yield "]"
    elif kind in RECORDS:
        yield "{"
        for index, (key, member) in enumerate(value.items()):
            yield f"{'; ' if index else ''}{brief(key)}: "
            yield from _pieces(member)
        yield "}"
    else:
        yield quoted(value[:LONGEST_VALUE] if kind is str else value)
