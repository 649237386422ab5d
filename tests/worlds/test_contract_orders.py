"""Every order by its effect, and how orders fail."""

from itertools import combinations

import pytest
from worlds.scene import (
    BERRIES,
    FOOD_BIN,
    HOUSE,
    NOBODY,
    ORE,
    RIDER,
    ROCK,
    SERVICE,
    SLINGER,
    SPEARMAN,
    STOREHOUSE,
    TREE,
    WOMAN,
    WOODPILE,
    place,
)


def test_walk_to(scene):
    unit, goal = scene.spawn(WOMAN, scene.at(30)), scene.at(50, 10)
    scene.order(unit, "WalkTo", *goal)
    assert scene.me(unit).items() >= {"Activity": "Walking", "Idle": False}.items()
    scene.until(lambda: scene.me(unit)["Idle"])
    assert place(scene.me(unit)) == pytest.approx(goal, abs=1.5)


@pytest.mark.parametrize(("order", "visits_first"), [("WalkTo", False), ("WalkTo:Queued", True)])
def test_an_order_replaces_the_last_unless_it_is_queued(scene, order, visits_first):
    unit, first, second = scene.spawn(WOMAN, scene.at(30)), scene.at(55), scene.at(30, 20)
    scene.order(unit, "WalkTo", *first)
    scene.order(unit, order, *second)
    gaps = []
    scene.until(lambda: gaps.append(scene.distance(unit, first)) or scene.distance(unit, second) < 2)
    assert (min(gaps) < 3) == visits_first


def test_a_service_orders_a_group(scene):
    units, goal = [scene.spawn(WOMAN, scene.at(30, aside)) for aside in (-5, 5)], scene.at(55)
    scene.order(SERVICE, "WalkTo:Group", [*units, NOBODY], *goal)
    scene.until(lambda: all(scene.distance(unit, goal) < 6 for unit in units))


def test_halt(scene):
    unit = scene.spawn(WOMAN, scene.at(30))
    scene.order(unit, "WalkTo", *scene.at(60))
    scene.order(unit, "WalkTo:Queued", *scene.at(60, 20))
    scene.order(unit, "Halt")
    halted = scene.me(unit)
    scene.run(10)
    assert halted["Idle"]
    assert place(scene.me(unit)) == place(halted)


@pytest.mark.parametrize(
    ("template", "resource"), [(TREE, "Wood"), (BERRIES, "Food"), (ROCK, "Stone"), (ORE, "Metal")]
)
def test_gather_and_return_resource(scene, template, resource):
    supply, unit = scene.spawn(template, scene.at(42)), scene.spawn(WOMAN, scene.at(28))
    full = scene.ask(unit, "Look", supply)["Amount"]
    scene.order(unit, "Gather", supply)
    scene.until(lambda: scene.me(unit)["Carrying"])
    assert scene.me(unit).items() >= {"Activity": "Gathering", "Target": supply}.items()
    scene.order(unit, "ReturnResource", scene.centre)
    me = scene.me(unit)
    assert (me["Activity"], me["Carrying"]["Resource"]) == ("Returning", resource)
    assert scene.ask(unit, "Look", supply)["Amount"] == full - me["Carrying"]["Amount"]
    scene.until(lambda: not scene.me(unit)["Carrying"])
    assert scene.stock(resource) == 1000 + me["Carrying"]["Amount"]


@pytest.mark.parametrize(("template", "resource"), [(WOODPILE, "Wood"), (FOOD_BIN, "Food")])
def test_gather_collects_a_treasure(scene, template, resource):
    treasure, unit = scene.spawn(template, scene.at(42)), scene.spawn(RIDER, scene.at(30))
    [seen] = scene.ask(unit, "Treasures")
    assert (seen["Id"], seen["Resource"], seen["Kind"]) == (treasure, resource, "treasure")
    scene.order(unit, "Gather", treasure)
    scene.until(lambda: not scene.ask(unit, "Treasures"))
    assert scene.stock(resource) == 1000 + seen["Amount"] > 1000


