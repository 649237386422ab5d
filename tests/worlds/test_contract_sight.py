"""What agents see, what they cannot learn, and when they live and die."""

import pytest
from worlds.scene import HOUSE, NOBODY, RIDER, SERVICE, SPEARMAN, TREE, WOMAN, WOODPILE, ids, place

from botalk.worlds.zeroad.releases import OLDEST

PUBLIC = {"Id", "Type", "Classes", "Owner", "Position", "Hitpoints", "MaxHitpoints"}


@pytest.mark.parametrize(
    ("name", "template", "owner"),
    [("Friends", WOMAN, 1), ("Enemies", WOMAN, 2), ("Supplies", TREE, 0), ("Treasures", WOODPILE, 0)],
)
def test_sight_is_nearest_first_with_ties_by_id_and_ends_at_the_vision_range(scene, name, template, owner):
    x, z = map(round, scene.at(110))
    viewer = scene.spawn(WOMAN, (x, z))
    offsets = [(0, 31), (20, 0), (-20, 0), (0, -10), (-33, 0)]
    far, tied, tied_later, near, beyond = [
        scene.spawn(template, (x + dx, z + dz), owner) for dx, dz in offsets
    ]
    assert ids(scene.ask(viewer, name)) == [near, tied, tied_later, far]
    assert scene.ask(viewer, "Look", far) == scene.ask(viewer, name)[-1]
    assert scene.ask(viewer, "Look", beyond) is None
    for other in {"Friends", "Enemies", "Supplies", "Treasures"} - {name}:
        assert scene.ask(viewer, other) == []


def test_nearby_picks_by_class_and_range(scene):
    viewer = scene.spawn(WOMAN, scene.at(100))
    friend, enemy = scene.spawn(WOMAN, scene.at(120)), scene.spawn(WOMAN, scene.at(100, 10), 2)
    house = scene.spawn(HOUSE, scene.at(80))
    assert ids(scene.ask(viewer, "Nearby", "Unit", 1e9)) == [enemy, friend]
    assert ids(scene.ask(viewer, "Nearby", "Unit", 15)) == [enemy]
    assert ids(scene.ask(viewer, "Nearby", "Structure", 30)) == [house]
    assert scene.ask(viewer, "Nearby", "Unit", -30) == scene.ask(viewer, "Nearby", "Dragon", 30) == []


def test_only_the_owner_sees_what_a_unit_is_doing(scene):
    viewer, enemy = scene.spawn(WOMAN, scene.at(100)), scene.spawn(WOMAN, scene.at(120), 2)
    seen, own = scene.ask(viewer, "Look", enemy), scene.me(enemy)
    assert seen == {name: own[name] for name in PUBLIC}
    assert own.items() >= {"Type": WOMAN, "Owner": 2, "Hitpoints": 25, "Idle": True}.items()
    assert HOUSE in own["Builds"]
    assert place(seen) == pytest.approx(scene.at(120), abs=0.01)


def test_a_service_sees_figures_and_no_entity(scene):
    scene.spawn(TREE, scene.at(30))
    assert scene.me(SERVICE) is scene.ask(SERVICE, "Look", scene.centre) is None
    for name in ("Friends", "Enemies", "Supplies", "Treasures"):
        assert scene.ask(SERVICE, name) == []
    assert scene.ask(SERVICE, "Nearby", "Structure", 1e9) == []
    assert scene.ask(SERVICE, "Player").items() >= {"Id": 1, "Civ": "athen", "Phase": "village"}.items()
    assert scene.ask(SERVICE, "Map")["Size"] == scene.game.size
    turn = scene.ask(SERVICE, "Turn")
    assert scene.ask(SERVICE, "Time") == pytest.approx(turn * 0.2)


def test_templates(scene):
    woman = scene.ask(SERVICE, "Template", "support_female_citizen")
    assert woman.items() >= {"Type": WOMAN, "Time": 8, "Speed": 9, "Vision": 32, "Population": 1}.items()
    assert woman["Cost"] == {"Food": 50, "Wood": 0, "Stone": 0, "Metal": 0}
    assert woman["GatherRates"]["tree"] == pytest.approx(0.7)
    assert sorted(scene.ask(SERVICE, "Template", "storehouse")["Accepts"]) == ["Metal", "Stone", "Wood"]
    # Since Alpha 27, Athens' civic centre researches 30% cheaper. The arena is like Alpha 26.
    wood = 500 if getattr(scene.game, "release", OLDEST) is OLDEST else 350
    assert scene.ask(SERVICE, "Template", "phase_town")["Cost"]["Wood"] == wood
    assert scene.ask(SERVICE, "Template", "castle") is None


