"""What Botalk works out about the real game's ground, held against the engine and against units that walk."""

import re
from collections import Counter
from itertools import product
from math import dist, tau
from random import Random

import pytest
from command_line import ROOT, write
from worlds import engine_ground
from worlds.engine_ground import BUILDINGS, placements, places, territories
from worlds.real_game import ONE_AT_A_TIME, require_game
from worlds.scene import RIDER, SERVICE, WOMAN, Scene, position

from botalk.match.bot import load_bot
from botalk.match.playing import Match
from botalk.worlds.rts.model import TURN_SECONDS
from botalk.worlds.rts.passability import WAYS
from botalk.worlds.rts.terrain_senses import TerrainSenses
from botalk.worlds.zeroad.launching import connect
from botalk.worlds.zeroad.process import LOOPBACK
from botalk.worlds.zeroad.stage import ZeroADStage

pytestmark = ONE_AT_A_TIME

CIVS = ("athen", "athen")
BOAT = "units/athen/ship_merchant"
OUTPOST = "structures/athen/outpost"
CLUTTER = ("house", "defense_tower", "field", "wall_gate", "barracks", "outpost")
# Alpha 26 keeps diplomacy with the rest of a player.
SHARE_SIGHT = """() => {
    for (const [player, other] of [[1, 2], [2, 1]])
        QueryPlayerIDInterface(player, globalThis.IID_Diplomacy ?? IID_Player).SetDiplomacyIndex(other, 1);
    QueryPlayerIDInterface(1, IID_TechnologyManager).ResearchTechnology("unlock_shared_los");
}"""
RAISE_WATER = """metres => {
    const sea = Engine.QueryInterface(SYSTEM_ENTITY, IID_WaterManager);
    sea.SetWaterLevel(sea.GetWaterLevel(0, 0) + metres);
}"""


@pytest.fixture(scope="module")
def stage(data_folder):
    require_game()
    stage = ZeroADStage()
    yield stage
    stage.close()


def wait(game, turns=2):
    for _ in range(turns):
        game.advance([])


def use(hand, function, *arguments):
    return hand.game.client.call(function, *arguments)


def scatter(hand, rng, count):
    """Buildings and foundations of both players, at any angle. Far from home, their territory is cut off."""
    turn = "(id, angle) => Engine.QueryInterface(id, IID_Position).SetYRotation(angle)"
    made = []
    for where in places(hand.game, rng, count):
        name = f"structures/athen/{rng.choice(CLUTTER)}"
        if hand.has_ground(name, *where):
            made.append(hand.spawn(name, rng.choice((1, 1, 2)), *where, foundation=rng.random() < 0.2))
            use(hand, turn, made[-1], rng.uniform(0, tau))
    return made


def look_around(hand, where):
    """Explores around each place, and leaves no entity there."""
    lookouts = [hand.spawn(OUTPOST, 1, *each) for each in where]
    hand.refresh()
    hand.remove(lookouts)
    hand.refresh()


def centres(game):
    return {id: (e.x, e.z) for id, e in game.board.entities.items() if "CivCentre" in e.template.classes}


def lattice(game):
    return list(product(range(32, int(game.size), 64), repeat=2))


@pytest.mark.parametrize(
    "map_name", ["random/islands", "random/alpine_lakes", "skirmishes/corinthian_isthmus_2p"]
)
def test_sites_and_territory_are_judged_as_the_engine_does(stage, map_name):
    hand, rng = stage.open(map_name, 1, CIVS), Random(1)
    game, sites, owners = hand.game, Counter(), Counter()

    def compare():
        wait(game)
        sites.update(placements(game, rng, 400))
        owners.update(territories(game, rng, 1000))

    compare()
    made = scatter(hand, rng, 60)
    compare()
    hand.grant_phase(1, "town")
    hand.remove(made[::2])
    use(hand, RAISE_WATER, 0.7)
    compare()
    # The engine's fixed-point arithmetic may judge otherwise within a millimetre of a limit.
    assert sum(count for (_, ours, engine), count in sites.items() if ours != engine) <= sites.total() / 2000
    assert all(
        sites[name, True, True] and sites[name, False, False] for name in BUILDINGS if name != "civil_centre"
    )
    assert set(owners) == {(owner, owner) for owner in (None, 0, 1, 2)}


