"""Reading a place on the ground out of a value."""

from botalk.runtime.faults import Fault
from botalk.runtime.values.access import entry
from botalk.runtime.values.kinds import NUMBERS, RECORDS, Belief, Value, wrong_kind


def position_of(command: str, value: Value) -> tuple[float, float] | None:
    """Of a position, an entity or a belief that is either. None if it has none."""
    if type(value) is Belief:
        value = value.data
    if type(value) in RECORDS:
        value = value.get("Position", value)
    elif value is not None:
        raise wrong_kind(f"`!{command}`", "a position or an entity", value)
    if value is None:
        return None
    x, z = entry(value, "X"), entry(value, "Z")
    if type(x) not in NUMBERS or type(z) not in NUMBERS:
        raise Fault(f"`!{command}` needs a position with the numbers 'X' and 'Z'")
    return x, z
