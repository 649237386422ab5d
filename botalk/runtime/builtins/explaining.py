"""What conditions call in a translation for tracing. Each function gives its value back unchanged."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.places import current_place
from botalk.runtime.values.kinds import Value


def note_value(me: Agent, text: str, value: Value) -> Value:
    if (observer := me.society.observer) is not None:
        observer.evaluated(me, text, value)
    return value


def note_operand(me: Agent, text: str, line: int, value: Value) -> Value:
    if (observer := me.society.observer) is not None and (place := current_place()):
        observer.evaluated_operand(me, place._replace(line=line), text, value)
    return value
