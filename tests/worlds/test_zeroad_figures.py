"""The figures, upgrades and limits that only the real game has."""

import pytest
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand
from worlds.scene import SERVICE, Scene

pytestmark = ONE_AT_A_TIME

IMMORTAL = "units/pers/champion_infantry"
ARCHER = "units/pers/champion_infantry_archer_upgrade"


@pytest.fixture(scope="module")
def shared_scene(data_folder):
    hand = ZeroADStagehand()
    try:
        hand.grant_phase(2, "town")
        hand.grant_phase(2, "city")
        yield Scene(hand)
    finally:
        hand.game.close()


def test_all_that_a_civil_centre_leads_to_can_be_read(scene):
    waiting, seen = ["structures/athen/civil_centre"], {}
    while waiting:
        if (name := waiting.pop()) not in seen:
            figures = seen[name] = scene.game.template(1, name)
            assert figures is not None, name
            assert all(attack.interval > 0 and attack.range > 0 for attack in figures.attacks), name
            waiting += [*figures.builds, *figures.trains, *figures.researches]
            waiting += [upgrade.type for upgrade in figures.upgrades]
    assert len(seen) > 100


def test_a_unit_upgrades_for_nothing_and_keeps_its_mind(scene):
    unit = scene.spawn(IMMORTAL, scene.at(30))
    born = scene.mind(unit)["Born"]
    scene.order(SERVICE, "Upgrade:Group", [unit], ARCHER)
    scene.until(lambda: scene.me(unit)["Type"] == ARCHER)
    assert (scene.mind(unit)["Born"], scene.stock("Food")) == (born, 1000)


def test_a_building_does_not_produce_and_upgrade_at_once(scene):
    tower = scene.spawn("structures/athen/sentry_tower", scene.at(60, player=2), 2)
    technology = scene.me(tower)["Researches"][0]
    scene.order(tower, "Research", technology)
    assert scene.attempt(tower, "Upgrade", "defense_tower") == "not ready"
    scene.hand.clear_queue(tower)
    scene.order(tower, "Upgrade", "defense_tower")
    assert (scene.attempt(tower, "Research", technology), scene.me(tower)["Idle"]) == ("not ready", False)


def test_a_building_at_its_limit_is_refused_for_that(scene):
    builder = scene.spawn("units/athen/infantry_spearman_b", scene.at(30, player=2), 2)
    assert scene.ask(builder, "Template", "wonder")["Limit"]["AtOnce"] == 1
    scene.spawn("structures/athen/wonder", scene.at(-50, player=2), 2)
    assert scene.attempt(builder, "Construct", "wonder", *scene.at(70, player=2), 0) == "requirements not met"


def test_a_limit_follows_the_phase(scene):
    assert scene.ask(scene.centre, "Template", "civil_centre")["Limit"]["AtOnce"] == 1
    assert scene.ask(scene.centres[2], "Template", "civil_centre")["Limit"] is None


@pytest.mark.parametrize(
    ("name", "phase"),
    [
        ("units/gaul/champion_infantry_swordsman", "city"),
        ("units/sele/champion_infantry_pikeman", "city"),
        ("units/athen/infantry_marine_archer_b", "town"),
        ("units/athen/support_civilian_house", "village"),
        ("phase_town", "village"),
    ],
)
def test_a_type_that_a_technology_unlocks_has_that_technologys_phase(scene, name, phase):
    assert scene.ask(SERVICE, "Template", name)["Phase"] == phase
