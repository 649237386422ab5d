"""What teams add to a match of two, in both worlds. test_zeroad_allies.py has the rest."""

from worlds.scene import SERVICE, WOMAN


def test_two_players_are_enemies_and_have_no_allies(scene):
    scene.spawn(WOMAN, scene.at(30))
    assert scene.ask(SERVICE, "Players") == [
        {"Id": 1, "Civ": "athen", "Relation": "self", "Defeated": False},
        {"Id": 2, "Civ": "athen", "Relation": "enemy", "Defeated": False},
    ]
    assert scene.ask(scene.centre, "Allies") == []


def test_a_unit_lets_itself_out_and_no_other(scene):
    unit, other = scene.spawn(WOMAN, scene.at(25)), scene.spawn(WOMAN, scene.at(25, 5))
    assert scene.attempt(unit, "Unload", unit) == "target gone"
    for each in unit, other:
        scene.order(each, "Garrison", scene.centre)
    scene.until(lambda: len(scene.entities[scene.centre].garrisoned) == 2)
    assert "can never" in scene.attempt(unit, "Unload", other)
    scene.order(unit, "Unload", unit)
    assert scene.me(scene.centre)["Garrisoned"] == [other]
