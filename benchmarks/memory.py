"""Memory over a long run of messages and deaths, and for each of many agents.

The exit status is 1 if an aim is missed.
"""

import gc
import resource
import sys

from measuring import within
from on_botalk import Tally, program, started

TURNS = 100_000
MOST_GROWTH = 1.01
AGENTS = 100_000
MOST_KILOBYTES = 3
# A mayfly greets in its first turn, is answered in its second, and says `!Die` in its third.
LIFETIME = 3


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def live_blocks():
    gc.collect()
    return sys.getallocatedblocks()


def churn(turns):
    """One agent is born and one dies in each turn. Gives memory after a tenth of the turns, and after all."""
    world = Tally()
    society = started(world, elder=1)
    readings = []
    for turn in range(1, turns + 1):
        society.add(program("mayfly"))
        society.step()
        if turn in (turns // 10, turns):
            readings.append((live_blocks(), peak_bytes()))
    if world.total != turns - LIFETIME:
        raise SystemExit(f"{world.total} agents died, not {turns - LIFETIME}")
    return readings


def kilobytes_an_agent(count):
    """Half are busy and half asleep, so that what the runtime holds for an awake agent counts too."""
    program("counter"), program("sleeper")
    before = peak_bytes()
    society = started(Tally(), counter=count // 2, sleeper=count // 2)
    society.step()
    society.step()
    return (peak_bytes() - before) / count / 1000


def main():
    met = True
    for name, early, late in zip(("live blocks", "peak memory"), *churn(TURNS), strict=True):
        met &= within(f"{name} after {TURNS:,} turns against {TURNS // 10:,}", late / early, MOST_GROWTH)
    # This comes last, since it raises the peak.
    met &= within(f"kB an agent, at {AGENTS:,} agents", kilobytes_an_agent(AGENTS), MOST_KILOBYTES)
    return not met


if __name__ == "__main__":
    raise SystemExit(main())
