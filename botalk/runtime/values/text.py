"""Values as text."""

from collections.abc import Callable, Iterator, Sequence

from botalk.runtime.faults import Fault
from botalk.runtime.limits.bounds import MAX_NESTING, MAX_TEXT, too_deep, too_long
from botalk.runtime.limits.meter import build, meter, spend
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import LISTS, RECORDS, SCALARS, Belief, Value

LONGEST_VALUE = 200
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\t": "\\t"})


def text(value: Value) -> str:
    """A string stays bare; anything else is written as it would be in a program."""
    if type(value) is str:
        return value
    if type(value) in SCALARS:
        return _scalar(value)
    return _write(value, set(), {}, build)


def quoted(value: Value) -> str:
    """A value as a program would write it, for faults and hosts. No clause is charged for it."""
    return _write(value, set(), {}, lambda _weight, _work: None)


def _scalar(value: Value) -> str:
    kind = type(value)
    if kind is int:
        return str(value)
    if kind is str:
        return f"'{value.translate(_ESCAPES)}'"
    if kind is float:
        digits, _, exponent = repr(value + 0.0).partition("e")
        return f"{digits}e{int(exponent)}" if exponent else digits.removesuffix(".0")
    return "null" if value is None else "true" if value else "false"


def _write(
    value: Value, enclosing: set[int], written: dict[int, str], charge: Callable[[int, int], None]
) -> str:
    kind = type(value)
    if meter.account is not None and charge is build:
        # The rest is charged only once a whole list or record has been written.
        spend(4 + (len(value) >> 1 if kind is str else 0))
    if kind in SCALARS:
        return _scalar(value)
    if kind is Plan:
        return str(value.name)
    if kind is Belief:
        data = _write(value.data, enclosing, written, charge)
        return f"{value.name}|{text(value.key)}|{_scalar(value.believe_true)}|{data}"
    if id(value) in written:
        return written[id(value)]
    if id(value) in enclosing:
        raise Fault("a value that contains itself cannot be written as text")
    if len(enclosing) > MAX_NESTING:
        raise too_deep()
    enclosing.add(id(value))
    is_list = kind in LISTS
    parts = []
    size = 0
    for item in value:
        part = _write(item, enclosing, written, charge)
        if not is_list:
            part = f"{part}: {_write(value[item], enclosing, written, charge)}"
        parts.append(part)
        size += len(part) + 2
        if size > MAX_TEXT:
            raise too_long()
    enclosing.remove(id(value))
    charge(size >> 5, 2 * len(parts) + (size >> 2))
    whole = written[id(value)] = f"[{', '.join(parts)}]" if is_list else f"{{{'; '.join(parts)}}}"
    return whole


def brief(value: Value) -> str:
    """A value as text, cut short. It is quick, charges no clause and cannot fault, whatever the value."""
    shown = ""
    for piece in _pieces(value):
        shown += piece
        if len(shown) > LONGEST_VALUE:
            return shown[:LONGEST_VALUE] + "…"
    return shown


def call_text(name: str, arguments: Sequence[Value] = ()) -> str:
    """`Name[arguments]`, cut short as by `brief`."""
    return name[:LONGEST_VALUE] + (brief(list(arguments)) if arguments else "")


def reference(name: str, key: Value) -> str:
    return f"{name}|{text(key)[:LONGEST_VALUE]}"


def _pieces(value: Value) -> Iterator[str]:
    kind = type(value)
    if kind is Belief:
        yield f"{reference(value.name, value.key)}|{text(value.believe_true)}|"
        yield from _pieces(value.data)
    elif kind in LISTS:
        yield "["
        for index, member in enumerate(value):
            yield ", " if index else ""
            yield from _pieces(member)
        yield "]"
    elif kind in RECORDS:
        yield "{"
        for index, (key, member) in enumerate(value.items()):
            yield f"{'; ' if index else ''}{brief(key)}: "
            yield from _pieces(member)
        yield "}"
    else:
        yield quoted(value[:LONGEST_VALUE] if kind is str else value)
