"""What agents are shown, against the engine's own answers; and what only the real game has."""

from dataclasses import asdict
from math import dist

import pytest
from worlds.paying import paid
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand
from worlds.scene import (
    HOUSE,
    RAM,
    RIDER,
    SERVICE,
    SLINGER,
    SPEARMAN,
    STOREHOUSE,
    TREE,
    WOMAN,
    WOODPILE,
    Scene,
    ids,
    place,
)

from botalk.worlds.rts.model import PHASES

pytestmark = ONE_AT_A_TIME

# What the game's own interface would show. It shares no code with the feed.
SHOWN = "id => Engine.QueryInterface(SYSTEM_ENTITY, IID_GuiInterface).GetEntityState(1, id)"
SIMULATION = "() => Engine.QueryInterface(SYSTEM_ENTITY, IID_GuiInterface).GetSimulationState()"
IN_RANGE = """(id, owners) => Engine.QueryInterface(SYSTEM_ENTITY, IID_RangeManager)
    .ExecuteQuery(id, 0, Engine.QueryInterface(id, IID_Vision).GetRange(), owners, IID_AIProxy, false)"""
FULL_STATE = """() => Engine.GetEntitiesWithInterface(IID_AIProxy).map(id => ({
    ...AIProxy.prototype.GetFullRepresentation.call({ entity: id }),
    amount: Engine.QueryInterface(id, IID_ResourceSupply)?.GetCurrentAmount(),
    load: Engine.QueryInterface(id, IID_ResourceGatherer)?.GetCarryingStatus()[0]?.amount,
    named: !!Engine.QueryInterface(id, IID_Identity) && !!Engine.QueryInterface(id, IID_Position),
})).filter(each => each.named && each.owner >= 0)"""

EXPLORED = "() => Engine.QueryInterface(SYSTEM_ENTITY, IID_RangeManager).GetPercentMapExplored(1)"
SLAY = """(victim, killer) => Engine.QueryInterface(victim, IID_Health).TakeDamage(1e6, killer, 1)"""
# As a Spartan hero is in Release 28.
FREE_SLINGERS = """lasting => {
    const manager = Engine.QueryInterface(SYSTEM_ENTITY, IID_ModifiersManager);
    const player = QueryPlayerIDInterface(1).entity;
    const free = [{ affects: ["Slinger"], replace: 0 }];
    const modifiers = Object.fromEntries(Resources.GetCodes().map(name => ["Cost/Resources/" + name, free]));
    lasting ? manager.AddModifiers("free", modifiers, player) : manager.RemoveAllModifiers("free", player);
}"""
COUNTS = "units_trained", "units_lost", "kills", "buildings_built", "buildings_lost"
TOWER, HEALER = "structures/athen/defense_tower", "units/athen/support_healer_b"


@pytest.fixture(scope="class")
def shared_scene(request):
    petra = getattr(request, "param", None)
    stagehand = ZeroADStagehand(petra)
    try:
        yield Scene(stagehand, (1, 2) if petra is None else (1,))
        assert stagehand.game.process.errors() == []
    finally:
        stagehand.game.close()


def own_name(scene, name):
    """The puppet is shown the names of Alpha 26 in every release."""
    return scene.game.names(1).own(name)


def titled(amounts):
    return {name.title(): amount for name, amount in amounts.items()}


def assert_feed_agrees(scene):
    full = {state["id"]: state for state in scene.hand.script(FULL_STATE)}
    mirrored = {scene.game.mirror.game_id(id): entity for id, entity in scene.entities.items()}
    assert mirrored.keys() == full.keys()
    for id, entity in mirrored.items():
        state = full[id]
        assert (entity.template.name, entity.owner) == (state["template"].split("|")[-1], state["owner"])
        assert ([entity.x, entity.z] if entity.placed else None) == state.get("position"), state
        assert (entity.hitpoints, entity.progress) == (
            state.get("hitpoints"),
            state.get("foundationProgress"),
        )
        assert state.get("amount") in (None, entity.amount)
        if entity.owner == 1 and entity.activity:
            assert (entity.carrying or (0, 0))[1] == state.get("load", 0)
            assert entity.stance == state["stance"]
            assert not state["idle"] or entity.activity in ("Idle", "Garrisoned")
            assert entity.activity != "Idle" or state["unitAIState"].endswith(("IDLE", "CHEERING"))


