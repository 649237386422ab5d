"""All that one agent has in mind, as data. docs/embedding.md promises its fields: add, never change."""

from collections.abc import Iterable
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.beliefs import group_of
from botalk.runtime.bdi.messages import Mail, as_message
from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import MAX_NESTING
from botalk.runtime.looking import look
from botalk.runtime.observer import (
    Answer,
    Content,
    Reference,
    Request,
    RunStatus,
    Withdrawal,
    perceptions_of,
    plans_of,
    rules_of,
    runs_of,
)
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import LISTS, SCALARS, Belief, Value

# Stands for a value inside itself, and for one that is nested too deep.
_LEFT_OUT = "…"


def mind_of(me: Agent, mail: Iterable[Mail]) -> dict[str, Any]:
    """The values in it are the agent's own. `mail` is what the agent has yet to open."""
    derived: list[Belief] = []
    faults = {}
    for name in (each.name for each in rules_of(me)):
        try:
            derived += derived_of(me, name)
        except Fault as fault:
            faults[name] = str(fault)
    return {
        "id": me.id,
        "module": me.name,
        "beliefs": [each for group in me.beliefs.values() for each in group.values()],
        "derived": derived,
        "rule_faults": faults,
        "perceptions": [{"name": name, "active": active} for name, active in perceptions_of(me).items()],
        "plans": [
            {
                "name": each.plan.name,
                "place": str(each.plan.place),
                "triggered": each.triggered,
                "queued": each.queued,
                "suspended": each.held,
            }
            for each in plans_of(me).values()
        ],
        "intentions": [_intention(run) for run in runs_of(me)],
        "mail": [
            {"type": each.type, "sender": each.sender, "content": _content(each.content)}
            for each in map(as_message, mail)
        ],
    }


def derived_of(me: Agent, name: str) -> list[Belief]:
    """What the rules of that name derive now. Raises `Fault`."""
    return list(look(me, group_of, name).values())[len(me.beliefs.get(name, ())) :]


def plain_mind_of(me: Agent, mail: Iterable[Mail]) -> dict[str, Any]:
    """A copy that holds only what JSON has."""
    mind = mind_of(me, mail)
    # For its room on Python's stack.
    plain: dict[str, Any] = look(me, lambda _: _plain(mind, {}, 0))
    return plain


def _intention(run: RunStatus) -> dict[str, Any]:
    waiting = run.waiting
    return {
        "id": run.id,
        "goal": run.goal,
        "arguments": list(run.arguments),
        "plans": [level.plan.name for level in run.stack],
        "place": str(run.place if waiting is None else waiting.place),
        "waits": None if waiting is None else waiting.cause(),
        "suspended": run.held,
    }


def _content(content: Content) -> Value:
    match content:
        case Reference():
            return {"name": content.name, "key": content.key}
        case Request():
            return {"goal": content.goal, "arguments": content.arguments}
        case Answer():
            return {"goal": content.goal, "result": content.result, "error": content.error}
        case Withdrawal():
            return {"goal": content.goal}
    return content


def plain_copy(value: Value) -> Value:
    """In the form that `Society.mind` gives. Call it during a turn, for the room on Python's stack."""
    return _plain(value, {}, 0)


def _plain(value: Value, copies: dict[int, Value], depth: int) -> Value:
    kind = type(value)
    if kind in SCALARS:
        return value
    if kind is Plan:
        return value.name
    if kind is Belief:
        fields = {name: getattr(value, name) for name in ("name", "key", "data", "believe_true", "source")}
        return fields | {"data": _plain(value.data, copies, depth + 1)}
    if depth > MAX_NESTING:
        return _LEFT_OUT
    if id(value) not in copies:
        copies[id(value)] = _LEFT_OUT
        copies[id(value)] = (
            [_plain(each, copies, depth + 1) for each in value]
            if kind in LISTS
            else {key: _plain(each, copies, depth + 1) for key, each in value.items()}
        )
    return copies[id(value)]
