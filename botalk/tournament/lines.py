"""One line of a results file: writing it, checking it, and telling whether a crash cut it short."""

import json
import re
from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec
from msgspec import Meta

from botalk.match.result import Result
from botalk.match.setup import MOST_MINUTES
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.spec import Played
from botalk.worlds.rts.model import MOST_PLAYERS

FORMAT = 1
_OPENING = f'{{"format": {FORMAT}, "match_key": "'.encode()
# The upper bounds are far beyond any match. They keep out infinity, and numbers whose sums would overflow.
_Count = Annotated[int, Meta(ge=0, le=10**12)]
_Amount = Annotated[float, Meta(ge=0, le=10**12)]
_KINDS = {"int": "a whole number", "float": "a number", "bool": "true or false", "array": "a list"}


# These types have just the fields that standings and scores read. A line may have others.
class _Player(TypedDict):
    # Release 0.1 had two players, and gave them no teams.
    team: NotRequired[Literal[1, 2]]
    gathered: dict[str, _Amount]
    units_lost: _Count
    buildings_lost: _Count


class _Times(TypedDict):
    mean: _Amount


class _Result(TypedDict):
    seed: _Count
    # The last turn may end just after the limit.
    minutes: Annotated[float, Meta(ge=0, le=MOST_MINUTES + 1)]
    winner: Literal[1, 2] | None
    faults: _Count
    cycle_ms: _Times
    players: Annotated[list[_Player], Meta(min_length=2, max_length=MOST_PLAYERS)]


class _Line(TypedDict):
    format: int
    match_key: str
    result: _Result


class OtherFormat(Exception):
    """The line is another release's. The argument is its format's number."""


def to_line(match: ScheduledMatch, played: Played) -> bytes:
    record = {
        "format": FORMAT,
        "match_key": match.key,
        **match.labels,
        "size": match.spec.setup.size,
        "game_version": match.spec.game,
        "limit_minutes": match.spec.minutes,
        "result": played.result,
        "checkpoints": played.checkpoints,
    }
    return json.dumps(record).encode() + b"\n"


def from_line(line: bytes) -> tuple[str, Result]:
    """The match's key and its result. Raises OtherFormat, or a ValueError that gives the cause."""
    try:
        record = json.loads(line.decode("utf-8-sig"))
    except json.JSONDecodeError as error:
        raise ValueError(f"invalid JSON at column {error.pos + 1}") from error
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    match record:
        case {"format": other, "match_key": _} if type(other) is int and other != FORMAT:
            raise OtherFormat(other)
    fields = msgspec.convert(record, _Line)
    return fields["match_key"], dict(fields["result"])


def plain_cause(error: Exception) -> str:
    """Why stored JSON was refused, without msgspec's names of types and its `$` for the whole."""
    cause = re.sub(r"`(\w+)`", lambda found: _KINDS.get(found[1], found[0]), str(error)[:200])
    return cause[:1].lower() + cause[1:].replace(" - at `$.", " at `")


def is_torn(line: bytes) -> bool:
    """Whether it begins as our lines do, and has nothing wrong but that its end is missing."""
    if _OPENING.startswith(line[: len(_OPENING)]):
        try:
            # msgspec would call half a number malformed, and so a lone surrogate, which a file name may have.
            msgspec.json.decode(line.rstrip(b".e+-").replace(rb"\ud", rb"\u0"))
        except (ValueError, RecursionError) as error:
            return "truncated" in str(error)
    return False
