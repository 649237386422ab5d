"""When a queued order starts, and what a unit does between orders. The real game decides what is right."""

from itertools import product
from math import dist

import pytest
from worlds.scene import (
    FIELD,
    FOOD_BIN,
    HOUSE,
    RAM,
    RIDER,
    ROCK,
    SERVICE,
    SPEARMAN,
    STOREHOUSE,
    TREE,
    WOMAN,
    WOODPILE,
)


class Yard:
    """A unit, and named entities and places a short walk from it and from its civil centre."""

    def __init__(self, scene):
        self.scene = scene
        self.ids = {"centre": scene.centre}
        self.places = {"centre": scene.at(15), "start": scene.at(30), "flag": scene.at(30, -22)}
        self.flag = self.places["flag"]
        self.unit = None

    def put(self, name, template, ahead, aside=0, amount=None):
        self.places[name] = self.scene.at(ahead, aside)
        self.ids[name] = self.scene.spawn(template, self.places[name])
        if amount is not None:
            self.scene.hand.set_amount(self.ids[name], amount)
        return self.ids[name]

    def damaged(self, name, template, ahead, aside=0):
        id = self.put(name, template, ahead, aside)
        self.scene.hand.set_hitpoints(id, self.scene.entities[id].max_hitpoints - 10)
        return id

    def enemy(self, name, ahead, aside=0):
        """It falls at the first hit. Beyond 75 m the civil centre does not shoot it."""
        self.places[name] = self.scene.at(ahead, aside)
        self.ids[name] = self.scene.bystander(WOMAN, self.places[name])
        self.scene.hand.set_hitpoints(self.ids[name], 1)
        return self.ids[name]

    def enter(self, template=WOMAN, ahead=30):
        self.places["start"] = self.scene.at(ahead)
        self.unit = self.scene.spawn(template, self.places["start"])
        return self.unit

    def load(self):
        """The unit gathers a little wood, and stops."""
        tree = self.scene.spawn(TREE, self.scene.at(34))
        self.scene.order(self.unit, "Gather", tree)
        self.scene.until(lambda: self.scene.entities[self.unit].carrying)
        self.scene.order(self.unit, "Halt")
        self.scene.hand.remove([tree])

    def order(self, *orders, agent=None):
        """Gives them all in one turn."""
        self.scene.send(agent or self.unit, "Several", [[name, list(rest)] for name, *rest in orders])
        assert self.scene.events(agent or self.unit, "Refused") == []

    def doing(self, unit=None):
        entity = self.scene.entities[unit or self.unit]
        names = {id: name for name, id in self.ids.items()}
        if entity.activity == "Idle":
            return "Idle at " + min(
                self.places, key=lambda name: dist(self.places[name], (entity.x, entity.z))
            )
        return entity.activity + (f" {names[entity.target]}" if entity.target in names else "")

    def story(self, unit=None, turns=400):
        """All that it does from now until it has rested for a second. A pause between orders is left out."""
        told, rested = [], 0
        for _ in range(turns):
            doing = self.doing(unit)
            rested = rested + 1 if doing.startswith(("Idle", "Garrisoned")) else 0
            if rested in (0, 5) and doing not in told[-1:]:
                told.append(doing)
            if rested == 5:
                break
            self.scene.run(1)
        return ", ".join(told)

    def gained(self, resource):
        return self.scene.game.players[1].resources[resource] - 1000


@pytest.fixture
def yard(scene):
    return Yard(scene)


def test_an_order_after_gather_starts_when_that_supply_is_spent_and_the_load_is_home(yard):
    tree, _ = yard.put("tree", TREE, 36, amount=2), yard.put("other", TREE, 36, 8)
    yard.enter()
    yard.order(("Gather", tree), ("WalkTo:Queued", *yard.flag))
    assert yard.story() == "Gathering tree, Returning centre, Walking, Idle at flag"
    assert yard.gained("Wood") == 2


def test_with_nothing_queued_a_gatherer_goes_on_to_the_next_supply(yard):
    tree, _ = yard.put("tree", TREE, 36, amount=1), yard.put("other", TREE, 36, 8, amount=1)
    yard.enter()
    yard.order(("Gather", tree))
    assert yard.story() == "Gathering tree, Gathering other, Returning centre, Idle at centre"
    assert yard.gained("Wood") == 2


