"""Agents as threads, and their runs as stacks."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.scopes import run_state, run_title
from botalk.debugging.adapter.transport import Json
from botalk.debugging.session import Session
from botalk.debugging.stops import Stop
from botalk.debugging.wrapping import written_parts
from botalk.runtime import Agent, Module
from botalk.runtime.observer import Frame, RunStatus, runs_of
from botalk.worlds.rts.model import FIRST_SERVICE_ID

# An editor fetches and draws the whole list at every stop.
MOST_LISTED = 1000
# All sides of a match have the same ids for their services, and the protocol's ids must fit in 31 bits.
# So side 0 keeps its ids, and each other side has a block above them: its entities, and then its services.
_FIRST_BLOCK, _BLOCK, _MOST_ENTITIES = 1_100_000_000, 140_000_000, 100_000_000
_SERVICE_SHIFT = FIRST_SERVICE_ID - _MOST_ENTITIES
# It stands for the agents that are not listed, or for the program while it has none.
NOBODY = 2**31 - 1


class Thread(NamedTuple):
    side: int
    agent: Agent

    @property
    def id(self) -> int:
        own = self.agent.id
        if not self.side:
            return own
        return _FIRST_BLOCK + (self.side - 1) * _BLOCK + own - _SERVICE_SHIFT * (own >= FIRST_SERVICE_ID)

    def name(self, session: Session) -> str:
        return (
            f"{self.agent} (player {session.debuggee.player_of(self.side)})" if self.side else str(self.agent)
        )


class Level(NamedTuple):
    """A row of a stack."""

    name: str
    module: Module
    line: int
    # None if it only says what the agent is doing, outside any clause.
    frame: Frame | None = None


def _by_side(session: Session) -> list[dict[int, Agent]]:
    return [session.agents(side) for side in range(len(session.debuggee.societies))]


def _find(sides: list[dict[int, Agent]], thread_id: int) -> Thread | None:
    if thread_id in sides[0]:
        return Thread(0, sides[0][thread_id])
    block, within = divmod(thread_id - _FIRST_BLOCK, _BLOCK)
    agents = sides[block + 1] if 0 <= block < len(sides) - 1 else {}
    agent = agents.get(within + _SERVICE_SHIFT * (within >= _MOST_ENTITIES))
    return Thread(block + 1, agent) if agent else None


def _every(sides: list[dict[int, Agent]]) -> Iterator[Thread]:
    return (Thread(side, agent) for side, agents in enumerate(sides) for agent in agents.values())


def thread_with(session: Session, thread_id: int) -> Thread | None:
    """It need not be listed. None for NOBODY."""
    thread = _find(_by_side(session), thread_id)
    if thread is None and thread_id != NOBODY:
        raise Refusal(f"there is no thread {thread_id}: no living agent has that id")
    return thread


def focus_after(session: Session, focus: int) -> int:
    """The thread to announce its stop in. Between turns, that is the same as before, if it lives."""
    stop = session.stop
    if stop.agent is not None:
        return Thread(stop.side, stop.agent).id
    sides = _by_side(session)
    thread = _find(sides, focus) or next(_every(sides), None)
    return NOBODY if thread is None else thread.id


def listed(session: Session, focus: int) -> list[Json]:
    """The first ones, and always the one in focus."""
    sides = _by_side(session)
    shown = (*islice(_every(sides), MOST_LISTED), _find(sides, focus))
    names = {each.id: each.name(session) for each in shown if each}
    left_out = sum(map(len, sides)) - len(names)
    if left_out or not names:
        names[NOBODY] = f"and {left_out:,} more agents" if names else "the program"
    return [{"id": number, "name": name} for number, name in names.items()]


def stack_of(agent: Agent, stop: Stop) -> list[Level]:
    """The run that has stopped; or else each of the agent's runs, at its wait. Innermost first."""
    if agent is stop.agent:
        return [*map(_level, stop.frames)] or [
            _outside(agent, "outside any clause" if stop.fault else "opens its mail")
        ]
    return [level for run in runs_of(agent) for level in _waiting(agent, run)] or [
        _outside(agent, "no run is waiting")
    ]


def first_waiting(agent: Agent) -> RunStatus | None:
    """The run at the top of the stack of an agent that is not the one stopped."""
    return next((run for run in runs_of(agent) if run.frames), None)


def _level(frame: Frame, remark: str = "") -> Level:
    site, name = frame.site, frame.title
    if site and name.startswith("plan ") and site.clause != "Execute":
        # Before a plan starts, its While is checked in the function of its VerifyConditions.
        name += ", conditions" if site.clause == "VerifyConditions" else f", {site.clause}"
    return Level(name + remark, frame.module, frame.place.line, frame)


def _waiting(agent: Agent, run: RunStatus) -> Iterator[Level]:
    frames = run.frames
    whose = f"{run_title(run)}, " * (run.id is not None or len(frames) > 1)
    for depth, frame in enumerate(frames):
        yield _level(frame, "" if depth else f" ({whose}{run_state(agent, run)})")


def _outside(agent: Agent, doing: str) -> Level:
    """An editor shows scopes only for a frame that has a line, so this has that of `Agent:`."""
    *_, module = written_parts(agent.module)
    header = re.search(r"^[ \t]*Agent\s*:", text := module.text or "", re.MULTILINE)
    return Level(f"({doing})", module, text.count("\n", 0, header.start() if header else 0) + 1)
