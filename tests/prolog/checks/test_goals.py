"""Where a goal may be called, whether the call fits it, and whether its plans agree."""

import pytest
from checking import check, codes, errors, module, running, section

GOAL = "+Plan: Go['X'] { } "


def plans(content):
    return f"InitPlans: {{ {content} }}"


def achiever(name, labels, uses=""):
    return module(name, uses, plans(f"+Plan: By{name}[{labels}] {{ *Achieves: Travel }}"))


PLACES_FOR_A_WAITING_CALL = [
    "CALL;",
    "+Var: _A = CALL;",
    "+Var: _A = 0; _A = CALL; _A += CALL; _A -= CALL;",
    "+Var: A = [{}]; A[0]|X = CALL;",
    "return CALL;",
    "if (CALL) { } elseif (NOT CALL) { } elseif (not CALL) { } else CALL;",
    "while (CALL) CALL; while (NOT CALL) { }",
    "foreach (X in []) for (0 >> I < 2) CALL;",
    "+Plan: Dying { *Execute: { CALL; } }",
    "+Plan: Hear { *On: KnownAgents *Execute: { CALL; } }",
    "+Plan: Dying { *OnFail: { +Plan: Main { *Execute: { CALL; } } } }",
]
OTHER_PLACES = [
    "+Var: _A = (CALL);",
    "+Var: _A = {CALL};",
    "+Var: _A = NOT CALL;",
    "+Var: _A = CALL ?? 1;",
    "+Var: _A = [CALL];",
    "+Var: A = []; A[CALL] = 1;",
    "return CALL + 1;",
    "return -CALL;",
    "if (NOT NOT CALL) { }",
    "if (NOT (CALL)) { }",
    "if (true AND CALL) { }",
    "foreach (X in CALL) { }",
    "for (0 >> I < CALL) { }",
    "wait CALL;",
    "wait until (CALL);",
    "!Log[CALL];",
    "!Achieve:Go[CALL];",
    "!Achieve:(CALL);",
    "!Achieve:Go|(CALL)[1];",
    "!Achieve:Go[1] for CALL;",
    "+Belief: A|Me|(CALL);",
    "+Belief: A|Me { *Data: {'X': CALL} }",
    "!Log[[X foreach (X in []) if (CALL)]];",
    "+Plan: Dying { *VerifyConditions: { CALL } }",
    "+Plan: Dying { *While: { CALL } }",
    "+Plan: Dying { *OnTrigger: { CALL; } }",
    "+Plan: Dying { *OnFail: { CALL; } }",
    "+Plan: Dying { *Finally: { CALL; } }",
    "+Perception: Eye { *Perceive: { CALL; } }",
]


@pytest.mark.parametrize("call", ["!Achieve:Go[1]", "!Attempt:Go|(2)['X': 1] for 2 + 3"])
@pytest.mark.parametrize("place", PLACES_FOR_A_WAITING_CALL)
def test_a_waiting_call_may_stand_alone_in_execute(place, call):
    assert codes(running(GOAL + place.replace("CALL", call))) == []


@pytest.mark.parametrize("place", OTHER_PLACES)
def test_only_intend_may_stand_anywhere_else(place):
    assert codes(running(GOAL + place.replace("CALL", "!Attempt:Go[1]"))) == ["misplaced"]
    assert errors(running(GOAL + place.replace("CALL", "!Intend:Go[1]"))) == []


