"""A kind that is known saves a check, and one that is not known keeps it."""

import pytest
from simulation import main, plans, python_of, simulate


@pytest.mark.parametrize(
    ("statements", "python"),
    [
        ("+Var: A = 2; +Var: B = A * A; !Log[B + 1];", "log(me, B + 1)"),
        ("+Var: A = 2; !Log[A * A]; A = 'x';", "log(me, multiply(A, A))"),
        ("+Var: A = 2; !Log[A * A]; A = A + A; A -= !Gamestate:X;", "log(me, in_range(A * A))"),
        ("+Var: A = 0; while (A < 9) A += 1;", "while A < 9 and"),
        ("+Var: A = 0; while (A < 9) A += 1;", "A = A + 1 if A < 1000000000 else add(A, 1)"),
        ("+Var: A = 0; +Var: B = 1; A = B; B = A + B; !Log[A < B];", "log(me, A < B)"),
        ("+Var: A = 0; A += !Gamestate:X; !Log[-A];", "log(me, negate(A))"),
        ("+Var: A = 2; +Plan: P { *Execute: { !Log[-A]; } }", "log(me, negate(A))"),
        ("for (0 >> I < 3) !Log[I % 2];", "log(me, I % 2)"),
        ("for (0 >> I < 3) I += 1;", "while I < 3 and"),
        ("for (0 >> I < 3) I = null;", "while bound(I) < 3 and"),
        ("foreach (I in [1]) !Log[-I];", "log(me, negate(I))"),
        ("foreach (B in Belief:B) !Log[B|X];", 'log(me, B.data.get("X"))'),
        ("+Var: B = Belief:B|Me; !Log[B|X];", 'log(me, None if B is None else B.data.get("X"))'),
        ("!Log[!Abs[1] < !MyId];", "absolute(1) < me.id"),
        (
            "!Log[!Distance[null, null] < 1];",
            "it__ < 1 if type(it__ := distance(None, None)) in NUMBERS else",
        ),
        ("!Log[!Copy[1] < 2];", "copy(1) < 2"),
        ("!Log[!Gamestate:Turn > 2];", 'gamestate(me, "Turn") > 2'),
        ("+Var: T = !Gamestate:Time; !Log[T > 2];", "T > 2 if type(T) in NUMBERS else numeric_greater(T, 2)"),
        ("+Plan: P { *On: B as E *Execute: { !Log[E.source > E.key]; } }", "greater(E.source, E.key)"),
        ("+Plan: P { *On: B as E *Execute: { !Log[E.source > 1]; } }", "E.source > 1"),
        ("+Plan: P { *On: B as E *Execute: { E = null; !Log[-E.source]; } }", "negate(source_of(E))"),
    ],
)
def test_what_is_checked_at_run_time(statements, python):
    assert python in python_of(main(statements))


def test_a_later_assignment_counts_for_an_earlier_use():
    seen = simulate(main("+Var: A = 1; for (0 >> I < 2) { !Log[A + 1]; A = 'a'; }"))
    assert seen.texts == ["2", "a1"]


@pytest.mark.parametrize("length", range(1, 8))
def test_a_text_that_a_loop_hands_from_variable_to_variable(length):
    declared = "".join(f"+Var: V{n} = 1;" for n in range(length + 1))
    handed = "".join(f"V{n} = V{n + 1};" for n in range(length))
    seen = simulate(
        main(f"{declared} for (0 >> I <= {length}) {{ {handed} V{length} = 'a'; }} !Log[V0 + 1];")
    )
    assert seen.texts == ["a1"]


def test_a_command_that_hides_a_built_in_has_not_its_kind():
    hiding = "InitCommands: { +Command: Abs['X'] { return 'abs'; } }"
    assert simulate(plans("!Log[!Abs[1] + 1];", more=hiding)).texts == ["abs1"]
