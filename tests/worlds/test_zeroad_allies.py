"""What agents learn of their allies, and may do to them, in one game of two against two."""

import pytest
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand, require_game
from worlds.scene import FIELD, HOUSE, NOBODY, SERVICE, SPEARMAN, STOREHOUSE, TREE, WOMAN, Scene, ids

from botalk.match.result import finish
from botalk.match.setup import Setup

pytestmark = ONE_AT_A_TIME

# Players 2 and 3 are the opponents. The third has no bot, and the fourth is the ally.
SETUP = Setup("0ad", against=("idle", "idle"), allies=("idle",), seed=1)
BOTS = [1, 2, 4]
ALLY = 4
PUBLIC = {"Id", "Type", "Classes", "Owner", "Position", "Hitpoints", "MaxHitpoints"}
CARTOGRAPHY = "unlock_shared_los"


class TeamStagehand(ZeroADStagehand):
    def __init__(self):
        require_game()
        self.game = SETUP.start(BOTS)

    def grant(self, player, technology):
        self.script(
            "(id, name) => QueryPlayerIDInterface(id, IID_TechnologyManager).ResearchTechnology(name)",
            *(player, technology),
        )

    def sight_of(self, player, where):
        """The game's own word: hidden, fogged or visible."""
        ranges = "Engine.QueryInterface(SYSTEM_ENTITY, IID_RangeManager)"
        return self.script(f"(id, x, z) => {ranges}.GetLosVisibilityPosition(x, z, id)", player, *where)

    def resign(self, player):
        self.script("id => ProcessCommand(id, { type: 'resign' })", player)


@pytest.fixture(scope="module")
def shared_scene(data_folder):
    stagehand = TeamStagehand()
    try:
        yield Scene(stagehand, BOTS)
    finally:
        stagehand.game.close()


def relations(scene, agent):
    return [each["Relation"] for each in scene.ask(agent, "Players")]


def test_everyone_knows_who_plays(scene):
    assert scene.ask(SERVICE, "Players")[3] == {
        "Id": 4,
        "Civ": "athen",
        "Relation": "ally",
        "Defeated": False,
    }
    assert relations(scene, SERVICE) == ["self", "enemy", "enemy", "ally"]
    assert relations(scene, scene.centres[2]) == ["enemy", "self", "ally", "enemy"]


def test_an_ally_is_neither_friend_nor_enemy_and_shows_only_public_fields(scene):
    viewer = scene.spawn(WOMAN, scene.at(100))
    friend, second, third, ally = (scene.spawn(WOMAN, scene.at(108 + 4 * n), n) for n in range(1, 5))
    beyond = scene.spawn(WOMAN, scene.at(100, 40), ALLY)
    assert ids(scene.ask(viewer, "Friends")) == [friend]
    assert ids(scene.ask(viewer, "Enemies")) == [second, third]
    assert ids(scene.ask(viewer, "Nearby", "Unit", 1e9)) == [friend, second, third, ally]
    own = scene.me(ally)
    assert scene.ask(viewer, "Allies") == [{name: own[name] for name in PUBLIC}]
    assert scene.ask(viewer, "Look", ally).keys() == PUBLIC
    assert scene.ask(viewer, "Look", beyond) is None
    assert scene.ask(SERVICE, "Allies") == []


def test_what_only_an_ally_sees_is_as_if_it_did_not_exist(scene):
    where = scene.at(30, player=ALLY)
    unit, tree = scene.spawn(WOMAN, scene.at(30)), scene.spawn(TREE, where)
    enemy = scene.spawn(HOUSE, scene.at(0, 70, player=ALLY), 2)
    scene.hand.grant(ALLY, CARTOGRAPHY)
    assert ids(scene.ask(scene.centres[ALLY], "Supplies")) == [tree]
    assert ids(scene.ask(scene.centres[ALLY], "Enemies")) == [enemy]
    for order, target in ("Gather", tree), ("Attack", enemy), ("Garrison", scene.centres[ALLY]):
        assert scene.ask(unit, "Look", target) is None
        assert scene.attempt(unit, order, target) == scene.attempt(unit, order, NOBODY) == "target gone"
    assert scene.hand.sight_of(1, where) == "hidden"


def test_cartography_is_not_on_offer(scene):
    assert CARTOGRAPHY not in scene.me(scene.centre)["Researches"]
    assert scene.ask(SERVICE, "Template", CARTOGRAPHY)["Available"] is False
    assert scene.attempt(scene.centre, "Research", CARTOGRAPHY) == "requirements not met"


