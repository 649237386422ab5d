"""An operator with a proof, or a guard in line, gives what the runtime's own function gives."""

import pytest
from simulation import main, plans, python_of, simulate

NUMBERS = ["0", "7", "-2.5", "999999999", "9007199254740992", "-9007199254740992", "1.7e308"]
VALUES = [*NUMBERS, "true", "null", "'a'", "[1]", "{X: 1}"]
# Nothing is proved of a command's result.
OPAQUE = "InitCommands: { +Command: Any['X'] { return X; } }"


def outcomes(statements):
    """What each logs, or its fault."""
    each = (
        f"+Plan: P{n} {{ *Execute: {{ {text} }} *OnFail: {{ !Log[Error]; }} }} !Trigger[P{n}];\n"
        for n, text in enumerate(statements)
    )
    texts = simulate(plans("".join(each), more=OPAQUE)).texts
    assert len(texts) == len(statements)
    return texts


@pytest.mark.parametrize("op", ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!="])
def test_every_form_of_an_operator_agrees(op):
    forms = [
        (VALUES, "+Var: X = !Any[{a}]; !Log[X {op} {b}];"),
        (VALUES, "!Log[!Any[{a}] {op} {b}];"),
        (VALUES, "+Var: Y = {b}; !Log[[V {op} Y foreach (V in [{a}])][0]];"),
        (VALUES, "!Log[[V foreach (V in [!Any[{a}] {op} {b}])][0]];"),
        (NUMBERS, "+Var: X = 0; X = {a}; !Log[X {op} {b}];"),
        (NUMBERS, "+Var: X = 0; +Var: Y = 0; X = {a}; Y = {b}; !Log[X {op} Y];"),
    ]
    cases = [(form, a, b) for values, form in forms for a in values for b in ("0", "3")]
    cases += [("!Log[{a} {op} !Any[{b}]];", "3", b) for b in VALUES]
    if op in ("+", "-"):
        cases += [("+Var: X = {a}; X {op}= {b}; !Log[X];", a, "3") for a in VALUES]
    found = outcomes([form.format(a=a, op=op, b=b) for form, a, b in cases])
    assert found == outcomes([f"!Log[!Any[{a}] {op} !Any[{b}]];" for _, a, b in cases])


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("(!Any[2] + 1) * (!Any[5] - 1)", "12"),
        ("-(!Any[2] - 1) + !Any[!Any[2] + 1] % 2", "0"),
        ("NOT (!Any[2] < 1) AND !Any[2] > 1 OR !Any[2] < 0", "true"),
        ("(!Any[2] < 3) == (!Any[4] < 3)", "false"),
        ("null ?? !Any[2] + 1", "3"),
        ("[W foreach (V in [1, 2, 3]) if (!Any[V] > 1) with (W = !Any[V] + 1)]", "[3, 4]"),
        ("[V foreach (V in [!Any[W] + 1 foreach (W in [1, 2]) if (!Any[W] > 1)])]", "[3]"),
        ("!Any[" * 60 + "0" + "] + 1" * 60, "60"),
        (" + ".join(["(!Any[2] - 1) * (!Any[3] - 1)"] * 200), "400"),
    ],
    ids=lambda text: text[:30],
)
def test_guards_inside_other_expressions(expression, text):
    assert outcomes([f"!Log[{expression}];"]) == [text]


def test_a_guarded_operand_is_evaluated_once():
    counting = "InitCommands: { +Command: Loud['X'] { !Log['once']; return X; } }"
    seen = simulate(main("!Log[!Loud[1] + 1]; !Log[!Loud['a'] + 1];", more=counting))
    assert seen.texts == ["once", "2", "once", "a1"]


def test_variables_may_have_the_names_that_a_guard_uses():
    statements = "+Var: type = 1; +Var: NUMBERS = 2; +Var: it__ = 3; !Log[[!Any[4] > type, NUMBERS, it__]];"
    assert outcomes([statements]) == ["[true, 2, 3]"]


def test_only_entries_that_may_need_copying_are_looked_at_in_a_tell():
    source = main("""+Var: L = [1];
        !SendMessage:Tell|(1)[$Belief: B|Me|{N: L.length; L: L}];
        !Append[L, 2]; wait 1; !Log[Belief:B|Me|L];""")
    assert '{"N": length(L), "L": L}, ("L",))' in python_of(source)
    assert simulate(source).texts == ["[1]"]
