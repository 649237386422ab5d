"""One turn of the reasoning cycle."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from botalk.runtime.acting import act, pursue, run_dying
from botalk.runtime.agent import Agent
from botalk.runtime.mail import open_mail
from botalk.runtime.meter import meter
from botalk.runtime.perceptions import deactivate, due_perceptions, perceive
from botalk.runtime.plans import clear_mind
from botalk.runtime.stage import Stage
from botalk.runtime.thinking import Intention, think

if TYPE_CHECKING:
    from botalk.runtime.reloading.renewal import Renewal

# What to do, and for whom, in order of id. It may be done for all at once, or for a few at a time.
Step: TypeAlias = tuple[Callable[[list[Any]], None], list[Any]]

# Python frames enough for the deepest calls and values that the meter allows.
_FRAMES = 50_000
_stepping = threading.RLock()


@contextmanager
def whole_process() -> Iterator[None]:
    """Borrows what a turn needs and the process has only one of, and gives it back as it was."""
    with _stepping:
        collecting, frames = gc.isenabled(), sys.getrecursionlimit()
        counts = meter.agent, meter.passes, meter.work, meter.depth, meter.restless
        # Collections that find nothing make a turn's cost grow faster than the number of agents.
        gc.disable()
        sys.setrecursionlimit(frames + _FRAMES)
        meter.depth = 0
        try:
            yield
        finally:
            meter.agent, meter.passes, meter.work, meter.depth, meter.restless = counts
            sys.setrecursionlimit(frames)
            if collecting:
                gc.enable()


def steps_of_turn(stage: Stage, newcomers: list[Agent], renewal: Renewal | None = None) -> Iterator[Step]:
    """Do each step before taking the next. Without a reload, every turn has the same steps."""
    stage.turn += 1
    stage.pardoned.clear()
    post, stage.post, stage.letters = stage.post, {}, 0
    # Before the first pause, in which the host may ask or change who lives.
    former = None if renewal is None else renewal.begin(newcomers, post)
    dead = _change_population(stage, newcomers) if stage.dead or newcomers else []
    if renewal is not None and former:
        yield renewal.renew, former
    yield _bury, dead
    yield _initialise, newcomers
    yield partial(perceive, stage), due_perceptions(stage)
    if stage.tracer is not None:
        stage.tracer.before_mail(stage, post)
    yield partial(open_mail, stage, post), sorted(post)
    if stage.tracer is not None:
        stage.tracer.why.before_think()

    ids, stage.awake = stage.awake, set()
    ids.update(stage.timers.take(stage.turn).values())
    awake = list(filter(None, map(stage.agents.get, sorted(ids))))
    think_began = next(stage.places)
    intentions: dict[Agent, list[Intention]] = {}
    yield partial(_think, intentions), [me for me in awake if me.deliberate]
    yield partial(_act, intentions, think_began), awake


def _think(intentions: dict[Agent, list[Intention]], deliberate: list[Agent]) -> None:
    for me in deliberate:
        intentions[me] = think(me)


def _act(intentions: dict[Agent, list[Intention]], think_began: int, awake: list[Agent]) -> None:
    for me in awake:
        if me.deliberate:
            if intentions[me]:
                act(me, intentions[me], think_began)
            continue
        # Nothing holds its plans back, so all that is left of Think is their order, if there are several.
        only = None
        for state in me.plans.values():
            if state.mark or state.queue is not None:
                if only is not None:
                    act(me, think(me), think_began)
                    break
                only = state
        else:
            if only is not None:
                pursue(me, only, think_began, only.mark != 0)


def _change_population(stage: Stage, newcomers: list[Agent]) -> list[Agent]:
    """Gives the dead."""
    dead = [stage.agents.pop(agent_id) for agent_id in sorted(stage.dead)]
    stage.dead.clear()
    for me in dead:
        stage.strike_off(me.id, me.module)
    for me in newcomers:
        stage.agents[me.id] = me
        stage.enrol(me.id, me.module)
    return dead


def _bury(dead: list[Agent]) -> None:
    for me in dead:
        run_dying(me)
        _release(me)


def _initialise(newcomers: list[Agent]) -> None:
    for me in newcomers:
        for section in me.module.init_sections:
            section(me)


def _release(me: Agent) -> None:
    clear_mind(me)
    for name in me.perceptions:
        deactivate(me, name)
    me.stage.awake.discard(me.id)
