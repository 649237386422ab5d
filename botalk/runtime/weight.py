"""The limit on all that one agent holds.

Weighing an agent means visiting everything it can reach, so it is done only after the agent has built a lot.
Weights are in units of about 32 bytes, from lengths alone, so that they are the same in every Python.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any

from botalk.runtime.values import Belief, Plan

if TYPE_CHECKING:
    from botalk.runtime.agent import Agent


def text_weight(text: str) -> int:
    return len(text) >> (5 if text.isascii() else 3)


def weigh(me: Agent, most: int, *, equal_texts_once: bool = False) -> tuple[int, int]:
    """The weight of what the agent holds, counted until it passes `most`, and how many values it took."""
    pending = list(_roots(me))
    seen: set[int | str] = set()
    weight = visited = 0
    while pending and weight <= most:
        value = pending.pop()
        kind = type(value)
        visited += 1
        if kind is Belief:
            weight += 3
            pending.append(value.data)
        elif kind is Plan:
            pending += value.captured
        elif kind in (list, dict, str) and (kind is not str or len(value) > 32):
            identity = value if kind is str and equal_texts_once else id(value)
            if identity in seen:
                continue
            seen.add(identity)
            if kind is str:
                weight += text_weight(value)
            elif kind is list:
                weight += 2 + len(value)
                pending += value
            else:
                weight += 6 + 2 * len(value)
                pending += value
                pending += value.values()
    return weight, visited


def _roots(me: Agent) -> Iterator[Any]:
    yield me.beliefs
    for state in me.plans.values():
        yield state.plan
        yield from (event for _, event in state.queue or ())
        if state.run is not None:
            yield from _variables(getattr(state.run.steps, "gi_frame", None))
    for sense in me.perceptions.values():
        if isinstance(sense.perception.perceive, partial):
            yield from sense.perception.perceive.args
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if "__complete__" in frame.f_globals:
            yield from _variables(frame)
        frame = frame.f_back


def _variables(frame: FrameType | None) -> list[Any]:
    return [] if frame is None else list(frame.f_locals.values())
