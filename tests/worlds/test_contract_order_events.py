"""What an observer hears of orders, in each world."""

import pytest
from worlds.scene import HOUSE, NOBODY, SERVICE, SPEARMAN, TREE, WOMAN

from botalk.runtime.observer import Observer


class Outcomes(Observer):
    def __init__(self):
        self.heard = []

    def order_refused(self, agent, place, order, reason):
        self.heard.append((order.name, reason))

    def order_replaced(self, agent, place, order, by, units):
        self.heard.append((order.name, by.name, list(units)))


@pytest.fixture
def heard(scene):
    outcomes = Outcomes()
    scene.society(SERVICE).observe(outcomes)
    return outcomes.heard


def at_once(scene, agent, *orders):
    scene.send(agent, "Several", [[name, arguments] for name, *arguments in orders])


def test_a_later_order_of_one_turn_replaces_the_whole_queue(scene, heard):
    unit, tree = scene.spawn(SPEARMAN, scene.at(30)), scene.spawn(TREE, scene.at(40))
    at_once(scene, unit, ("WalkTo", *scene.at(50)), ("Gather:Queued", tree), ("AttackWalk", *scene.at(60)))
    assert heard == [("WalkTo", "AttackWalk", [unit]), ("Gather", "AttackWalk", [unit])]


def test_orders_that_leave_the_queue_alone_replace_nothing(scene, heard):
    unit, there = scene.spawn(SPEARMAN, scene.at(30)), scene.at(90)
    others = ("ChangeStance", "passive"), ("Halt:Queued",), ("AttackWalk:Queued", *scene.at(30))
    at_once(scene, unit, ("WalkTo", *there), ("WalkTo", *there), *others)
    at_once(scene, scene.centre, ("Train", WOMAN, 1), ("Train", WOMAN, 2), ("UnloadAll",))
    assert heard == []


def test_an_order_of_an_earlier_turn_is_replaced_only_while_it_lasts(scene, heard):
    unit = scene.spawn(SPEARMAN, scene.at(30))
    scene.order(unit, "WalkTo", *scene.at(35))
    scene.until(lambda: scene.entities[unit].activity == "Idle")
    scene.order(unit, "AttackWalk", *scene.at(90))
    # The same line, with another aim.
    scene.order(unit, "AttackWalk", *scene.at(100))
    assert heard == []
    scene.order(unit, "Halt")
    scene.order(unit, "WalkTo", *scene.at(35))
    assert heard == [("AttackWalk", "Halt", [unit])]


def test_a_groups_order_is_replaced_unit_by_unit(scene, heard):
    units = [scene.spawn(SPEARMAN, scene.at(30, aside)) for aside in (0, 4, 8)]
    scene.order(SERVICE, "WalkTo:Group", units, *scene.at(110))
    scene.order(units[1], "Halt")
    scene.order(SERVICE, "Halt:Group", units)
    assert heard == [("WalkTo", "Halt", [units[1]]), ("WalkTo", "Halt", [units[0], units[2]])]


def test_queueing_the_work_in_hand_drops_the_rest_of_the_queue(scene, heard):
    unit, tree = scene.spawn(WOMAN, scene.at(30)), scene.spawn(TREE, scene.at(34))
    at_once(scene, unit, ("Gather", tree), ("WalkTo:Queued", *scene.at(50)))
    scene.until(lambda: scene.entities[unit].activity == "Gathering")
    scene.order(unit, "Gather:Queued", tree)
    assert heard == [("WalkTo", "Gather", [unit])]


def test_a_refused_order_has_its_reason_and_replaces_nothing(scene, heard):
    unit = scene.spawn(WOMAN, scene.at(30))
    scene.hand.set_resources(1, 60)
    scene.order(unit, "WalkTo", *scene.at(110))
    at_once(scene, unit, ("Gather", NOBODY), ("Construct", HOUSE, *scene.at(40, 20), 0))
    assert heard == [("Gather", "target gone"), ("Construct", "too few resources")]


def test_of_two_equal_orders_only_the_one_that_failed_is_refused(scene, heard):
    scene.hand.set_resources(1, 60)
    scene.run(1)
    at_once(scene, scene.centre, ("Train", WOMAN, 1), ("Train", WOMAN, 1))
    assert heard == [("Train", "too few resources")]
