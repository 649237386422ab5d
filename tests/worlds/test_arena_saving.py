"""A restored arena is the one that was saved."""

import json
import random
from contextlib import suppress
from dataclasses import fields

import msgspec
import pytest
from worlds.arena_game import play
from worlds.likeness import UNSAVED, assert_alike, attributes
from worlds.random_play import crowded_arena, random_command

from botalk.runtime import Fault
from botalk.worlds.arena import saved
from botalk.worlds.arena.entities import ArenaEntity, ArenaPlayer, Batch, Task
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.maps import MAPS
from botalk.worlds.rts.player_world import PlayerWorld
from botalk.worlds.rts.records import entity_record


def through_json(game):
    text = json.dumps(msgspec.to_builtins(game.save()))
    return Arena.restore(msgspec.json.decode(text, type=saved.SavedArena))


def shown(game):
    """As agents see it, which goes through the board's index and the records that it keeps."""
    found = game.board.near([1, 2, "supplies", "treasures"], 0, 0, 1000)
    return [entity_record(entity, player) for entity in found for player in (1, 2)]


def random_turns(game, seed, turns):
    rng = random.Random(seed)
    worlds = {player: PlayerWorld(game, player) for player in (1, 2)}
    for _ in range(turns):
        game.board.changed_ids, game.board.events = set(), {}
        for player, world in worlds.items():
            world.begin_turn({})
            for _ in range(4):
                with suppress(Fault):
                    world.call(random_command(game, player, rng))
        game.advance([order for world in worlds.values() for order in world.orders])


@pytest.mark.parametrize("map_name", MAPS)
def test_a_copy_made_at_any_time_is_alike_and_stays_so_under_random_orders(map_name):
    game = crowded_arena(map_name, 1, random.Random(map_name))
    for stretch in range(12):
        copy = through_json(game)
        assert_alike(game, copy)
        assert shown(game) == shown(copy)
        for each in game, copy:
            random_turns(each, stretch, 40)
        assert_alike(game, copy)


def test_the_baseline_goes_on_exactly_to_the_end_of_its_match():
    game = Arena("oasis", 3, [1, 2])
    while not game.over and game.time < 900:
        copy = through_json(game)
        assert_alike(game, copy)
        for each in game, copy:
            play(each, 149)
        assert_alike(game, copy)
    assert game.statistics()[1].kills > 0


def test_copies_of_one_checkpoint_share_nothing_that_changes():
    game = Arena("open", 1, [1, 2])
    play(game, 30)
    before, restore = through_json(game), game.checkpoint()
    first = restore()
    for each in game, first:
        play(each, 30)
    assert_alike(game, first)
    assert_alike(before, restore())


@pytest.mark.parametrize(
    ("kind", "form", "follow_from_the_rest"),
    [
        (ArenaEntity, saved.SavedEntity, "spec template capture_points pricing"),
        (ArenaPlayer, saved.SavedPlayer, "team prices templates units buildings"),
        (Task, saved.SavedTask, ""),
        (Batch, saved.SavedBatch, "spec"),
    ],
)
def test_every_field_is_saved(kind, form, follow_from_the_rest):
    names = [each.name for each in fields(kind) if f"{kind.__name__}.{each.name}" not in UNSAVED]
    assert set(names) - set(form.__struct_fields__) == set(follow_from_the_rest.split())


def test_every_attribute_is_saved():
    def not_saved(thing, form):
        names = [name for name in attributes(thing) if f"{type(thing).__name__}.{name}" not in UNSAVED]
        return {name.lstrip("_") for name in names} - set(form.__struct_fields__)

    game = Arena(baseline=[2])
    play(game, 5)
    arena = game.save()
    assert not_saved(game, arena) == {"board", "players", "size", "circular", "time", "scripts"}
    assert not_saved(game.state, arena.state) == {"terrain", "board", "hits"}
    assert not_saved(game.board, arena.state.undelivered) == {"entities"}
    assert not_saved(game.scripts[0], arena.baselines[0]) == {"state", "me", "enemy"}
