"""What comes close to a rule without breaking it gets no error and no warning."""

import pytest
from checking import codes, errors, running, section


@pytest.mark.parametrize(
    "statements",
    [
        "if (true) { +Var: A = 1; !Log[A]; } else { +Var: A = 2; !Log[A]; }",
        "+Belief: N|Me; +Var: N = 1; N = N + 1;",
        "+Plan: Dying { } +Var: Dying = 1; !Log[Dying];",
        "+Var: N = 1; +Belief: N|Me; N = N + 1;",
        "$Belief: News|Me; News|N = 1; !Log[News|N];",
        "+Var: Error = 1; +Plan: Dying { *OnFail: { !Log[Error]; } } !Log[Error];",
        "+Var: A = 1; +Plan: Dying { *Execute: { +Var: B = A; B = B + 1; wait B; } }",
        "+Var: _Spare = 1; for (0 >> I < 2) { } foreach (Item in []) { }",
        "for ('abc'.length << I >= [1][0]) { if (I > 1) continue; break; }",
        "+Belief: A|Me; Belief:A|Me|N = 1; Belief:A[0]|M = 1; Belief:A|Me['K'] = Belief:A|Me|K + A|N + A|M;",
        "+Belief: A|Me; Belief:A|Me['a' + 'b'] = 1; !Log[A|ab];",
        "+Belief: A|Me; +Var: B = Belief:A|Me; B['a' + 'b'] = 1; !Log[A|ab];",
        "+Belief: A|Me; foreach (B in Belief:A) B|Seen = true; !Log[A|Seen];",
        "+Belief: Me|Me; !Log[Belief:Me|Me + Belief:KnownAgents|Me|Name];",
        "+Var: Id = 1; +Belief: A|(Id); +Belief: A|'Id';",
        "!WalkTo:Queued|Group['Ids': [1], 'X': 1, 'Z': 2]; !Halt:Group[[1]]; !Formation:Queued['box', []];",
        "!SendMessage:Tell|Broadcast[$Belief: Bid|Me|{'N': 1}]; !Log[Belief:Bid|Me|N];",
        "+Plan: Walk { *Achieves: Travel } !Trigger[Travel];",
        "+Plan: Help { } !SendMessage:Achieve|Broadcast['Help'];",
        "$Plan: Gift { } !SendMessage:TellHow|Broadcast[Gift];",
        "+Plan: Step1 { } !Trigger['Step' + 1];",
        "+Plan: Walk { } +Var: Next = 'Walk'; !Trigger[Next];",
        "+Plan: Hear { *On: KnownAgents *Priority: 1 *OnFail: { } }",
        "+Perception: Eye { } !Activate[Eye]; !Log[!Agents[Test]];",
    ],
)
def test_statements(statements):
    assert codes(running(statements)) == []


def test_commands_may_be_called_before_they_are_defined():
    commands = "+Command: A['Unused'] { return !B; } +Command: B { return !A[1]; }"
    assert codes(section("InitPlans", "!A[1];") + f"InitCommands: {{ {commands} }}") == []


@pytest.mark.parametrize(
    "text",
    [
        running("+Var: A = ;\n!Log[A];"),
        running("+Var A 1 2 3;\n!Log[A];\nA = 2;"),
        running("!WalkTo[1 2];"),
        running("!WalkTo[1, ) (];"),
        running("for (0 >> I ? 3) { !Log[I]; break; }"),
        running("+Var: A = 'open;\n!Log[A];"),
        "Agent: Test\nInitCommands: { +Command ? ? Go { } }\nInitPlans: { !Go; }",
        "Agent: Test\nUses: ? ?\nInitPlans: { !FromThere; }",
    ],
)
def test_nothing_follows_from_a_syntax_error(text):
    assert set(codes(text)) == {"syntax"}


def test_the_rest_of_a_file_with_a_syntax_error_is_checked():
    text = running("+Var: A = ;\n!Log[B];\n!Frobnicate;\nbreak;")
    assert [(line, code) for _, line, code in errors(text)] == [
        (4, "syntax"),
        (5, "undeclared-variable"),
        (6, "unknown-command"),
        (7, "misplaced"),
    ]


def test_a_plan_in_a_perceive_clause_in_a_command_gets_one_error():
    text = section("InitCommands", "+Command: C { +Perception: P { *Perceive: {\n+Plan: Dying { } } } }")
    assert errors(text) == [("main", 2, "misplaced"), ("main", 3, "plan-in-perceive")]


@pytest.mark.parametrize(
    "plans",
    [
        "$Plan: P { } +Plan: P { }",
        "+Plan: P { *Execute: { +Plan: P { } wait 1; +Plan: P { } } }",
        "+Plan: P { *Execute: { if (true) +Plan: P { } else +Plan: P { } } }",
    ],
)
def test_only_what_a_section_itself_stores_is_added_twice(plans):
    others = "InitPerceptions: { +Perception: P { } }"
    assert codes(section("InitPlans", plans + " !Trigger[P];") + others) == []
