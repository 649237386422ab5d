"""How the cost of turns grows: beside sleepers, and with ten times the agents, messages or beliefs.

The exit status is 1 if an aim is missed.
"""

import gc
import time
from statistics import mean, median

from measuring import seconds, within
from on_botalk import Tally, prepared, started
from workloads import COUNTERS, EXPECTED, UPDATES

ROUNDS = 5
SLEEPERS = 10_000
TURNS_AT_A_TIME = 10
MOST_WITH_SLEEPERS = 1.1
MOST_GROWTH = 12


def beside_sleepers(count):
    """The time of the counters alone, and beside sleepers. The two take turns, so noise falls on both."""
    worlds = Tally(), Tally()
    societies = started(worlds[0], counter=COUNTERS), started(worlds[1], counter=COUNTERS, sleeper=count)
    # An untimed turn, in which the sleepers perceive and check their conditions once before they sleep.
    for society in societies:
        society.step()
    gc.collect()
    spent = [0.0, 0.0]
    while societies[0].turn <= UPDATES:
        for index, society in enumerate(societies):
            start = time.process_time()
            for _ in range(TURNS_AT_A_TIME):
                society.step()
            spent[index] += time.process_time() - start
    if any(world.total != EXPECTED["counter"] for world in worlds):
        raise SystemExit("the counters beside the sleepers have the wrong checksum")
    return spent


def agents(size):
    return prepared(size, neighbour=size), 10 * size


def messages(size):
    return prepared(size, flood=1), size


def beliefs(size):
    return prepared(size, hoarder=1), 2 * size


SMALL_SIZES = {agents: 1_000, messages: 5_000, beliefs: 3_000}


def small_and_large(case, size):
    """Five small runs come before the large one and five after, so that both sizes meet the same noise."""
    times = [seconds(*case(each)) for each in [size] * 5 + [10 * size] + [size] * 5]
    large = times.pop(5)
    return mean(times), large


def growth(measure, *arguments):
    return median(after / before for before, after in (measure(*arguments) for _ in range(ROUNDS)))


def main():
    what = f"time of {COUNTERS} busy agents, with {SLEEPERS:,} sleepers against none"
    met = within(what, growth(beside_sleepers, SLEEPERS), MOST_WITH_SLEEPERS)
    for case, size in SMALL_SIZES.items():
        what = f"time of {10 * size:,} {case.__name__} against {size:,}"
        met &= within(what, growth(small_and_large, case, size), MOST_GROWTH)
    return not met


if __name__ == "__main__":
    raise SystemExit(main())