def test_can_build(scene):
    site = scene.at(45)
    assert scene.ask(SERVICE, "CanBuild", "house", *site) is True
    assert scene.ask(SERVICE, "CanBuild", WOMAN, *site) is False
    assert scene.ask(SERVICE, "CanBuild", "house", -1, 1e12) is False
    scene.spawn(TREE, site)
    assert scene.ask(SERVICE, "CanBuild", "house", *site) is False


def test_an_enemy_out_of_sight_is_as_one_that_does_not_exist(scene):
    unit = scene.spawn(WOMAN, scene.at(70))

    def all_that_can_be_learned(id):
        return [
            *(scene.ask(unit, name) for name in ("Enemies", "Supplies", "Player")),
            *(scene.ask(unit, "Nearby", wanted, 1e9) for wanted in ("Unit", "Structure")),
            scene.ask(unit, "Look", id),
            *(
                scene.attempt(unit, order, id)
                for order in ("Attack", "Gather", "Repair", "Garrison", "ReturnResource")
            ),
            scene.attempt(scene.centre, "Unload", id),
            scene.attempt(SERVICE, "Attack:Group", [unit], id),
            scene.attempt(unit, "Attack:Group", [id], id),
            scene.attempt(unit, "Halt:Group", [id]),
            scene.attempt(unit, "Formation", "box", [id]),
            scene.me(unit),
        ]

    nothing = all_that_can_be_learned(NOBODY)
    # The first is in sight of another agent, which does not count.
    hidden = [scene.spawn(WOMAN, scene.at(105), 2), scene.centres[2]]
    assert scene.ask(scene.spawn(HOUSE, scene.at(120)), "Look", hidden[0])
    nothing[2] = scene.ask(unit, "Player")
    for id in hidden:
        assert all_that_can_be_learned(id) == nothing
    assert all_that_can_be_learned(scene.spawn(WOMAN, scene.at(95), 2)) != nothing


def test_a_site_out_of_sight_gives_no_enemy_away(scene):
    builder = scene.spawn(SPEARMAN, scene.at(30))
    # Only a civil centre may stand outside the player's territory.
    lookout = scene.spawn(RIDER, scene.at(180, 130))
    sites = [
        scene.at(180 + ahead, 130 + aside) for ahead in range(-40, 41, 20) for aside in range(-40, 41, 20)
    ]
    site = next(site for site in sites if scene.ask(builder, "CanBuild", "civil_centre", *site))
    scene.hand.remove([lookout])
    scene.run(2)

    def answers():
        return (
            scene.ask(builder, "CanBuild", "civil_centre", *site),
            scene.attempt(builder, "Construct", "civil_centre", *site, 0),
        )

    empty = answers()
    scene.spawn(HOUSE, site, 2)
    assert answers() == empty
    assert empty[0] is False
    assert scene.ask(builder, "CanBuild", "civil_centre", *scene.at(180, -130)) is False


def test_an_enemy_unit_in_the_fog_does_not_block_a_site(scene):
    builder = scene.spawn(WOMAN, scene.at(30))
    sites = [scene.at(105, aside) for aside in range(-40, 41, 10)]
    site = next(site for site in sites if scene.ask(builder, "CanBuild", "house", *site))
    scene.spawn(WOMAN, site, 2)
    assert scene.ask(builder, "CanBuild", "house", *site)
    scene.order(builder, "Construct", "house", *site, 0)


def test_a_garrisoned_enemy_is_out_of_sight(scene):
    viewer = scene.spawn(WOMAN, scene.at(100, player=2))
    house, enemy = (
        scene.spawn(HOUSE, scene.at(75, player=2), 2),
        scene.spawn(WOMAN, scene.at(87, player=2), 2),
    )
    assert ids(scene.ask(viewer, "Enemies")) == [enemy, house]
    scene.order(enemy, "Garrison", house)
    scene.until(lambda: scene.me(house)["Garrisoned"])
    [seen] = scene.ask(viewer, "Enemies")
    assert (seen["Id"], set(seen) - {"CapturePoints"}, scene.ask(viewer, "Look", enemy)) == (
        house,
        PUBLIC,
        None,
    )


def test_what_was_read_never_shows_a_later_turn(scene):
    unit = scene.spawn(WOMAN, scene.at(30))
    before = scene.me(unit)
    scene.hand.set_hitpoints(unit, 5)
    scene.run(2)
    assert scene.society(unit).beliefs(unit, "Answer")["Me"].data["Value"]["Hitpoints"] == before["Hitpoints"]
    assert scene.me(unit)["Hitpoints"] == 5


def test_a_death_runs_dying_once(scene):
    doomed = [scene.spawn(WOMAN, scene.at(30)), scene.spawn(HOUSE, scene.at(45))]
    for id in doomed:
        scene.hand.kill(id)
    scene.run(5)
    assert scene.lines == [(id, "dying") for id in doomed]
    assert not any(map(scene.has_agent, doomed))
    assert scene.ask(scene.centre, "Friends") == []
