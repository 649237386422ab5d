"""Saving and restoring many agents.

The exit status is 1 if an aim is missed.
"""

import tempfile
import time
from pathlib import Path

from measuring import within
from on_botalk import Tally, started

import botalk

AGENTS = 100_000
MOST_SECONDS = 10
# A courier waits inside a loop and a subgoal, with a rule, a perception and mail on its way.
WORKLOADS = ("counter", "sleeper", "courier")


def timed(action):
    began = time.perf_counter()
    result = action()
    return result, time.perf_counter() - began


def measure(name, path):
    world, later = Tally(), Tally()
    society = started(world, **{name: AGENTS})
    for _ in range(3):
        society.step()
    _, turn = timed(society.step)
    _, saving = timed(lambda: society.save(path))
    restored, restoring = timed(lambda: botalk.Society.restore(path, later))
    later.total = world.total
    for _ in range(4):
        society.step()
        restored.step()
    if later.total != world.total:
        raise SystemExit(f"the restored {name}s reached {later.total}, not {world.total}")
    print(f"{AGENTS:,} {name}s: {path.stat().st_size / 1e6:.1f} MB, and {turn:.2f} s a turn")
    return within("  seconds to save", saving, MOST_SECONDS) & within(
        "  seconds to restore", restoring, MOST_SECONDS
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(name, Path(folder, name)) for name in WORKLOADS]
    return not all(results)


if __name__ == "__main__":
    raise SystemExit(main())