def test_gather_from_a_supply_that_another_agent_saw(scene):
    tree, unit = scene.spawn(TREE, scene.at(105)), scene.spawn(WOMAN, scene.at(55))
    assert scene.attempt(unit, "Gather", tree) == "target gone"
    scout = scene.spawn(RIDER, scene.at(90, 10))
    assert scene.ask(scout, "Look", tree)
    scene.hand.remove([scout])
    scene.run(2)
    scene.order(unit, "Gather", tree)
    scene.until(lambda: scene.me(unit)["Carrying"])


def test_construct_and_the_mind_of_a_foundation(scene):
    first, *helpers = [scene.spawn(WOMAN, scene.at(28, aside)) for aside in (0, -4, 4, -8, 8)]
    limit = scene.ask(first, "Player")["PopulationLimit"]
    scene.order(first, "Construct", "house", *scene.at(42), 0)
    [site] = scene.ask(first, "Nearby", "Foundation", 30)
    house, mind = site["Id"], scene.mind(site["Id"])
    assert (site["Type"], site["Progress"]) == (HOUSE, pytest.approx(0, abs=1))
    assert place(site) == pytest.approx(scene.at(42), abs=0.01)
    assert scene.stock("Wood") == 1000 - scene.ask(first, "Template", "house")["Cost"]["Wood"]
    assert scene.attempt(first, "Garrison", house) == "not ready"
    for helper in helpers:
        scene.order(helper, "Repair", house)
    assert scene.me(first).items() >= {"Activity": "Building", "Target": house}.items()

    scene.until(lambda: scene.events(house, "Built"))
    for agent in (house, first, *helpers):
        assert scene.events(agent, "Built") == [{"Kind": "Built", "Id": house}]
    built = scene.me(house)
    assert (built["Id"], built.get("Progress"), built["Hitpoints"]) == (house, None, built["MaxHitpoints"])
    assert "Foundation" not in built["Classes"]
    assert (scene.mind(house)["Born"], scene.lines) == (mind["Born"], [])
    assert scene.ask(first, "Player")["PopulationLimit"] == limit + 10
    scene.order(first, "Garrison", house)
    scene.until(lambda: scene.me(house)["Garrisoned"] == [first])


def test_repair(scene):
    house, unit = scene.spawn(HOUSE, scene.at(42)), scene.spawn(WOMAN, scene.at(28))
    whole = scene.me(house)["MaxHitpoints"]
    scene.hand.set_hitpoints(house, whole - 20)
    scene.order(unit, "Repair", house)
    assert scene.me(house)["Hitpoints"] < whole
    scene.until(lambda: scene.me(house)["Hitpoints"] == whole)


def test_garrison_unload_and_unload_all(scene):
    units = [scene.spawn(WOMAN, scene.at(26, aside)) for aside in (-4, 0, 4)]
    for unit in units:
        scene.order(unit, "Garrison", scene.centre)
    scene.until(lambda: sorted(scene.me(scene.centre)["Garrisoned"]) == units)
    assert scene.me(units[0]).items() >= {"Position": None, "Activity": "Garrisoned"}.items()
    assert scene.ask(units[0], "Friends") == scene.ask(scene.centre, "Friends") == []
    assert scene.attempt(units[0], "WalkTo", *scene.at(40)) == "not ready"
    scene.order(scene.centre, "Unload", units[0])
    assert [bool(scene.me(unit)["Position"]) for unit in units] == [True, False, False]
    assert scene.attempt(scene.centre, "Unload", units[0]) == "target gone"
    scene.order(scene.centre, "UnloadAll")
    assert all(scene.me(unit)["Position"] for unit in units)
    assert (scene.me(scene.centre)["Garrisoned"], scene.lines) == ([], [])


def test_a_full_building_has_no_room(scene):
    house = scene.spawn(HOUSE, scene.at(42))
    room = scene.ask(house, "Template", HOUSE)["Capacity"]
    last, *units = [scene.spawn(WOMAN, scene.at(28, 2 * n)) for n in range(room + 1)]
    for unit in units:
        scene.order(unit, "Garrison", house)
    scene.until(lambda: len(scene.me(house)["Garrisoned"]) == room)
    assert scene.attempt(last, "Garrison", house) == "no room"


