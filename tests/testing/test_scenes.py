import pytest
from command_line import ROOT, call, write

from botalk.testing import library

UNIT = """Agent: Unit
InitPlans: {
    +Plan: Go { *On: Goal as G *Execute: { !WalkTo[G|X, 100]; } }
    +Plan: Dying { *Execute: { !SendMessage:Tell|Broadcast[$Belief: Gone|(!MyId)]; } }
}"""
BOT = 'services = ["Desk"]\n[[roles]]\nclasses = ["Unit"]\nmodules = ["Unit"]'


@pytest.fixture
def bot():
    write("botalk.toml", BOT)
    write("unit.bt", UNIT)
    write("desk.bt", "Agent: Desk")


def test_the_tools_shape_a_scene(tested):
    result = tested(
        """
        +Var: Tree = !Put['oak', 0, 50, 50];
        +Var: Foe = !Put['units/athen/infantry_spearman_b', 2, 400, 400];
        +Var: Site = !PutFoundation['house', 1, 100, 100];
        !Assert[!Gamestate:Player|Phase == 'village', 'at first'];
        !SetAmount[Tree, 7]; !SetHitpoints[Foe, 9]; !SetResources[1, {'Wood': 5}]; !SetPhase[1, 'city'];
        !Assert[!Inspect[Tree]|Amount == 7 AND !Inspect[Foe]|Hitpoints == 9 AND !Inspect[Foe]|Idle, 'set'];
        +Var: Player = !Gamestate:Player;
        !Assert[Player|Phase == 'city', 'phase'];
        !Assert[Player|Resources|Wood == 5 AND Player|Resources|Food == 300, 'player'];
        !Assert[!Entities[1, 'Foundation'] == [!Inspect[Site]] AND !Entities[0, null].length == 1, 'lists'];
        !OrderFor[[Foe], 'AttackWalk', {'X': 380; 'Z': 400}];
        wait until (!Inspect[Foe]|Position|X < 385);
        !OrderFor[Foe, 'Halt', {}];
        !Kill[Foe];
        wait 1;
        !Assert[!Inspect[Foe] == null AND !BeliefsOf[Foe, 'Any'] == [], 'dead'];
        """
    )
    assert result.status == 0, result


def test_a_bot_plays_player_one(tested, bot):
    result = tested(
        """
        !Play;
        +Var: Man = !Put['infantry_spearman_b', 1, 100, 100];
        !Put['infantry_spearman_b', 2, 400, 400];
        wait 1;
        !Assert[!Agents['Unit'] == [Man] AND !Agents['Desk'].length == 1, 'agents'];
        !SendMessage:Tell|Man[$Belief: Goal|Now|{'X': 120}];
        wait until (!Inspect[Man]|Position|X > 110);
        !Kill[Man];
        wait until (Belief:Gone|(Man));
        """
    )
    assert result.status == 0, result


def test_a_whole_map(tested):
    result = tested(
        f"""
        !PlayBot['{ROOT.as_posix()}/examples/starter'];
        !UseMap['oasis'];
        +Var: Before = !Entities[1, 'Unit'].length;
        wait until (!Entities[1, 'Unit'].length > Before);
        !Assert[!Entities[2, 'Unit'].length == Before, 'player 2 is idle'];
        """
    )
    assert result.status == 0, result


def test_a_bot_is_compiled_once(bot, monkeypatch):
    loaded, load = [], library.load_bot
    monkeypatch.setattr(library, "load_bot", lambda path, **how: loaded.append(path) or load(path, **how))
    for name, play in (("one_test.bt", "!Play"), ("deep/two_test.bt", "!PlayBot['..']")):
        write(name, f"Agent: A Uses: Testing InitPlans: {{ +Plan: TestIt {{ *Execute: {{ {play}; }} }} }}")
    assert call("test").out.endswith("2 passed\n")
    assert len(loaded) == 1


@pytest.mark.parametrize(
    ("statements", "said"),
    [
        ("!Start['Testng'];", "did you mean `Testing`?"),
        ("!Start['../x'];", "is not a module's name"),
        ("!Start['Broken'];", "broken.bt:1:"),
        ("!Play;", "there is no botalk.toml"),
        ("!PlayBot['gone'];", "there is no bot at gone"),
        ("!PlayBot['broken.bt'];", "broken.bt:1:"),
        ("!UseMap['moon'];", "has no map 'moon'"),
        ("!Put['oak', 0, 9, 9]; !UseMap['open'];", "before anything else changes the scene"),
        ("!UseCivs['gaul', 'athen'];", "needs --world 0ad"),
        ("!UseMap['open']; !UseCivs['athen', 'athen'];", "`!UseCivs` must come before"),
        ("!Put['hous', 1, 9, 9];", "did you mean `house`?"),
        ("!Put['temperate_large', 0, 9, 9];", "could be gaia/rock/temperate_large or gaia/ore"),
        ("!Put['house', 0, 9, 9];", "needs 1 or 2 for 'Owner'"),
        ("!Put['house', 1, 900, 9];", "is off the map"),
        ("!PutFoundation['oak', 0, 9, 9];", "is not a building"),
        ("!Kill[5];", "there is no entity 5"),
        ("!SetHitpoints[!Put['house', 1, 9, 9], 0];", "above 0 and at most"),
        ("!SetAmount[!Put['house', 1, 9, 9], 5];", "is not a supply"),
        ("!SetResources[1, {'Gold': 1}];", "there is no resource 'Gold'"),
        ("!SetResources[1, {'Wood': 'x'}];", "needs a number for 'Wood'"),
        ("!SetPhase[1, 'city']; !SetPhase[1, 'town'];", "needs one of city"),
        ("!OrderFor[!Put['siege_ram', 2, 9, 9], 'WalkTo', {}];", "`!WalkTo` needs 'X'"),
        ("!OrderFor[!Put['siege_ram', 2, 9, 9], 'Attack', {'Id': 5}];", "is refused"),
    ],
)
def test_a_wrong_use_is_a_fault_at_its_line(tested, statements, said):
    write("broken.bt", "Agent: Broken InitPlans: { !Nope; }")
    result = tested(statements)
    assert result.status == 1, result
    assert "a_test.bt:3: fault" in result.out
    assert said in result.out


@pytest.mark.parametrize(
    ("tests", "bots"),
    [("support_civilian", "support_female_citizen"), ("support_female_citizen", "support_civilian")],
)
def test_a_test_and_its_bot_each_see_the_name_that_they_use(tested, bot, tests, bots):
    write(
        "unit.bt",
        f"Agent: Unit InitBeliefs: {{ +Belief: Known|Me|(!Gamestate:Me|Type == 'units/athen/{bots}'); }}",
    )
    result = tested(
        f"""+Var: Id = !Put['{tests}', 1, 100, 100]; !Play; wait 2;
        !Assert[!Inspect[Id]|Type == 'units/athen/{tests}', 'inspected'];
        !Assert[!Entities[1, 'Civilian'][0]|Type == 'units/athen/{tests}', 'listed'];
        !Assert[!BeliefsOf[Id, 'Known'][0], 'known to the bot'];"""
    )
    assert result.status == 0, result.out + result.err
