"""Each mistake is reported where it stands. «wrong→right» marks it; with ⇒, no quick fix is due."""

import re

import pytest
from checking import check, codes, running

MARK = re.compile("«(.*?)([→⇒])(.*?)»")
TOOLS = """
InitCommands: {
    +Command: Same['Value'] { return Value; }
    +Command: Own['Class'] { return [F foreach (F in !Gamestate:Friends) if (!Contains[F|Classes, Class])]; }
}
"""
HIT = "+Plan: Hit['Id'] { *Execute: { !Attack[Id]; } }\n"
GO = "+Plan: Go['Place'] { *Execute: { !WalkTo[Place|X, 1]; } }\n"
CASES = {
    "unknown-entry": {
        "variable": "+Var: A = {'Health': 1}; +Var: B = A; !Log[B|«Helth→Health»];",
        "quoted": "+Var: A = {'Health': 1}; !Log[A[«'health'→'Health'»]];",
        "another script": "+Var: A = {Größe: 1}; !Log[A|«Gröse→Größe»];",
        "assignment": "+Var: A = {}; A|Health = 1; !Log[A|«Helth→Health»];",
        "+=": "+Var: A = {'Health': 1}; !Log[A|Health]; A|«Helth→Health» += 1;",
        "list": "+Var: L = []; !Append[L, {'Health': 1}]; foreach (A in L + []) !Log[A|«Helth→Health»];",
        "query": "!Log[[{'Health': N} foreach (N in [1])][0]|«Helth→Health»];",
        "map": "+Var: M = {}; M[!MyId] = {'Health': 1}; foreach (K in M) !Log[M[K]|«Helth→Health»];",
        "command": "!Log[!Same[{'Health': 1}]|«Helth→Health»];",
        "copy and sort": "!Log[!Reverse[!SortBy[!Copy[[{'Health': 1}]], 'Health']][0]|«Helth→Health»];",
        "SortBy": "!Log[!SortBy[!Gamestate:Enemies, «'Hitpoint'→'Hitpoints'»]];",
        "fallback": "+Var: A = null; !Log[(A ?? {'Health': 1})|«Helth→Health»];",
        "goal's argument": "+Plan: Go['A'] { *Execute: { !Log[A|«Helth→Health»]; } } "
        "!Achieve:Go[{'Health': 1}];",
        "goal's result": "+Plan: Go { *Execute: { return {'Health': 1}; } } +Var: A = !Achieve:Go; "
        "!Log[A|«Helth→Health»];",
        "intention": "+Plan: Go { } +Var: I = !Intend:Go; wait until (I|«Dnoe→Done»);",
        "its result": "+Plan: Go { *Execute: { return {'Health': 1}; } } "
        "!Log[(!Intend:Go)|Result|«Helth→Health»];",
        "handler": "+Plan: Hear { *On: A as E *Execute: { !Log[E|«Helth→Health»]; } } "
        "+Belief: A|1|{'Health': 1};",
        "computed data": "+Var: R = {'Health': 1}; +Belief: A|1|true|(R); !Log[Belief:A|1|«Helth→Health»];",
        "another key's": "+Belief: A|One|{'X': 1}; +Belief: A|Two|{'Size': 1}; !Log[Belief:A|One|«Size⇒X»];",
        "innate": "!Log[Belief:KnownAgents|Me|«ID→Id»];",
        "field": "!Log[!Gamestate:Me|«HitPoints→Hitpoints»];",
        "nested field": "!Log[!Template['house']|Cost|«wood→Wood»];",
        "event": "foreach (E in !Gamestate:Events) !Log[E|«Attacker⇒By»];",
        "one level down": "!Log[!Gamestate:Player|«Wood→Resources|Wood»];",
        "an enemy's": "!Log[!Gamestate:Enemies[0]|«Activity⇒Id»];",
        "entity for position": "!WalkTo[!Gamestate:Me|«X→Position|X», 1];",
        "a setting": "+Var: R = {'Health': 1}; !Log[R[!Same[«'Heallth'→'Health'»]]];",
        "passed name": "+Var: R = {'Health': 1}; !Log[R[!Same[«'Healh'→'Health'»]] + R|Health];",
    },
    "unknown-key": {
        "near": "+Belief: Task|Now; !Log[Belief:Task|«now→Now»];",
        "far": "+Belief: Task|Now; -Belief: Task|«Me⇒Now»;",
        "text for an id": "+Belief: Seen|(!MyId); !Log[Belief:Seen|«Me⇒(!MyId)»];",
        "computed": "foreach (K in ['North', 'South']) +Belief: Gate|(K); !Log[Belief:Gate|«Nort→North»];",
    },
    "unread-entry": {
        "assigned": "+Var: A = {'Health': 1}; A|«Helath→Health» = 2; !Log[A|Health];",
        "one of two records": "foreach (A in [{'Health': 1}, {«'Heatlh'→'Health'»: 2}]) !Log[A|Health];",
        "key": "+Belief: Duty|Mine; +Belief: Duty|«Mien→Mine»; !Log[Belief:Duty|Mine];",
        "one row": "foreach (R in [{'Is': 1; 'Price': 1}, {'Is': 2; 'Price': 1}, {'Is': 3; "
        "«'Fee'→'Price'»: 1}]) !Log[R|Is * R|Price];",
        "coordinate": "!Log[!Distance[!Gamestate:Me, {'X': 1; «'Y'→'Z'»: 2}]];",
    },
    "impossible-comparison": {
        "activity": "!Log[!Gamestate:Me|Activity == «'attacking'→'Attacking'»];",
        "on the left": "!Log[«'Town'→'town'» != !Gamestate:Player|Phase];",
        "own state": "+Belief: S|Me|{'Is': 'Hurt'}; !Log[Belief:S|Me|Is == «'hurt'→'Hurt'»];",
        "far": "+Var: S = 'Idle'; S = 'Hurt'; !Log[S == «'Wounded'⇒'Hurt'»];",
        "a number": "!Log[!Gamestate:Me|Owner == «'1'⇒1»];",
        "list": "+Var: L = ['Left', 'Right']; !Log[!Contains[L, «'right'→'Right'»]];",
        "name": "+Belief: Alarm|1; !Log[Belief:Alarm[0].name == «'Alram'→'Alarm'»];",
        "TypeOf": "!Log[!TypeOf[1] == «'Number'→'number'»];",
        "stored": "+Var: S = 'Hurt'; S = «'Hutr'→'Hurt'»; !Log[S == 'Hurt'];",
    },
    "unknown-name": {
        "class": "!Log[!Nearby[«'Workers'→'Worker'», 80]];",
        "in Classes": "!Log[!Contains[!Gamestate:Me|Classes, «'Dragon'⇒'Hero'»]];",
        "passed": "!Log[!Own[«'Cavalery'→'Cavalry'»] + !Own['Hero']];",
        "passed and far": "!Log[!Own[«'Bowman'⇒'Archer'»]];",
        "stance": "!ChangeStance[«'agressive'→'aggressive'»];",
        "formation": "!Formation[«'Box'→'box'», [1]];",
        "listed": "foreach (T in ['house', «'baracks'→'barracks'»]) !Construct[T, 1, 1, 0];",
        "far, in a game": "if (!Gamestate:Me) !Train[«'spearman'⇒'infantry_spearman_b'», 2];",
        "a setting": "+Belief: S|Me|{'Stance': «'hold'⇒'passive'»}; "
        "if (!Gamestate:Me) !ChangeStance[Belief:S|Me|Stance];",
        "a building for a unit": "!Train[«'house'⇒'siege_ram'», 1];",
        "technology": "!Research[«'phase_twon'→'phase_town'»];",
        "short for full": "!Log[!Gamestate:Me|Type == «'house'⇒'structures/han/house'»];",
    },
    "wrong-kind": {
        "entity for id": "!Attack[«!Gamestate:Enemies[0]→!Gamestate:Enemies[0]|Id»];",
        "as a key": "+Belief: Seen|«(!Gamestate:Me)⇒(!MyId)»;",
        "as a receiver": "!SendMessage:Achieve|«(!Gamestate:Me)⇒(!MyId)»[Main];",
        "among ids": HIT + "!Achieve:Hit[7]; !Achieve:Hit[«!Gamestate:Me→!Gamestate:Me|Id»];",
        "compared": "+Var: Me = !Gamestate:Me; !Log[«Me == !MyId⇒Me|Id == !MyId»];",
        "Group": "!WalkTo:Group[«!Gamestate:Friends⇒[1]», 1, 2];",
        "id for entity": "!Log[!Distance[«!MyId⇒!Gamestate:Me», !Gamestate:Me]];",
        "no position": "!Log[!Distance[«!Gamestate:Map⇒!Gamestate:Me», !Gamestate:Me]];",
        "text for number": "wait «'5'→5»;",
        "quoted far off": "+Belief: S|Me|{'Most': «'60'→60»}; Belief:S|Me|Most = 2; "
        "!Log[Belief:S|Me|Most > !MyId];",
        "one caller of two": GO + "!Achieve:Go[{'X': 1}]; "
        "!Achieve:Go[«!Gamestate:Me→!Gamestate:Me|Position»];",
        "one level up": GO + "+Var: A = {'At': {'X': 1}}; !Achieve:Go[A|At]; !Achieve:Go[«A⇒A|At»];",
        "a sum of records": "!Log[!Sum[«!Gamestate:Enemies⇒[1]»]];",
        "operand": "+Var: N = 'a'; !Log[«N⇒N.length» * 2];",
        "ordering": "!Log[«!Gamestate:Enemies > 3⇒!Gamestate:Enemies.length > 3»];",
        "index of a number": "+Belief: A|Me|{'X': 1}; !Log[«Belief:A[0]|X⇒[1]»[0]];",
        "entry of a list": "!Log[«!Gamestate:Enemies⇒!Gamestate:Me»|Id];",
        "property": "!Log[«!Gamestate:Me⇒Belief:KnownAgents|Me».key];",
        "index of a record": "!Log[«!Gamestate:Me[0]⇒!Gamestate:Friends[0]»];",
    },
    "held-false": {
        "variable": "+Belief: Rain|Now|false; +Var: R = Belief:Rain; if (NOT «R⇒R[0]») !Log[1];",
        "computed": "+Belief: Rain|Now|(!Random > 1); wait until («Belief:Rain⇒Belief:Rain|Now»);",
    },
    "absent-module": {"typo": "!Log[!Agents[«Tset→Test»]];"},
}


