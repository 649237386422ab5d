"""What agents learn of terrain and territory, and that unexplored ground gives nothing away."""

import pytest
from worlds.scene import HOUSE, RIDER, SERVICE, WOMAN, position

CENTRE = "structures/athen/civil_centre"


def all_about(scene, agent, place):
    home = position(scene.at(30))
    return [
        scene.ask(agent, "Passable", "land", place),
        scene.ask(agent, "Passable", "ship", place),
        scene.ask(agent, "Joined", "land", home, place),
        scene.ask(agent, "Joined", "land", place, home),
        scene.ask(agent, "Territory", place),
    ]


def test_any_agent_reads_the_ground_that_its_player_has_explored(scene):
    # A house sees only 20 m.
    for agent in (SERVICE, scene.spawn(HOUSE, scene.at(-40))):
        assert all_about(scene, agent, position(scene.at(60))) == [True, False, True, True, 1]
    assert scene.ask(SERVICE, "Joined", "ship", position(scene.at(30)), position(scene.at(60))) is False


def test_an_entity_is_a_place(scene):
    unit = scene.spawn(WOMAN, scene.at(30))
    assert all_about(scene, unit, scene.me(unit)) == [True, False, True, True, 1]
    scene.order(unit, "Garrison", scene.centre)
    scene.until(lambda: not scene.entities[unit].placed)
    assert all_about(scene, unit, scene.me(unit)) == all_about(scene, unit, None) == [None] * 5


def test_unexplored_ground_is_as_a_place_off_the_map(scene):
    size = scene.game.size
    for where in (scene.at(0, player=2), (-1, 50), (50, size), (1e300, -1e300)):
        assert all_about(scene, SERVICE, position(where)) == [None] * 5
    # Its owner knows it.
    assert scene.ask(scene.centres[2], "Territory", position(scene.at(0, player=2))) == 2


def test_two_explored_places_are_joined_only_once_a_way_between_them_is_explored(scene):
    far = scene.at(175, -150)
    scene.hand.remove([scene.spawn(HOUSE, far)])
    assert all_about(scene, SERVICE, position(far)) == [True, False, None, None, 0]
    scout = scene.spawn(WOMAN, scene.at(30))
    scene.order(scout, "WalkTo", *far)
    scene.until(lambda: scene.me(scout)["Idle"])
    scene.hand.remove([scout])
    assert all_about(scene, SERVICE, position(far)) == [True, False, True, True, 0]


def test_borders_under_the_fog_are_as_they_are_now(scene):
    site = scene.at(175, 150)
    scene.hand.remove([scene.spawn(RIDER, site)])
    assert scene.ask(SERVICE, "Territory", position(site)) == 0
    centre = scene.spawn(CENTRE, site, 2)
    assert scene.ask(SERVICE, "Territory", position(site)) == 2
    scene.hand.remove([centre])
    scene.run(1)
    assert scene.ask(SERVICE, "Territory", position(site)) == 0


@pytest.mark.parametrize(
    ("sense", "arguments", "fault"),
    [
        ("Passable", ["air", None], "needs one of land, ship for 'By', not 'air'"),
        ("Joined", [3, None, None], "needs a string for 'By', not a number"),
        ("Joined", ["land", None, {"X": 1}], "needs a position with the numbers 'X' and 'Z'"),
        ("Territory", [7], "needs a position or an entity, not a number"),
    ],
)
def test_a_bad_argument_is_a_fault(scene, sense, arguments, fault):
    assert scene.attempt(SERVICE, sense, *arguments) == f"fault: `!{sense}` {fault}"
