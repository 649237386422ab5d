"""Posting mail within the limits, and the Mail step, which opens it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.beliefs import belief, beliefs, forget, forget_all, store
from botalk.runtime.bdi.messages import Mail, Message, MessageType, Reference, Sending, as_message
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.plans import add_plan, detrigger, named, remove_plan, trigger_all
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import (
    MAX_MAIL,
    MAX_MAIL_BYTES,
    MESSAGE_WORK,
    TOO_HEAVY_MAIL,
    TOO_MANY_MESSAGES,
)
from botalk.runtime.limits.meter import meter, spend
from botalk.runtime.values.code import Plan
from botalk.runtime.values.copying import copy_with_parts, private_copy
from botalk.runtime.values.kinds import IMMUTABLE, Belief, Value, blank
from botalk.runtime.values.weight import container_bytes, long_texts, text_bytes

# A belief with no more entries than this, and no list or record to copy, is too small to be weighed as mail.
FEW_ENTRIES = 8


def send_beliefs(me: Agent, address: Value, argument: Value, ids: Sequence[int], told: list[Belief]) -> None:
    """Every copy is made before any is posted, so that a fault sends nothing."""
    messages = []
    for each in told:
        spend(len(ids) * (MESSAGE_WORK + len(each.data)))
        if ids:
            key = me.id if each.name == "KnownAgents" and each.key == "Me" else each.key
            if is_flat := IMMUTABLE.issuperset(map(type, each.data.values())):
                data = each.data.copy()
                _weigh(me.society, [data], len(ids) if len(data) > FEW_ENTRIES else 0)
            else:
                data = charged_copy(me, each.data, len(ids))
            messages.append(
                Message("Tell", me.id, Belief(each.name, key, data, each.believe_true, me.id), is_flat)
            )
    post(me, Sending("Tell", address, argument, ids, messages))


def charged_copy(me: Agent, content: Value, receivers: int) -> Value:
    """Makes the one copy that travels, and charges for the copy that each receiver will make of it."""
    work_before = meter.work
    copy, parts = copy_with_parts(content)
    spend((work_before - meter.work) * (receivers - 1))
    _weigh(me.society, parts, receivers)
    return copy


def _weigh(society: SocietyState, containers: Iterable[Value], copies: int) -> None:
    for container in containers:
        society.mail_bytes += copies * container_bytes(container)
        for text in long_texts(container):
            if id(text) not in society.mail_texts:
                society.mail_texts.add(id(text))
                society.mail_bytes += text_bytes(text)


def post(me: Agent, sending: Sending) -> None:
    society, ids, messages = me.society, sending.receivers, sending.messages
    society.mail_count += len(ids) * len(messages)
    if ids and messages and (society.mail_count > MAX_MAIL or society.mail_bytes > MAX_MAIL_BYTES):
        raise _overflow(society)
    batches: list[Sequence[Any]] = [messages] if messages else []
    if sending.type == "Tell":
        batches = [[each.content if len(ids) == 1 else each] for each in messages]
    outbox = society.outbox
    for batch in batches:
        for receiver in ids:
            if receiver in outbox:
                outbox[receiver] += batch
            else:
                outbox[receiver] = [*batch]
    if society.observer is not None:
        society.observer.sent(me, current_place(), sending)


def _overflow(society: SocietyState) -> LimitFault:
    """No mail of this turn arrives. If the first part did, the answers would pass the limit in every turn."""
    society.outbox.clear()
    society.mail_count = max(society.mail_count, MAX_MAIL)
    society.limit_passed = TOO_HEAVY_MAIL if society.mail_bytes > MAX_MAIL_BYTES else TOO_MANY_MESSAGES
    hint = "is too much sent at once, or do agents answer each other without end?"
    return LimitFault(f"{society.limit_passed}, so none arrives: {hint}")


def open_mail(society: SocietyState, inbox: dict[int, list[Mail]], receivers: Iterable[int]) -> None:
    agents, observer = society.agents, society.observer
    for receiver in receivers:
        me = agents.get(receiver)
        if me is None:
            continue
        if me.blocked:
            society.awake.add(receiver)
        for mail in inbox[receiver]:
            if observer is not None:
                observer.opened(me, as_message(mail))
            try:
                if type(mail) is Belief:
                    store(me, mail)
                else:
                    _open(me, mail)  # type: ignore[arg-type]
            except Fault as fault:
                report(me, fault)


def _open(me: Agent, message: Message) -> None:
    kind, sender, content, is_flat = message
    if type(content) is not Belief:
        meter.refill(me)
        return _OPENERS[kind](me, sender, content)
    told = blank(Belief)
    told.name = content.name
    told.key = content.key
    told.data = content.data.copy() if is_flat else _prepaid_copy(content.data)
    told.believe_true = content.believe_true
    told.source = sender
    return store(me, told)


def _prepaid_copy(content: Value) -> Value:
    meter.refill(None)
    return private_copy(content)


def _open_forget(me: Agent, _sender: int, about: Reference) -> None:
    if about.key is None:
        forget_all(me, about.name)
    else:
        forget(me, about.name, about.key)


def _open_ask(me: Agent, sender: int, about: Reference) -> None:
    ids = [sender] if sender in me.society.living else []
    for held in beliefs(me, about.name) if about.key is None else [belief(me, about.name, about.key)]:
        if held is not None:
            send_beliefs(me, sender, held, ids, [held])


def _open_achieve(me: Agent, sender: int, name: str) -> None:
    states = named(me, name)
    for state in states:
        state.requester = sender
    trigger_all(me, states, sender)


def _open_tell_how(me: Agent, _sender: int, plan: Plan) -> None:
    add_plan(me, _prepaid_copy(plan))


_OPENERS: dict[MessageType, Callable[[Agent, int, Any], None]] = {
    "Forget": _open_forget,
    "Ask": _open_ask,
    "Achieve": _open_achieve,
    "Abandon": lambda me, _sender, name: detrigger(me, name),
    "TellHow": _open_tell_how,
    "ForgetHow": lambda me, _sender, name: remove_plan(me, name),
}
