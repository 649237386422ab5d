"""Plans, handlers, goals, waits and perceptions through the turns."""

import pytest
from simulation import load, main, plans, simulate

CASES = {
    "priority, then the order of triggering": (
        """+Plan: A { *Execute: { !Log['a']; } } +Plan: B { *Execute: { !Log['b']; } }
        +Plan: C { *Priority: 0.5 *Execute: { !Log['c']; } } !Trigger[B] !Trigger[A] !Trigger[C]""",
        ["1 c", "1 b", "1 a"],
    ),
    "a resumed run keeps its place": (
        """+Plan: A { *Execute: { !Trigger[B]; wait 0.2; !Log['a']; } } +Plan: B { *Execute: { !Log['b']; } }
        !Trigger[A]""",
        ["2 a", "2 b"],
    ),
    "triggered again before it ran, an intention waits a turn": (
        """+Plan: A { *Execute: { !DeTrigger[B]; !Trigger[B]; } } +Plan: B { *Execute: { !Log['b']; } }
        !Trigger[A] !Trigger[B]""",
        ["2 b"],
    ),
    "triggered while waiting, it starts after the run ends": (
        """+Plan: A { *Execute: { !Log['start']; if (!Gamestate:Turn == 1) { !Trigger[A]; wait 3; } } }
        !Trigger[A]""",
        ["1 start", "5 start"],
    ),
    "a running plan is neither triggered nor waiting": (
        "+Plan: A { *Execute: { wait 1; !Log[!IsAlreadyTriggered[A]]; } } !Trigger[A]",
        ["2 false"],
    ),
    "a run outlives its own DeTrigger, which stops Repeat": (
        "+Plan: A { *Repeat: true *Execute: { !ClearMind; wait 1; !Log['on']; } } !Trigger[A]",
        ["2 on"],
    ),
    "a run that removes its plan ends at its next wait": (
        "+Plan: A { *Repeat: true *Execute: { -Plan: A; !Log['on']; wait 1; !Log['wrong']; } } !Trigger[A]",
        ["1 on"],
    ),
    "a replaced plan finishes with its old clauses": (
        """+Plan: A { *Execute: { +Plan: A { *Execute: { !Log['new'];
        } } !Trigger['A']; wait 2; !Log['old']; } }
        !Trigger[A]""",
        ["3 old", "4 new"],
    ),
    "Repeat follows OnFail, and runs OnTrigger": (
        """+Plan: A { *Repeat: true *VerifyConditions: { !Gamestate:Turn < 3 } *OnTrigger: { !Log['t']; }
        *Execute: { !Fail['x']; } *OnFail: { !Log[Error]; } } !Trigger[A]""",
        ["1 t", "1 x", "1 t", "2 x", "2 t"],
    ),
    "a fault in an until condition is the run's": (
        """+Plan: A { *Execute: { wait until (1 / (3 - !Gamestate:Turn) < 0); } *OnFail: { !Log[Error]; } }
        !Trigger[A]""",
        ["3 division by zero"],
    ),
    "patience of zero gives up at once": (
        "+Plan: A { *Execute: { wait until (false) for 0; wait -1; !Log['on']; } } !Trigger[A]",
        ["1 on"],
    ),
    "a change through an alias wakes a condition": (
        """+Plan: A { *Execute: { +Belief: Box|Me|{L: []}; +Var: L = Box|L; wait 4; !Append[L, 1]; } }
        +Plan: B { *VerifyConditions: { Belief:Box|Me|L } *Execute: { !Log['full'];
        } } !Trigger[A] !Trigger[B]""",
        ["6 full"],
    ),
    "captured values are kept between runs": (
        """+Plan: A { *Execute: { +Var: L = [];
        +Plan: B { *Repeat: true *VerifyConditions: { L.length < 2 } *Execute: { !Append[L, 0]; !Log[L]; } }
        !Trigger[B]; wait 5; !Log[L]; } } !Trigger[A]""",
        ["2 [0]", "3 [0, 0]", "6 []"],
    ),
    "a capture passes through the plan between": (
        """+Plan: A { *Execute: { !Fail['first']; } *OnFail: { +Plan: B { *Execute: {
            +Plan: C { *Execute: { !Fail[Error + ' second']; } *OnFail: { !Log[Error]; } } !Trigger[C];
        } } !Trigger[B]; } } !Trigger[A]""",
        ["3 first second"],
    ),
    "a handler misses no event, and takes later ones next turn": (
        """+Plan: H { *On: A, B, A as E *Execute: { !Log[E.name + E.key]; if (E.key == 1) +Belief: B|3; } }
        +Plan: M { *Execute: { +Belief: A|1; +Belief: B|2; +Belief: A|2|{N: 0}; A|N = 1; -Belief: A; } }
        !Trigger[M]""",
        ["2 A1", "2 B2", "2 A2", "3 B3"],
    ),
    "DeTrigger empties a handler's queue": (
        """+Plan: H { *On: A as E *Execute: { !Log[E.key]; !DeTrigger[H]; } }
        +Plan: M { *Execute: { +Belief: A|1; +Belief: A|2; wait 2; +Belief: A|3; } } !Trigger[M]""",
        ["2 1", "4 3"],
    ),
    "a handler cannot be triggered": (
        """+Plan: H { *On: A } +Plan: M { *Execute: { !Trigger['H'];
        } *OnFail: { !Log[Error]; } } !Trigger[M]""",
        ["1 H is a handler: beliefs start it, and it cannot be triggered"],
    ),
    "a goal's name stands for all its plans": (
        """+Plan: A { *Achieves: G } +Plan: B { *Achieves: G } +Plan: M { *Execute: {
        !Trigger[B]; !Log[!IsAlreadyTriggered[G]]; !DeTrigger[G]; !Log[!IsAlreadyTriggered[B]];
        -Plan: G; !Trigger['A']; } *OnFail: { !Log[Error]; } } !Trigger[M]""",
        ["1 true", "1 false", "1 this agent has no plan named A"],
    ),
    "a perception keeps its beat and its state when replaced": (
        """+Plan: M {
        *Execute: { +Perception: P { *Every: 2 *Perceive: { !Log['old']; } } !Activate[P]; wait 1;
        !Activate[P]; +Var: N = 7;
        +Perception: P { *Continuous: false *Perceive: { !Log[N]; } } } } !Trigger[M]""",
        ["2 old", "4 7"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_timeline(name):
    source, timeline = CASES[name]
    world = simulate(plans(source))
    assert (world.timeline, world.messages) == (timeline, [])


def test_a_fault_in_on_trigger_ends_that_clause_alone():
    world = simulate(
        main("+Plan: A { *OnTrigger: {\n!Fail['x']; } *Execute: { !Log['a']; } } !Trigger[A]; !Log['on'];")
    )
    assert world.timeline == ["1 on", "2 a"]
    assert [(fault.line, fault.message) for fault in world.faults] == [(3, "x")]


def test_a_faulting_condition_is_reported_in_every_turn():
    world = simulate(plans("+Plan: A { *VerifyConditions: { 1 / 0 } } !Trigger[A]"), turns=3)
    assert [fault.turn for fault in world.faults] == [1, 2, 3]


def test_a_name_whose_init_statement_faulted_is_null():
    world = simulate(
        "Agent: T InitBeliefs: { +Belief: A|(null); +Belief: B|Me|{N: A}; } InitPlans: { !Log[Belief:B] }"
    )
    assert world.texts == ["[B|Me|true|{'N': null}]"]
    assert len(world.faults) == 1


def test_a_fault_in_a_used_command_names_its_own_file():
    base = "Agent: Base\nInitCommands: {\n+Command: Half['X'] {\nreturn X / 2; } }"
    [fault] = simulate(load("Agent: T Uses: Base InitPlans: { !Half['a']; }", base)).faults
    assert str(fault).endswith(
        "Base.bt:4: fault in T#1, turn 1: `/` needs two numbers, not a string and a number"
    )


def test_commands_are_bound_where_they_are_written():
    base = "Agent: Base InitCommands: { +Command: Who { return 'base'; } } InitPlans: { !Log[!Who] }"
    top = "Agent: T Uses: Base InitCommands: { +Command: Who { return 'top'; } } InitPlans: { !Log[!Who] }"
    assert simulate(load(top, base)).texts == ["base", "top"]


def test_each_agent_has_its_own_seeded_stream():
    roller = load(main("for (0 >> I < 600) !Log[!RandomInt[1, 6]]; !Log[!Random];"))
    alone, together = simulate(roller), simulate(roller, roller)
    assert together.texts[:601] == alone.texts != together.texts[601:]
    assert simulate(roller, seed=1).texts != alone.texts
    assert all(70 < alone.texts.count(face) < 130 for face in "123456")
    assert 0 <= float(alone.texts[-1]) < 1
