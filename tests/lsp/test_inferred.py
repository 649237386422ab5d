"""Completion and hover that follow values through the whole program."""

import pytest
from command_line import agent
from lsprotocol import types

SQUAD = """Agent: Squad
InitBeliefs: {
    // How the squad is doing.
    +Belief: State|Me|{'Mode': 'Fit'; 'Since': 0};
}
InitCommands: {
    +Command: Spot['Foe'] { return {'Id': Foe|Id; 'Where': Foe|Position}; }
    +Command: Become['Mode'] { Belief:State|Me|Mode = Mode; }
}
InitPlans: {
    +Plan: Look { *Execute: {
        !Become['Hurt'];
        !Log[!Spot[!Gamestate:Enemies[0]]];
        return [{'Count': 1}];
    } }
}
"""


def ask(editor, method, code):
    editor.write("squad.bt", SQUAD)
    editor.open("a.bt", agent(code, uses="Squad"))
    return editor.ask(method, "a.bt")


def offered(editor, name):
    return {item.label for item in editor.ask(types.TEXT_DOCUMENT_COMPLETION, name)}


def labels(editor, code):
    return {item.label for item in ask(editor, types.TEXT_DOCUMENT_COMPLETION, code)}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("!Log[!Spot[!Gamestate:Me]|‸", "Id Where"),
        ("+Var: Seen = !Achieve:Look; !Log[Seen[0]|‸", "Count"),
        ("+Var: Best = null; while (true) { !Log[Best|‸];\nBest = {'Late': 1}; }", "Late"),
        ("+Plan: P['Job'] { *Execute: { !Log[Job|‸]; } } !Achieve:P[{'Pay': 1}];", "Pay"),
        ("+Var: R = {'A': 1}; R|B = 2; !Log[R['‸", "A B"),
        ("!Log[!SortBy[[{'Cost': 1}], '‸']];", "Cost Entry"),
        ("if (Belief:State|Me|Mode == '‸", "Fit Hurt"),
        ("if ('H‸' != Belief:State|Me|Mode) {}", "Fit Hurt"),
        ("Belief:State|Me|Mode = '‸';", "Fit Hurt"),
        ("+Belief: State|You|{'Mode': '‸", "Fit Hurt"),
        ("!Become['Mode': '‸", "Hurt"),
        ("!Log[Belief:State|'‸", "Me"),
        ("if (!Gamestate:Player|Phase == '‸", "village town city"),
        ("!ChangeStance['Stance': 'x‸", "violent aggressive defensive passive standground"),
    ],
)
def test_what_is_offered(editor, code, expected):
    assert labels(editor, code) == set(expected.split())


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("!Log[!Nearby['‸", "Cavalry"),
        ("if (!Contains[!Gamestate:Me|Classes, '‸", "Cavalry"),
        ("if (!Gamestate:Me|Activity == '‸", "Attacking"),
        ("!Log[!Template['‸", "house"),
    ],
)
def test_the_games_names_are_offered(editor, code, word):
    assert word in labels(editor, code)


def test_what_was_typed_before_the_last_check_is_not_offered(editor):
    editor.write("squad.bt", SQUAD)
    editor.open("a.bt", agent("Belief:State|Me|Mo = 1; +Belief: Sta|Me;", uses="Squad"))
    editor.diagnostics("a.bt")
    editor.open("a.bt", agent("Belief:State|Me|Mod‸ = 1; +Belief: Sta|Me;", uses="Squad"))
    assert offered(editor, "a.bt") == {"Mode", "Since"}
    editor.open("a.bt", agent("Belief:State|Me|Mo = 1; +Belief: Stat‸|Me;", uses="Squad"))
    assert offered(editor, "a.bt") == {"State", "KnownAgents", "Spawned"}


