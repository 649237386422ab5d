"""The baseline, the arena's options, and the rules that the contract leaves open."""

import json

import pytest
from command_line import write
from worlds.arena_game import ArenaStagehand, play
from worlds.scene import HOUSE, PUPPET, RAM, SLINGER, SPEARMAN, WOMAN, Scene

from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.maps import MAPS

HERO = "units/athen/hero_themistocles"


@pytest.fixture
def scene():
    scene = Scene(ArenaStagehand())
    scene.reset()
    return scene


@pytest.mark.parametrize(("map_name", "player"), list(zip(MAPS, (1, 2), strict=True)))
def test_the_baseline_beats_idle_with_no_hoard(map_name, player):
    game = Arena(map_name, 7, [player])
    while not game.over and game.time < 25 * 60:
        play(game, 60)
        assert max(game.players[player].resources.values()) < 1500
    assert game.winner == player


def test_the_baseline_defends_beyond_the_reach_of_its_centre():
    def house_stands(baseline):
        hand = ArenaStagehand(baseline=baseline)
        home = next(iter(hand.state.players[2].buildings.values()))
        dx, dz = ((hand.game.size / 2 - at) / 178 for at in (home.x, home.z))
        # Its soldiers are too far off to see the raid for themselves.
        for unit in hand.state.players[2].units.values():
            hand.game.board.move(unit, home.x - 30 * dx, home.z - 30 * dz)
        house = hand.spawn(HOUSE, 2, home.x + 75 * dx, home.z + 75 * dz)
        hand.set_hitpoints(house, 15)
        hand.spawn(SPEARMAN, 1, home.x + 88 * dx, home.z + 88 * dz)
        play(hand.game, 45)
        return house in hand.game.board.entities

    assert (house_stands([2]), house_stands([])) == (True, False)


def test_the_arena_is_the_default_world(cli):
    played = cli("play", PUPPET, "--against", "baseline", "--minutes", "1", "--json")
    result = json.loads(played.out)
    assert (played.status, result["world"], result["map"]) == (0, "arena", "oasis")
    assert [player["gathered"]["food"] > 0 for player in result["players"]] == [False, True]


def test_the_standard_bot_is_an_opponent_by_name_unless_a_path_has_that_name(cli, tmp_path, monkeypatch):
    def opponent():
        played = cli("play", PUPPET, "--against", "ABot", "--minutes", "0.1", "--json", "--quiet")
        return json.loads(played.out)["players"][1]["name"]

    monkeypatch.chdir(tmp_path)
    assert opponent() == "ABot"
    write(tmp_path / "ABot/botalk.toml", 'name = "Mine"\nextends = "ABot"\n')
    assert opponent() == "Mine"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--watch", "--watch needs --world 0ad"),
        ("--connect 1", "--connect needs --world 0ad"),
        ("--size 192", "--size needs --world 0ad"),
        ("--civs athen,rome", "The arena has only athen"),
        ("--against petra:1", "Petra needs --world 0ad"),
        ("--against nobody", "is not idle, baseline, ABot, or the path of a bot"),
        ("--map random/mainland", "It has oasis and open"),
        ("--map empty", "It has oasis and open"),
        ("--world 0ad --against baseline", "baseline plays only in the arena"),
    ],
)
def test_what_a_world_lacks_is_refused(cli, options, words):
    played = cli("play", PUPPET, *options.split())
    assert (played.status, played.out) == (2, "")
    assert words in " ".join(played.err.split())


def test_a_defensive_unit_returns_to_its_place(scene):
    post = scene.at(90)
    unit = scene.spawn(SPEARMAN, post)
    scene.order(unit, "ChangeStance", "defensive")
    far, near = scene.bystander(WOMAN, scene.at(120)), scene.bystander(WOMAN, scene.at(105))
    scene.until(lambda: not scene.has_agent(near))
    scene.run(20)
    assert (scene.distance(unit, post), scene.events(far, "Attacked")) == (0, [])


def test_a_soldier_in_a_tower_adds_an_arrow(scene):
    def health_lost():
        victim = scene.spawn(HERO, scene.at(50, 60), 2)
        scene.order(victim, "ChangeStance", "standground")
        before = scene.entities[victim].hitpoints
        scene.run(50)
        lost = before - scene.entities[victim].hitpoints
        scene.hand.remove([victim])
        return lost

    tower = scene.spawn("structures/athen/sentry_tower", scene.at(90, 60))
    alone, guard = health_lost(), scene.spawn(SLINGER, scene.at(95, 60))
    scene.order(guard, "Garrison", tower)
    assert alone == pytest.approx(5 * 11 * 0.9**12)
    assert health_lost() == pytest.approx(2 * alone)


def test_a_ram_spares_people_and_wins_by_conquest(scene):
    woman = scene.bystander(WOMAN, scene.at(110, player=2))
    scene.spawn(RAM, scene.at(70, player=2))
    scene.until(lambda: not scene.has_agent(scene.centres[2]))
    assert (scene.game.over, scene.events(woman, "Attacked")) == (False, [])
    scene.hand.kill(woman)
    scene.run(1)
    assert (scene.game.over, scene.game.winner) == (True, 1)


def test_a_healer_heals(scene):
    healer, hurt = scene.spawn("units/athen/support_healer_b", scene.at(40)), scene.spawn(WOMAN, scene.at(45))
    scene.hand.set_hitpoints(hurt, 5)
    scene.until(lambda: scene.me(healer)["Activity"] == "Healing")
    scene.until(lambda: scene.me(healer)["Idle"])
    assert scene.me(hurt)["Hitpoints"] == 25


def test_a_player_has_one_hero_at_a_time(scene):
    scene.hand.grant_phase(1, "city")
    council = scene.spawn("structures/athen/prytaneion", scene.at(50))
    outcomes = [scene.attempt(council, "Train", HERO, count) for count in (2, 1, 1)]
    assert outcomes == ["requirements not met", None, "requirements not met"]
    scene.until(lambda: scene.events(council, "Trained"))
    assert scene.attempt(council, "Train", HERO, 1) == "requirements not met"
    scene.hand.kill(scene.events(council, "Trained")[0]["Id"])
    scene.run(1)
    scene.order(council, "Train", HERO, 1)