def test_attack_and_dying(scene):
    victim, unit = scene.bystander(WOMAN, scene.at(110)), scene.spawn(SPEARMAN, scene.at(50))
    scene.order(unit, "ChangeStance", "passive")
    scene.order(unit, "Attack", victim)
    assert scene.me(unit).items() >= {"Activity": "Attacking", "Target": victim}.items()
    scene.until(lambda: scene.events(victim, "Attacked"))
    assert scene.events(victim, "Attacked")[0] == {"Kind": "Attacked", "By": unit}
    assert scene.me(victim)["Hitpoints"] < 25
    kills = scene.game.statistics()[1].kills
    scene.until(lambda: not scene.has_agent(victim))
    assert (scene.lines, scene.game.statistics()[1].kills) == ([(victim, "dying")], kills + 1)
    assert scene.attempt(unit, "Attack", victim) == "target gone"


@pytest.mark.parametrize(("order", "fights"), [("AttackWalk", True), ("WalkTo", False)])
def test_attack_walk_fights_on_the_way(scene, order, fights):
    victim, unit = scene.bystander(WOMAN, scene.at(115, 8)), scene.spawn(SPEARMAN, scene.at(25))
    scene.order(unit, order, *scene.at(130))
    scene.until(lambda: scene.distance(unit, scene.at(130)) < 3)
    assert scene.has_agent(victim) != fights


def test_change_stance(scene):
    unit = scene.spawn(SLINGER, scene.at(80))
    scene.order(unit, "ChangeStance", "passive")
    victim = scene.bystander(WOMAN, scene.at(110))
    scene.run(20)
    assert (scene.me(unit)["Stance"], scene.events(victim, "Attacked")) == ("passive", [])
    scene.order(unit, "ChangeStance", "aggressive")
    scene.until(lambda: scene.events(victim, "Attacked"))


def test_formation_draws_units_together(scene):
    units = [scene.spawn(SPEARMAN, scene.at(45, aside)) for aside in (-24, -8, 8, 24)]

    def spread():
        return max(
            scene.distance(a, (scene.entities[b].x, scene.entities[b].z)) for a, b in combinations(units, 2)
        )

    scene.order(SERVICE, "Formation", "box", units)
    scene.until(lambda: spread() < 12)
    scene.order(SERVICE, "WalkTo:Group", units, *scene.at(70))
    scene.until(
        lambda: all(scene.me(unit)["Idle"] and scene.distance(unit, scene.at(70)) < 12 for unit in units)
    )
    scene.order(SERVICE, "Formation", "none", units)
    scene.order(units[0], "WalkTo", *scene.at(40))
    scene.until(lambda: spread() > 20)


def test_train(scene):
    scene.order(scene.centre, "Train", "support_female_citizen", 2)
    me = scene.me(scene.centre)
    assert [(item["Type"], item["Count"]) for item in me["Queue"]] == [(WOMAN, 2)]
    assert (me["Idle"], scene.stock("Food")) == (False, 900)
    scene.until(lambda: scene.me(scene.centre)["Queue"][0]["Progress"] > 50)
    scene.until(lambda: scene.events(scene.centre, "Trained"))
    assert [scene.me(event["Id"])["Type"] for event in scene.events(scene.centre, "Trained")] == [WOMAN] * 2
    assert scene.me(scene.centre).items() >= {"Queue": [], "Idle": True}.items()
    assert scene.ask(scene.centre, "Player")["Population"] == 2


