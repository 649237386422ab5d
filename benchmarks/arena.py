"""The arena's own CPU time: for a 30-minute match, and as the number of units grows.

Both players are the baseline script, whose thinking is left out. The exit status is 1 if an aim is missed.
"""

import random
import time

from botalk.worlds.arena.baseline import Baseline
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.specs import specs
from botalk.worlds.rts.model import Order

MINUTES = 30
MOST_SECONDS = 30
SIZES = (50, 100, 200, 400)
# How many times more one unit may cost at the largest size than at the smallest.
MOST_GROWTH = 2
ROUNDS = 3
TROOPS = ("units/athen/infantry_spearman_b", "units/athen/infantry_slinger_b")


def timed_turn(game, orders):
    start = time.process_time()
    game.advance(orders)
    spent = time.process_time() - start
    game.board.events.clear()
    return spent


def whole_match(seed):
    """Seconds of CPU, and the most units that both sides had at once; None if it was won early."""
    game = Arena("oasis", seed)
    scripts = [Baseline(game.state, player) for player in game.players]
    spent = peak = 0
    while game.time < MINUTES * 60:
        if game.over:
            return None
        spent += timed_turn(game, [order for script in scripts for order in script.orders()])
        peak = max(peak, min(len(player.units) for player in game.state.players.values()))
    return spent, peak


def microseconds_a_unit(size, fighting):
    """For each turn of a minute in which all gather wood, or all march round the water into one battle."""
    game, rng, orders = Arena("oasis", 0), random.Random(0), []
    state = game.state
    trees = [each for each in state.entities.values() if each.kind == "tree"]
    homes = {number: next(iter(player.buildings.values())) for number, player in state.players.items()}
    for player, home in homes.items():
        wood = sorted(trees, key=lambda tree: (tree.x - home.x) ** 2 + (tree.z - home.z) ** 2)[:120]
        for index in range(size):
            place = home.x + rng.uniform(-50, 50), home.z + rng.uniform(-50, 50)
            ids = (state.spawn(specs()[TROOPS[index % 2]], player, *place).id,)
            enemy = homes[3 - player]
            march = Order(player, 0, "AttackWalk", ids, x=enemy.x, z=enemy.z)
            orders.append(march if fighting else Order(player, 0, "Gather", ids, target=rng.choice(wood).id))
    spent = unit_turns = 0
    while game.time < 60:
        unit_turns += sum(len(player.units) for player in state.players.values())
        spent += timed_turn(game, orders)
        orders = []
    return 1e6 * spent / unit_turns


def main():
    seed, (spent, peak) = next(
        (seed, played) for seed in range(20) if (played := whole_match(seed)) and played[1] >= 100
    )
    print(f"{MINUTES} minutes on oasis, seed {seed}, up to {peak} units a side: {spent:.1f} s of CPU")
    met = spent <= MOST_SECONDS
    print("units a side " + "".join(f"{size:8}" for size in SIZES) + "   (microseconds a unit and turn)")
    for name, fighting in (("gathering", False), ("battle", True)):
        rounds = [[microseconds_a_unit(size, fighting) for size in SIZES] for _ in range(ROUNDS)]
        costs = [min(each) for each in zip(*rounds, strict=True)]
        growth = costs[-1] / costs[0]
        print(f"{name:13}" + "".join(f"{cost:8.1f}" for cost in costs) + f"   grows {growth:.1f} times")
        met &= growth <= MOST_GROWTH
    return not met


if __name__ == "__main__":
    raise SystemExit(main())