def test_a_load_is_kept_for_the_same_resource_and_taken_home_before_another(yard):
    tree, _ = yard.put("tree", TREE, 36, amount=1), yard.put("near", TREE, 36, 6)
    far, rock = yard.put("far", TREE, 36, -12, amount=1), yard.put("rock", ROCK, 42, 20, amount=1)
    yard.enter()
    yard.order(("Gather", tree), ("Gather:Queued", far), ("Gather:Queued", rock))
    assert yard.story() == (
        "Gathering tree, Gathering far, Returning centre, Gathering rock, Returning centre, Idle at centre"
    )
    assert (yard.gained("Wood"), yard.gained("Stone")) == (2, 1)


def test_a_full_load_does_not_end_gathering(yard):
    tree = yard.put("tree", TREE, 28, 6, amount=11)
    yard.enter()
    yard.order(("Gather", tree), ("WalkTo:Queued", *yard.flag))
    assert yard.story() == "Gathering tree, Returning centre, " * 2 + "Walking, Idle at flag"


def test_an_order_after_a_field_never_starts_unless_the_field_is_full(yard, scene):
    field, _ = yard.put("field", FIELD, 40, 12), yard.put("other", FIELD, 10, 38)
    farmers = [scene.spawn(WOMAN, scene.at(26, 4 + 2 * n)) for n in range(5)]
    yard.enter()
    yard.order(("Gather:Group", farmers, field), ("WalkTo:Group|Queued", farmers, *yard.flag), agent=SERVICE)
    yard.order(("WalkTo", *scene.at(34)), ("Gather:Queued", field), ("WalkTo:Queued", *yard.flag))
    assert yard.story() == "Walking, Idle at flag"
    # An order that starts at once finds another field before the next order is there.
    yard.order(("Gather", field), ("WalkTo:Queued", *yard.flag))
    scene.run(3)
    assert yard.doing() == "Gathering other"
    scene.until(lambda: yard.gained("Food") >= 50)
    scene.until(lambda: all(yard.doing(farmer) == "Gathering field" for farmer in farmers))


@pytest.mark.parametrize(
    ("queued", "story"),
    [
        (True, "Gathering wood, Walking, Idle at flag"),
        (False, "Gathering wood, Gathering food, Idle at food"),
    ],
)
def test_a_collector_goes_on_to_a_treasure_nearby_unless_an_order_is_queued(yard, queued, story):
    wood, _ = yard.put("wood", WOODPILE, 38), yard.put("food", FOOD_BIN, 38, 16)
    yard.enter()
    yard.order(("Gather", wood), *[("WalkTo:Queued", *yard.flag)] * queued)
    assert yard.story() == story


def test_every_task_can_be_queued(yard):
    house, pile = yard.damaged("house", HOUSE, 46, 12), yard.put("pile", WOODPILE, 28, 12)
    tree = yard.put("tree", TREE, 28, -8, amount=1)
    yard.enter()
    yard.order(
        ("WalkTo", *yard.scene.at(36)),
        ("Repair:Queued", house),
        ("Gather:Queued", pile),
        ("Gather:Queued", tree),
        ("AttackWalk:Queued", *yard.flag),
        ("Garrison:Queued", yard.scene.centre),
    )
    assert yard.story() == (
        "Walking, Building house, Gathering pile, Gathering tree, Returning centre, Walking, Walking centre, "
        "Garrisoned"
    )


def test_a_queued_foundation_is_paid_for_and_laid_at_once_and_its_builders_then_rest(yard, scene):
    helpers = [scene.spawn(WOMAN, scene.at(28, 2 * n)) for n in range(1, 8)]
    yard.enter()
    yard.order(("WalkTo", *yard.flag), ("Construct:Queued", "field", *scene.at(45, 5), 0))
    [site] = scene.ask(scene.centre, "Nearby", "Foundation", 80)
    yard.ids["field"] = site["Id"]
    assert (yard.doing(), yard.gained("Wood")) == ("Walking", -100)
    assert scene.attempt(yard.unit, "Gather:Queued", site["Id"]) == "not ready"
    for helper in helpers:
        scene.send(helper, "Repair", [site["Id"]])
    scene.send(helpers[0], "Construct:Queued", ["house", *scene.at(15, 40), 0])
    assert yard.story().startswith("Walking, Building field, Idle")
    scene.run(20)
    assert [yard.doing(helper).split()[0] for helper in helpers] == ["Building"] + ["Idle"] * 6


