"""The beliefs that an agent holds, when a reload changes what its Init sections would start it with."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.beliefs import store
from botalk.runtime.bdi.reporting import Contained
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.access import put
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.operators import equal
from botalk.runtime.values.text import quoted, reference


class ChangedValue(NamedTuple):
    """A new starting value, which differs from what the agent holds."""

    agent: Agent
    # As in `Rules|Me|Kite`, or `Raining|Now.believeTrue`.
    name: str
    held: Value
    new: Value


# Hears of each, and says whether to apply it.
ValuePolicy = Callable[[ChangedValue], bool]


def follow_beliefs(me: Agent, before: Agent, after: Agent, policy: ValuePolicy | None) -> None:
    """`before` and `after` are dry runs of the old and new code. A belief that the agent removed stays so."""
    for name, group in after.beliefs.items():
        for key, new in group.items():
            old, held = before.beliefs.get(name, {}).get(key), me.beliefs.get(name, {}).get(key)
            if held is not None:
                _add_new_entries(me, old, new, held)
                if policy is not None:
                    with Contained(me):
                        _offer_changes(me, old, new, held, policy)
            elif old is None:
                store(me, new)


def _add_new_entries(me: Agent, old: Belief | None, new: Belief, held: Belief) -> None:
    for entry, value in new.data.items():
        if old is None or entry not in old.data:
            held.data.setdefault(entry, value)
    if me.rules is not None:
        me.rules.changed_inside(me, held)


def _offer_changes(me: Agent, old: Belief | None, new: Belief, held: Belief, policy: ValuePolicy) -> None:
    def is_applied(name: str, now: Value, value: Value) -> bool:
        return _differ(now, value) and policy(ChangedValue(me, name, now, value))

    name = reference(new.name, new.key)
    for entry, value in new.data.items():
        is_changed = old is None or entry not in old.data or _differ(old.data[entry], value)
        if is_changed and is_applied(reference(name, entry), held.data.get(entry), value):
            put(value, held, entry)
    truth = new.believe_true
    is_changed = old is None or truth != old.believe_true
    if is_changed and is_applied(f"{name}.believeTrue", held.believe_true, truth):
        store(me, replace(held, believe_true=truth))


def _differ(first: Value, second: Value) -> bool:
    meter.refill(meter.agent)
    if equal(first, second):
        return False
    try:
        # A plan never equals its reloaded self, but has the same text.
        return quoted(first) != quoted(second)
    except Fault:
        return True
