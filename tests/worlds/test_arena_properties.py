"""What holds in the arena whatever the players do."""

import random
import sys
from collections import Counter
from contextlib import suppress
from math import dist

import numpy as np
import pytest
from command_line import ROOT, spawn
from worlds.arena_game import ArenaStagehand
from worlds.random_play import ORDERS, crowded_arena, random_command

from botalk.runtime import Fault
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.maps import MAPS, SIZE, layout
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.terrain import CELL
from botalk.worlds.rts.model import ENDLESS, GAIA, TURN_SECONDS, Order
from botalk.worlds.rts.player_world import PlayerWorld


def all_resources(state):
    """Wherever they are or have gone, less what has grown."""
    total = Counter()
    for part in (state.spent, state.dropped, *(player.resources for player in state.players.values())):
        total.update(part)
    total.subtract(state.grown)
    for entity in state.entities.values():
        if entity.resource and entity.amount != ENDLESS:
            total[entity.resource] += entity.amount
        if entity.carrying:
            total[entity.carrying[0]] += entity.carrying[1]
    return total


def units(state):
    return [unit for player in state.players.values() for unit in player.units.values()]


def is_dry(water, start, end):
    cells = [(x // CELL, z // CELL) for x, z in (start, end)]
    if cells[0] != cells[1]:
        cells += [(x // CELL, z // CELL) for x, z in line(start, end)]
    return not any(water[int(x), int(z)] for x, z in cells)


def line(start, end):
    steps = 2 + int(4 * dist(start, end))
    return [
        (start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps)
        for step in range(steps + 1)
    ]


def check_turn(game, orders, resources):
    state = game.state
    before = {unit: (unit.x, unit.z) for unit in units(state) if unit.placed}
    game.advance(orders)
    for unit in units(state):
        here = unit.x, unit.z
        if unit not in before or unit.id in game.board.changed_ids:
            assert state.terrain.is_land(*here)
        elif here != before[unit]:
            assert dist(before[unit], here) <= unit.template.speed * TURN_SECONDS + 1e-6
            assert is_dry(state.terrain.water, before[unit], here)
    game.board.changed_ids.clear()
    game.board.events.clear()
    if state.turn % 25 == 0:
        assert all_resources(state) == resources
        check_books(game)


def check_books(game):
    entities = game.board.entities.values()
    inside = sorted(id for each in entities for id in each.garrisoned or ())
    assert inside == sorted(each.id for each in entities if not each.placed)
    for each in entities:
        assert each.hitpoints is None or 0 < each.hitpoints <= each.max_hitpoints
        assert len(each.garrisoned or ()) <= each.template.capacity
        assert each.resource is None or each.amount > 0
    for number, player in game.players.items():
        own = [each for each in entities if each.owner == number]
        training = [batch for each in own for batch in each.batches if batch.started]
        assert min(player.resources.values()) >= 0
        assert player.population == sum(
            each.template.population for each in own if each.template.speed
        ) + sum(batch.count * batch.spec.template.population for batch in training)
        assert set(game.board.near([number], 0, 0, 2 * SIZE)) == {each for each in own if each.placed}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("map_name", MAPS)
def test_no_stream_of_orders_breaks_it(map_name, seed):
    rng = random.Random(f"{map_name} {seed}")
    game = crowded_arena(map_name, seed, rng)
    worlds = {player: PlayerWorld(game, player) for player in game.players}
    resources, obeyed = all_resources(game.state), set()
    while game.time < 90 and not game.over:
        for player, world in worlds.items():
            world.begin_turn({})
            for _ in range(rng.choice([0, 1, 8])):
                with suppress(Fault):
                    world.call(random_command(game, player, rng))
        orders = [order for world in worlds.values() for order in world.orders]
        obeyed.update(order.name for order in orders)
        check_turn(game, orders, resources)
    assert obeyed == set(ORDERS)
    assert sum(figures.kills for figures in game.statistics().values()) > 0


def test_a_whole_war_conserves_resources_and_keeps_to_the_land():
    game = Arena("oasis", 5, [1, 2])
    resources = all_resources(game.state)
    while game.time < 12 * 60:
        check_turn(game, [], resources)
    assert game.state.grown["Food"] > 0
    assert all(figures.kills > 0 for figures in game.statistics().values())


@pytest.mark.parametrize("seed", range(4))
def test_there_is_a_dry_way_between_any_two_places(seed):
    rng, terrain, detours = random.Random(seed), layout("oasis", seed).terrain, 0
    for _ in range(60):
        # Whole metres often lie on the very edge of the water.
        start, goal = (terrain.nearest_land(*rng.choices(range(160, 352, 4), k=2)) for _ in range(2))
        corners = [*terrain.path(*start, *goal), start]
        assert corners[0] == goal
        assert all(is_dry(terrain.water, *corners[leg : leg + 2]) for leg in range(len(corners) - 1))
        detours += len(corners) > 2
    assert detours > 10


@pytest.mark.parametrize("map_name", MAPS)
def test_maps_are_the_same_from_both_sides_and_differ_by_seed(map_name):
    seen = set()
    for seed in range(12):
        made = layout(map_name, seed)
        water = made.terrain.water
        turned = [(name, owner and 3 - owner, SIZE - x, SIZE - z) for name, owner, x, z in made.entities]
        assert sorted(turned) == sorted(made.entities)
        assert water.any()
        assert np.array_equal(water, np.rot90(water, 2))
        assert all(made.terrain.is_land(x, z) for _, _, x, z in made.entities)
        home = next((x, z) for name, owner, x, z in made.entities if owner == 1 and "centre" in name)
        nearby = {
            specs()[name].supply["kind"]
            for name, owner, x, z in made.entities
            if owner == GAIA and dist(home, (x, z)) < 60
        }
        assert nearby == {"tree", "fruit", "rock", "ore"}
        seen.add(tuple(made.entities))
    assert len(seen) == 12


HISTORY = """
import hashlib, pathlib, sys
from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.specs import specs

game = Arena("oasis", 3, [2])
for unit in [*game.state.players[1].units.values(), *game.state.players[2].units.values()][::3]:
    game.state.spawn(specs()["units/athen/infantry_spearman_b"], 3 - unit.owner, unit.x, unit.z)
match, digest = Match(game, {1: load_bot(pathlib.Path(sys.argv[1]))}, 3), hashlib.sha256()
while not match.over and game.time < 180:
    match.step()
    if game.state.turn % 50 == 0:
        entities = game.board.entities.values()
        digest.update(repr([(e.id, e.x, e.z, e.hitpoints, e.amount) for e in entities]).encode())
print(sum(figures.kills for figures in game.statistics().values()), digest.hexdigest())
"""


def test_a_seed_gives_one_match_whatever_the_hash_seed(monkeypatch):
    histories = []
    for hash_seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        histories.append(spawn(command=[sys.executable, "-c", HISTORY, str(ROOT / "examples/starter")]))
    status, out, err = histories[0]
    assert (status, err) == (0, "")
    assert int(out.split()[0]) > 0
    assert histories[1] == histories[0]


@pytest.mark.parametrize("push", [0, 4, 8])
def test_no_round_of_barter_makes_goods(push):
    """It pushes two prices apart, trades to and fro between them, and then does the same the other way."""
    hand = ArenaStagehand()
    hand.spawn("structures/athen/market", 1, 200, 200)
    hand.set_resources(1, 1_000_000)
    hand.game.advance([])
    deals = []
    for pair in ("Wood", "Food"), ("Food", "Wood"):
        deals += [pair] * push + [pair, pair[::-1]] * 50 + [pair[::-1]] * push
    hand.game.advance([Order(1, 0, "Barter", (), type=sell, buy=buy, count=500) for sell, buy in deals])
    stock = hand.game.players[1].resources
    assert stock["Wood"] + stock["Food"] < 2_000_000