@pytest.mark.parametrize(("template", "delivered"), [(STOREHOUSE, True), (HOUSE, False)])
def test_a_builder_leaves_its_load_at_a_drop_site_that_it_finishes(yard, template, delivered):
    site = yard.damaged("site", template, 46, 8)
    yard.enter()
    yard.load()
    yard.order(("Repair", site), ("WalkTo:Queued", *yard.flag))
    assert yard.story().replace(" Returning site,", "") == "Building site, Walking, Idle at flag"
    assert (yard.gained("Wood") > 0, yard.scene.entities[yard.unit].carrying is None) == (delivered,) * 2


def test_a_builder_walks_up_to_a_building_that_needs_no_repair(yard):
    house = yard.put("house", HOUSE, 60)
    yard.enter()
    yard.order(("Repair", house))
    assert yard.story() == "Building house, Idle at house"


def test_return_resource_delivers_and_then_the_next_order_starts(yard):
    store = yard.put("store", STOREHOUSE, 58, 8)
    yard.enter()
    yard.load()
    yard.order(
        ("WalkTo", *yard.scene.at(26)), ("ReturnResource:Queued", store), ("WalkTo:Queued", *yard.flag)
    )
    assert yard.story() == "Walking, Returning store, Walking, Idle at flag"
    assert yard.gained("Wood") > 0


def test_return_resource_given_to_an_empty_handed_unit_is_a_walk(yard):
    store, tree = yard.put("store", STOREHOUSE, 58, 8), yard.put("tree", TREE, 26, 6, amount=1)
    yard.enter()
    yard.order(("Gather", tree), ("ReturnResource:Queued", store))
    assert yard.story() == "Gathering tree, Returning centre, Walking store, Idle at store"


def test_return_resource_goes_to_its_site_though_the_load_was_delivered_meanwhile(yard):
    store, rock = yard.put("store", STOREHOUSE, 66, 12), yard.put("rock", ROCK, 40, -14, amount=1)
    yard.enter()
    yard.load()
    yard.order(("Gather", rock), ("ReturnResource:Queued", store))
    assert yard.story() == "Gathering rock, Returning centre, Returning store, Idle at store"


def test_garrison_delivers_the_load_and_drops_the_rest_of_the_queue(yard, scene):
    yard.enter()
    yard.load()
    yard.order(("Garrison", scene.centre), ("WalkTo:Queued", *yard.flag))
    assert yard.story() == "Walking centre, Garrisoned"
    assert yard.gained("Wood") > 0
    assert scene.attempt(yard.unit, "WalkTo:Queued", *yard.flag) == "not ready"
    scene.order(scene.centre, "Unload:Queued", yard.unit)
    assert yard.story().startswith("Idle")


def test_a_unit_that_finds_no_room_goes_on_to_its_next_order(yard, scene):
    house = yard.put("house", HOUSE, 60)
    others = [
        scene.spawn(WOMAN, scene.at(48, 2 * n - 4)) for n in range(scene.entities[house].template.capacity)
    ]
    yard.enter()
    yard.order(("Garrison", house), ("WalkTo:Queued", *yard.flag))
    for other in others:
        scene.send(other, "Garrison", [house])
    assert yard.story() == "Walking house, Walking, Idle at flag"


def test_queued_attacks_come_before_nearer_enemies(yard, scene):
    yard.enter(SPEARMAN, 80)
    scene.order(yard.unit, "ChangeStance", "passive")
    first, _, last = yard.enemy("first", 95), yard.enemy("near", 95, 8), yard.enemy("last", 95, -16)
    yard.order(("ChangeStance", "aggressive"), ("Attack", first), ("Attack:Queued", last))
    assert yard.story().startswith("Attacking first, Attacking last, Attacking near, Idle")


