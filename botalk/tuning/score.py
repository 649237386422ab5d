"""How well player 1's team did in a match. docs/tuning.md gives the same rules."""

from collections.abc import Iterable
from statistics import fmean

from botalk.match.result import Result

# Large enough that a win with a fault is no better than the worst loss.
_FAULT_PENALTY = 4
LOWEST, HIGHEST = -2 - _FAULT_PENALTY, 2
# Added to a margin's denominator, so that a small lead over a player with nothing stays small.
_MANY_RESOURCES = 1000
_MANY_LOSSES = 10


def score(result: Result, limit_minutes: float) -> float:
    penalty = _FAULT_PENALTY if result["faults"] else 0
    spent: float = min(1, result["minutes"] / limit_minutes)
    if result["winner"] is not None:
        return (2 - spent if result["winner"] == 1 else spent - 2) - penalty
    gathered, lost = {1: 0, 2: 0}, {1: 0, 2: 0}
    for number, player in enumerate(result["players"], 1):
        team = player.get("team", min(number, 2))
        gathered[team] += sum(player["gathered"].values())
        lost[team] += player["units_lost"] + player["buildings_lost"]
    economy = _margin(gathered[1], gathered[2], _MANY_RESOURCES)
    return (economy + _margin(lost[2], lost[1], _MANY_LOSSES)) / 2 - penalty


def mean_score(results: Iterable[Result], limit_minutes: float) -> float:
    return round(fmean(score(result, limit_minutes) for result in results), 6)


def _margin(ours: float, theirs: float, many: float) -> float:
    return (ours - theirs) / (ours + theirs + many)