def test_an_ally_cannot_be_attacked_robbed_or_commanded(scene):
    soldier, woman = scene.spawn(SPEARMAN, scene.at(50)), scene.spawn(WOMAN, scene.at(50, 5))
    ally, field = scene.spawn(WOMAN, scene.at(55), ALLY), scene.spawn(FIELD, scene.at(50, 25), ALLY)
    house = scene.spawn(HOUSE, scene.at(50, -25), ALLY)
    assert scene.attempt(soldier, "Attack", ally) == "target gone"
    assert scene.attempt(soldier, "Capture", house) == "target gone"
    assert scene.attempt(woman, "Gather", field) == "target gone"
    assert scene.attempt(soldier, "WalkTo:Group", [ally], *scene.at(90)) == "target gone"
    assert scene.ask(woman, "Supplies") == []
    assert scene.me(ally)["Hitpoints"] == scene.me(ally)["MaxHitpoints"]


def test_an_allys_building_can_be_repaired(scene):
    house = scene.spawn(HOUSE, scene.at(45, player=ALLY), ALLY)
    unit = scene.spawn(WOMAN, scene.at(60, player=ALLY))
    scene.hand.set_hitpoints(house, 500)
    scene.order(unit, "Repair", house)
    scene.until(lambda: scene.entities[house].hitpoints > 500)


@pytest.mark.parametrize(("guest", "host"), [(1, ALLY), (2, 3)], ids=["a bot's", "not a bot's"])
def test_a_unit_enters_an_allys_building_without_knowing_if_it_is_full_and_lets_itself_out(
    scene, guest, host
):
    house = scene.spawn(HOUSE, scene.at(45, player=host), host)
    room = scene.entities[house].template.capacity
    *units, late = (scene.spawn(WOMAN, scene.at(58, n, player=host), guest) for n in range(room + 1))
    for unit in units:
        scene.order(unit, "Garrison", house)
    scene.until(lambda: not any(scene.entities[unit].placed for unit in units))
    assert scene.ask(units[0], "Allies") == []
    assert scene.ask(late, "Look", house).keys() - {"CapturePoints"} == PUBLIC
    scene.order(late, "Garrison", house)
    scene.until(lambda: scene.entities[late].activity == "Idle")
    scene.order(units[0], "Unload", units[0])
    assert [scene.entities[unit].placed for unit in units[:2]] == [True, False]


def test_an_allys_unit_in_the_players_building_can_be_let_out(scene):
    guest = scene.spawn(WOMAN, scene.at(25), ALLY)
    scene.order(guest, "Garrison", scene.centre)
    scene.until(lambda: not scene.entities[guest].placed)
    assert scene.me(scene.centre)["Garrisoned"] == [guest]
    scene.order(scene.centre, "Unload", guest)
    assert scene.entities[guest].placed


def test_an_allys_drop_site_opens_with_its_technology(scene):
    store = scene.spawn(STOREHOUSE, scene.at(45, player=ALLY), ALLY)
    unit, tree = scene.spawn(WOMAN, scene.at(58, player=ALLY)), scene.spawn(TREE, scene.at(62, player=ALLY))
    scene.order(unit, "Gather", tree)
    scene.until(lambda: scene.entities[unit].carrying)
    assert scene.attempt(unit, "ReturnResource", store) == "target gone"
    scene.hand.grant(1, "unlock_shared_dropsites")
    scene.run(1)
    scene.order(unit, "ReturnResource", store)
    scene.until(lambda: scene.game.players[1].resources["Wood"] > 1000)


def test_ground_that_only_an_ally_has_seen_is_unexplored_even_if_the_game_shares_it(scene):
    """Player 1 keeps Cartography, so this follows the tests that need it not to."""
    home, wilds = scene.at(-35, player=ALLY), scene.at(200, player=ALLY)
    scout = scene.spawn(WOMAN, scene.at(185, player=ALLY), ALLY)
    scene.hand.grant(1, CARTOGRAPHY)
    scene.run(2)
    assert scene.hand.sight_of(1, home) == scene.hand.sight_of(1, wilds) == "visible"
    place = dict(zip("XZ", home, strict=True))
    for question, allys_answer, answer in [
        (("Passable", "land", place), True, None),
        (("Joined", "land", place, place), True, None),
        (("Territory", place), ALLY, None),
        (("CanBuild", "outpost", *wilds), True, False),
    ]:
        assert (scene.ask(scout, *question), scene.ask(scene.centre, *question)) == (allys_answer, answer)
    assert scene.ask(scene.centre, "Allies") == []


def test_a_team_fights_on_without_player_1_and_wins(scene):
    """It ends the game, and so comes last."""
    scene.hand.resign(1)
    scene.hand.resign(2)
    scene.run(3)
    assert not scene.match.over
    assert (scene.centre, "dying") in scene.lines
    assert scene.entities[scene.centre].owner == 0
    assert [each["Defeated"] for each in scene.ask(SERVICE, "Players")] == [True, True, False, False]
    scene.hand.resign(3)
    scene.run(1)
    assert scene.match.over
    result = finish(scene.match, SETUP)
    assert result["winner"] == 1
    assert [(each["name"], each["team"], each["defeated"]) for each in result["players"]] == [
        ("puppet", 1, True),
        ("puppet", 2, True),
        ("idle", 2, True),
        ("puppet", 1, False),
    ]
