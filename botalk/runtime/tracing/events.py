"""One line of a trace. docs/debugging.md lists the kinds, and the fields of each."""

from dataclasses import dataclass

from botalk.runtime.observer import Agent, Place


@dataclass(frozen=True, slots=True)
class Event:
    # None for what is said of the whole run.
    agent: Agent | None
    kind: str
    # For a person to read, after the kind.
    text: str
    place: Place | None
    fields: dict[str, object]