def edited(text, fix):
    return text[: fix.start] + fix.text + text[fix.end :]


@pytest.mark.parametrize(
    ("code", "case"),
    [pytest.param(code, case, id=f"{code}: {name}") for code in CASES for name, case in CASES[code].items()],
)
def test_mistake(code, case):
    marked = running(case) + TOOLS
    mark = MARK.search(marked)
    wrong, right = MARK.sub(r"\1", marked), MARK.sub(r"\3", marked)
    [found] = check(wrong)[0].diagnostics
    assert (found.severity, found.code) == ("warning", code)
    assert (found.start, found.end) == (mark.start(), mark.start() + len(mark[1]))
    if mark[2] == "→":
        assert [edited(wrong, fix) for fix in found.fixes] == [right]
    assert codes(right) == []


def test_the_only_maker_is_blamed_too_if_its_spelling_is_the_odd_one():
    text = running("+Var: A = {'Helath': 1};\n!Log[A|Health];\n!Log[A|Health];")
    assert codes(text) == ["unread-entry", "unknown-entry", "unknown-entry"]


def test_a_value_that_no_use_suits_is_blamed_where_it_is_passed_too():
    text = running(GO + "!Achieve:Go[!MyId];")
    assert [text[each.start : each.end] for each in check(text)[0].diagnostics] == ["Place", "!MyId"]


