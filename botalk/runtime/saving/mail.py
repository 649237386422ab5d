"""The mail in flight. A message is saved once, however many receive it."""

from botalk.runtime.bdi.messages import Content, Mail, Message, Reference, Request, Withdrawal
from botalk.runtime.bdi.runs import Answer
from botalk.runtime.saving.runs import restore_answer, save_answer
from botalk.runtime.saving.values import Data, Reader, Writer
from botalk.runtime.values.code import Place
from botalk.runtime.values.kinds import Belief


def save_mail(out: Writer, outbox: dict[int, list[Mail]]) -> Data:
    distinct = {id(mail): mail for mailbox in outbox.values() for mail in mailbox}
    numbers = {identity: number for number, identity in enumerate(distinct)}
    return {
        "messages": [_save_message(out, mail) for mail in distinct.values()],
        "receivers": [
            [receiver, [numbers[id(mail)] for mail in mailbox]] for receiver, mailbox in outbox.items()
        ],
    }


def restore_mail(read: Reader, data: Data) -> dict[int, list[Mail]]:
    messages = [_restore_message(read, each) for each in data["messages"]]
    return {receiver: [messages[number] for number in mailbox] for receiver, mailbox in data["receivers"]}


def _save_message(out: Writer, mail: Mail) -> Data:
    if isinstance(mail, Belief):
        return {"belief": out.value(mail)}
    saved = {"type": mail.type, "sender": mail.sender, "content": _save_content(out, mail.content)}
    return saved | {"is_flat": True} if mail.is_flat else saved


def _restore_message(read: Reader, data: Data) -> Mail:
    if "belief" in data:
        told: Belief = read.value(data["belief"])
        return told
    content = _restore_content(read, data["type"], data["content"])
    return Message(data["type"], data["sender"], content, "is_flat" in data)


def _save_content(out: Writer, content: Content) -> Data:
    if isinstance(content, Reference):
        return [content.name] if content.key is None else [content.name, content.key]
    if isinstance(content, Request):
        goal, arguments, place, ticket = content
        return {"goal": goal, "arguments": out.values(arguments), "place": list(place), "ticket": ticket}
    if isinstance(content, Answer):
        return save_answer(out, content)
    if isinstance(content, Withdrawal):
        return {"goal": content.goal, "ticket": content.ticket}
    return out.value(content)


def _restore_content(read: Reader, kind: str, data: Data) -> Content:
    if kind in ("Ask", "Forget"):
        return Reference(*data)
    if kind == "Intend":
        return Request(
            data["goal"], list(read.values(data["arguments"])), Place(*data["place"]), data["ticket"]
        )
    if kind == "Answer":
        return restore_answer(read, data)
    if kind == "Withdraw":
        return Withdrawal(data["goal"], data["ticket"])
    content: Content = read.value(data)
    return content
