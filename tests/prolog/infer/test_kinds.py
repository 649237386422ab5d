"""A kind that is known saves a check, and one that is not known keeps it."""

import pytest
from simulation import main, plans, python_of, simulate


@pytest.mark.parametrize(
    ("statements", "python"),
    [
        ("+Var: A = 2; +Var: B = A * A; !Log[B + 1];", "log(me, B + 1)"),
        ("+Var: A = 2; !Log[A + 1]; A = 'x';", "log(me, add(A, 1))"),
        ("+Var: A = 2; +Plan: P { *Execute: { !Log[A < 3]; } }", "log(me, A < 3)"),
        ("for (0 >> I < 3) !Log[I % 2];", "log(me, I % 2)"),
        ("for (0 >> I < 3) I = null;", "while bound(I) < 3 and"),
        ("foreach (I in [1]) !Log[-I];", "log(me, negate(I))"),
        ("!Log[!Abs[1] < !MyId];", "absolute(1) < me.id"),
        ("!Log[!Distance[null, null] < 1];", "less(distance(None, None), 1)"),
        ("!Log[!Copy[1] < 2];", "copy(1) < 2"),
        ("!Log[!Gamestate:Turn > 2];", 'gamestate(me, "Turn") > 2'),
        ("!Log[!Gamestate:Time > 2];", 'greater(gamestate(me, "Time"), 2)'),
        ("+Plan: P { *On: B as E *Execute: { !Log[E.source > E.key]; } }", "greater(E.source, E.key)"),
        ("+Plan: P { *On: B as E *Execute: { !Log[E.source > 1]; } }", "E.source > 1"),
        ("+Plan: P { *On: B as E *Execute: { E = null; !Log[E.source > 1]; } }", "greater(source_of(E), 1)"),
    ],
)
def test_what_is_checked_at_run_time(statements, python):
    assert python in python_of(main(statements))


def test_a_later_assignment_counts_for_an_earlier_use():
    seen = simulate(main("+Var: A = 1; for (0 >> I < 2) { !Log[A + 1]; A = 'a'; }"))
    assert seen.texts == ["2", "a1"]


def test_a_command_that_hides_a_built_in_has_not_its_kind():
    hiding = "InitCommands: { +Command: Abs['X'] { return 'abs'; } }"
    assert simulate(plans("!Log[!Abs[1] + 1];", more=hiding)).texts == ["abs1"]
