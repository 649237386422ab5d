"""Agents as threads, and their runs as stacks."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.scopes import run_state, run_title
from botalk.debugging.adapter.transport import Json
from botalk.debugging.debuggees import MatchDebuggee
from botalk.debugging.session import Session
from botalk.debugging.stops import Stop
from botalk.debugging.wrapping import written_parts
from botalk.runtime import Agent, Module
from botalk.runtime.observer import Frame, RunStatus, runs_of

# An editor fetches and draws the whole list at every stop.
MOST_LISTED = 1000
# The two sides of a match have the same ids for their services. The protocol's ids must fit in 31 bits.
_OPPONENTS_START_AT = 1_100_000_000
# It stands for the agents that are not listed, or for the program while it has none.
NOBODY = 2**31 - 1
NOT_THE_OPPONENT = (
    "the opponent's agents can be looked at, but not stopped; to debug that bot, make it player 1"
)


class Thread(NamedTuple):
    id: int
    agent: Agent

    @property
    def is_opponent(self) -> bool:
        return self.id != self.agent.id

    @property
    def name(self) -> str:
        return str(self.agent) + " (player 2)" * self.is_opponent


class Level(NamedTuple):
    """A row of a stack."""

    name: str
    module: Module
    line: int
    # None if it only says what the agent is doing, outside any clause.
    frame: Frame | None = None


def living(session: Session) -> list[tuple[int, Mapping[int, Agent]]]:
    """For each side, what its threads' ids add to its agents', and those agents."""
    debuggee = session.debuggee
    opponents = debuggee.match.sides[1:] if isinstance(debuggee, MatchDebuggee) else []
    return [(0, session.agents()), *((_OPPONENTS_START_AT, dict(each.society.living)) for each in opponents)]


def thread_with(session: Session, thread_id: int) -> Thread | None:
    """It need not be listed. None for NOBODY."""
    for start, agents in living(session):
        if thread_id - start in agents:
            return Thread(thread_id, agents[thread_id - start])
    if thread_id != NOBODY:
        raise Refusal(f"there is no thread {thread_id}: no living agent has that id")
    return None


def listed(session: Session, focus: int) -> list[Json]:
    """The first ones, and always the one in focus."""
    sides = living(session)
    every = (Thread(start + each.id, each) for start, agents in sides for each in agents.values())
    names = {each.id: each.name for each in islice(every, MOST_LISTED)}
    if agent := sides[0][1].get(focus):
        names[focus] = str(agent)
    left_out = sum(len(agents) for _, agents in sides) - len(names)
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
    site = frame.site
    clause = (
        f", {site.clause}" if site and frame.title.startswith("plan ") and site.clause != "Execute" else ""
    )
    return Level(frame.title + clause + remark, frame.module, frame.place.line, frame)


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
