"""Each way to get each code: the source, and the diagnostics as the user sees them."""

import pytest
from checking import check, codes, running, section

from botalk.cli.display.diagnostics import render_plain

WALK = "+Plan: Walk['X', 'Z'] { }\n"


def ruled(rules, commands=""):
    return f"Agent: Test\nInitBeliefs: {{\n{rules}\n}}\nInitCommands: {{ {commands} }}\n"


CASES = {
    "duplicate-variable": {
        "same block": running("+Var: A = 1;\n+Var: A = A;"),
        "counter": running("+Var: I = 1;\nfor (0 >> I < 3) { }"),
        "item": running("foreach (X in []) foreach (X in []) { }"),
        "from outside a nested plan": running("+Var: A = 1;\n+Plan: Dying { *Execute: { +Var: A = 2; } }"),
        "past a belief of that name": running("+Var: A = 1;\n+Belief: A|Me;\n+Var: A = 2;"),
        "Error": section("InitPlans", "+Plan: Dying { *OnFail: { +Var: Error = 1; } }"),
        "event": section("InitPlans", "+Plan: P { *On: KnownAgents as E *Execute: { +Var: E = 1; } }"),
        "parameter": section("InitCommands", "+Command: C['A', 'A'];"),
        "step": running("+Var: A = [];\n!Log[[A foreach (X in A) with (A = X)]];"),
    },
    "undeclared-variable": {
        "misspelled": running("+Var: Count = 1;\n!Log[Cuont];"),
        "a constant in capitals": running("!Log[True];"),
        "after its block": running("if (true) { +Var: Inner = 1; }\n!Log[Inner];"),
        "in a rule": ruled("+Rule: Big|(Size);"),
        "receiver": running("!SendMessage:Achieve|Boss[Main];"),
        "assigning to a made belief": running("$Belief: News|Me;\nNews = 1;"),
        "assigning to a made plan": running("Main = 1;\n+Plan: Dying { }\nDying = 1;"),
        "a parameter called none": "Agent: Test\nInitCommands: { +Command: C[none]; }\nInitPlans: { !C[X]; }",
    },
    "captured-assignment": {
        "to it": running("+Var: A = 1;\n+Perception: P { *Perceive: { A += A; } }"),
        "through it": running("+Var: A = {B: []};\n+Plan: Dying { *Execute: { A|B[0] = 1; } }"),
        "through a belief": running("$Belief: B|Me;\n+Plan: Dying { *Execute: { B|N = 1; } }"),
    },
    "plan-in-perceive": {
        "deep": section("InitPerceptions", "+Perception: P { *Perceive: { while (true) $Plan: Dying { } } }"),
    },
    "perception-in-perceive": {
        "direct": section("InitPerceptions", "+Perception: P { *Perceive: { +Perception: Q { } } }"),
    },
    "for-bound": {
        "both": running("for (null >> I < {}) { }"),
        "arithmetic": running("for (0 >> I < 2 * -(1 + 'x')) { }"),
        "beliefs": running("for (0 >> I < Belief:KnownAgents) { }"),
    },
    "for-direction": {"up": running("for (3 >> I >= 0) { }"), "down": running("for (0 << I < 3) { }")},
    "unknown-command": {
        "misspelled": running("!Triger[Main];\n!Activat[Unknown];"),
        "like no other": running("!Frobnicate;"),
        "a goal": running("+Plan: Fetch['What'] { }\n!Intend:Fetch['tea'];\n!Fetch['beer'];"),
        "like an own one": "Agent: Test\nInitCommands: { +Command: Patrol; }\nInitPlans: { !Patorl; }",
    },
    "command-signature": {
        "too few": running("!WalkTo[1];"),
        "too many": running("!Log[1, 2];"),
        "label": running("!Trigger['Plan name': Main];"),
        "order": running("!Train['Count': 1, 'Type': 'x'];"),
        "group without ids": running("!Attack:Group[1];"),
        "unknown option": running("!Attack:Qeued[1];\n!Formation:Group['box', []];"),
        "option twice": running("!Attack:Queued|Queued[1];"),
        "computed option": running("!Attack:('Queued')[1];"),
        "option on no order": running("!Log:Queued[1];"),
        "option on own order": section("InitCommands", "+Command: Go['It\\'s'] { !Go:Queued[1]; }"),
        "message without options": running("!SendMessage[Main];"),
        "message type": running("!SendMessage:Tel|Broadcast[$Belief: A|Me];\n!SendMessage:('Tell')|(1)[1];"),
        "mark shape": running("!Draw[1];\n!Draw:Circel[1, 2, 3];\n!Draw:Line[1, 2, 3];"),
        "mark colour": running(
            "!Draw:Text|Rde[1, 2, 3];\n!Draw:Text|(1)[1, 2, 3];\n!Draw:Text|Red|Blue[1, 2, 3];"
        ),
        "no receiver": running("!SendMessage:Achieve[Main];"),
        "two receivers": running("!SendMessage:Achieve|(1)|(2)[Main];"),
        "no goal": running("!Attempt[1];"),
        "a goal's receivers": running("!Achieve:Main|(1)|(2);\n!Intend:Main|(1)|(2);"),
        "waiting for Broadcast": running("!Achieve:Main|Broadcast;"),
        "a goal's arguments": running(WALK + "!Achieve:Walk[1];\n!Intend:Walk['X': 1, 'Y': 2];"),
        "a used module's goal": "Agent: Test\nUses: Rider\nInitPlans: { !Intend:Travel; }",
        "indexing Intentions": running("!Log[!Intentions[0]];"),
    },
    "duplicate-command": {
        "twice": section("InitCommands", "+Command: Go; +Command: Go['X'];"),
        "reserved": section("InitCommands", "+Command: SendMessage; +Command: Gamestate;"),
    },
    "goal-signature": {
        "own": running(WALK + "+Plan: Run['Z', 'X'] { *Achieves: Walk }\n!Achieve:Walk[1, 2];"),
        "used": "Agent: Test\nUses: Rider\nInitPlans: { +Plan: Travel { } !Trigger[Travel]; }",
        "together": "Agent: Test\nUses: Rider, Sailor\n",
    },
    "rule-cycle": {
        "own": ruled(
            "+Rule: A|Me if (Belief:B);\n+Rule: B|Me if (!HasA);", "+Command: HasA { return Belief:A; }"
        ),
        "together": "Agent: Test\nUses: Hen, Egg\n",
    },
    "misplaced": {
        "call in an expression": running("!Log[!Achieve:Main];\nif ((!Attempt:Main)) return;"),
        "call in another clause": running(
            "+Plan: Dying { *While: { !Attempt:Main }\n*OnFail: { !Achieve:Main; } }"
        ),
        "call in a command": section("InitCommands", "+Command: C { !Achieve:('Go' + 1); }"),
        "call in a section": section("InitPlans", "+Plan: P { } !Achieve:P;"),
        "call in a rule": ruled("+Rule: A|Me if (!Attempt:('Go' + 1));"),
        "for": running("!Intend:Main for 1;\n!Log[1] for 1;"),
        "for after a defined Achieve": running("!Achieve[1] for 1;", uses="Old"),
        "rule": running("+Rule: A|Me;"),
        "parameters": running(
            "+Plan: Dying['A'] { }\n+Plan: P['A'] { *Repeat: true *OnTrigger: { } }\n!Intend:P[1];\n"
            "+Plan: Q['A'] { *On: KnownAgents }"
        ),
        "built-in command in a rule": ruled("+Rule: A|(!Random)\nif (!Remove[[], 0]);"),
        "defined command in a rule": ruled(
            "+Rule: A|Me\nif (!Outer)\nif (!Store)\nif (!Forget)\nif (!Change[{}])\nif (!Host);",
            "+Command: Outer { !Inner; } +Command: Inner { !Log[1]; } +Command: Store { +Belief: B|Me; }\n"
            "+Command: Forget { -Belief: B; } +Command: Change['R'] { R|X = 1; } +Command: Host;",
        ),
        "in InitBeliefs": section("InitBeliefs", "!Log[1]; $Belief: A|Me; -Belief: A;"),
        "in InitPerceptions": section("InitPerceptions", "+Plan: Dying { } +Belief: A|Me;"),
        "in InitPlans": section("InitPlans", "if (true) { wait 1; break; } +Perception: P { } +Command: C;"),
        "in InitCommands": section("InitCommands", "return;"),
        "command in a plan": running("+Command: C { }"),
        "wait in a command": section("InitCommands", "+Command: C { wait until (true); }"),
        "wait in a nested clause": running("+Plan: Dying { *OnFail: { wait 1; } }"),
        "loop of another clause": running("while (true) +Plan: Dying { *Execute: { continue; } }\nbreak;"),
        "made in a command": section("InitCommands", "+Command: C { +Plan: Dying { } +Perception: P { } }"),
        "gamestate": running("!Gamestate:Turn;"),
        "whole belief": running("+Belief: A|Me;\nBelief:A = 1;\nBelief:A|Me = 1;\nBelief:A[0] = 1;"),
        "belief argument": running("!Log[$Belief: A|Me];\n!SendMessage:Achieve|Broadcast[$Belief: A|Me];"),
        "clause": running("+Plan: Dying { *Every: 2 }\n+Perception: P { *Repeat: true }"),
        "clause of a belief": running("+Belief: A|Me { *Priority: 1 }"),
        "handler": section(
            "InitPlans", "+Plan: P { *On: KnownAgents *Repeat: true *Achieves: G *OnTrigger: { } }"
        ),
    },
    "duplicate-clause": {
        "plan": running("+Plan: Dying { *Priority: 1 *Priority: 2 }"),
        "perception": running("+Perception: P { *Every: 1 *Every: 2 }"),
        "belief": running("+Belief: A|Me { *Data: {} *Data: {} }"),
        "section": "Agent: Test\nInitPlans: { }\nInitPlans: { }\n",
    },
    "unknown-property": {
        "misspelled": running("!Log[[].lenght];"),
        "an entry": running("!Log[{}.Position];"),
    },
    "unknown-module": {
        "missing": "Agent: Test\nUses: JobTable\n",
        "misspelled": "Agent: Test\nUses: Rihgt\n",
    },
    "module-cycle": {"itself": "Agent: Test\nUses: Main\n", "through another": "Agent: Test\nUses: Back\n"},
    "module-clash": {"all kinds": "Agent: Test\nUses: Left, Right\n"},
    "unused-variable": {
        "with": running("!Log[[X foreach (X in []) with (Y = X)]];"),
        "only assigned": running("+Var: A = 1;\nA = 2;"),
        "event": section("InitPlans", "+Plan: P { *On: KnownAgents as E }"),
    },
    "literal-key": {"made and read": running("+Var: Id = 1;\n+Belief: A|Id|{'N': Id};\n-Belief: A|Id;")},
    "unknown-gamestate": {"both": running("!Log[!Gamestate:Enemys + !Gamestate:Weather];")},
    "hidden-command": {
        "built in": section("InitCommands", "+Command: Abs;"),
        "used": "Agent: Test\nUses: Left\nInitCommands: { +Command: Go; }\n",
    },
    "added-twice": {
        "plan": section("InitPlans", "+Plan: P { } !Trigger[P];\n+Plan: P { } !Trigger[P];"),
        "perception": section("InitPerceptions", "+Perception: P { } !Activate[P];\n+Perception: P { }"),
        "three times": section("InitPlans", "+Plan: Dying { }\n+Plan: Dying { }\n+Plan: Dying { }"),
        "triggered between": section(
            "InitPlans", "+Plan: P { *OnTrigger: { !Log[1]; } } !Trigger[P];\n+Plan: P { }"
        ),
        "sent between": section("InitPlans", "+Plan: P { } !SendMessage:TellHow|Broadcast[P];\n+Plan: P { }"),
    },
    "unknown-plan": {
        "each place": running("!Trigger[Mian];\n!DeTrigger['Mian'];\n-Plan: Other;"),
        "called": running("!Achieve:Mian;\n!Intend:('Mian');\n!Intend:Other|Broadcast;"),
        "no plan fits": running(WALK + "!Achieve:Walk|(2)[1];"),
        "a handler": running("+Plan: Hear { *On: KnownAgents }\n!Achieve:Hear;"),
    },
    "unknown-perception": {
        "each place": running("+Perception: Watch { }\n!Activate[Wacth];\n-Perception: P;")
    },
    "unknown-belief": {
        "read": running("+Belief: Enemy|A;\n!Log[Belief:Enemys + Belief:Home|Me|X];"),
        "handled": section("InitPlans", "+Plan: P { *On: Alarm }"),
    },
    "unknown-entry": {
        "each way": running(
            "+Belief: Post|Me|{'Side': 1};\n!Log[Belief:Post|Me|Sdie];\n"
            "!Log[Belief:Post[0]['Sdie']];\n!Log[Post|Y];"
        ),
    },
    "untriggered-plan": {
        "only detriggered": running("+Plan: Idle { *Achieves: Rest }\n!DeTrigger[Idle];"),
        "never called": running("+Plan: Walk['To'] { *Achieves: Travel }"),
    },
}
DEFINITIONS = """
InitCommands: { +Command: Go; }
InitPerceptions: { +Perception: Eye { } }
InitPlans: { +Plan: Dying { *Execute: { +Plan: Tick { } !Trigger[Tick]; } } }
"""
MODULES = {
    "left": "Agent: Left" + DEFINITIONS,
    "right": "Agent: Right" + DEFINITIONS,
    "back": "Agent: Back\nUses: Main\n",
    "rider": "Agent: Rider InitPlans: { +Plan: Ride['To'] { *Achieves: Travel } }",
    "sailor": "Agent: Sailor InitPlans: { +Plan: Sail['Port', 'Ship'] { *Achieves: Travel } }",
    "hen": "Agent: Hen InitBeliefs: { +Rule: Hen|Me if (Belief:Egg); }",
    "egg": "Agent: Egg InitBeliefs: { +Rule: Egg|Me if (Belief:Hen); }",
    "old": "Agent: Old InitCommands: { +Command: Achieve['What']; }",
}
EACH_CASE = pytest.mark.parametrize(
    ("code", "text"),
    [pytest.param(code, text, id=f"{code}: {name}") for code in CASES for name, text in CASES[code].items()],
)


