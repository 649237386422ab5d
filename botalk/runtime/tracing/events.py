"""What a trace is made of, and how values and places appear in it."""

import sys
from dataclasses import dataclass
from types import FrameType
from typing import NamedTuple

from botalk.runtime.agent import Agent
from botalk.runtime.module import Module
from botalk.runtime.values import Plan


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