def test_research(scene):
    assert scene.attempt(scene.centre, "Research", "phase_town") == "requirements not met"
    for ahead, aside in [(45, 0), (30, 35), (30, -35), (0, 45), (0, -45)]:
        scene.spawn(HOUSE, scene.at(ahead, aside))
    cost = scene.ask(scene.centre, "Template", "phase_town")["Cost"]["Food"]
    scene.hand.set_resources(1, cost - 1)
    assert scene.attempt(scene.centre, "Research", "phase_town") == "too few resources"
    scene.hand.set_resources(1, cost)
    scene.order(scene.centre, "Research", "phase_town")
    assert scene.attempt(scene.centre, "Research", "phase_town") == "requirements not met"
    scene.until(lambda: scene.events(scene.centre, "Researched"))
    assert scene.events(scene.centre, "Researched") == [{"Kind": "Researched", "Type": "phase_town_athen"}]
    player = scene.ask(scene.centre, "Player")
    assert (player["Phase"], player["Resources"]["Food"]) == ("town", 0)
    assert "phase_town_athen" in player["Researched"]


def test_a_phase_unlocks_a_building(scene):
    unit, site = scene.spawn(SPEARMAN, scene.at(25, player=2), 2), scene.at(45, player=2)
    assert scene.attempt(unit, "Construct", "temple", *site, 0) == "requirements not met"
    assert scene.ask(unit, "Template", "temple").items() >= {"Phase": "town", "Available": False}.items()
    scene.hand.grant_phase(2, "town")
    scene.run(1)
    assert scene.ask(unit, "Template", "temple")["Available"]
    scene.order(unit, "Construct", "temple", *site, 0)


def test_refusals(scene):
    unit = scene.spawn(SPEARMAN, scene.at(28))
    scene.spawn(STOREHOUSE, scene.at(45))
    assert scene.attempt(unit, "Construct", "house", *scene.at(45), 0) == "site blocked"
    assert scene.attempt(unit, "Construct", "house", -50, 1e9, 0) == "site blocked"
    assert scene.attempt(unit, "Construct", "fortress", *scene.at(0, 50), 0) == "requirements not met"
    assert scene.attempt(unit, "Attack", scene.centre) == "target gone"
    assert scene.attempt(SERVICE, "Halt:Group", [NOBODY]) == "target gone"
    scene.hand.set_resources(1, 60)
    assert scene.attempt(unit, "Construct", "house", *scene.at(0, 45), 0) == "too few resources"
    assert scene.attempt(scene.centre, "Train", WOMAN, 2) == "too few resources"
    assert (scene.stock("Food"), scene.stock("Wood"), scene.lines) == (60, 60, [])
    assert scene.ask(unit, "Nearby", "Foundation", 80) == []


def test_a_queue_has_an_end(scene):
    outcomes = [scene.attempt(scene.centre, "Train", WOMAN, 1) for _ in range(17)]
    assert outcomes == [None] * 16 + ["no room"]


def test_faults(scene):
    unit, rider = scene.spawn(WOMAN, scene.at(30)), scene.spawn(RIDER, scene.at(30, 8))
    tree, centre = scene.spawn(TREE, scene.at(40)), scene.centre
    for agent, order, arguments, words in [
        (unit, "WalkTo", ["here", 1], "needs a number for 'X'"),
        (unit, "Attack", [None], "needs an entity's id"),
        (unit, "Gather", [1.5], "needs an entity's id"),
        (unit, "ChangeStance", ["bold"], "one of violent"),
        (unit, "Formation", ["box", 7], "a list of ids"),
        (unit, "Construct", ["castle", 1, 1, 0], "there is no type 'castle'"),
        (unit, "Construct", [WOMAN, 1, 1, 0], "can never"),
        (unit, "Train", [WOMAN, 1], "can never"),
        (unit, "UnloadAll", [], "can never"),
        (unit, "Garrison", [rider], "can never"),
        (unit, "ReturnResource", [rider], "can never"),
        (unit, "CanBuild", [3, 1, 1], "needs a string"),
        (rider, "Gather", [tree], "can never"),
        (rider, "Repair", [centre], "can never"),
        (centre, "WalkTo", [1, 1], "can never"),
        (centre, "Train", [WOMAN, 0], "from 1 to 100"),
        (centre, "Train", ["siege_ram", 1], "can never"),
        (centre, "Research", [WOMAN], "can never"),
        (SERVICE, "Halt", [], "no entity"),
    ]:
        outcome = str(scene.attempt(agent, order, *arguments))
        assert outcome.startswith("fault: "), (order, arguments)
        assert words in outcome
