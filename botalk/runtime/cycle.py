"""One turn of the reasoning cycle."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from botalk.runtime.acting import act, pursue, run_dying
from botalk.runtime.agent import Agent
from botalk.runtime.mail import open_mail
from botalk.runtime.meter import meter
from botalk.runtime.perceptions import deactivate, perceive
from botalk.runtime.plans import clear_mind
from botalk.runtime.stage import Stage
from botalk.runtime.thinking import think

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


def run_turn(stage: Stage, newcomers: list[Agent]) -> None:
    stage.turn += 1
    stage.pardoned.clear()
    post, stage.post, stage.letters = stage.post, {}, 0
    if stage.dead or newcomers:
        _change_population(stage, newcomers)
    perceive(stage)
    if stage.tracer is None:
        open_mail(stage, post)
    else:
        stage.tracer.open_mail(stage, post)

    awake, stage.awake = stage.awake, set()
    awake.update(stage.timers.take(stage.turn).values())
    _think_and_act(list(filter(None, map(stage.agents.get, sorted(awake)))), next(stage.places))

    orders, stage.orders = stage.orders, []
    stage.world.end_turn(orders)


def _think_and_act(awake: list[Agent], think_began: int) -> None:
    intentions = {me: think(me) for me in awake if me.deliberate}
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


def _change_population(stage: Stage, newcomers: list[Agent]) -> None:
    dead = [stage.agents.pop(agent_id) for agent_id in sorted(stage.dead)]
    stage.dead.clear()
    for me in dead:
        for module in me.module.lineage:
            stage.members[module.name].discard(me.id)
    for me in newcomers:
        stage.agents[me.id] = me
        for module in me.module.lineage:
            stage.members.setdefault(module.name, set()).add(me.id)
    for me in dead:
        run_dying(me)
        _release(me)
    for me in newcomers:
        for section in me.module.init_sections:
            section(me)


def _release(me: Agent) -> None:
    clear_mind(me)
    for name in me.perceptions:
        deactivate(me, name)
    me.stage.awake.discard(me.id)
