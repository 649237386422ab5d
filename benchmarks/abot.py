"""The CPU time a turn of ABot, the standard bot, in those turns of a match when it has 150 agents or more.

`python benchmarks/abot.py [arena|0ad]`. The exit status is 1 if an aim is missed.
"""

import sys
from statistics import mean

from measuring import within

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.match.setup import ARENA, BASELINE, Setup
from botalk.stdlib import STANDARD_BOT

AGENTS = 150
SEED = 101
MINUTES = 45
MOST_MEAN_MS, MOST_P99_MS = 3, 15


def main(world=ARENA):
    bot = load_bot(STANDARD_BOT)
    game = Setup(world, (BASELINE if world == ARENA else "petra:3",), seed=SEED).start([1])
    try:
        match = Match(game, {1: bot}, SEED)
        [side] = match.sides
        crowded = []
        while not match.over and game.time < MINUTES * 60:
            match.step()
            if (agents := len(side.society.agents)) >= AGENTS:
                crowded.append((side.cycle_ms[-1], agents))
    finally:
        game.close()
    times = sorted(spent for spent, _ in crowded)
    print(f"Winner {game.winner} after {game.time / 60:.2f} minutes.")
    print(f"{len(times):,} turns with {mean(agents for _, agents in crowded):.0f} agents on average.")
    few = [spent for spent, agents in crowded if agents < AGENTS + 20]
    print(f"{len(few):,} of them with under {AGENTS + 20} agents, at a mean of {mean(few):.2f} ms.")
    met = within("mean time a turn, in ms", mean(times), MOST_MEAN_MS)
    return not (within("99th percentile, in ms", times[len(times) * 99 // 100], MOST_P99_MS) and met)


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