@pytest.mark.parametrize("name", ["InitBeliefs", "InitPerceptions", "InitPlans", "InitCommands"])
def test_a_waiting_call_in_a_section_is_one_error(name):
    assert errors(section(name, "!Achieve:Go;")) == [("main", 2, "misplaced")]


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("!Achieve:Go[$Belief: A|Me];", ["misplaced"]),
        ("!Intend:Go|Broadcast['X': $Belief: A|Me];", ["misplaced"]),
        ("$Belief: A|Me; !Achieve:Go[A];", []),
        ("!Achieve:Go[1]; +Plan: Dying['A'] { *Repeat: false }", ["misplaced", "misplaced"]),
        ("!Achieve:Go[1]; +Plan: Run['X'] { *Achieves: Go *While: { X } *Deadline: 1 *Priority: 1 }", []),
        ("!Achieve:Go[1]; +Plan: Dying[] { *Repeat: true }", []),
        ("!Achieve:Go[1]; !Unheard for 1;", ["unknown-command"]),
    ],
)
def test_what_else_is_misplaced(statements, expected):
    assert codes(running(GOAL + statements)) == expected


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("!Achieve:Go[X: 1];", []),
        ("!Achieve:Go;", ["command-signature"]),
        ("!Attempt:Go[1, 2] for 1;", ["command-signature"]),
        ("!Intend:Go['Y': 1];", ["command-signature"]),
        ("!Intend:Go|Broadcast[1];", []),
        ("!Attempt:Go|Broadcast[1];", ["command-signature"]),
        ("!Achieve:Go|(2)[1, 2];", ["unknown-plan"]),
        ("!Achieve:Go|(2)['Y': 1];", ["unknown-plan"]),
        ("!Achieve:('Go')[1];", []),
        ("!Achieve:('Go')[1, 2];", ["unknown-plan"]),
        ("!Achieve:('G' + 'o')[1, 2];", []),
        ("+Var: Go = 'Main'; !Achieve:Go;", []),
        ("!Achieve:Go[1]; $Plan: Gift['A'] { } !Achieve:Gift[1];", []),
        ("!Achieve:Go[1]; $Plan: Gift['A'] { } !Achieve:Gift;", ["unknown-plan"]),
        ("!Achieve:Go[1]; +Plan: P[none] { } !Achieve:P|(2)['unlabelled': 1];", ["unknown-plan"]),
        ("!Achieve:Go|Boss[1];", ["undeclared-variable"]),
        ("!Achieve:Go[1]; +Plan: Do['PlanName'] { } !Achieve:Do['PlanName': Rest];", ["undeclared-variable"]),
    ],
)
def test_calls(call, expected):
    assert codes(running(GOAL + call)) == expected


def test_a_call_is_held_to_the_goals_of_used_modules_and_only_warned_about_others():
    others = {"far": achiever("Far", "'To'"), "near": module("Near", "Far")}
    assert codes(running("!Achieve:Travel[1];", uses="Near"), **others) == []
    assert codes(running("!Achieve:Travel;", uses="Near"), **others) == ["command-signature"]
    assert codes(running("!Achieve:Travel[1];"), **others) == []
    assert codes(running("!Achieve:Travel;"), **others) == ["unknown-plan"]


def test_a_used_module_is_not_held_to_the_goals_of_its_user():
    used = module("Used", body=plans("!Intend:Travel[1, 2];"))
    assert errors(achiever("Main", "'To'", uses="Used"), used=used) == []


def test_any_known_plan_may_fit_a_call_of_another_agent():
    others = {"one": achiever("One", "'To'"), "two": achiever("Two", "'X', 'Z'")}
    assert codes(running("!Achieve:Travel|(2)[1]; !Achieve:Travel|(3)[1, 2];"), **others) == []


@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (["+Plan: A['X', 'Y'] { *Achieves: G }", "+Plan: B[X, Y] { *Achieves: G }"], []),
        (["+Plan: A['X', 'Y'] { *Achieves: G }", "+Plan: B['Y', 'X'] { *Achieves: G }"], [1]),
        (["+Plan: G { }", "+Plan: A['X'] { *Achieves: G }", "+Plan: B['X'] { *Achieves: G }"], [1, 2]),
        (["+Plan: A['X'] { *Achieves: G }", "+Plan: G { }", "+Plan: B['X'] { *Achieves: G }"], [1]),
        (["+Plan: A['X'] { *Execute: {", "if (X) +Plan: A { } } }"], [1]),
        (["+Plan: A { } +Plan: G { }", "+Plan: A['X'] { *Achieves: G }"], [1]),
        (["+Plan: G { *On: News }", "+Plan: A['X'] { *Achieves: G }", "+Plan: A { *On: News }"], []),
        (["$Plan: A { }", "+Plan: A['X'] { }", "$Plan: A['Y'] { }"], []),
    ],
)
def test_a_plan_is_compared_with_the_first_of_its_name_or_goal(lines, wrong):
    text = module("Main", body=plans("\n".join(lines)))
    assert errors(text) == [("main", 3 + index, "goal-signature") for index in wrong]


