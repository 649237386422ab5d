"""The beginning of a value, as text. Unlike the runtime's writer, it costs little however large the value."""

from collections.abc import Sequence

from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import LISTS, SCALARS, Belief, Value
from botalk.runtime.values.text import quoted

MAX_VALUE = 400
MAX_NAME = 80
MAX_LINE = 1000


def cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[:room]}…"


def title(name: str, key: Value) -> str:
    """`Name|Key`. A string that is no word is quoted, which tells '1' from 1."""
    if type(key) is str:
        key = cut(key, MAX_NAME) if key.isidentifier() else quoted(cut(key, MAX_NAME))
    return f"{cut(name, MAX_NAME)}|{key}"


def excerpt(value: Value, read: list[int] | None = None) -> str:
    """It adds to `read` the id of each list and record that it looks into, and that can change."""
    return cut(_beginning(value, MAX_VALUE, [] if read is None else read), MAX_VALUE)


def call(name: str, arguments: Sequence[Value] = ()) -> str:
    return cut(name, MAX_NAME) + (excerpt(list(arguments)) if arguments else "")


def content(belief: Belief, read: list[int] | None = None) -> str:
    data = excerpt(belief.data, read)
    return data if belief.believe_true else f"false|{data}"


def _beginning(value: Value, room: int, read: list[int]) -> str:
    """Right for its first `room` characters. Each level uses up room, so a cycle ends too."""
    kind = type(value)
    if kind is int:
        return str(value)
    if kind in SCALARS:
        return quoted(value[: max(room, 0)] if kind is str else value)
    if kind is Plan:
        return str(value.name)
    if kind is Belief:
        head = f"{title(value.name, value.key)}|{quoted(value.believe_true)}|"
        return head + _beginning(value.data, room - len(head), read)
    if kind is list or kind is dict:
        read.append(id(value))
    is_list = kind in LISTS
    parts = []
    room -= 1
    for item in value:
        if room < 0:
            parts.append("")
            break
        if is_list:
            part = _beginning(item, room, read)
        else:
            label = f"{item[:room] if type(item) is str else item}: "
            part = label + _beginning(value[item], room - len(label), read)
        parts.append(part)
        room -= len(part) + 2
    return f"[{', '.join(parts)}]" if is_list else f"{{{'; '.join(parts)}}}"
