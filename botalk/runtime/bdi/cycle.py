"""One turn of the reasoning cycle, as a sequence of steps."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

from botalk.runtime.bdi.acting import act_all, act_on_budget, run_dying
from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.mail import open_mail, open_on_budget
from botalk.runtime.bdi.perceptions import deactivate, due_perceptions, perceive
from botalk.runtime.bdi.plans import clear_mind
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.bdi.thinking import Choice, think
from botalk.runtime.limits.meter import meter

# What to do, and for which agents, in order of id. It may be done for all at once, or for a few at a time.
Step: TypeAlias = tuple[Callable[[Iterable[Any]], None], list[Any]]


def steps_of_turn(society: SocietyState, newcomers: list[Agent], *first: Step) -> Iterator[Step]:
    """Do each step before taking the next. `first` come before the steps that every turn has."""
    society.turn += 1
    society.runaway_triggers.clear()
    inbox = society.take_mail()
    # Before the first step, after which the host may pause, and ask or change who lives.
    dead = _change_population(society, newcomers) if society.dead or newcomers else []
    yield from first
    yield _bury, dead
    yield _initialise, newcomers
    yield partial(perceive, society), due_perceptions(society)
    if meter.account is None:
        yield partial(open_mail, society, inbox), sorted(inbox)
    else:
        yield from ((partial(open_on_budget, society, each), inbox[each]) for each in sorted(inbox))
    # So that two turns' mail is not held at once.
    inbox.clear()
    if society.observer is not None:
        society.observer.before_think()

    _wake_those_due(society)
    ids, society.awake = society.awake, set()
    awake = list(filter(None, map(society.agents.get, sorted(ids))))
    think_began = next(society.sequence)
    choices: dict[Agent, list[Choice]] = {}
    yield partial(_think, choices), [me for me in awake if me.needs_think]
    act = partial(act_all, society) if meter.account is None else act_on_budget
    yield partial(act, choices, think_began), awake


def _wake_those_due(society: SocietyState) -> None:
    society.awake.update(society.timers.take(society.turn).values())
    for intention, agent_id in society.intention_timers.take(society.turn).items():
        society.agents[agent_id].own_agenda().watched[intention.id] = intention
        society.awake.add(agent_id)


def lose_turn(society: SocietyState) -> None:
    """A paused turn goes on under the next number. What falls due meanwhile is put off, and not missed."""
    _wake_those_due(society)
    society.turn += 1
    _wake_those_due(society)
    overdue = society.perceiving.take(society.next_perceive)
    society.next_perceive += 1
    for state, agent_id in overdue.items():
        state.due = society.next_perceive
        society.perceiving.add(state.due, state, agent_id)


def _think(choices: dict[Agent, list[Choice]], agents: Iterable[Agent]) -> None:
    for me in agents:
        choices[me] = think(me)


def _change_population(society: SocietyState, newcomers: list[Agent]) -> list[Agent]:
    """Removes the dead, which it gives, and adds the newcomers."""
    dead = [society.agents.pop(agent_id) for agent_id in sorted(society.dead)]
    society.dead.clear()
    for me in dead:
        society.unregister(me.id, me.module)
    for me in newcomers:
        society.agents[me.id] = me
        society.register(me.id, me.module)
    if society.observer is not None:
        for me in dead:
            society.observer.died(me)
        for me in newcomers:
            society.observer.born(me)
    return dead


def _bury(dead: Iterable[Agent]) -> None:
    for me in dead:
        run_dying(me)
        _release(me)


def _initialise(newcomers: Iterable[Agent]) -> None:
    for me in newcomers:
        for section in me.module.init_sections:
            section(me)


def _release(me: Agent) -> None:
    meter.refill(me)
    clear_mind(me, with_finally=False)
    for name in me.perceptions:
        deactivate(me, name)
    me.society.awake.discard(me.id)
    me.society.key_indexes.pop(me.id, None)
