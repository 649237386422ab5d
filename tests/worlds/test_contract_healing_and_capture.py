"""Healing and capturing."""

import pytest
from worlds.scene import HOUSE, NOBODY, RAM, SERVICE, SPEARMAN, TREE, WOMAN

from botalk.runtime.observer import Observer

HEALER = "units/athen/support_healer_b"


def wounded(scene, where, lacking, player=1):
    unit = scene.bystander(SPEARMAN, where, player)
    scene.hand.set_hitpoints(unit, scene.entities[unit].max_hitpoints - lacking)
    scene.run(2)
    return unit


def test_a_healer_heals_each_in_its_queue_and_goes_on(scene):
    first, second = wounded(scene, scene.at(75), 10), wounded(scene, scene.at(75, 40), 10)
    healer = scene.spawn(HEALER, scene.at(30))
    scene.order(SERVICE, "Heal:Group", [healer, first], first)
    scene.order(healer, "Heal:Queued", second)
    scene.order(healer, "WalkTo:Queued", *scene.at(30))
    assert scene.me(healer).items() >= {"Activity": "Healing", "Target": first}.items()
    scene.until(lambda: not scene.entities[first].hurt)
    assert scene.entities[second].hurt
    scene.until(lambda: not scene.entities[second].hurt)
    scene.until(lambda: scene.distance(healer, scene.at(30)) < 2)


def test_healing_that_cannot_work(scene):
    healer, whole = scene.bystander(HEALER, scene.at(110), 1), scene.bystander(WOMAN, scene.at(100), 1)
    for target in (healer, scene.spawn(RAM, scene.at(60)), scene.centre):
        assert "can never" in scene.attempt(healer, "Heal", target)
    assert "can never" in scene.attempt(whole, "Heal", healer)
    assert scene.attempt(healer, "Heal", whole) == "not hurt"
    enemies = wounded(scene, scene.at(125), 10, 2), scene.centres[2]
    assert {scene.attempt(healer, "Heal", target) for target in (*enemies, NOBODY)} == {"target gone"}


@pytest.mark.parametrize("building", ["temple", "barracks"])
def test_units_heal_inside_a_building_as_its_template_says(scene, building):
    holder, unit = scene.spawn(f"structures/athen/{building}", scene.at(55)), wounded(scene, scene.at(30), 80)
    scene.order(unit, "Garrison", holder)
    scene.until(lambda: scene.me(holder)["Garrisoned"])
    rate, before = scene.ask(unit, "Template", building)["GarrisonHealing"], scene.me(unit)["Hitpoints"]
    scene.run(49)
    assert scene.me(unit)["Hitpoints"] - before == pytest.approx(10 * rate)


class Replacements(Observer):
    def __init__(self):
        self.heard = []

    def order_replaced(self, agent, place, order, by, units):
        self.heard.append((order.name, by.name))


def test_an_observer_hears_which_of_them_replace_an_order(scene):
    patient, healer = wounded(scene, scene.at(75), 50), scene.spawn(HEALER, scene.at(30))
    scene.spawn("structures/athen/market", scene.at(50, 30))
    scene.society(SERVICE).observe(observer := Replacements())
    scene.order(healer, "WalkTo", *scene.at(30, -40))
    scene.order(healer, "Barter", "Food", "Wood", 100)
    scene.order(healer, "Heal", patient)
    scene.order(healer, "WalkTo:Queued", *scene.at(30))
    # The order that it is carrying out drops the rest of its queue.
    scene.order(healer, "Heal:Queued", patient)
    assert observer.heard == [("WalkTo", "Heal"), ("WalkTo", "Heal")]
    scene.until(lambda: scene.me(healer)["Idle"])
    assert scene.distance(healer, scene.at(30)) > 20


def test_capturing(scene):
    squad = [scene.bystander(SPEARMAN, scene.at(125, aside, player=2), 1) for aside in range(-12, 13, 2)]
    house = scene.spawn(HOUSE, scene.at(110, player=2), 2)
    whole = scene.ask(squad[0], "Look", house)
    if "Capture" in scene.game.missing_orders:
        assert scene.attempt(squad[0], "Capture", house) == "not in this world"
        assert "CapturePoints" not in whole
        return
    assert whole["CapturePoints"][:2] == [0, 0]
    for target in (NOBODY, scene.centres[2], scene.centre):
        assert scene.attempt(squad[0], "Capture", target) == "target gone"
    assert "can never" in scene.attempt(squad[0], "Capture", scene.spawn(TREE, scene.at(150, player=2)))
    assert "can never" in scene.attempt(scene.spawn(RAM, scene.at(30)), "Capture", house)
    scene.order(SERVICE, "Capture:Group", squad, house)
    scene.until(lambda: scene.ask(squad[0], "Look", house)["CapturePoints"][1] > 0)
    assert scene.me(squad[6]).items() >= {"Activity": "Attacking", "Target": house}.items()
    scene.until(lambda: scene.entities[house].owner == 1, 600)
    scene.run(1)
    taken = scene.me(house)
    assert (taken["Owner"], taken["Hitpoints"]) == (1, whole["Hitpoints"])
    assert sum(taken["CapturePoints"]) == pytest.approx(sum(whole["CapturePoints"]))
    assert scene.lines == [(house, "dying")]
    # It stands on the enemy's land, and so begins to go back.
    scene.hand.remove(squad[1:])
    scene.until(lambda: scene.me(house)["CapturePoints"][2] > 50)
    scene.order(squad[0], "Capture", house)
    assert scene.me(squad[0]).items() >= {"Activity": "Attacking", "Target": house}.items()
