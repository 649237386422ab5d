"""The seven messages: sending them, and the Mail step.

A Tell travels as the receiver's own copy of the belief. Any other message is (opener, sender's id, content).
"""

from collections.abc import Callable, Sequence
from typing import Any

from botalk.runtime.agent import Agent
from botalk.runtime.beliefs import belief, beliefs, forget, forget_all, new_belief, store
from botalk.runtime.copying import private_copy
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.meter import MAX_MAIL, meter, spend
from botalk.runtime.plans import add_plan, detrigger, named, plan_name, remove_plan, trigger_all
from botalk.runtime.reporting import report
from botalk.runtime.stage import Stage
from botalk.runtime.text import text
from botalk.runtime.values import (
    LISTS,
    NUMBERS,
    UNCHANGING,
    Belief,
    Key,
    Plan,
    Value,
    as_key,
    blank,
    wrong_kind,
)

BROADCAST = object()
TOO_MUCH_MAIL = f"more than {MAX_MAIL:,} messages in one turn"
_LETTER_WORK = 10


class Reference:
    """`Belief:Name|Key`, or all of `Belief:Name`, named in an Ask or a Forget without being held."""

    __slots__ = ("key", "name")

    def __init__(self, name: str, *key: Value) -> None:
        self.name = name
        self.key = as_key(*key) if key else None


def _receivers(me: Agent, receiver: Value) -> Sequence[int]:
    """The living agents among those named."""
    meter.restless = True
    living = me.stage.living
    if type(receiver) is int:
        return (receiver,) if receiver in living else ()
    if receiver is BROADCAST:
        spend(len(living))
        return [other for other in living if other != me.id]
    ids = receiver if type(receiver) in LISTS else [receiver]
    spend(len(ids))
    for other in ids:
        if type(other) not in NUMBERS:
            raise wrong_kind("a message's receiver", "an id or a list of ids", other)
    return [int(other) for other in ids if other in living]


def _post(stage: Stage, letters: list[tuple[int, Any]]) -> None:
    """All are made before any is posted, so that a fault sends nothing."""
    if stage.letters + len(letters) > MAX_MAIL:
        stage.doubt = TOO_MUCH_MAIL
        raise LimitFault(f"{TOO_MUCH_MAIL}: do agents answer each other without end?")
    stage.letters += len(letters)
    post = stage.post
    for receiver, letter in letters:
        if receiver in post:
            post[receiver].append(letter)
        else:
            post[receiver] = [letter]


def _send(me: Agent, receiver: Value, opener: Callable[[Agent, int, Any], None], contents: list[Any]) -> None:
    ids = _receivers(me, receiver)
    spend(_LETTER_WORK * len(ids) * len(contents))
    _post(me.stage, [(other, (opener, me.id, content)) for other in ids for content in contents])


def _belief_list(content: Value) -> list[Belief]:
    found = content if type(content) in LISTS else [content]
    spend(len(found))
    for member in found:
        if type(member) is not Belief:
            raise wrong_kind("'Belief'", "a belief or a list of beliefs", member)
    return found


def held(me: Agent, name: str, key: Value) -> Belief:
    """`Belief:Name|Key` in a Tell."""
    found = belief(me, name, key)
    if found is None:
        raise Fault(f"cannot tell {name}|{text(key)}, which this agent does not believe")
    return found


def only(whole: Belief, name: str) -> Belief:
    """`Belief:Name|Key|Entry` in a Tell."""
    return Belief(whole.name, whole.key, {name: whole.data.get(name)}, whole.believe_true, whole.source)


