"""Botalk, hand-written Python and python-agentspeak on five workloads: CPU time of the turns after Init.

The exit status is 1 if an aim is missed.
"""

from importlib import import_module
from importlib.util import find_spec

import on_botalk
import on_plain
from measuring import seconds, within
from workloads import EXPECTED, OPERATIONS

ROUNDS = 9
# A run of python-agentspeak takes seconds, so it joins only these rounds.
SLOW_ROUNDS = (2, 6)
MOST_OF_PLAIN = {"counter": 3, "ring": 3, "cnet": 3, "hanoi": 4, "archers": 4}
LEAST_OF_AGENTSPEAK = 12


def best_times(workload, agentspeak):
    times = {}
    for number in range(ROUNDS):
        for engine in [on_botalk, on_plain] + [agentspeak] * bool(agentspeak and number in SLOW_ROUNDS):
            times.setdefault(engine, []).append(seconds(getattr(engine, workload)(), EXPECTED[workload]))
    best = {engine: min(spent) for engine, spent in times.items()}
    best[on_botalk] /= 1 - on_botalk.UNTIMED_OPERATIONS[workload] / OPERATIONS[workload]
    return best


def main():
    agentspeak = find_spec("agentspeak") and import_module("on_agentspeak")
    if not agentspeak:
        print("python-agentspeak is left out; `make bench` installs it.")
    met = True
    for workload, operations in OPERATIONS.items():
        best = best_times(workload, agentspeak)
        rates = [f"{each.__name__.removeprefix('on_')} {operations / best[each]:,.0f}" for each in best]
        print(f"{workload}, operations a second: {'; '.join(rates)}")
        ratio = best[on_botalk] / best[on_plain]
        met &= within("  time, against hand-written Python", ratio, MOST_OF_PLAIN[workload])
        if agentspeak:
            ratio = best[agentspeak] / best[on_botalk]
            met &= within("  speed, against python-agentspeak", ratio, LEAST_OF_AGENTSPEAK, at_least=True)
    return not met


if __name__ == "__main__":
    raise SystemExit(main())
