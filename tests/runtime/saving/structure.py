"""Compares all that two societies hold, field by field, so that a new field cannot be left out of saves."""

from collections import deque
from functools import partial
from types import FunctionType, GeneratorType, MethodType

from botalk.runtime.values.code import Module

NOT_SAVED = {
    # Each turn, or each Think, sets these before it reads them.
    *("mail_count", "mail_bytes", "mail_is_lost", "mail_texts", "runaway_triggers", "overflowed_in"),
    *("running_sequence", "fault", "failure", "checked", "_read_number", "_loops", "_one_loop_left"),
    "provisional",
    # These only spare a search, and may differ without changing a run.
    *("pending", "has_rules", "_readers", "members", "handler_states", "handlers", "probes"),
    ("Derivation", "watched"),
    # Only one part of a split society reads it.
    "limit_passed",
    "world",
    # Counters, whose next number shows in every trigger.
    ("SocietyState", "sequence"),
}
# Their order is never used.
UNORDERED = {"_turns", "watched", "asked", "serving", "_derived", "goals"}


def differences(first, second):
    """The paths at which they differ, in what they hold or in what is shared."""
    pending, partners = [("society", first, second)], {}
    while pending:
        path, a, b = pending.pop()
        if isinstance(a, str | int | float | set | Module | None):
            if (type(a), a) != (type(b), b):
                yield path
        elif id(a) in partners:
            # An empty table may be one that agents share until they write to it.
            if partners[id(a)][1] is not b and a and not isinstance(a, tuple):
                yield f"{path} (shared)"
        elif not isinstance(a, FunctionType | MethodType | partial):
            partners[id(a)] = a, b
            ours, theirs = _parts(path, a), _parts(path, b)
            if list(ours) != list(theirs) or (type(a) is not type(b) and not path.endswith("queue")):
                yield path
            else:
                pending += ((f"{path}.{name}", part, theirs[name]) for name, part in ours.items())


def _parts(path, value):
    if isinstance(value, list | tuple | deque):
        return dict(enumerate(value))
    if isinstance(value, dict):
        if "._turns." in path and path.count(".", path.index("._turns.")) == 2:
            return dict(enumerate(sorted(value, key=_sequence)))
        return dict(sorted(value.items())) if path.rpartition(".")[2] in UNORDERED else value
    if isinstance(value, GeneratorType):
        variables = {name: each for name, each in value.gi_frame.f_locals.items() if "__" not in name}
        return {"line": value.gi_frame.f_lineno} | dict(sorted(variables.items()))
    kind = type(value)
    names = [
        name for name in dir(value) if name[:2] != "__" and not isinstance(getattr(kind, name, 0), property)
    ]
    kept = (name for name in names if name not in NOT_SAVED and (kind.__name__, name) not in NOT_SAVED)
    return {name: getattr(value, name, None) for name in kept}


def _sequence(timed):
    return getattr(timed, "sequence", None) or timed.activation_sequence