def tell_new(
    me: Agent, receiver: Value, name: str, key: Value, data: dict[Key, Value], truth: Value = True
) -> None:
    """Tells a belief that is made in place. Nobody else has it, so for one receiver it may need no copy."""
    stage = me.stage
    plain = type(receiver) is int and receiver in stage.living and truth is True and name != "KnownAgents"
    work_left = meter.work - _LETTER_WORK - len(data)
    if not plain or work_left < 0 or stage.letters >= MAX_MAIL:
        return tell(me, receiver, new_belief(me, name, key, data, truth))
    for entry in data:
        if type(data[entry]) not in UNCHANGING:
            return tell(me, receiver, new_belief(me, name, key, data))
    told = blank(Belief)
    told.key = key if type(key) is str or type(key) is int else as_key(key)
    told.name = name
    told.data = data
    told.believe_true = True
    told.source = me.id
    meter.restless = True
    meter.work = work_left
    stage.letters += 1
    if receiver in stage.post:
        stage.post[receiver].append(told)
    else:
        stage.post[receiver] = [told]
    return None


def tell(me: Agent, receiver: Value, content: Value) -> None:
    ids = _receivers(me, receiver)
    letters = []
    for told in [content] if type(content) is Belief else _belief_list(content):
        name, data, truth = told.name, told.data, told.believe_true
        key = me.id if name == "KnownAgents" and told.key == "Me" else told.key
        spend(len(ids) * (_LETTER_WORK + len(data)))
        duplicate: Callable[[Any], dict[Key, Value]] = private_copy
        if UNCHANGING.issuperset(map(type, data.values())):
            duplicate = dict
        for other in ids:
            letters.append((other, Belief(name, key, duplicate(data), truth, me.id)))
    _post(me.stage, letters)


def _references(content: Value) -> list[Reference]:
    if type(content) is Reference:
        return [content]
    return [Reference(member.name, member.key) for member in _belief_list(content)]


def send_forget(me: Agent, receiver: Value, content: Value) -> None:
    _send(me, receiver, _open_forget, _references(content))


def _open_forget(me: Agent, _sender: int, about: Reference) -> None:
    if about.key is None:
        forget_all(me, about.name)
    else:
        forget(me, about.name, about.key)


def ask(me: Agent, receiver: Value, content: Value) -> None:
    _send(me, receiver, _open_ask, _references(content))


def _open_ask(me: Agent, sender: int, about: Reference) -> None:
    answer = beliefs(me, about.name) if about.key is None else belief(me, about.name, about.key)
    if answer is not None:
        tell(me, sender, answer)


def achieve(me: Agent, receiver: Value, name: Value) -> None:
    _send(me, receiver, _open_achieve, [plan_name(name)])


def _open_achieve(me: Agent, sender: int, name: str) -> None:
    states = named(me, name)
    for state in states:
        state.asker = sender
    trigger_all(me, states, sender)


def abandon(me: Agent, receiver: Value, name: Value) -> None:
    _send(me, receiver, _open_abandon, [plan_name(name)])


def _open_abandon(me: Agent, _sender: int, name: str) -> None:
    detrigger(me, name)


def tell_how(me: Agent, receiver: Value, content: Value) -> None:
    if type(content) is Plan:
        plans = [content]
    elif type(content) is str:
        plans = [state.plan for state in named(me, content)]
        if not plans:
            raise Fault(f"this agent has no plan named {content}")
    else:
        raise wrong_kind("'Plan'", "a plan", content)
    ids = _receivers(me, receiver)
    spend(_LETTER_WORK * len(ids) * len(plans))
    _post(me.stage, [(other, (_open_tell_how, me.id, private_copy(plan))) for other in ids for plan in plans])


def _open_tell_how(me: Agent, _sender: int, plan: Plan) -> None:
    add_plan(me, plan)


def forget_how(me: Agent, receiver: Value, name: Value) -> None:
    _send(me, receiver, _open_forget_how, [plan_name(name)])


def _open_forget_how(me: Agent, _sender: int, name: str) -> None:
    remove_plan(me, name)


def open_mail(stage: Stage, post: dict[int, list[Any]], receivers: list[int]) -> None:
    agents = stage.agents
    for receiver in receivers:
        me = agents.get(receiver)
        if me is None:
            continue
        if me.watching:
            stage.awake.add(receiver)
        for letter in post[receiver]:
            try:
                if type(letter) is Belief:
                    store(me, letter)
                else:
                    meter.refill(me)
                    letter[0](me, letter[1], letter[2])
            except Fault as fault:
                report(me, fault)