@pytest.mark.parametrize("shared_scene", [None, 3], ids=["no AI", "Petra"], indirect=True)
class TestFeed:
    def test_it_agrees_with_the_full_state_through_work_and_a_fight(self, shared_scene):
        scene = shared_scene
        builder, hunter = scene.spawn(WOMAN, scene.at(30)), scene.spawn(RIDER, scene.at(30, 5))
        scene.order(
            hunter, "Gather", next(e["Id"] for e in scene.ask(hunter, "Supplies") if e["Kind"] == "meat")
        )
        sites = (scene.at(45, aside) for aside in range(-30, 31, 10))
        site = next(site for site in sites if scene.ask(builder, "CanBuild", "storehouse", *site))
        scene.order(builder, "Construct", "storehouse", *site, 1)
        scene.order(scene.centre, "Train", WOMAN, 2)
        for n in range(8):
            scene.spawn(SLINGER if n % 2 else SPEARMAN, scene.at(50, 3 * n, player=2))
        requests = scene.game.client.requests
        scene.run(20)
        assert scene.game.client.requests == requests + 20
        for _ in range(10):
            scene.run(27)
            assert_feed_agrees(scene)
        ours, theirs = scene.game.statistics().values()
        assert (
            min(ours.kills, theirs.kills, ours.buildings_built, ours.units_trained, ours.gathered["Food"]) > 0
        )
        assert scene.faults == []