@pytest.fixture
def islands(stage):
    return stage.open("random/islands", 1, CIVS)


def test_no_question_about_the_ground_costs_a_request(islands):
    scene = Scene(islands)
    builder, site = scene.spawn(WOMAN, scene.at(25)), position(scene.at(30))
    scene.ask(SERVICE, "Template", "dock")
    before, began = scene.game.client.requests, scene.game.time
    for name in ("house", "dock"):
        scene.ask(SERVICE, "CanBuild", name, *site.values())
        scene.attempt(builder, "Construct", name, *site.values(), 1)
    scene.ask(SERVICE, "Joined", "land", site, site)
    scene.ask(SERVICE, "Territory", site)
    assert scene.game.client.requests - before == round((scene.game.time - began) / TURN_SECONDS)


def test_what_the_game_shares_of_an_allys_sight_stays_unexplored(islands):
    def known_in(game):
        senses = TerrainSenses(game, 1)
        return [senses.territory(far), senses.passable("land", far), senses.territory(home)]

    game = islands.game
    home, far = centres(game).values()
    use(islands, SHARE_SIGHT)
    wait(game)
    assert engine_ground.ask(game, "territory", 1, [far]) == [2]
    assert known_in(game) == known_in(connect(LOOPBACK, game.process.port, [1])) == [None, None, 1]


def test_the_manuals_shipwright_finds_that_it_is_on_an_island_and_builds_a_dock(islands, tmp_path):
    page = (ROOT / "docs/world.md").read_text(encoding="utf-8")
    bot = write(tmp_path / "shipwright.bt", re.search(r"(Agent: Shipwright.*?)```", page, re.DOTALL)[1])
    game, senses = islands.game, TerrainSenses(islands.game, 1)
    entities = game.board.entities
    home, enemy = centres(game).values()
    # The map gives each player a dock, just where the bot looks.
    islands.remove([id for id, e in entities.items() if "Dock" in e.template.classes])
    islands.refresh()
    # Its territory, and so what it has explored, covers its island.
    assert (senses.joined("land", home, enemy), senses.passable("land", enemy)) == (False, None)
    match = Match(game, {1: load_bot(bot)}, 0)
    for _ in range(3):
        match.step()
    assert [e.template.name for e in entities.values() if e.progress is not None] == ["structures/athen/dock"]


@pytest.mark.parametrize("map_name", ["random/archipelago", "random/alpine_lakes"])
def test_units_and_ships_arrive_just_where_the_senses_say(stage, map_name):
    hand, rng = stage.open(map_name, 2, CIVS), Random(2)
    game, senses = hand.game, TerrainSenses(hand.game, 1)
    kept = centres(game)
    look_around(hand, lattice(game))
    # Out of the way, they still keep both players in the match.
    for id in kept:
        use(hand, "id => Engine.QueryInterface(id, IID_Position).MoveOutOfWorld()", id)
    hand.remove([id for id in game.board.entities if id not in kept])
    wait(game)

    tried, trips = places(game, rng, 5000), []
    for way, kind, walker in zip(WAYS, ("default", "ship-small"), (RIDER, BOAT), strict=True):
        passable = [bool(senses.passable(way, each)) for each in tried]
        assert passable == engine_ground.ask(game, "passable", kind, tried)
        ends = [each for each, is_passable in zip(tried, passable, strict=True) if is_passable]
        for start in ends[:25]:
            end = rng.choice([each for each in ends if 20 < dist(start, each) < 200] or ends)
            trips.append((hand.spawn(walker, 1, *start), end, senses.joined(way, start, end)))
    for id, (x, z), _ in trips:
        # So that none is in another's way.
        use(hand, "id => Engine.QueryInterface(id, IID_Obstruction).SetActive(false)", id)
        use(hand, "(id, x, z) => Engine.QueryInterface(id, IID_UnitAI).Walk(x, z, false)", id, x, z)
    wait(game, 5)
    units = game.board.entities
    while any(units[id].activity != "Idle" for id, _, _ in trips) and game.time < 120:
        wait(game)
    # A ship stops up to a turn's sailing short.
    outcomes = Counter((joined, dist((units[id].x, units[id].z), end) < 5) for id, end, joined in trips)
    assert set(outcomes) == {(True, True), (False, False)}, outcomes
