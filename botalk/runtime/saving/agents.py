"""One agent's mind. Its indexes and timers are not saved, but made again."""

from collections import deque
from itertools import islice

from botalk.runtime.bdi.agent import SEVERAL, Agent, PerceptionState, PlanState
from botalk.runtime.bdi.handlers import subscribe
from botalk.runtime.bdi.intentions import options_for
from botalk.runtime.bdi.plans import entry_name
from botalk.runtime.bdi.runs import Agenda
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.limits.meter import meter
from botalk.runtime.saving.rules import restore_rules, save_rules
from botalk.runtime.saving.runs import restore_intention, restore_plan_run, save_intention, save_plan_run
from botalk.runtime.saving.values import Data, Reader, Writer, sparse
from botalk.runtime.values.kinds import Belief, Key


def save_agent(out: Writer, me: Agent) -> Data:
    saved = {
        "id": me.id,
        "parent": me.parent != me.id and me.parent,
        "sender": me.sender != me.id and me.sender,
        "random": me.rng,
        "built": me.built,
        "blocked": me.blocked,
        "needs_think": me.needs_think,
        "beliefs": {name: out.values(group.values()) for name, group in me.beliefs.items()},
        "plans": [_save_plan(out, me, state) for state in me.plans.values()],
    }
    if me.goals or me.handlers:
        numbers = {state: number for number, state in enumerate(me.plans.values())}
        saved["goals"] = {goal: [numbers[state] for state in states] for goal, states in me.goals.items()}
        saved["handlers"] = {
            name: [numbers[me.handler_states[at]] for at in positions]
            for name, positions in me.handlers.items()
        }
    if me.perceptions:
        saved["perceptions"] = [_save_perception(out, state) for state in me.perceptions.values()]
    if me.rules is not None:
        saved["rules"] = save_rules(out, me.rules)
    if me.agenda is not None:
        saved["agenda"] = _save_agenda(out, me, me.agenda)
    if me.id in me.society.key_indexes:
        indexed, keys = me.society.key_indexes[me.id]
        saved["indexed"] = [[*where, len(keys)] for where, group in _groups(me).items() if group is indexed]
    return {"module": out.module(me.module), **sparse(saved)}


def restore_agent(read: Reader, society: SocietyState, data: Data) -> Agent:
    me = Agent(society, data["id"], read.modules[data["module"]], data.get("random", 0))
    me.parent, me.sender = data.get("parent", me.id), data.get("sender", me.id)
    me.built, me.blocked, me.needs_think = data.get("built", 0), "blocked" in data, "needs_think" in data
    me.beliefs = {
        name: {belief.key: belief for belief in map(read.value, group)}
        for name, group in data.get("beliefs", {}).items()
    }
    states = [_restore_plan(read, me, plan) for plan in data.get("plans", ())]
    me.plans = {entry_name(state.plan): state for state in states}
    if any(state.trigger_sequence or state.queue for state in states):
        me.pending = SEVERAL
    if "goals" in data:
        me.goals = {goal: tuple(states[at] for at in plans) for goal, plans in data["goals"].items()}
    for name, plans in data.get("handlers", {}).items():
        for at in plans:
            subscribe(me, name, states[at])
    if "perceptions" in data:
        perceptions = [_restore_perception(read, me, each) for each in data["perceptions"]]
        me.perceptions = {state.perception.name: state for state in perceptions}
    if "rules" in data:
        me.rules = restore_rules(read, data["rules"])
        society.has_rules = True
    if "agenda" in data:
        _restore_agenda(read, me, data["agenda"])
    for name, is_derived, count in data.get("indexed", ()):
        group = _groups(me)[name, is_derived]
        society.key_indexes[me.id] = group, deque(islice(group, count))
    return me


def _save_plan(out: Writer, me: Agent, state: PlanState) -> Data:
    saved = {
        "plan": out.value(state.plan),
        "triggered": state.trigger_sequence,
        "requester": state.requester,
        "run": state.run and save_plan_run(out, me, state.run),
        "events": [[sequence, out.value(event)] for sequence, event in state.queue or ()],
        "cancelled": state.cancelled,
        "faulted": state.faulted,
    }
    return sparse(saved)


def _restore_plan(read: Reader, me: Agent, data: Data) -> PlanState:
    state = PlanState(read.value(data["plan"]), data.get("triggered", 0), data.get("requester", 0))
    state.cancelled, state.faulted = "cancelled" in data, "faulted" in data
    if "run" in data:
        state.run = restore_plan_run(read, me, data["run"])
    if "events" in data:
        events = [(sequence, read.value(event)) for sequence, event in data["events"]]
        state.queue = deque(events) if len(events) > 1 else events
    return state


def _save_perception(out: Writer, state: PerceptionState) -> Data:
    perception = state.perception
    return {
        "module": out.module(perception.module),
        "path": perception.path,
        "captured": out.values(perception.captured),
        "activated": state.activation_sequence,
        "due": state.due,
    }


def _restore_perception(read: Reader, me: Agent, data: Data) -> PerceptionState:
    written = read.modules[data["module"]].perceptions[data["path"]]
    state = PerceptionState(
        written.with_captured(read.values(data["captured"])), data["activated"], data["due"]
    )
    if state.activation_sequence:
        me.society.perceiving.add(state.due, state, me.id)
    return state


def _save_agenda(out: Writer, me: Agent, agenda: Agenda) -> Data:
    saved = {
        "intentions": [save_intention(out, me, each) for each in agenda.intentions.values()],
        "last_ticket": agenda.last_ticket,
        "suspended": list(agenda.held),
        "barred": list(agenda.barred),
        "looked_up": list(agenda.options),
    }
    return {"last_id": agenda.last_id, **sparse(saved)}


def _restore_agenda(read: Reader, me: Agent, data: Data) -> None:
    agenda = me.own_agenda()
    agenda.last_id, agenda.last_ticket = data["last_id"], data.get("last_ticket", 0)
    agenda.held, agenda.barred = (
        dict.fromkeys(data.get("suspended", ())),
        dict.fromkeys(data.get("barred", ())),
    )
    for each in data.get("intentions", ()):
        restore_intention(read, me, each)
    # Finding a goal's plans is work, which the agent has paid for already.
    for goal in data.get("looked_up", ()):
        meter.refill(None)
        options_for(me, goal)


def _groups(me: Agent) -> dict[tuple[str, bool], dict[Key, Belief]]:
    """By name, and by whether it includes what rules derive."""
    derived = () if me.rules is None else me.rules.known()
    stored = {(name, False): group for name, group in me.beliefs.items()}
    return stored | {(kept.name, True): kept.beliefs for _, kept in derived if kept is not None}
