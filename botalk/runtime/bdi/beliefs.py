"""An agent's belief base."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from botalk.runtime.bdi.agent import SEVERAL, Agent, PlanState
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.plans import cancel
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.rule_base import NO_BELIEFS
from botalk.runtime.limits.bounds import EVENT_WORK, MAX_ITEMS, too_many
from botalk.runtime.limits.meter import build, charge, meter, prepay, spend
from botalk.runtime.values.access import as_index, shrink
from botalk.runtime.values.kinds import Belief, Key, Value, as_key, blank, removal_event

_SMALL_GROUP = 200
_NOT_INDEXED: tuple[dict[Key, Belief], deque[Key]] = NO_BELIEFS, deque()


def new_belief(me: Agent, name: str, key: Value, data: dict[Key, Value], truth: Value = True) -> Belief:
    """`$Belief`"""
    if type(key) is not str and type(key) is not int:
        key = as_key(key)
    return Belief(name, key, data, truth is True or bool(truth), me.id)


def believe(me: Agent, name: str, key: Value, data: dict[Key, Value], truth: Value = True) -> Belief:
    """`+Belief`"""
    made = blank(Belief)
    made.key = key if type(key) is str or type(key) is int else as_key(key)
    made.name = name
    made.data = data
    made.believe_true = truth is True or bool(truth)
    made.source = me.id
    meter.impure = True
    store(me, made)
    return made


def store(me: Agent, stored: Belief) -> None:
    name, society = stored.name, me.society
    if name in me.beliefs:
        group = me.beliefs[name]
        if len(group) >= MAX_ITEMS and stored.key not in group:
            raise too_many(f"beliefs named {name}")
        group[stored.key] = stored
    else:
        me.beliefs[name] = {stored.key: stored}
    if me.rules is not None:
        me.rules.changed(name, stored.key)
    if name in me.handlers:
        society.awake.add(me.id)
        if meter.account is not None:
            meter.work -= EVENT_WORK * len(me.handlers[name])
        # A queue that overflows drops its run, whose Finally may change the handlers.
        states = me.handler_states
        for position in me.handlers[name]:
            state = states[position]
            me.pending = state if me.pending is None or me.pending is state else SEVERAL
            queue = state.queue
            if queue is None:
                state.queue = [(next(society.sequence), stored)]
            elif len(queue) < _SMALL_GROUP or (type(queue) is deque and len(queue) < MAX_ITEMS):
                queue.append((next(society.sequence), stored))
            else:
                _enqueue(me, state, stored)
    if society.observer is not None:
        society.observer.stored(me, current_place(), stored)


def _enqueue(me: Agent, state: PlanState, event: Belief) -> None:
    """`store` has shortcuts for the common cases of this."""
    queue = state.queue or []
    if len(queue) >= MAX_ITEMS:
        plan = state.plan
        cancel(me, state)
        report(me, too_many(f"events waiting for {plan.name}"), otherwise=plan.place)
        return
    queue.append((next(me.society.sequence), event))
    state.queue = deque(queue) if type(queue) is list and len(queue) > _SMALL_GROUP else queue


def belief(me: Agent, name: str, key: Value) -> Belief | None:
    """`Belief:Name|Key`"""
    if type(key) is not str and type(key) is not int and key is not None:
        key = as_key(key)
    if me.rules is not None:
        return me.rules.belief(me, name, key)
    group = me.beliefs.get(name)
    return None if group is None else group.get(key)


def named_belief(me: Agent, name: str, key: str) -> Belief | None:
    """`Belief:Name|Key`, for a key that is written out."""
    if me.rules is not None:
        return me.rules.belief(me, name, key)
    return me.beliefs[name].get(key) if name in me.beliefs else None


def believed(me: Agent, name: str, key: str | int, entry: str) -> Value:
    """`Belief:Name|Key|Entry`, for a key that is written out."""
    if me.rules is not None:
        found = me.rules.belief(me, name, key)
        return None if found is None else found.data.get(entry)
    try:
        return me.beliefs[name][key].data[entry]
    except KeyError:
        return None


def group_of(me: Agent, name: str) -> dict[Key, Belief]:
    """The stored beliefs of a name and then the derived ones, by key. It is only to be read."""
    return me.beliefs.get(name, NO_BELIEFS) if me.rules is None else me.rules.group(me, name)


def beliefs(me: Agent, name: str) -> list[Belief]:
    """`Belief:Name`"""
    group = me.beliefs.get(name) if me.rules is None else me.rules.group(me, name)
    if group is None:
        return []
    build(len(group) >> 2, len(group) >> 4)
    return list(group.values())


def belief_count(me: Agent, name: str) -> int:
    """`Belief:Name.length`, without making the list."""
    return len(me.beliefs.get(name, ()) if me.rules is None else me.rules.group(me, name))


def belief_at(me: Agent, name: str, at: Value) -> Belief | None:
    """`Belief:Name[at]`, without making the list."""
    group = me.beliefs.get(name) if me.rules is None else me.rules.group(me, name)
    if at is None:
        return None
    index = as_index(at)
    if group is None or not 0 <= index < len(group):
        return None
    if len(group) <= _SMALL_GROUP:
        if index > 15:
            charge(index >> 4)
        return next(islice(group.values(), index, None))
    indexed, keys = me.society.key_indexes.get(me.id, _NOT_INDEXED)
    if indexed is not group or index >= len(keys):
        spend(len(group) >> 4)
        keys = deque(group)
        me.society.key_indexes[me.id] = group, keys
    return group[keys[index]]


def forget(me: Agent, name: str, key: Value) -> None:
    """`-Belief: Name|Key`"""
    meter.impure = True
    if type(key) is not str and type(key) is not int and key is not None:
        key = as_key(key)
    if name in me.beliefs and key in (group := me.beliefs[name]):
        removed = group.pop(key)
        if meter.account is not None:
            shrink(group)
        if me.rules is not None:
            me.rules.changed(name, key)
        if me.society.observer is not None:
            me.society.observer.removed(me, current_place(), removed)
        indexes = me.society.key_indexes
        if me.id in indexes and indexes[me.id][0] is group:
            keys = indexes[me.id][1]
            if keys and keys[0] == key:
                keys.popleft()
            else:
                del indexes[me.id]
        if me.handlers and "-" + name in me.handlers:
            _raise_removals(me, name, (removed,))


def forget_all(me: Agent, name: str) -> None:
    """`-Belief: Name`"""
    meter.impure = True
    if meter.account is not None and "-" + name in me.handlers:
        events = me.beliefs.get(name, NO_BELIEFS).values()
        prepay(sum(EVENT_WORK + (len(each.data) >> 3) for each in events) * len(me.handlers["-" + name]))
    group = me.beliefs.pop(name, None)
    if group and me.rules is not None:
        me.rules.changed(name)
    if group and me.society.observer is not None:
        for removed in group.values():
            me.society.observer.removed(me, current_place(), removed)
    if group and me.handlers and "-" + name in me.handlers:
        _raise_removals(me, name, group.values())


def _raise_removals(me: Agent, name: str, removed: Iterable[Belief]) -> None:
    me.society.awake.add(me.id)
    me.pending = SEVERAL
    charge(EVENT_WORK * len(me.handlers["-" + name]))
    events = [removal_event(name, old.key, dict(old.data), old.believe_true, old.source) for old in removed]
    for event in events:
        states = me.handler_states
        for position in me.handlers.get("-" + name, ()):
            _enqueue(me, states[position], event)
    # Last, so that passing a limit here loses no event.
    entries = sum(len(event.data) for event in events)
    build(9 * len(events) + 2 * entries, len(events) + (entries >> 2))
