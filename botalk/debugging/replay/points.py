"""What happens at a moment."""

from dataclasses import dataclass
from typing import NamedTuple

from botalk.debugging.stops import Cause, Moment
from botalk.runtime import Agent, Fault
from botalk.runtime.observer import Sending, Site

# The messages that can change a belief, or lead to one that does.
ABOUT_BELIEFS = ("Tell", "Forget", "Ask")


class Letter(NamedTuple):
    """Names one message of `ABOUT_BELIEFS` in every replay."""

    # As in the `Moment` at which it is opened. It was sent in the turn before.
    turns: int
    side: int
    sender: int
    receiver: int
    # From 1, among those between these two agents in one turn.
    ordinal: int


@dataclass(slots=True)
class Point:
    moment: Moment
    # None between turns.
    agent: Agent | None = None
    side: int = 0
    site: Site | None = None
    fault: Fault | None = None
    sending: Sending | None = None
    # If no line has caused this, but the opening of mail.
    letter: Letter | None = None


class Hit(NamedTuple):
    """Of one breakpoint."""

    cause: Cause
    # The text to give in place of stopping.
    log: str | None = None
