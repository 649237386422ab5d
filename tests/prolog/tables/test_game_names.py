"""prolog/tables/game_names.pl is true of the runtime, the arena and the real game."""

import re
import runpy
from collections import defaultdict

import pytest
from checking import codes, running
from command_line import ROOT, call, spawn, write
from worlds.real_game import ONE_AT_A_TIME, ZeroADStagehand

from botalk.compiler.bridge.bot_queries import entity_sorts
from botalk.worlds.arena.specs import CIV, specs
from botalk.worlds.rts.model import FORMATIONS, STANCES, Order
from botalk.worlds.rts.records import classes_of, entity_record
from botalk.worlds.zeroad.installation import find_installation

EVERY_TEMPLATE = "() => Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager).FindAllTemplates(false)"


@pytest.fixture(scope="module")
def names():
    goal = "forall(game_name(Sort, Name), format('~a ~a~n', [Sort, Name]))"
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", "prolog/tables/game_names.pl"]
    done = spawn(command=command, cwd=ROOT)
    assert (done.status, done.err) == (0, "")
    found = defaultdict(set)
    for sort, name in map(str.split, done.out.splitlines()):
        found[sort].add(name)
    return dict(found)


@pytest.fixture(scope="module")
def ownable(names):
    return {frozenset(sort.classes) for sort in entity_sorts(names["class"])}


def test_stances_and_formations_are_those_that_orders_take(names):
    assert (names["stance"], names["formation"]) == (set(STANCES), set(FORMATIONS))


def test_the_arena_has_no_other_names(names, ownable):
    assert CIV in names["civ"]
    for name, spec in specs().items():
        classes = spec.template.classes
        sort = "technology" if "Technology" in classes else "template"
        assert name in names[sort]
        assert names["class"].issuperset(classes)
        assert names["supply"].issuperset([*spec.template.gather_rates, spec.supply.get("kind", "tree")])
        if name.startswith(("units/", "structures/")):
            assert name.rpartition("/")[2] in names["short_template"]
            assert frozenset(classes) in ownable
        elif name.endswith(f"_{CIV}"):
            assert name.removesuffix(f"_{CIV}") in names["short_technology"]


