"""An agent's perceptions, and the Perceive step."""

from collections.abc import Iterable
from typing import TypeAlias

from botalk.runtime.bdi.agent import EMPTY, Agent, PerceptionState
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Perception
from botalk.runtime.values.copying import private_copy
from botalk.runtime.values.kinds import Value, wrong_kind

# The agent's id and the activation's sequence number, by which they sort, and the perception.
Due: TypeAlias = tuple[int, int, PerceptionState]


def add_perception(me: Agent, perception: Perception, *captured: Value) -> None:
    meter.impure = True
    if captured:
        perception = perception.with_captured(tuple(private_copy(list(captured))))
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
    meter.impure = True
    state = _find(me, name)
    if state is None:
        raise Fault(f"this agent has no perception named {name}")
    if not state.activation_sequence:
        society = me.society
        state.activation_sequence, state.due = next(society.sequence), society.next_perceive
        society.perceiving.add(state.due, state, me.id)


def deactivate(me: Agent, name: Value) -> None:
    meter.impure = True
    state = _find(me, name)
    if state is not None and state.activation_sequence:
        state.activation_sequence = 0
        me.society.perceiving.cancel(state.due, state)


def is_active(me: Agent, name: Value) -> bool:
    state = _find(me, name)
    return state is not None and state.activation_sequence != 0


def due_perceptions(society: SocietyState) -> list[Due]:
    society.next_perceive = society.turn + 1
    due = society.perceiving.take(society.turn)
    if not due:
        return []
    return sorted([(agent_id, state.activation_sequence, state) for state, agent_id in due.items()])


def perceive(society: SocietyState, due: Iterable[Due]) -> None:
    turn = society.turn
    for agent_id, sequence, state in due:
        if state.activation_sequence != sequence:
            continue
        me, perception = society.agents[agent_id], state.perception
        if perception.continuous:
            state.due = turn + perception.every
            society.perceiving.add(state.due, state, agent_id)
        else:
            state.activation_sequence = 0
        if me.blocked:
            society.awake.add(agent_id)
        if perception.perceive is not None:
            me.sender = agent_id
            meter.refill(me)
            try:
                perception.perceive(me)
            except Fault as fault:
                report(me, fault)
                if isinstance(fault, LimitFault):
                    deactivate(me, perception.name)