ACHIEVERS = {
    "left": achiever("Left", "'To'"),
    "twin": achiever("Twin", "'To'"),
    "right": achiever("Right", "'Port'"),
    "via_right": module("ViaRight", "Right"),
    "both": module("Both", "Left, Right"),
    "over_twin": achiever("OverTwin", "'Port'", uses="Twin"),
}


@pytest.mark.parametrize(
    ("uses", "own", "wrong"),
    [
        ("Left, Twin", "'To'", []),
        ("Left", "'Port'", [("main", 3)]),
        ("ViaRight", "'To'", [("main", 3)]),
        ("Left, Right", "'To'", [("main", 2)]),
        ("Right, Left", "'To'", [("main", 2), ("main", 3)]),
        ("Left, ViaRight, Right, Twin", "'To'", [("main", 2)]),
        ("Both", "'To'", [("both", 2)]),
        ("Left, Right, Both", "'To'", [("both", 2)]),
        ("Left, OverTwin", "'To'", [("over_twin", 3)]),
    ],
)
def test_a_difference_is_reported_where_the_plans_first_meet(uses, own, wrong):
    found = errors(achiever("Main", own, uses), **ACHIEVERS)
    assert found == [(name, line, "goal-signature") for name, line in wrong]


def test_each_module_has_its_own_order():
    """The program meets Right first, but for Inner it is Left that comes first."""
    inner = achiever("Inner", "'To'", uses="Left, Right")
    assert errors(module("Main", "Right, Inner"), inner=inner, **ACHIEVERS) == [
        ("inner", 2, "goal-signature")
    ]


def test_a_cycle_of_modules_ends_the_search_for_the_first_plan():
    back = achiever("Back", "'Port'", uses="Main")
    found = errors(achiever("Main", "'To'", uses="Back"), back=back)
    assert found == [("main", 2, "module-cycle"), ("back", 2, "module-cycle")]


@pytest.mark.parametrize(
    "call", ["!Achieve:Travel[1];", "!Attempt:Walk[1];", "!Intend:Travel|Broadcast[1];", "!Intend:('a' + 1);"]
)
def test_a_call_triggers_its_goal(call):
    assert codes(running("+Plan: Walk['To'] { *Achieves: Travel }" + call)) == []


def test_a_call_in_a_file_nearby_triggers_its_goal():
    worker = achiever("Main", "'To'")
    assert codes(worker) == ["untriggered-plan"]
    assert codes(worker, boss=running("!Achieve:Travel|(2)[1];")) == []


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("['A'] { *VerifyConditions: { A } *While: { A } *Execute: { A = 1; } *Finally: { A += 1; } }", []),
        ("['Unread'] { }", []),
        ("['Error'] { *OnFail: { !Log[Error]; } *Finally: { !Log[Error]; } }", []),
        ("['A'] { *Finally: { !Log[Error]; } }", ["undeclared-variable"]),
        ("['A'] { *Finally: { +Var: A = 1; } }", ["duplicate-variable"]),
        ("['A'] { *Execute: { +Plan: P['A'] { } } }", ["duplicate-variable"]),
        ("['A'] { *Execute: { +Plan: Dying { *Execute: { A = 1; } } } }", ["captured-assignment"]),
        ("['A'] { *Execute: { +Belief: B|A; } }", ["literal-key"]),
    ],
)
def test_parameters_are_variables(plan, expected):
    assert codes(section("InitPlans", f"+Plan: P{plan} !Intend:P[1];")) == expected


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ("*On: -KnownAgents as E *Finally: { !Log[E.removed]; }", []),
        ("*On: KnownAgents, -KnownAgents as E *While: { E } *Deadline: 2", []),
        ("*On: -KnownAgents as E", ["unused-variable"]),
        ("*On: -Unheard", ["unknown-belief"]),
        ("*On: -KnownAgents *Repeat: true", ["misplaced"]),
    ],
)
def test_removal_handlers(clauses, expected):
    assert codes(section("InitPlans", f"+Plan: P {{ {clauses} }}")) == expected


@pytest.mark.parametrize("call", ["!Achieve:Go[1, ) (];", "!Achieve:Go[1 2];", "!Achieve:?[1];"])
def test_nothing_follows_from_a_syntax_error(call):
    [report] = check(running(f"+Plan: Go['X', 'Z'] {{ }}\n{call}"))
    assert {each.code for each in report.diagnostics} == {"syntax"}
