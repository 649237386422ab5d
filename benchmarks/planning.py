"""The time that the bridge's foreman takes to plan, on a large map against a small one.

The exit status is 1 if the aim is missed.
"""

from pathlib import Path
from statistics import median

from measuring import seconds, within

import botalk
from botalk.world_choice import choose_world

VALLEY = Path(__file__).resolve().parent.parent / "examples" / "bridge" / "valley.py"
ROUNDS = 21
WIDTH = 12
SMALL, LARGE = 10, 320
MOST_GROWTH = 1.2


def planning_turn(size):
    """The first turn: the foreman surveys, plans and hands out the steps, and nobody walks yet."""
    valley = choose_world(str(VALLEY), [f"width={WIDTH}", f"size={size}", "storm=false"]).make(seed=1)
    said = []
    valley.speak = lambda _agent, text: said.append(text)
    society = botalk.Society(valley)
    valley.join(society)
    return seconds((society.step, lambda: said), [f"a plan of {3 * WIDTH} steps"])


def main():
    # The first search also imports the planner.
    planning_turn(SMALL)
    pairs = [(planning_turn(SMALL), planning_turn(LARGE)) for _ in range(ROUNDS)]
    print(f"a plan for {WIDTH} spans takes {1000 * median(small for small, _ in pairs):.0f} ms")
    what = f"time to plan with {LARGE**2:,} tiles against {SMALL**2:,}"
    return not within(what, median(large / small for small, large in pairs), MOST_GROWTH)


if __name__ == "__main__":
    raise SystemExit(main())
