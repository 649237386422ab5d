"""What operators and goals mean, and what is said of those that are malformed."""

import pytest
from command_line import ROOT
from docs.harness import run_page
from runtime.planning.problems import Problem
from simulation import main, simulate

TAKE = "{Take: {Needs: [['Box', '?Box', {Holds: '?Item'}]]; Adds: [['Has', 'Me', {Item: '?Item'}]]}}"


def logged(statements):
    world = simulate(main(statements))
    assert not world.faults
    return world.texts


def test_the_manual(tmp_path):
    assert run_page(ROOT / "docs" / "planning.md", tmp_path) == 2


def test_planning_changes_no_belief():
    assert logged(f"""
        +Belief: Box|1|{{Holds: 'key'}};
        !Log[!FindPlan[{TAKE}, [['Has', 'Me']]]];
        !Log[Belief:Has];""") == ["[{'Operator': 'Take'; 'Box': 1; 'Item': 'key'}]", "[]"]


def test_beliefs_and_operators_held_false_do_not_count():
    assert logged("""
        +Belief: Door|Open|false;
        +Belief: Operator|Kick|false|{Adds: [['Door', 'Open']]};
        !Log[!FindPlan[Belief:Operator, [['Door', 'Open']]]];
        +Belief: Operator|Push|{Unless: [['Door', 'Open']]; Adds: [['Door', 'Open']]};
        !Log[!FindPlan[Belief:Operator, [['Door', 'Open']]]];""") == ["null", "[{'Operator': 'Push'}]"]


def test_adding_replaces_the_whole_belief():
    paint = {"Paint": {"Adds": [["Car", 1, {"Colour": "red"}]]}}
    beliefs = {("Car", 1): {"Fuel": 5}}
    assert Problem(paint, beliefs, [["Car", 1, {"Colour": "red", "Fuel": 5}]]).plan() is None
    assert Problem(paint, beliefs, [["Car", 1, {"Fuel": None}]]).plan() == [{"Operator": "Paint"}]


def test_a_question_mark_in_a_belief_is_text():
    assert logged(f"""
        +Belief: Box|'?Item'|{{Holds: '?What'}};
        !Log[!FindPlan[{TAKE}, [['Has', 'Me', {{Item: 'key'}}]]]];
        !Log[!FindPlan[{TAKE}, [['Has', 'Me', {{Item: '??What'}}]]]];""") == [
        "null",
        "[{'Operator': 'Take'; 'Box': '?Item'; 'Item': '?What'}]",
    ]


def test_entries_match_by_content():
    assert logged(f"""
        +Belief: Box|1|{{Holds: {{X: 1; Z: ['2']}}}};
        +Belief: Box|2|{{Holds: {{X: 1; Z: [4 / 2]}}}};
        !Log[(!FindPlan[{TAKE}, [['Has', 'Me', {{Item: {{Z: [2]; X: 1}}}}]]])[0]|Box];""") == ["2"]


def test_changing_a_step_changes_no_belief():
    assert logged(f"""
        +Belief: Box|1|{{Holds: [1]}};
        +Var: Steps = !FindPlan[{TAKE}, [['Has', 'Me']]];
        !Append[Steps[0]|Item, 2];
        !Log[[Steps[0]|Item, Belief:Box|1|Holds]];""") == ["[[1, 2], [1]]"]


def test_a_list_never_becomes_a_key():
    name = {"Name": {"Needs": [["Box", 1, {"Holds": "?Item"}]], "Adds": [["Named", "?Item"]]}}
    assert Problem(name, {("Box", 1): {"Holds": [1]}}, [["Named", "?Any"]]).plan() is None


def test_an_entry_that_contains_itself_faults_only_if_a_pattern_reads_it():
    world = simulate(
        main(f"""
        +Var: Ring = []; !Append[Ring, Ring];
        +Belief: Box|1|{{Holds: 'key'; Label: Ring}};
        !Log[(!FindPlan[{TAKE}, [['Has', 'Me']]]).length];
        Belief:Box|1|Holds = Ring;
        !Log[!FindPlan[{TAKE}, [['Has', 'Me']]]];""")
    )
    assert (world.texts, world.messages) == (["1"], ["a value nested more than 500 deep"])


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"Add": []}, "has an unknown entry 'Add': did you mean 'Adds'?"),
        ({"needs": []}, "did you mean 'Needs'?"),
        ({"Cost": 1}, "it may have Needs, Unless, Adds, Deletes"),
        (7, "needs to be a record, not a number"),
        ({"Needs": None}, "needs to be a list of patterns, not null"),
        ({"Needs": ["At", "Me"]}, "a single pattern needs a list around it: [['At', 'Me']]"),
        ({"Needs": [["At"]]}, "['At'] is not [name, key] or [name, key, record]"),
        ({"Needs": [["?Name", 1]]}, "the name of a belief cannot be a variable"),
        ({"Needs": [["At", None]]}, "the key in ['At', null] is not a string or a number"),
        ({"Needs": [["At", "Me", "Home"]]}, "the third item of ['At', 'Me', 'Home'] is not a record"),
        ({"Needs": [["At", "?"]]}, "'?' has no name"),
        ({"Needs": [["At", "?Operator"]]}, "'?Operator' is taken"),
        ({"Needs": [["At", 1, {"Place": {"X": "?X"}}]]}, "a variable must be a whole key or entry"),
        ({"Needs": [["At", "?Who"]], "Adds": [["At", "?who"]]}, "not bound by Needs: did you mean '?Who'?"),
        ({"Unless": [["At", "?Who"]], "Deletes": [["At", "?Who"]]}, "'?Who' is not bound by Needs"),
        ({"Deletes": [["At", "Me", {"X": 1}]]}, "a whole belief is removed, so write ['At', 'Me']"),
    ],
)
def test_a_malformed_operator_is_named_with_the_cause(parts, cause):
    [message] = Problem({"Move": parts}, {}, []).ask().messages
    assert "the operator 'Move'" in message and cause in message


@pytest.mark.parametrize(
    ("operators", "goal", "cause"),
    [
        (None, [], "needs a list of beliefs, or a record, as its operators, not null"),
        ([{"Needs": []}], [], "but this list holds a record"),
        ({}, "Win", "needs a list of patterns, or a record, as its goal, not a string"),
        ({}, ["At", "Me"], "of the goal, a single pattern needs a list around it"),
        ({}, {"Adds": []}, "the goal has an unknown entry 'Adds'"),
    ],
)
def test_wrong_arguments_are_faults(operators, goal, cause):
    [message] = Problem(operators, {}, goal).ask().messages
    assert cause in message
