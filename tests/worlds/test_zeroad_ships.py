"""Docks, ships and allies on a map of islands, in the real game."""

from itertools import product
from math import atan2, dist

import pytest
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand, require_game
from worlds.scene import HOUSE, RAM, SERVICE, SPEARMAN, WOMAN, Scene, place

from botalk.worlds.zeroad.launching import launch
from botalk.worlds.zeroad.seats import Seat
from botalk.worlds.zeroad.settings import MatchSettings

pytestmark = ONE_AT_A_TIME

TILE = 4
BOAT = "units/athen/ship_fishing"
FERRY = "units/athen/ship_merchant"


class IslandStagehand(ZeroADStagehand):
    def __init__(self):
        require_game()
        seats = Seat(team=1), Seat(team=1), Seat(team=2)
        self.game = launch(MatchSettings("random/islands", 1, seats), [1, 2])


class Strait:
    """The straight line from player 1's civil centre to its ally's. Places on it go by their distance."""

    def __init__(self, scene):
        self.start, self.end = (
            (scene.entities[id].x, scene.entities[id].z) for id in map(scene.centres.get, (1, 2))
        )
        self.length = dist(self.start, self.end)
        self.dx, self.dz = (
            (there - here) / self.length for here, there in zip(self.start, self.end, strict=True)
        )
        water = scene.game.water()
        wet = [
            ahead
            for ahead in range(int(self.length))
            for x, z in [self.at(ahead)]
            if water[int(x / TILE)][int(z / TILE)]
        ]
        self.near_shore, self.far_shore = wet[0], wet[-1]

    def at(self, ahead, aside=0):
        return self.start[0] + ahead * self.dx - aside * self.dz, self.start[
            1
        ] + ahead * self.dz + aside * self.dx


@pytest.fixture(scope="module")
def shared_scene(data_folder):
    hand = IslandStagehand()
    try:
        yield Scene(hand)
    finally:
        hand.game.close()


@pytest.fixture(scope="module")
def strait(shared_scene):
    return Strait(shared_scene)


def build_a_dock(scene, strait):
    builders = [
        scene.spawn(SPEARMAN, strait.at(strait.near_shore - 20, aside)) for aside in range(-10, 10, 2)
    ]
    seaward = atan2(strait.dx, strait.dz)
    sites = (
        strait.at(strait.near_shore + out, aside) for aside, out in product((0, 8, -8, 16, -16), (0, 4, -4))
    )
    assert any(scene.attempt(builders[0], "Construct", "dock", *site, seaward) is None for site in sites)
    [dock] = [each["Id"] for each in scene.ask(builders[0], "Nearby", "Dock", 80)]
    for builder in builders[1:]:
        scene.order(builder, "Repair", dock)
    scene.until(lambda: scene.entities[dock].progress is None, 400)
    return dock


def test_a_dock_trains_a_boat_that_fishes(scene, strait):
    dock = build_a_dock(scene, strait)
    scene.order(dock, "Train", "ship_fishing", 1)
    scene.until(lambda: scene.events(dock, "Trained"))
    boat, food = scene.events(dock, "Trained")[0]["Id"], scene.stock("Food")
    fish = scene.spawn("gaia/fish/tuna", strait.at(strait.near_shore + 35))
    assert [(each["Id"], each["Kind"]) for each in scene.ask(boat, "Supplies")] == [(fish, "fish")]
    scene.order(boat, "Gather", fish)
    scene.until(lambda: scene.game.players[1].resources["Food"] > food, 400)


def test_a_ship_ferries_units_to_another_island(scene, strait):
    party = [scene.spawn(WOMAN, strait.at(strait.near_shore - 15, aside)) for aside in (-3, 0, 3)]
    ferry = scene.spawn(FERRY, strait.at(strait.near_shore + 30))
    assert "can never" in scene.attempt(scene.spawn(RAM, strait.at(25)), "Garrison", ferry)
    scene.order(SERVICE, "Garrison:Group", party, ferry)
    scene.until(lambda: sorted(scene.me(ferry)["Garrisoned"]) == party)

    scene.order(ferry, "WalkTo", *strait.at(strait.near_shore + 45))
    scene.until(lambda: scene.me(ferry)["Idle"])
    assert scene.attempt(ferry, "UnloadAll") == scene.attempt(ferry, "Unload", party[0]) == "site blocked"

    landing, inland = strait.at(strait.far_shore + 5), strait.at(strait.length - 30)
    scene.order(ferry, "WalkTo", *landing)
    scene.until(lambda: scene.me(ferry)["Idle"])
    scene.order(ferry, "UnloadAll")
    assert scene.me(ferry)["Garrisoned"] == []
    scene.order(SERVICE, "WalkTo:Group", party, *inland)
    scene.until(lambda: all(dist(place(scene.me(unit)), inland) < 8 for unit in party))


def test_no_unit_walks_there(scene, strait):
    unit = scene.spawn(WOMAN, strait.at(strait.near_shore - 15))
    scene.order(unit, "WalkTo", *strait.at(strait.length - 30))
    scene.until(lambda: scene.me(unit)["Idle"])
    assert scene.distance(unit, strait.end) > strait.length - strait.far_shore


def test_a_builder_repairs_a_ship_by_the_shore(scene, strait):
    boat, builder = (
        scene.spawn(BOAT, strait.at(strait.near_shore + 20)),
        scene.spawn(WOMAN, strait.at(strait.near_shore - 10)),
    )
    scene.order(boat, "WalkTo", *strait.at(strait.near_shore - 2))
    scene.until(lambda: scene.me(boat)["Idle"])
    scene.hand.set_hitpoints(boat, 50)
    scene.order(builder, "Repair", boat)
    scene.until(lambda: scene.entities[boat].hitpoints > 50)


def test_an_ally_is_healed_and_not_captured(scene, strait):
    healer = scene.spawn("units/athen/support_healer_b", strait.at(30))
    ally, house = scene.spawn(SPEARMAN, strait.at(30, 25), 2), scene.spawn(HOUSE, strait.at(-35), 2)
    scene.hand.set_hitpoints(ally, 90)
    scene.run(2)
    scene.order(healer, "Heal", ally)
    assert scene.me(healer).items() >= {"Activity": "Healing", "Target": ally}.items()
    scene.until(lambda: not scene.entities[ally].hurt)
    assert scene.attempt(scene.spawn(SPEARMAN, strait.at(-25, 20)), "Capture", house) == "target gone"