def test_a_rule_makes_its_entries():
    rule = "InitBeliefs: { +Rule: Near|(E|Id)|{'Foe': E} foreach (E in !Gamestate:Enemies); }"
    [found] = check(running("!Log[Belief:Near[0]|Foe|Postion];") + rule)[0].diagnostics
    assert found.hint == "did you mean `Position`?"


def test_a_label_shows_where_another_module_made_the_entry():
    maker = "Agent: Maker\nInitBeliefs: { +Belief: Post|Me|{'Side': 1}; }"
    [found] = check(running("!Log[Belief:Post|Me|Sied];", uses="Maker"), maker=maker)[0].diagnostics
    [label] = found.labels
    assert (label.source.path.name, label.source.text[label.start : label.end]) == ("maker.bt", "'Side'")


@pytest.mark.parametrize(
    ("statement", "right"),
    [
        ("!Put['oakk', 0, 1, 1]; !Put['ore/temperate_large', 0, 1, 1];", "'oak'"),
        ("!SetResources[1, {'Fod': 1}];", "'Food'"),
        ("!Log[!Inspect[1]|Hitpoint];", "Hitpoints"),
        ("+Belief: Job|Now|{'Site': 1}; !Log[!BeliefsOf[1, 'Job'][0]|Siet];", "Site"),
    ],
)
def test_the_tools_of_a_test(statement, right):
    [found] = check(running(statement, uses="Testing"))[0].diagnostics
    assert [fix.text for fix in found.fixes] == [right]
