"""Rally points, upgrades and barter."""

import pytest
from worlds.scene import RIDER, SERVICE, SPEARMAN, STOREHOUSE, WOMAN

MARKET = "structures/athen/market"
SENTRY = "structures/athen/sentry_tower"
TOWER = "structures/athen/defense_tower"


def rally_points(scene, building):
    return [(each["X"], each["Z"]) for each in scene.me(building)["RallyPoints"]]


def test_trained_units_walk_along_the_rally_points(scene):
    first, second = scene.at(50), scene.at(40, 25)
    scene.order(scene.centre, "SetRallyPoint", *scene.at(-40))
    scene.order(SERVICE, "SetRallyPoint:Group", [scene.centre], *first)
    scene.order(scene.centre, "SetRallyPoint:Queued", *second)
    assert rally_points(scene, scene.centre) == [pytest.approx(first), pytest.approx(second)]
    scene.order(scene.centre, "Train", WOMAN, 1)
    scene.until(lambda: scene.events(scene.centre, "Trained"))
    unit = scene.events(scene.centre, "Trained")[0]["Id"]
    assert not scene.me(unit)["Idle"]
    scene.until(lambda: scene.distance(unit, first) < 3)
    scene.until(lambda: scene.distance(unit, second) < 3)
    scene.order(scene.centre, "UnsetRallyPoint")
    assert rally_points(scene, scene.centre) == []


def test_an_unloaded_unit_walks_to_the_rally_point(scene):
    tower, unit = scene.spawn(SENTRY, scene.at(45)), scene.spawn(SPEARMAN, scene.at(35))
    scene.order(tower, "SetRallyPoint", *scene.at(45, 25))
    scene.order(unit, "Garrison", tower)
    scene.until(lambda: scene.me(tower)["Garrisoned"])
    scene.order(tower, "UnloadAll")
    scene.until(lambda: scene.distance(unit, scene.at(45, 25)) < 3)


@pytest.fixture
def sentry(scene):
    """Player 2's, who is in the town phase."""
    if scene.game.players[2].phase == "village":
        scene.hand.grant_phase(2, "town")
    return scene.spawn(SENTRY, scene.at(45, player=2), 2)


def test_an_upgraded_entity_keeps_its_id_mind_and_garrison(scene, sentry):
    guard = scene.spawn(SPEARMAN, scene.at(35, player=2), 2)
    scene.order(guard, "Garrison", sentry)
    [offer] = scene.ask(sentry, "Template", SENTRY)["Upgrades"]
    born, start = scene.mind(sentry)["Born"], scene.game.time
    assert scene.me(sentry)["Upgrading"] is None
    scene.order(sentry, "Upgrade", "defense_tower")
    stock = scene.ask(sentry, "Player")["Resources"]
    assert {name: 1000 - left for name, left in stock.items()} == offer["Cost"]
    scene.run(50)
    work = scene.me(sentry)["Upgrading"]
    assert work["Type"] == TOWER
    assert 5 < work["Progress"] < 20
    assert scene.attempt(sentry, "Upgrade", TOWER) == "not ready"
    scene.until(lambda: scene.entities[sentry].template.name == TOWER, 600)
    # 0 A.D. counts a part of each turn twice.
    assert 0.7 <= (scene.game.time - start) / offer["Time"] < 1.01
    tower = scene.me(sentry)
    assert (tower["Id"], tower["Garrisoned"], scene.mind(sentry)["Born"]) == (sentry, [guard], born)
    assert tower["Hitpoints"] == pytest.approx(scene.ask(sentry, "Template", TOWER)["Hitpoints"], abs=1)
    assert scene.lines == []


def test_upgrades_that_are_refused(scene, sentry):
    assert scene.attempt(scene.spawn(SENTRY, scene.at(45)), "Upgrade", TOWER) == "requirements not met"
    assert scene.attempt(SERVICE, "Upgrade:Group", [sentry], TOWER) == "target gone"
    scene.hand.set_resources(2, 10)
    assert scene.attempt(sentry, "Upgrade", TOWER) == "too few resources"
    assert scene.me(sentry)["Upgrading"] is None


def test_an_upgrade_is_paid_back_if_the_building_falls(scene, sentry):
    scene.order(sentry, "Upgrade", TOWER)
    scene.hand.kill(sentry)
    scene.run(2)
    assert set(scene.game.players[2].resources.values()) == {1000}


def test_an_enemy_sees_no_upgrade_or_rally_point(scene, sentry):
    viewer = scene.bystander(RIDER, scene.at(122, player=2), 1)
    before = scene.ask(viewer, "Look", sentry)
    scene.order(sentry, "SetRallyPoint", *scene.at(60, player=2))
    scene.order(sentry, "Upgrade", TOWER)
    assert scene.ask(viewer, "Look", sentry) == before
    assert not {"Upgrading", "RallyPoints"} & before.keys()


def prices(scene):
    return scene.ask(SERVICE, "Player")["Prices"]


@pytest.mark.parametrize("amount", [100, 500])
def test_barter_pays_the_prices_that_were_shown_and_moves_them(scene, amount):
    scene.spawn(MARKET, scene.at(50))
    shown = prices(scene)
    scene.order(SERVICE, "Barter", "Wood", "Metal", amount)
    gain = amount * shown["Sell"]["Wood"] / shown["Buy"]["Metal"]
    assert (scene.stock("Wood"), scene.stock("Metal")) == (1000 - amount, pytest.approx(1000 + gain, abs=5))
    moved = prices(scene)
    assert moved["Sell"]["Wood"] < shown["Sell"]["Wood"]
    assert moved["Buy"]["Metal"] > shown["Buy"]["Metal"]
    scene.run(25)
    assert prices(scene)["Buy"]["Metal"] < moved["Buy"]["Metal"]


def test_barter_needs_the_players_own_market_and_the_goods(scene):
    scene.spawn(MARKET, scene.at(50, player=2), 2)
    scene.order(scene.centres[2], "Barter", "Food", "Stone", 100)
    assert prices(scene) is None
    assert scene.attempt(SERVICE, "Barter", "Food", "Stone", 100) == "requirements not met"
    market = scene.spawn(MARKET, scene.at(50))
    scene.hand.set_resources(1, 150)
    scene.send(market, "Several", [["Barter", ["Food", "Stone", 100]]] * 2)
    scene.run(1)
    assert [event["Reason"] for event in scene.events(market, "Refused")] == ["too few resources"]
    assert scene.stock("Food") == 50
    scene.hand.kill(market)
    scene.run(2)
    assert prices(scene) is None


def test_what_can_never_work_is_a_fault(scene):
    unit, store = scene.spawn(WOMAN, scene.at(30)), scene.spawn(STOREHOUSE, scene.at(45, 20))
    tower = scene.spawn(SENTRY, scene.at(45, -20))
    for agent, order, arguments, message in [
        (unit, "SetRallyPoint", [1, 1], "can never"),
        (store, "UnsetRallyPoint", [], "can never"),
        (tower, "SetRallyPoint", ["here", 1], "needs a number"),
        (unit, "Upgrade", [TOWER], "can never"),
        (tower, "Upgrade", ["fortress"], "can never"),
        (tower, "Upgrade", ['"); cheat("'], "there is no type"),
        (SERVICE, "Barter", ["wood", "Metal", 100], "one of Food, Wood, Stone, Metal for 'Sell'"),
        (SERVICE, "Barter", ["Wood", "Wood", 100], "one of Food, Stone, Metal for 'Buy'"),
        (SERVICE, "Barter", ["Wood", "Metal", -100], "100 or 500"),
    ]:
        assert message in scene.attempt(agent, order, *arguments)
