"""What a tournament's results add up to."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import TypedDict

from botalk.match.result import Result
from botalk.tournament.schedule import ScheduledMatch

_Z = NormalDist().inv_cdf(0.975)
# Times are weighted by a match's minutes, which are rounded to 0 for the shortest.
_LEAST_MINUTES = 0.01


class Tally(TypedDict):
    """How player 1 did in some matches."""

    matches: int
    wins: int
    losses: int
    undecided: int
    # None until there is a match.
    win_rate: float | None
    interval: tuple[float, float]
    faults: int


class Standing(Tally):
    bot: str
    against: str
    # None for all the maps together.
    map: str | None
    mean_cycle_ms: float | None


def tally(played: Sequence[Result]) -> Tally:
    winners = [result["winner"] for result in played]
    wins = winners.count(1)
    low, high = _wilson(wins, len(played))
    return Tally(
        matches=len(played),
        wins=wins,
        losses=winners.count(2),
        undecided=winners.count(None),
        win_rate=round(wins / len(played), 4) if played else None,
        interval=(round(low, 4), round(high, 4)),
        faults=sum(result["faults"] for result in played),
    )


def _wilson(wins: int, matches: int) -> tuple[float, float]:
    """The 95% score interval of the chance of a win."""
    if not matches:
        return 0.0, 1.0
    centre = wins + _Z**2 / 2
    radius = _Z * sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    scale = matches + _Z**2
    return max(0.0, (centre - radius) / scale), min(1.0, (centre + radius) / scale)


def standings(scheduled: Sequence[ScheduledMatch], results: Mapping[str, Result]) -> list[Standing]:
    """For each bot and opponent, a row for each map, and one for them all if there are several."""
    pairings: dict[tuple[str, str], dict[str | None, list[Result]]] = {}
    for match in scheduled:
        setup = match.spec.setup
        played = pairings.setdefault((match.bot, setup.against[0]), {}).setdefault(setup.map, [])
        if match.key in results:
            played.append(results[match.key])
    for by_map in pairings.values():
        if len(by_map) > 1:
            by_map[None] = [result for played in by_map.values() for result in played]
    return [
        Standing(bot=bot, against=against, map=map_name, **tally(played), mean_cycle_ms=_mean_ms(played))
        for (bot, against), by_map in pairings.items()
        for map_name, played in by_map.items()
    ]


def _mean_ms(played: list[Result]) -> float | None:
    times = [result["cycle_ms"]["mean"] for result in played]
    lengths = [max(result["minutes"], _LEAST_MINUTES) for result in played]
    return round(fmean(times, lengths), 3) if played else None
