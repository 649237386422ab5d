"""What agents are told that things cost is what they pay, and how long they wait."""

import pytest
from worlds.paying import paid, seconds_until
from worlds.scene import HOUSE, NOBODY, SERVICE, SLINGER, SPEARMAN, STOREHOUSE, WOMAN


@pytest.mark.parametrize("count", [1, 3])
def test_a_batch(scene, count):
    price = scene.ask(SERVICE, "Price", scene.centre, SLINGER, count)
    if count == 1:
        assert scene.ask(SERVICE, "Template", SLINGER).items() >= price.items()
    assert paid(scene, scene.centre, "Train", SLINGER, count) == price["Cost"]
    assert seconds_until(scene, scene.centre, "Trained") == pytest.approx(price["Time"], abs=1)


def test_a_building(scene):
    unit = scene.spawn(WOMAN, scene.at(30))
    cost = scene.ask(unit, "Template", HOUSE)["Cost"]
    assert paid(scene, unit, "Construct", HOUSE, *scene.at(45), 0) == cost


def test_a_technology(scene):
    store, axes = scene.spawn(STOREHOUSE, scene.at(45)), "gather_lumbering_ironaxes"
    price = scene.ask(store, "Price", store, axes, 1)
    assert scene.ask(SERVICE, "Template", axes).items() >= price.items()
    assert paid(scene, store, "Research", axes) == price["Cost"]
    assert seconds_until(scene, store, "Researched") == pytest.approx(price["Time"], abs=1)


def test_only_an_own_building_that_makes_the_type_has_a_price(scene):
    scene.spawn(WOMAN, scene.at(30, player=2))
    for id, name in [(scene.centres[2], SPEARMAN), (NOBODY, SPEARMAN), (scene.centre, HOUSE)]:
        assert scene.ask(SERVICE, "Price", id, name, 1) is None
    assert "there is no type" in scene.attempt(SERVICE, "Price", scene.centre, "dragon", 1)
    assert "from 1 to 100" in scene.attempt(SERVICE, "Price", scene.centre, SPEARMAN, 0)
