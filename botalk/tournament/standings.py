"""What a tournament's results add up to."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Literal, TypedDict

from botalk.match.result import Result
from botalk.tournament.schedule import Labels, ScheduledMatch

_Z = NormalDist().inv_cdf(0.975)
# Times are weighted by a match's minutes, which are rounded to 0 for the shortest.
_LEAST_MINUTES = 0.01
# What may differ between the matches of one bot and line-up.
CONDITIONS: tuple[Literal["map", "behaviour", "civs"], ...] = ("map", "behaviour", "civs")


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


class Overspending(TypedDict):
    """What a budget cost one side of some matches."""

    lost_turns: int
    # Why it lost the latest turn of the match in which it lost most.
    why: str | None


class _Budgeted(TypedDict, total=False):
    """Only under a budget: of the bot, and of all the other bots."""

    overspent: Overspending
    others_overspent: Overspending


class Standing(Labels, Tally, _Budgeted):
    """Its map, behaviour or civs is None if the row adds up several."""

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
    """For each bot and line-up, a row for each map, behaviour and civs that varies, and one for them all."""
    pairings: dict[tuple[str, str | None, str], list[tuple[Labels, Result | None]]] = {}
    for match in scheduled:
        labels = match.labels
        pairing = labels["bot"], labels["allies"], labels["against"]
        pairings.setdefault(pairing, []).append((labels, results.get(match.key)))
    return [row for matches in pairings.values() for row in _rows(matches)]


def _rows(matches: list[tuple[Labels, Result | None]]) -> Iterator[Standing]:
    """Each condition is taken alone, since their combinations would have a match or two each."""
    values = {name: dict.fromkeys(labels[name] for labels, _ in matches) for name in CONDITIONS}
    varied = [name for name in CONDITIONS if len(values[name]) > 1]
    whole = matches[0][0].copy()
    for name in varied:
        whole[name] = None
    for name in varied:
        for value in values[name]:
            part = whole.copy()
            part[name] = value
            yield _row(part, [result for labels, result in matches if result and labels[name] == value])
    yield _row(whole, [result for _, result in matches if result])


def _row(labels: Labels, played: list[Result]) -> Standing:
    return Standing(**labels, **tally(played), mean_cycle_ms=_mean_ms(played), **_budgeted(played))


def _budgeted(played: list[Result]) -> _Budgeted:
    lineups = [result["players"] for result in played if "lost_turns" in result["players"][0]]
    if not lineups:
        return {}
    return {
        "overspent": _overspending([players[0] for players in lineups]),
        "others_overspent": _overspending([each for players in lineups for each in players[1:]]),
    }


def _overspending(players: list[Result]) -> Overspending:
    turns = [each.get("lost_turns", 0) for each in players]
    return Overspending(lost_turns=sum(turns), why=players[turns.index(max(turns))].get("overspent"))


def _mean_ms(played: list[Result]) -> float | None:
    times = [result["cycle_ms"]["mean"] for result in played]
    lengths = [max(result["minutes"], _LEAST_MINUTES) for result in played]
    return round(fmean(times, lengths), 3) if played else None
