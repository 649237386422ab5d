"""What the debugger costs, in CPU time: running to a breakpoint, and stepping back in an arena match of ABot.

`python benchmarks/debugger.py [MINUTES [OPPONENT]]`. The exit status is 1 if an aim is missed.
"""

import gc
import random
import resource
import sys
import time
from pathlib import Path
from statistics import median

from measuring import within
from workloads import ARCHERS, BIDDERS, NODES, SOLVERS

from botalk.cli.display.match import Notes
from botalk.cli.display.world import RelayingWorld
from botalk.cli.options.match import MatchOptions
from botalk.cli.options.society import SocietyOptions
from botalk.debugging.breakpoints import FaultBreakpoint, LineBreakpoint, TurnBreakpoint
from botalk.debugging.debuggees import MatchDebuggee, SocietyDebuggee
from botalk.debugging.session import Session
from botalk.match.setup import ARENA, BASELINE, Setup
from botalk.runtime.observer import runs_of
from botalk.stdlib import STANDARD_BOT

SEED = 101
PLACES = 20
MOST_TIMES, MOST_SECONDS, MOST_GB = 3, 2, 1
# The counts of agents, and the turns.
SOCIETIES = {
    "100,000 counters": ({"counter": 100_000}, 30),
    "1,000 counters": ({"counter": 1000}, 1000),
    "ring": ({"ring": NODES}, 1000),
    "contract net": ({"manager": 1, "bidder": BIDDERS}, 150),
    "Hanoi": ({"hanoi": 10 * SOLVERS}, 40),
    "archers": ({"archer": 10 * ARCHERS}, 100),
    "bare arithmetic": ({"fibonacci": 1}, 100),
}


def timed(action):
    began = time.process_time()
    result = action()
    return time.process_time() - began, result


def to_turn(debuggee, turn):
    """As an editor runs it: unhandled faults stop it, and there is a breakpoint that is not met."""
    session = Session(debuggee, print)
    session.set_breakpoints("set", [FaultBreakpoint(), LineBreakpoint(__file__, 1), TurnBreakpoint(turn)])
    stop = session.resume().result()
    if (stop.reason, stop.turn) != ("turn", turn):
        raise SystemExit(f"it stopped in turn {stop.turn}, not {turn}: {stop.reason} {stop.description}")
    return session


def society(name, counts, turns):
    members = tuple(f"{Path(__file__).with_name('programs') / file}.bt:{n}" for file, n in counts.items())
    plain, traced = (SocietyOptions(members, turns, 0, None).load(traced=each) for each in (False, True))

    def run():
        running = plain.start(RelayingWorld(id))
        while running.turn < turns - 1:
            running.step()

    def debug():
        return to_turn(SocietyDebuggee([], traced.start, RelayingWorld, id, lambda _: False), turns)

    gc.collect()
    alone, _ = timed(run)
    gc.collect()
    debugged, session = timed(debug)
    session.close()
    return within(f"{name}, to a breakpoint, in plain runs", debugged / alone, MOST_TIMES)


def steps_back(session, turns):
    """In turns all over the match: from where it has stopped, and in a waiting run of some agent."""
    rng = random.Random(SEED)
    for turn in sorted(rng.sample(range(2, turns), PLACES), reverse=True):
        for of_a_waiting_run in False, True:
            session.set_breakpoints("set", [TurnBreakpoint(turn)])
            (session.resume if session.stop.turn < turn else session.reverse)().result()
            waiting = [(agent, run) for agent in session.agents().values() for run in runs_of(agent)]
            chosen = rng.choice(waiting) if of_a_waiting_run else ()
            yield timed(lambda chosen=chosen: session.step_back(*chosen).result())[0]


def match(minutes, opponent):
    wanted = MatchOptions(STANDARD_BOT, Setup(ARENA, (opponent,), seed=SEED), 60 * minutes, None)
    plain, traced = wanted.load(traced=[]), wanted.load(traced=[1, 2])

    def play():
        playing = plain.start(None)
        while not playing.over and playing.game.time < plain.seconds:
            playing.step()
        return playing.sides[0].society.turn, playing.game.time

    alone, (turns, played) = timed(play)
    print(f"A match of {played / 60:.1f} minutes against {opponent} takes {alone:.1f} s.")
    debugged, session = timed(lambda: to_turn(MatchDebuggee(traced.start, Notes(True), plain.seconds), turns))
    with session:
        steps = list(steps_back(session, turns))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [
        within("to a breakpoint in its last turn, in plain matches", debugged / alone, MOST_TIMES),
        within(f"the median of {len(steps)} steps back, in seconds", median(steps), MOST_SECONDS),
        within("the slowest of them", max(steps), MOST_SECONDS),
        within("the most memory, in GB", peak / 1e9, MOST_GB),
    ]


def main(minutes="20", opponent=BASELINE):
    met = match(float(minutes), opponent)
    met += [society(name, *each) for name, each in SOCIETIES.items()]
    return not all(met)


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
