"""What a bot can learn from templates: how types fight, heal, produce and change."""

import pytest
from worlds.scene import HOUSE, RAM, RIDER, SERVICE, SPEARMAN


def template(scene, name):
    return scene.ask(SERVICE, "Template", name)


@pytest.mark.parametrize(
    ("name", "kind"), [(SPEARMAN, "Melee"), (RIDER, "Ranged"), ("civil_centre", "Ranged")]
)
def test_the_first_attack_is_the_one_that_range_and_damage_tell_of(scene, name, kind):
    figures = template(scene, name)
    main = figures["Attacks"][0]
    assert (main["Kind"], main["Range"], main["Capture"]) == (kind, figures["Range"], 0)
    assert sum(main["Damage"].values()) / main["Interval"] == pytest.approx(figures["Damage"])


@pytest.mark.parametrize(("victim", "has_bonus"), [(RIDER, True), (RAM, False)])
def test_attack_bonus_and_armour_foretell_a_blow(scene, victim, has_bonus):
    attack, target = template(scene, SPEARMAN)["Attacks"][0], template(scene, victim)
    [bonus] = attack["Bonuses"]
    assert (bonus["Against"], "Cavalry" in target["Classes"]) == (["Cavalry"], has_bonus)
    blow = sum(amount * 0.9 ** target["Armour"][kind] for kind, amount in attack["Damage"].items())
    enemy = scene.bystander(victim, scene.at(125))
    scene.order(scene.spawn(SPEARMAN, scene.at(110)), "Attack", enemy)
    scene.until(lambda: scene.entities[enemy].hurt)
    lost = target["Hitpoints"] - scene.entities[enemy].hitpoints
    assert lost == pytest.approx(blow * (bonus["Multiplier"] if has_bonus else 1), abs=0.01)


def test_what_an_attack_cannot_hit(scene):
    assert "Organic" in template(scene, RAM)["Attacks"][0]["CannotHit"]
    assert template(scene, SPEARMAN)["Attacks"][0]["CannotHit"] == []


def test_a_template_offers_what_its_entities_do(scene):
    builder, centre = scene.me(scene.spawn(SPEARMAN, scene.at(30))), scene.me(scene.centre)
    assert template(scene, SPEARMAN)["Builds"] == builder["Builds"]
    figures = template(scene, "civil_centre")
    assert figures["Trains"] == centre["Trains"]
    assert set(figures["Researches"]) > set(centre["Researches"])
    assert RAM in template(scene, "arsenal")["Trains"]


def test_healing_upgrades_and_limits(scene):
    healing = {"Hitpoints": 5, "Interval": 2, "Range": 12, "Heals": ["Human"]}
    assert template(scene, "support_healer_b")["Healing"] == healing
    [upgrade] = template(scene, "sentry_tower")["Upgrades"]
    assert (upgrade["Type"], upgrade["Phase"]) == ("structures/athen/defense_tower", "town")
    assert template(scene, "hero_themistocles")["Limit"].items() >= {"Category": "Hero", "AtOnce": 1}.items()
    healers = {"civil_centre": 1, "temple": 3, "fortress": 0, "barracks": 0, "house": 0}
    assert {name: template(scene, name)["GarrisonHealing"] for name in healers} == healers


def test_how_many_gather_from_a_type(scene):
    assert [template(scene, name)["Gatherers"] for name in ("field", HOUSE)] == [5, 0]


def test_what_a_type_lacks_is_empty_or_null(scene):
    house, technology = template(scene, HOUSE), template(scene, "phase_town")
    assert house.keys() == technology.keys()
    assert [house[name] for name in ("Attacks", "Builds", "Upgrades", "Changes")] == [[]] * 4
    assert house["Healing"] is house["Limit"] is None
    assert house["Holds"] != technology["Holds"] == []


def test_what_a_technology_changes(scene):
    assert template(scene, "gather_lumbering_ironaxes")["Changes"] == [
        {"Figure": "ResourceGatherer/Rates/wood.tree", "Affects": ["Worker"], "Multiplier": 1.25, "Addend": 0}
    ]
