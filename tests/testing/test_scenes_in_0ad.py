"""`botalk test --world 0ad`."""

import re
from pathlib import Path
from xml.etree import ElementTree

import psutil
from command_line import ROOT, call, write
from dap_client import Client
from report.reading import REPORT, recorded
from worlds.real_game import ONE_AT_A_TIME, require_game

REAL = "--world", "0ad"
TOOLS = """
+Var: Tree = !Put['oak', 0, 50, 50];
+Var: Chest = !Put['treasure/stone', 0, 60, 90];
+Var: Foe = !Put['gaul/infantry_spearman_b', 2, 400, 400];
+Var: Site = !PutFoundation['house', 1, 100, 100];
!SetAmount[Tree, 700]; !SetAmount[Chest, 7]; !SetHitpoints[Foe, 9]; !SetResources[1, {'Wood': 5}];
!Assert[!Inspect[Tree]|Amount == 700 AND !Inspect[Chest]|Amount == 7 AND !Inspect[Foe]|Hitpoints == 9, 'set'];
!SetPhase[1, 'city'];
+Var: Player = !Gamestate:Player;
!Assert[Player|Phase == 'city' AND Player|Resources|Wood == 5 AND Player|Resources|Food == 300, 'player'];
!Assert[!Entities[1, 'Foundation'] == [!Inspect[Site]] AND !Entities[0, null].length == 2, 'lists'];
!OrderFor[!Put['support_female_citizen', 1, 115, 100], 'Repair', {'Id': Site}];
!OrderFor[Foe, 'WalkTo', {'X': 380; 'Z': 400}];
wait until (!Inspect[Foe]|Position|X < 385 AND !Inspect[Site]|Progress > 0);
foreach (Id in [Foe, Tree, Site, !Put['fauna_sheep', 0, 200, 200]]) !Kill[Id];
!Assert[!Entities[0, null].length == 1 AND !Entities[1, null].length == 1 AND !Inspect[Foe] == null, 'gone'];
"""
# It logs what an earlier scene could have left behind, and a fight, which draws the game's random numbers.
FIGHT = """
+Var: Centre = !Put['civil_centre', 1, 100, 100];
+Var: Foe = !Put['champion_infantry', 2, 150, 100];
!Log[[Centre, !Gamestate:Time, !Gamestate:Player]];
wait 30;
!Log[[!Inspect[Foe], !Inspect[Centre]|Hitpoints]];
"""
SENSES = """
!Assert[NOT !CanBuild['house', 140, 100], 'nothing is explored'];
!Put['civil_centre', 1, 100, 100];
wait 1;
!Assert[!CanBuild['house', 140, 100], 'open ground'];
+Var: House = !Put['house', 1, 140, 100];
!Assert[NOT !CanBuild['house', 140, 100], 'taken at once'];
!Kill[House];
!Assert[!CanBuild['house', 140, 100], 'free at once'];
"""
CIVS = """
!UseCivs['maur', 'gaul'];
!Assert[!Inspect[!Put['house', 2, 400, 400]]|Type == 'structures/gaul/house', 'theirs'];
!OrderFor[!Put['civil_centre', 1, 100, 100], 'Train', {'Type': 'support_elephant'; 'Count': 1}];
wait until (!Entities[1, 'Elephant']) for 200;
!Assert[!Entities[1, 'Elephant'], 'ours'];
"""
WHOLE_MAP = """
!UseCivs['athen', 'brit'];
!UseMap['random/mainland'];
!Assert[!Entities[2, 'Dog'], 'the Britons start with a dog'];
!Assert[!Entities[2, 'CivCentre'].length == 1 AND !Entities[0, null].length > 100, 'a whole map'];
"""
FAULTS = {
    "!UseMap['oasis'];": "0 A.D. has no map 'oasis'. Did you mean random/oasis",
    "!UseCivs['gaul', 'huns'];": "0 A.D. has no civilisation 'huns'",
    "!Put['hous', 1, 99, 99];": "did you mean `house`?",
    "!Put['house', 1, 5, 99];": "at the map's very edge",
    "!SetAmount[!Put['field', 1, 99, 99], 5];": "never runs out in 0 A.D.",
}


def suite(**tests):
    plans = "".join(f"+Plan: Test{name} {{ *Execute: {{ {body} }} }}\n" for name, body in tests.items())
    return write("a_test.bt", f"Agent: A Uses: Testing InitPlans: {{\n{plans}}}")


def cases(path):
    return {case.get("name"): case for case in ElementTree.parse(path).iter("testcase")}


def test_only_a_scene_needs_the_game(monkeypatch):
    monkeypatch.setenv("BOTALK_0AD", "no_such_game")
    guarded = "+Plan: TestGuarded { *Execute: { !Put['oak', 0, 50, 50]; } *OnFail: { } }"
    write("b_test.bt", f"Agent: B Uses: Testing InitPlans: {{ {guarded} }}")
    suite(Sums="!Assert[1 + 1 == 2, 'sum'];")
    result = call("test", *REAL)
    assert result.out.endswith("1 passed, 1 failed\n")
    assert re.search(r"FAIL b_test.bt::TestGuarded .*\n.*no_such_game", result.out)


@ONE_AT_A_TIME
def test_scenes_work_and_owe_nothing_to_those_before():
    require_game()
    faults = {f"Fault{number}": statement for number, statement in enumerate(FAULTS)}
    suite(Tools=TOOLS, Senses=SENSES, Civs=CIVS, WholeMap=WHOLE_MAP, **faults, Fight=FIGHT)
    whole = call("test", ".", ROOT / "examples/starter", *REAL, "--junit", "all.xml", "--report", REPORT)
    assert whole.out.endswith(f"6 passed, {len(FAULTS)} failed\n"), whole.out + whole.err
    for name, cause in zip(faults, FAULTS.values(), strict=True):
        assert cause in cases("all.xml")[f"Test{name}"].find("failure").get("message")

    alone = call("test", *REAL, "-k", "Fight", "--junit", "one.xml", "--report", REPORT, "--trace")
    logs = [cases(path)["TestFight"].findtext("system-out") for path in ("all.xml", "one.xml")]
    assert logs[0] == logs[1] and "Hitpoints" in logs[0]
    assert "order Put['civil_centre', 1, 100, 100]" in alone.err
    assert recorded()["fights"]["total"] > 0


@ONE_AT_A_TIME
def test_the_debugger_goes_back_in_a_scene_and_a_dead_game_fails_one_test():
    require_game()
    file = suite(First=FIGHT, Second=FIGHT)
    line = Path(file).read_text().split("\n").index("wait 30;") + 2
    with Client() as client:
        client.launch("test", *REAL, breakpoints={"a_test.bt": [line]})
        client.stopped()
        client.go("stepBack")
        [game] = psutil.Process(client.process.pid).children()
        game.kill()
        client.break_at("a_test.bt")
        assert client.finish() == 1
        assert re.search(
            r"FAIL .*TestFirst.*\n +0 A.D. stopped(.|\n)*ok .*TestSecond", client.output("stdout")
        )