class TestEngine:
    def test_the_figures(self, scene):
        scene.spawn(WOMAN, scene.at(30))
        scene.order(scene.centre, "Train", SLINGER, 1)
        scene.run(10)
        state = scene.hand.script(SIMULATION)
        assert scene.ask(SERVICE, "Time") == state["timeElapsed"] / 1000
        assert scene.ask(SERVICE, "Turn") == state["timeElapsed"] / 200 + 2
        assert scene.ask(SERVICE, "Map") == {"Size": state["mapSize"], "Circular": state["circularMap"]}
        player = state["players"][1]
        assert scene.ask(SERVICE, "Player") == {
            "Id": 1,
            "Civ": player["civ"],
            "Phase": player["phase"],
            "Population": player["popCount"],
            "PopulationLimit": player["popLimit"],
            "PopulationMax": player["popMax"],
            "Resources": titled(player["resourceCounts"]),
            "Prices": None,
            "Researched": scene.hand.script(
                "() => [...QueryPlayerIDInterface(1, IID_TechnologyManager).researchedTechs]"
            ),
        }

    def test_the_entities(self, scene):
        unit = scene.spawn(WOMAN, scene.at(100))
        for ahead, aside in [(120, 5), (90, -9), (100, 36)]:
            for n, (template, owner) in enumerate([(WOMAN, 1), (WOMAN, 2), (TREE, 0), (WOODPILE, 0)]):
                scene.spawn(template, scene.at(ahead + 3 * n, aside), owner)
        supplies, treasures = scene.ask(unit, "Supplies"), scene.ask(unit, "Treasures")
        here = place(scene.me(unit))
        gaia = sorted(supplies + treasures, key=lambda record: dist(here, place(record)))
        for owner, seen in enumerate([gaia, scene.ask(unit, "Friends"), scene.ask(unit, "Enemies")]):
            assert ids(seen) == scene.hand.script(IN_RANGE, unit, [owner]) != []
            for record in seen:
                state = scene.hand.script(SHOWN, record["Id"])
                assert (own_name(scene, record["Type"]), record["Owner"]) == (
                    state["template"],
                    state["player"],
                )
                assert place(record) == (state["position"]["x"], state["position"]["z"])
                assert record["Hitpoints"] == state.get("hitpoints")
                assert record["MaxHitpoints"] == state.get("maxHitpoints")
                classes = scene.hand.component(record["Id"], "Identity", "GetClassesList")
                added = {"FemaleCitizen", "Citizen", "Civilian"} if record["Type"] == WOMAN else set()
                assert sorted(record["Classes"]) == sorted({*classes, *added})
        for record in supplies:
            supply = scene.hand.script(SHOWN, record["Id"])["resourceSupply"]
            assert (record["Resource"].lower(), record["Kind"]) == tuple(supply["type"].values())
            assert record["Amount"] == supply["amount"]
        for record in treasures:
            assert (
                float(scene.hand.component(record["Id"], "Treasure", "Resources")["wood"]) == record["Amount"]
            )

    def test_me_and_events(self, scene):
        scene.order(scene.centre, "Train", WOMAN, 1)
        scene.run(10)
        state, me = scene.hand.script(SHOWN, scene.centre), scene.me(scene.centre)
        [item] = state["production"]["queue"]
        assert me["Queue"] == [{"Type": WOMAN, "Count": 1, "Progress": 100 * item["progress"]}]
        assert own_name(scene, WOMAN) == item["unitTemplate"]
        assert [own_name(scene, name) for name in me["Trains"]] == state["trainer"]["entities"]
        assert (me["Hitpoints"], me["CapturePoints"]) == (state["hitpoints"], state["capturePoints"])
        assert "phase_town_athen" in set(me["Researches"]) & set(
            map(str, state["researcher"]["technologies"])
        )
        events = [event for _ in range(40) for event in scene.ask(scene.centre, "Events")]
        assert events
        assert events == [
            {"Kind": "Trained", "Id": id} for id in scene.hand.script(IN_RANGE, scene.centre, [1])
        ]

    @pytest.mark.parametrize("name", [WOMAN, SPEARMAN, SLINGER, RIDER, RAM, HOUSE, TOWER, HEALER])
    def test_a_template_has_the_figures_of_a_living_entity(self, scene, name):
        id = scene.spawn(name, scene.at(45))
        template, state = scene.ask(id, "Template", name), scene.hand.script(SHOWN, id)
        attacks = {kind: each for kind, each in state.get("attack", {}).items() if kind != "Slaughter"}
        rates = state.get("resourceGatherRates", {})
        assert template["Hitpoints"] == pytest.approx(state["maxHitpoints"], abs=0.5)
        assert template["Speed"] == pytest.approx(state.get("speed", {}).get("walk", 0), abs=0.001)
        assert template["Vision"] == scene.hand.component(id, "Vision", "GetRange")
        assert template["Capacity"] == state.get("garrisonHolder", {}).get("capacity", 0)
        assert template["Armour"] == {"Fire": 0} | state["resistance"]["Damage"]
        assert template["GatherRates"] == pytest.approx(
            {kind.partition(".")[2]: rate for kind, rate in rates.items() if rate}
        )
        assert (template["Healing"] or {}).get("Hitpoints") == state.get("heal", {}).get("health")
        assert {each["Kind"] for each in template["Attacks"]} == attacks.keys()
        for attack in template["Attacks"]:
            shown = attacks[attack["Kind"]]
            assert (attack["Range"], attack["Interval"]) == (shown["maxRange"], shown["repeatTime"] / 1000)
            assert attack["Damage"] == pytest.approx(
                dict.fromkeys(attack["Damage"], 0) | shown.get("Damage", {})
            )

    def test_the_statistics_count_what_happens(self, scene):
        before = scene.game.statistics()
        builder, cutter = scene.spawn(SPEARMAN, scene.at(35)), scene.spawn(WOMAN, scene.at(22, 8))
        tree = scene.spawn(TREE, scene.at(26, 8))
        scene.hand.set_amount(tree, 7)
        scene.order(cutter, "Gather", tree)
        scene.order(cutter, "ReturnResource:Queued", scene.centre)
        scene.order(builder, "Construct", STOREHOUSE, *scene.at(45), 0)
        scene.order(scene.centre, "Train", WOMAN, 2)
        scene.until(lambda: scene.events(builder, "Built"), 400)
        for name, aside in (WOMAN, -15), (WOMAN, -20), (WOMAN, -25), (HOUSE, -40):
            victim = scene.spawn(name, scene.at(40, aside), 2)
            scene.hand.script(SLAY, victim, builder)
        scene.run(2)
        ours, theirs = (
            {
                name: value - getattr(before[player], name)
                for name, value in asdict(now).items()
                if name in COUNTS
            }
            for player, now in scene.game.statistics().items()
        )
        assert ours == dict.fromkeys(COUNTS, 0) | {"units_trained": 2, "buildings_built": 1, "kills": 3}
        assert theirs == dict.fromkeys(COUNTS, 0) | {"units_lost": 3, "buildings_lost": 1}
        now = scene.game.statistics()[1]
        assert now.gathered == before[1].gathered | {"Wood": before[1].gathered["Wood"] + 7}
        assert now.explored_percent == scene.hand.script(EXPLORED) > 0

    def test_a_phase_makes_available_just_what_has_that_phase(self, scene):
        unit = scene.spawn(SPEARMAN, scene.at(30, player=2), 2)
        names = scene.me(unit)["Builds"]
        for number, phase in enumerate(PHASES):
            if number:
                scene.hand.grant_phase(2, phase)
                scene.run(1)
            assert (
                scene.ask(unit, "Player")["Phase"]
                == scene.hand.script(SIMULATION)["players"][2]["phase"]
                == phase
            )
            templates = [scene.ask(unit, "Template", name) for name in names]
            assert {each["Phase"] for each in templates} == set(PHASES)
            for each in templates:
                assert each["Available"] == (each["Phase"] in PHASES[: number + 1]), each["Type"]

    def test_prices_rally_points_and_upgrades(self, scene):
        scene.spawn("structures/athen/market", scene.at(0, 50))
        tower = scene.spawn("structures/athen/sentry_tower", scene.at(45))
        scene.hand.grant_phase(1, "town")
        scene.order(scene.centre, "SetRallyPoint", *scene.at(30))
        point = scene.hand.script(SHOWN, scene.centre)["rallyPoint"]["position"]
        assert scene.me(scene.centre)["RallyPoints"] == [{"X": point["x"], "Z": point["z"]}]
        scene.order(scene.centre, "UnsetRallyPoint")
        scene.order(tower, "Upgrade", TOWER)
        scene.run(10)
        work = scene.hand.script(SHOWN, tower)["upgrade"]
        assert scene.me(tower)["Upgrading"] == {
            "Type": work["template"],
            "Count": 1,
            "Progress": 100 * work["progress"],
        }
        prices = scene.hand.script(SIMULATION)["players"][1]["barterPrices"]
        assert scene.ask(SERVICE, "Player")["Prices"] == {
            "Buy": titled(prices["buy"]),
            "Sell": titled(prices["sell"]),
        }

    def test_an_aura_changes_prices_while_it_lasts(self, scene):
        def seconds():
            return scene.ask(SERVICE, "Template", "gather_lumbering_ironaxes")["Time"]

        usual = seconds()
        library = scene.spawn("structures/ptol/library", scene.at(60))
        assert seconds() < usual
        scene.hand.kill(library)
        scene.run(2)
        assert seconds() == usual

    def test_what_is_free_is_not_refused(self, scene):
        scene.hand.script(FREE_SLINGERS, True)
        try:
            assert not any(paid(scene, scene.centre, "Train", SLINGER, 1).values())
            assert scene.ask(SERVICE, "Price", scene.centre, SLINGER, 1)["Cost"]["Food"] == 0
        finally:
            scene.hand.script(FREE_SLINGERS, False)

    def test_promotion_keeps_the_id_and_the_mind(self, scene):
        unit = scene.spawn(SPEARMAN, scene.at(30))
        born = scene.mind(unit)["Born"]
        for rank in "ae":
            scene.hand.component(
                unit, "Promotion", "IncreaseXp", scene.hand.component(unit, "Promotion", "GetRequiredXp")
            )
            scene.run(2)
            assert scene.me(unit).items() >= {"Id": unit, "Type": SPEARMAN[:-1] + rank}.items()
        assert scene.game.mirror.game_id(unit) != unit
        assert (scene.mind(unit)["Born"], scene.lines) == (born, [])
        assert ids(scene.ask(scene.centre, "Friends")) == [unit]
        scene.order(unit, "Garrison", scene.centre)
        scene.until(lambda: scene.me(scene.centre)["Garrisoned"] == [unit])

    def test_capture_is_a_death_and_a_birth(self, scene):
        house = scene.spawn(HOUSE, scene.at(45), 2)
        born = scene.mind(house)["Born"]
        scene.hand.component(house, "Capturable", "Reduce", 1e6, 1)
        scene.run(3)
        assert scene.lines == [(house, "dying")]
        assert scene.society(house) is scene.society(scene.centre)
        assert (scene.me(house)["Owner"], scene.me(house)["Garrisoned"]) == (1, [])
        assert scene.mind(house)["Born"] > born

    def test_a_house_can_never_hold_a_rider(self, scene):
        house, rider = scene.spawn(HOUSE, scene.at(45)), scene.spawn(RIDER, scene.at(30))
        assert "can never carry out `!Garrison`" in scene.attempt(rider, "Garrison", house)
        scene.order(rider, "Garrison", scene.centre)

    def test_an_order_after_a_hunt_starts_when_the_meat_is_home(self, scene):
        prey, other = (scene.spawn("gaia/fauna_chicken", scene.at(36, aside)) for aside in (0, 8))
        hunter, flag = scene.spawn(RIDER, scene.at(30)), scene.at(30, -22)
        meat = scene.entities[prey].amount
        scene.order(hunter, "Gather", prey)
        scene.order(hunter, "WalkTo:Queued", *flag)
        scene.until(lambda: scene.distance(hunter, flag) < 2)
        assert scene.stock("Food") == 1000 + meat
        assert scene.entities[other].hitpoints

    def test_a_unit_waits_for_good_when_the_building_that_it_is_to_enter_falls(self, scene):
        house, unit = scene.spawn(HOUSE, scene.at(70)), scene.spawn(WOMAN, scene.at(30))
        scene.order(unit, "Garrison", house)
        scene.order(unit, "WalkTo:Queued", *scene.at(30, -22))
        scene.hand.kill(house)
        scene.run(100)
        assert scene.me(unit).items() >= {"Activity": "Walking", "Target": house}.items()

    def test_cheats_are_off(self, scene):
        cheat = {"type": "cheat", "action": "addresource", "player": 1, "text": "food", "parameter": 500}
        scene.game.mirror.apply(scene.game.client.step([(1, cheat)]))
        assert scene.stock("Food") == 1000
        assert scene.hand.script("() => InitAttributes.settings.CheatsEnabled") is False

    @pytest.mark.parametrize(
        "name",
        [
            "house\"'`\\\n\r\u2028${globalThis.marked = 1}",
            '"]); globalThis.marked = 1; (["',
            'house"}\n2;{"type":"resign"}\n',
            "house\n",
            "foundation|structures/athen/house",
            "constructor",
            "__proto__",
        ],
    )
    def test_a_template_name_stays_data(self, scene, name):
        unit = scene.spawn(WOMAN, scene.at(30))
        assert scene.ask(unit, "Template", name) is None
        for agent, *order in [
            (unit, "Construct", name, *scene.at(45), 0),
            (unit, "CanBuild", name, *scene.at(45)),
            (scene.centre, "Train", name, 1),
            (scene.centre, "Research", name),
        ]:
            assert scene.attempt(agent, *order).startswith("fault: there is no type")
        assert scene.hand.script("name => [name, typeof marked]", name) == [name, "undefined"]
        assert not scene.game.over

    def test_the_games_inner_templates_do_not_end_the_match(self, scene):
        for name in [
            "special/filter/foundation",
            "special/players/athen",
            "special/formations/box",
            "mixins/hoplite",
            "mixins/civ/athen",
            "skirmish/structures/default_house_10",
            "structures/athen/wallset_stone",
            "structures/athen/dock",
            "gaia/fauna_wolf",
        ]:
            if scene.ask(SERVICE, "Template", name):
                assert scene.ask(SERVICE, "CanBuild", name, *scene.at(0)) is False
        assert scene.ask(SERVICE, "Template", "gaia/fauna_wolf")["Damage"] > 0
