"""Choosing the next candidates. Only this module uses Optuna, which is given all past scores each time."""

import math
from collections.abc import Sequence

import optuna
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.samplers import RandomSampler, TPESampler

from botalk.project import Tunable
from botalk.tuning.override import Numbers
from botalk.tuning.study import Candidate

# Fixed, so that the candidates do not depend on how many matches are played at once.
BATCH = 4
# With more numbers than this, a second batch is drawn at random before the model takes over.
_FEW_NUMBERS = 4
# Reals are rounded to this many significant digits of the range's width.
_DIGITS = 3


def next_batch(tunables: Sequence[Tunable], past: Sequence[Candidate]) -> list[Numbers]:
    """A function of its arguments alone. `past` is whole batches, all scored."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    seed = len(past) // BATCH
    exploring = seed < (1 if len(tunables) <= _FEW_NUMBERS else 2)
    # `constant_liar` counts unscored candidates as bad, which keeps those of one batch apart.
    sampler = (
        RandomSampler(seed) if exploring else TPESampler(seed=seed, n_startup_trials=0, constant_liar=True)
    )
    study = optuna.create_study(direction="maximize", sampler=sampler)
    space = {each.entry: _distribution(each) for each in tunables}
    for candidate in past:
        # The bot as it stands may be outside the ranges.
        point = {each.entry: _round_and_clamp(each, candidate.numbers[each.entry]) for each in tunables}
        study.add_trial(optuna.trial.create_trial(params=point, distributions=space, value=candidate.score))
    points = [study.ask(space).params for _ in range(BATCH)]
    return [{each.entry: _round_and_clamp(each, point[each.entry]) for each in tunables} for point in points]


def _distribution(tunable: Tunable) -> BaseDistribution:
    if tunable.whole:
        return IntDistribution(int(tunable.low), int(tunable.high))
    return FloatDistribution(tunable.low, tunable.high)


def _round_and_clamp(tunable: Tunable, number: float) -> float:
    places = None if tunable.whole else _DIGITS - 1 - math.floor(math.log10(tunable.high - tunable.low))
    return min(max(round(number, places), tunable.low), tunable.high)