def test_an_order_after_attack_walk_waits_for_the_fight_and_the_walk(yard, scene):
    yard.enter(SPEARMAN, 80)
    scene.order(yard.unit, "ChangeStance", "passive")
    yard.enemy("enemy", 95, 6)
    yard.places["back"] = scene.at(90, -15)
    yard.order(
        ("ChangeStance", "aggressive"),
        ("AttackWalk", *scene.at(115)),
        ("WalkTo:Queued", *yard.places["back"]),
    )
    scene.until(lambda: scene.distance(yard.unit, scene.at(115)) < 3)
    assert not scene.has_agent(yard.ids["enemy"])
    assert yard.story() == "Walking, Idle at back"


def test_a_queued_order_waits_for_a_fight_that_the_unit_began_itself(yard, scene):
    yard.enter(SPEARMAN, 80)
    yard.enemy("enemy", 115)
    scene.until(lambda: yard.doing() == "Attacking enemy")
    yard.places["back"] = scene.at(95, -10)
    yard.order(("WalkTo:Queued", *yard.places["back"]))
    assert yard.story() == "Attacking enemy, Walking, Idle at back"


def test_an_order_after_attack_starts_when_the_target_is_out_of_sight(yard, scene):
    yard.enter(SPEARMAN, 60)
    scene.order(yard.unit, "ChangeStance", "passive")
    rider = scene.bystander(RIDER, scene.at(125))
    scene.order(rider, "WalkTo", *scene.at(25, player=2))
    yard.order(("Attack", rider), ("WalkTo:Queued", *yard.flag))
    scene.until(lambda: yard.doing() == "Idle at flag", turns=90)


def test_a_worker_who_flees_keeps_her_queue(yard, scene):
    tree = yard.put("tree", TREE, 90, amount=3)
    yard.enter(WOMAN, 86)
    yard.order(("Gather", tree), ("WalkTo:Queued", *yard.flag))
    raider = scene.spawn(SPEARMAN, scene.at(86, 4), 2)
    scene.until(lambda: yard.doing().startswith("Fleeing"))
    scene.hand.remove([raider])
    assert yard.story().endswith("Gathering tree, Returning centre, Walking, Idle at flag")


def test_a_ram_walks_up_to_what_it_cannot_hurt(yard, scene):
    yard.enter(RAM, 80)
    yard.order(("Attack", yard.enemy("enemy", 105)))
    assert yard.story() == "Walking enemy, Idle at enemy"


def _target(yard, name):
    if name == "Attack":
        return yard.enemy("target", 100)
    if name == "Repair":
        return yard.damaged("target", HOUSE, 62)
    return yard.put("target", {"Gather": TREE, "Treasure": WOODPILE, "Garrison": HOUSE}[name], 58)


# In 0 A.D. a unit that is on its way into a building waits for good if the building goes.
@pytest.mark.parametrize(
    ("name", "under_way"),
    [*product(["Gather", "Treasure", "Repair", "Attack"], [True, False]), ("Garrison", False)],
)
def test_an_order_whose_target_goes_is_skipped(yard, scene, name, under_way):
    yard.enter(SPEARMAN if name == "Attack" else WOMAN)
    scene.order(yard.unit, "ChangeStance", "passive")
    target, order = _target(yard, name), name.replace("Treasure", "Gather")
    yard.put("tree", TREE, 58, 20)
    yard.put("pile", WOODPILE, 58, -20)
    first = [(order, target)] if under_way else [("WalkTo", *scene.at(36)), (f"{order}:Queued", target)]
    yard.order(*first, ("WalkTo:Queued", *yard.flag))
    scene.hand.remove([target])
    scene.run(3)
    assert yard.story() == "Walking, Idle at flag"
    assert scene.events(yard.unit, "Refused") == []


