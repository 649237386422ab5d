"""Whether the best candidate beats the untuned bot, on seeds that the search never saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from botalk.match.result import Result
from botalk.tournament.standings import Tally, tally
from botalk.tuning.score import mean_score

_SIGNIFICANCE = Fraction(5, 100)


class Record(Tally):
    """One bot's results on the fresh seeds."""

    score: float


@dataclass(frozen=True)
class Judgement:
    untuned: Record
    tuned: Record
    seeds: int
    # On how many seeds the tuned bot scored more, and less.
    ahead: int
    behind: int
    verdict: Literal["better", "worse", "unclear"]


def judge(untuned: Sequence[Result], tuned: Sequence[Result], limit_minutes: float) -> Judgement:
    before, after = (
        Record(**tally(each), score=mean_score(each, limit_minutes)) for each in (untuned, tuned)
    )
    old, new = _by_seed(untuned, limit_minutes), _by_seed(tuned, limit_minutes)
    ahead = sum(new[seed] > old[seed] for seed in old)
    behind = sum(new[seed] < old[seed] for seed in old)
    verdict: Literal["better", "worse", "unclear"] = "unclear"
    if _sign_test(ahead, behind) < _SIGNIFICANCE:
        # Many small gains do not make up for a few lost matches.
        if ahead > behind and after["score"] > before["score"] and after["wins"] >= before["wins"]:
            verdict = "better"
        elif ahead < behind and after["score"] < before["score"] and after["wins"] <= before["wins"]:
            verdict = "worse"
    return Judgement(before, after, len(old), ahead, behind, verdict)


def _by_seed(results: Sequence[Result], limit_minutes: float) -> dict[int, float]:
    """Matches of one seed are not independent, so they count once."""
    groups: dict[int, list[Result]] = {}
    for result in results:
        groups.setdefault(result["seed"], []).append(result)
    return {seed: mean_score(group, limit_minutes) for seed, group in groups.items()}


def _sign_test(ahead: int, behind: int) -> Fraction:
    """The two-sided p-value: the chance that tosses of a fair coin split at least so unevenly."""
    tosses = ahead + behind
    ways = total = 1
    for heads in range(min(ahead, behind)):
        ways = ways * (tosses - heads) // (heads + 1)
        total += ways
    return Fraction(2 * total, 2**tosses)
