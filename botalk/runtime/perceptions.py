"""An agent's perceptions, and the Perceive step."""

from dataclasses import replace
from typing import TypeAlias

from botalk.runtime.agent import EMPTY, Agent, PerceptionState
from botalk.runtime.copying import private_copy
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.meter import meter
from botalk.runtime.reporting import report
from botalk.runtime.stage import Stage
from botalk.runtime.values import Perception, Value, bind, wrong_kind

# The agent's id and the place, by which they sort, and the perception.
Due: TypeAlias = tuple[int, int, PerceptionState]


def add_perception(me: Agent, perception: Perception, *captured: Value) -> None:
    meter.restless = True
    if captured:
        bound = bind(perception.perceive, tuple(private_copy(list(captured))))
        perception = replace(perception, perceive=bound, origin=perception)
    if me.perceptions is EMPTY or not isinstance(me.perceptions, dict):
        me.perceptions = {}
    me.perceptions.setdefault(perception.name, PerceptionState(perception)).perception = perception


def remove_perception(me: Agent, name: str) -> None:
    deactivate(me, name)
    if isinstance(me.perceptions, dict):
        me.perceptions.pop(name, None)


def _find(me: Agent, name: Value) -> PerceptionState | None:
    if type(name) is not str:
        raise wrong_kind("'PerceptionName'", "a perception's name", name)
    return me.perceptions.get(name)


def activate(me: Agent, name: Value) -> None:
    meter.restless = True
    state = _find(me, name)
    if state is None:
        raise Fault(f"this agent has no perception named {name}")
    if not state.place:
        stage = me.stage
        state.place, state.due = next(stage.places), stage.next_perceive
        stage.perceiving.add(state.due, state, me.id)


def deactivate(me: Agent, name: Value) -> None:
    meter.restless = True
    state = _find(me, name)
    if state is not None and state.place:
        state.place = 0
        me.stage.perceiving.cancel(state.due, state)


def is_active(me: Agent, name: Value) -> bool:
    state = _find(me, name)
    return state is not None and state.place != 0


def due_perceptions(stage: Stage) -> list[Due]:
    stage.next_perceive = stage.turn + 1
    due = [(agent_id, state.place, state) for state, agent_id in stage.perceiving.take(stage.turn).items()]
    due.sort()
    return due


def perceive(stage: Stage, due: list[Due]) -> None:
    turn = stage.turn
    for agent_id, place, state in due:
        if state.place != place:
            continue
        me, perception = stage.agents[agent_id], state.perception
        if perception.continuous:
            state.due = turn + perception.every
            stage.perceiving.add(state.due, state, agent_id)
        else:
            state.place = 0
        if me.watching:
            stage.awake.add(agent_id)
        if perception.perceive is not None:
            me.sender = agent_id
            meter.refill(me)
            try:
                perception.perceive(me)
            except Fault as fault:
                report(me, fault)
                if isinstance(fault, LimitFault):
                    deactivate(me, perception.name)
