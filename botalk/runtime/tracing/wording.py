"""Calls, events, orders and the content of mail, as a trace writes them."""

from collections.abc import Sequence

from botalk.runtime.observer import Answer, GivenOrder, Mark, Reference, Request, Withdrawal
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import LONGEST_VALUE, brief, call_text, reference


def message_text(message: str) -> str:
    """Of a fault."""
    return message[: 5 * LONGEST_VALUE]


def result_text(result: Value) -> str:
    """To follow a name. Most plans give null, which is left out."""
    return "" if result is None else f" = {brief(result)}"


def argument_texts(arguments: Sequence[Value]) -> list[str]:
    return [brief(each) for each in arguments]


def event_text(event: Belief) -> str:
    return f"the removal of {brief(event)}" if event.removed else brief(event)


def order_text(order: GivenOrder) -> str:
    """As a program gives it, without the labels."""
    options = ":" + "|".join(order.options) if order.options else ""
    return call_text(order.name + options, list(order.arguments.values()))


def mark_text(mark: Mark) -> str:
    rest: dict[str, list[Value]] = {
        "Circle": [mark.radius],
        "Line": [mark.to_x, mark.to_z],
        "Text": [mark.text],
    }
    colour = f"|{mark.colour}" if mark.colour else ""
    return call_text(mark.shape + colour, [mark.x, mark.z, *rest[mark.shape]])


def content_text(content: Value) -> str:
    match content:
        case Reference():
            return content.name if content.key is None else reference(content.name, content.key)
        case Request():
            return call_text(content.goal, content.arguments)
        case Answer(goal, _, result, None):
            return call_text(goal) + result_text(result)
        case Answer(goal, _, _, str(error)):
            return f"{call_text(goal)} failed: {message_text(error)}"
        case Withdrawal():
            return call_text(content.goal)
        case str():
            return content
    return brief(content)


def ticket_of(content: Value) -> int:
    """The caller's number for the request that this mail is about, if the caller waits; else 0."""
    return content.ticket if isinstance(content, Request | Answer | Withdrawal) else 0