@pytest.fixture(scope="module")
def stagehand(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOTALK_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        stagehand = ZeroADStagehand()
        try:
            yield stagehand
        finally:
            stagehand.game.close()


@ONE_AT_A_TIME
def test_its_script_finds_nothing_to_add_to_the_table(stagehand):
    script = runpy.run_path(str(ROOT / "scripts" / "game_names.py"))
    assert script["table_text"](stagehand.game) == script["TABLE"].read_text(encoding="utf-8")


@ONE_AT_A_TIME
def test_the_game_describes_each_template_and_technology(stagehand, names):
    asked = [
        name
        for name in stagehand.script(EVERY_TEMPLATE)
        if name.startswith(("units/", "structures/", "gaia/"))
    ]
    asked += [name for name in stagehand.script("() => TechnologyTemplates.GetNames()") if "/" not in name]
    assert len(asked) > 1000
    for name in asked:
        assert name in names["template"] or name in names["technology"]
        template = stagehand.game.template(1, name)
        assert template is not None, name
        assert names["class"].issuperset(template.classes)
        assert names["supply"].issuperset(template.gather_rates)


@ONE_AT_A_TIME
def test_a_match_shows_no_other_names(stagehand, names, ownable):
    game = stagehand.game
    centre = next(each for each in game.board.entities.values() if each.owner == 1 and each.trains)
    x, z = centre.x, centre.z
    for civ in find_installation().civilisations():
        stagehand.spawn(f"structures/{civ}/barracks", 1, x, z)
        stagehand.spawn(f"units/{civ}/support_female_citizen", 1, x, z)
    site = stagehand.spawn("foundation|structures/athen/house", 1, x + 30, z)
    soldiers = tuple(stagehand.spawn("units/athen/infantry_spearman_b", 1, x, z + 30) for _ in range(5))
    sheep = stagehand.spawn("gaia/fauna_sheep_trainable", 1, x - 30, z)
    stagehand.spawn("gaia/treasure/wood", 0, x, z - 30)
    game.advance([])
    needed = stagehand.component(soldiers[0], "Promotion", "GetRequiredXp")
    stagehand.component(soldiers[0], "Promotion", "IncreaseXp", needed)
    stagehand.kill(sheep)
    game.advance([Order(1, soldiers[1], "Formation", soldiers[1:], False, type="box")])
    game.advance([])

    entities = game.board.entities
    assert "Foundation" in classes_of(entities[site])
    assert "Advanced" in classes_of(entities[soldiers[0]])
    assert {"tree", "meat", "treasure"} <= {each.kind for each in entities.values()}
    for entity in entities.values():
        record = entity_record(entity, entity.owner)
        assert names["template"].issuperset([record["Type"], *entity.builds, *entity.trains])
        assert names["technology"].issuperset(entity.researches)
        assert names["class"].issuperset(record["Classes"])
        assert entity.kind in {None, *names["supply"]}
        assert entity.stance in {None, *names["stance"]}
        assert entity.owner == 0 or frozenset(entity.template.classes) in ownable, record["Type"]
    assert names["technology"].issuperset(game.players[1].researched)


@pytest.mark.parametrize(
    "statement",
    [
        "!Train['support_female_citizen', 1];",
        "!Train['support_civilian', 1];",
        "!Train['units/germ/support_female_citizen', 1];",
        "!Train['ship_trireme', 1]; !Train['ship_ram', 1];",
        "!Research['unlock_females_house']; !Research['unlock_civilians_house'];",
        "!Log[!Nearby['FemaleCitizen', 9] + !Nearby['Civilian', 9] + !Nearby['Fire', 9]];",
        "!Log[!Gamestate:Me|Type == 'units/athen/support_civilian' OR !Gamestate:Player|Civ == 'germ'];",
    ],
)
def test_the_checker_knows_the_names_of_every_release(statement):
    assert codes(running(statement)) == []


def test_it_still_finds_a_slip_in_a_new_name():
    assert codes(running("!Train['support_civilain', 1];")) == ["unknown-name"]


OLD, NEW = "support_female_citizen", "support_civilian"
TRAINS_NEW = f"!Train['{NEW}', 1];"
COMPARES_OLD = f"!Log[!Gamestate:Me|Type == 'units/athen/{OLD}'];"


@pytest.mark.parametrize(
    "statement",
    [
        COMPARES_OLD,
        f"+Var: Worker = 'units/athen/{OLD}'; !Log[!Contains[!Gamestate:Me|Trains, Worker]];",
        f"+Var: Worth = {{'units/athen/{OLD}': 1}}; !Log[Worth[!Gamestate:Me|Type]];",
        "!Log[!Contains[!Gamestate:Me|Type, 'female']];",
    ],
)
def test_a_comparison_with_the_older_name_gets_a_warning_beside_the_newer(statement):
    assert codes(running(statement)) == []
    assert codes(running(TRAINS_NEW + statement)) == ["impossible-comparison"]


@pytest.mark.parametrize(
    "statement",
    [
        f"+Var: Type = '{OLD}'; !Log[!Template[Type]|Cost]; !Train[Type, 1];",
        f"!Log[!Gamestate:Me|Type == 'units/athen/{NEW}'];",
        "!Log[!Contains[!Gamestate:Me|Type, 'support']];",
        "!Train['infantry_archer_b_dock', 1]; !Log[!Contains[!Gamestate:Me|Type, 'marine']];",
    ],
)
def test_both_names_get_no_warning_where_nothing_goes_wrong(statement):
    assert codes(running(TRAINS_NEW + statement)) == []


@pytest.mark.parametrize("inherited, own", [(COMPARES_OLD, TRAINS_NEW), (TRAINS_NEW, COMPARES_OLD)])
def test_the_warning_stands_in_the_bot_that_extends(tmp_path, inherited, own):
    for name, extends, statement in ("Parent", "", inherited), ("Child", 'extends = "../Parent"', own):
        write(tmp_path / name / "botalk.toml", f'{extends}\n[[roles]]\nclasses = []\nmodules = ["{name}"]')
        write(tmp_path / name / f"{name.lower()}.bt", f"Agent: {name} InitPlans: {{ {statement} }}")
    assert "no problems" in call("check", tmp_path / "Parent").err
    done = call("check", tmp_path / "Child")
    assert re.findall(r"warning\[(.*)\].*\n *--> .*/(.*\.bt)", done.out) == [
        ("impossible-comparison", "child.bt")
    ]