@pytest.mark.parametrize(
    ("under_way", "story"),
    [(True, "Returning centre, Walking, Idle at flag"), (False, "Walking, Idle at flag")],
    ids=["current", "waiting"],
)
def test_a_load_whose_drop_site_goes(yard, scene, under_way, story):
    store = yard.put("store", STOREHOUSE, 62)
    yard.enter()
    yard.load()
    first = [("WalkTo", *scene.at(40)), ("ReturnResource:Queued", store)]
    yard.order(*([("ReturnResource", store)] if under_way else first), ("WalkTo:Queued", *yard.flag))
    scene.hand.remove([store])
    scene.run(3)
    assert yard.story() == story


@pytest.mark.parametrize("name", ["Gather", "Repair", "Attack"])
def test_queueing_the_current_order_again_drops_the_rest(yard, scene, name):
    yard.enter(SPEARMAN)
    scene.order(yard.unit, "ChangeStance", "passive")
    target = yard.put("target", TREE, 40, amount=1) if name == "Gather" else _target(yard, name)
    yard.order((name, target), ("WalkTo:Queued", *yard.flag), (f"{name}:Queued", target))
    assert "Walking" not in yard.story()


def test_a_queued_halt_changes_nothing_and_a_stance_does_not_wait(yard, scene):
    yard.enter()
    yard.order(
        ("Halt",),
        ("WalkTo:Queued", *scene.at(45)),
        ("Halt:Queued",),
        ("WalkTo:Queued", *yard.flag),
        ("ChangeStance:Queued", "defensive"),
    )
    assert scene.entities[yard.unit].stance == "defensive"
    assert yard.story() == "Walking, Idle at flag"


def test_each_member_of_a_group_has_its_own_queue(yard, scene):
    tree = yard.put("tree", TREE, 36, amount=3)
    busy, free = yard.enter(), scene.spawn(WOMAN, scene.at(30, -6))
    yard.order(("Gather", tree))
    yard.order(("WalkTo:Group|Queued", [busy, free], *yard.flag), agent=SERVICE)
    assert yard.story(free) == "Walking, Idle at flag"
    assert yard.story(busy) == "Gathering tree, Returning centre, Walking, Idle at flag"


@pytest.mark.parametrize("order", ["Formation", "Formation:Queued"])
def test_a_formation_replaces_its_members_orders_at_once(yard, scene, order):
    units = [scene.spawn(SPEARMAN, scene.at(35, aside)) for aside in (-9, -3, 3, 9)]
    yard.order(("WalkTo:Group", units, *scene.at(110)), (order, "box", units), agent=SERVICE)
    scene.run(40)
    assert all(scene.distance(unit, scene.at(35)) < 12 for unit in units)
    yard.order(
        (order, "line_closed", units),
        ("WalkTo:Group|Queued", units, *scene.at(60)),
        ("WalkTo:Group|Queued", units, *scene.at(60, 30)),
        agent=SERVICE,
    )
    for goal in (scene.at(60), scene.at(60, 30)):
        scene.until(lambda goal=goal: all(scene.distance(unit, goal) < 12 for unit in units))


def test_ending_no_formation_leaves_orders_alone(yard, scene):
    units = [scene.spawn(SPEARMAN, scene.at(30, aside)) for aside in (-3, 3)]
    yard.order(("WalkTo:Group", units, *yard.flag), ("Formation", "none", units), agent=SERVICE)
    assert yard.story(units[0]) == "Walking, Idle at flag"


@pytest.mark.parametrize("option", ["", ":Queued"])
def test_a_building_always_appends_batches_and_unloads_at_once(yard, scene, option):
    store, axes = yard.put("store", STOREHOUSE, 50, 15), "gather_lumbering_ironaxes"
    yard.order(("Garrison", scene.centre), agent=yard.enter())
    scene.until(lambda: yard.doing() == "Garrisoned")
    yard.order(
        ("Train", WOMAN, 1), (f"Train{option}", SPEARMAN, 2), (f"UnloadAll{option}",), agent=scene.centre
    )
    yard.order((f"Research{option}", axes), (f"Research{option}", "gather_mining_servants"), agent=store)
    assert [item["Type"] for item in scene.me(scene.centre)["Queue"]] == [WOMAN, SPEARMAN]
    assert [item.type for item in scene.entities[store].queue] == [axes, "gather_mining_servants"]
    assert scene.entities[yard.unit].placed
