"""What a line of a tournament's results file holds."""

from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec
from msgspec import Meta

from botalk.batch.lines import LineFormat
from botalk.match.result import Result
from botalk.match.setup import MOST_MINUTES
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.spec import Played
from botalk.worlds.rts.model import MOST_PLAYERS

FORMAT = 1
# The upper bounds are far beyond any match. They keep out infinity, and numbers whose sums would overflow.
_Count = Annotated[int, Meta(ge=0, le=10**12)]
_Amount = Annotated[float, Meta(ge=0, le=10**12)]


# These types have just the fields that standings and scores read. A line may have others.
class _Player(TypedDict):
    # Release 0.1 had two players, and gave them no teams.
    team: NotRequired[Literal[1, 2]]
    gathered: dict[str, _Amount]
    units_lost: _Count
    buildings_lost: _Count
    # Only under a budget.
    lost_turns: NotRequired[_Count]
    overspent: NotRequired[str | None]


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


def to_line(match: ScheduledMatch, played: Played) -> bytes:
    record = {
        "match_key": match.key,
        **match.labels,
        "size": match.spec.setup.size,
        "game_version": match.spec.game,
        "limit_minutes": match.spec.minutes,
        "result": played.result,
        "checkpoints": played.checkpoints,
    }
    return LINES.write(record)


def _key_and_result(record: object) -> tuple[str, Result]:
    fields = msgspec.convert(record, _Line)
    return fields["match_key"], dict(fields["result"])


LINES = LineFormat(FORMAT, ("match_key",), _key_and_result)