def test_an_edit_elsewhere_since_the_last_check_counts(editor):
    editor.open("squad.bt", SQUAD)
    editor.open("a.bt", agent("!Log[Belief:State|Me|‸];", uses="Squad"))
    editor.diagnostics("a.bt")
    editor.open("squad.bt", SQUAD.replace("Since", "Until"))
    assert offered(editor, "a.bt") == {"Mode", "Until"}
    editor.diagnostics("a.bt")
    editor.open("squad.bt", SQUAD.replace("return [", "!Log[Belief:State|Me|‸]; return ["))
    assert offered(editor, "squad.bt") == {"Mode", "Since"}


def test_a_bots_module_knows_what_the_bot_extends(editor):
    editor.write("botalk.toml", 'extends = "ABot"\n[[roles]]\nclasses = ["Cavalry"]\nmodules = ["A"]\n')
    editor.open("a.bt", agent("!Log[Belief:Tuning|Market|‸"))
    assert "WalkPenalty" in offered(editor, "a.bt")
    editor.open("a.bt", agent("!Log[Belief:‸"))
    assert "Tuning" in offered(editor, "a.bt")


def test_a_brace_too_many_or_too_few_above_the_cursor_is_no_hindrance(editor):
    for earlier in ("+Plan: P { *Execute: { } } }", "+Plan: P { *Execute: { if (1) { } }"):
        plans = f"{earlier}\n+Plan: Q {{ *Execute: {{ +Var: R = {{'A': 1}}; !Log[R|‸"
        editor.open("a.bt", f"Agent: A InitPlans: {{ {plans}")
        assert offered(editor, "a.bt") == {"A"}


@pytest.mark.parametrize("flood", ["(", "{", ")", "+Var: A = [", "if (1) "])
def test_a_flood_of_brackets_gets_an_answer(editor, flood):
    editor.open("a.bt", agent(flood * 3000 + "!Log[!Gamestate:Map|‸"))
    assert offered(editor, "a.bt") <= {"Size", "Circular"}


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("+Var: ‸Seen = !Spot[null];", ["Holds a record with Id, Where."]),
        ("+Var: Seen = !Achieve:Look; !Log[‸Seen];", ["a list, in which an item is a record with Count"]),
        ("+Plan: P[‸Job] { } !Achieve:P[1]; !Achieve:P['rest'];", ["- a number", "- 'rest'"]),
        ("!Log[Belief:State|Me|‸Mode];", ["How the squad is", "Holds 'Fit', 'Hurt'.", "In squad.bt"]),
        ("!Log[Belief:State|‸Me];", ["Holds a belief State with Mode, Since."]),
        ("+Belief: State|‸Me|{Extra: 1};", ["Holds a belief State with", "Since", "Extra"]),
        ("!Log[!Spot[null]['‸Where']];", ["a record (position) with X, Z"]),
        ("foreach (E in !Gamestate:Events) !Log[E|‸Type];", ["event|Type", "the technology"]),
        ("+Var: ‸X = '<b>';", ["Holds '\\<b\\>'."]),
    ],
)
def test_hover_shows_what_a_value_can_be(editor, code, parts):
    shown = ask(editor, types.TEXT_DOCUMENT_HOVER, code).contents.value
    assert [part for part in parts if part not in shown] == [], shown


def test_hover_does_not_take_an_entry_for_the_worlds_field_of_that_name(editor):
    shown = ask(editor, types.TEXT_DOCUMENT_HOVER, "!Log[{'Type': 1}|‸Type];").contents.value
    assert "Holds a number" in shown and "template" not in shown


def test_completion_follows_a_change_on_the_disk_before_the_next_check(editor):
    kit = "Agent: Kit InitCommands: { +Command: Make { return {@: 1}; } }"
    editor.open("a.bt", agent("!Log[(!Make)|‸];", uses="Kit"))
    for name in ("One", "Two"):
        editor.write("kit.bt", kit.replace("@", name))
        assert [item.label for item in editor.ask(types.TEXT_DOCUMENT_COMPLETION, "a.bt")] == [name]
