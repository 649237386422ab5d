"""How much memory values take. It is reckoned from lengths alone, so it is the same in every Python."""

from collections.abc import Iterable

from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import DERIVED, LISTS, Belief, Value

# A text of at most this length weighs nothing.
SHORT_TEXT = 32
LONG_TEXT = 256
_WEIGHED = DERIVED | {list, dict, str}
# The lists that queries are filling. No variable holds them yet, but they count toward the running agent.
unfinished: list[list[Value]] = []


def text_weight(text: str) -> int:
    return len(text) >> (5 if text.isascii() else 3)


def comparing(key: Value) -> int:
    """The work of finding it in a table, which only a budget counts."""
    return text_weight(key) >> 5 if type(key) is str else 0


def weigh(roots: Iterable[Value], most: int, *, copies_once: bool = False) -> tuple[int, int]:
    """The weight of all that the roots hold, in units of about 32 bytes, and how many values were visited.

    Counting stops once it passes `most`. `copies_once` leaves out what may be copies of something that agents
    can share: a second equal text, and what rules have frozen.
    """
    pending: list[Value] = [*roots, *unfinished]
    seen: set[int | str] = set()
    weight = visited = 0
    while pending and weight <= most:
        value = pending.pop()
        kind = type(value)
        visited += 1
        if kind is Belief:
            weight += 3
            pending.append(value.data)
        elif kind is Plan:
            pending += value.captured
        elif kind is tuple:
            pending += value
        elif kind in _WEIGHED and (kind is not str or len(value) > SHORT_TEXT):
            identity = value if kind is str and copies_once else id(value)
            if identity in seen or (copies_once and kind in DERIVED):
                continue
            seen.add(identity)
            if kind is str:
                weight += text_weight(value)
            elif kind in LISTS:
                weight += 2 + len(value)
                pending += value
            else:
                weight += 6 + 2 * len(value)
                pending += value
                pending += value.values()
    return weight, visited


def text_bytes(text: str) -> int:
    return 32 * text_weight(text)


def container_bytes(container: Value) -> int:
    """Of a copy of a list or record, without what it holds."""
    return 64 + 8 * len(container) if type(container) is list else 192 + 32 * len(container)


def long_texts(container: Value) -> list[str]:
    items = container if type(container) is list else container.values()
    # Most hold no text, and this finds that out twice as fast.
    if str not in set(map(type, items)):
        return []
    return [item for item in items if type(item) is str and len(item) >= LONG_TEXT]