@EACH_CASE
def test_rendered(code, text, snapshot):
    assert set(codes(text, **MODULES)) == {code}
    rendered = "\n".join(render_plain(report) for report in check(text, **MODULES))
    assert f"{text.rstrip()}\n\n{rendered}" == snapshot


@pytest.mark.parametrize(
    "statements",
    [
        "+Var: Count = 1; !Log[Cuont];",
        "!Walkto[1, 2];",
        "!WalkTo[X: 1, Y: 2];",
        "!Attack:Qeued[1];",
        "!SendMessage:Acheive|Broadcast[Main];",
        "for (3 >> I >= 0) { }",
        "!Log[[].lenght + !Gamestate:Trun];",
        "+Var: Id = 1; +Belief: A|Id;",
        "!DeTrigger['Mian']; !DeTrigger[Mian];",
        "!Intend:Mian; !Intend:('Mian');",
        "+Plan: Walk['To'] { } !Achieve:Walk['Too': 1];",
        "!Log[!Intentions[0]];",
        "+Belief: A|Me|{'It\\'s': 1; 'Size': 2}; !Log[A['Its'] + A|Szie];",
    ],
)
def test_the_fixes_leave_nothing_to_report(statements):
    text = running(statements)
    fixes = [fix for found in check(text)[0].diagnostics for fix in found.fixes]
    assert fixes
    for fix in reversed(fixes):
        text = text[: fix.start] + fix.text + text[fix.end :]
    assert codes(text) == []
