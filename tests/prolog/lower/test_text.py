"""Joined text is one call, and gives what the additions would have given one by one."""

from itertools import product

import pytest
from simulation import main, python_of, simulate

from botalk.runtime.limits.bounds import MAX_TEXT, too_long

GROW = "InitCommands: { +Command: Grow['L'] { !Append[L, 0]; return L; } }"
VALUES = "+Var: A = null; A = 1; +Var: L = [1];"


@pytest.mark.parametrize(
    ("written", "python"),
    [
        ("'a' + A", 'join("a", A)'),
        ("'a' + A + 'b' + L", 'join("a", A, "b", L)'),
        ("A + A + 'x' + A", 'join(add(A, A), "x", A)'),
        ("!Fixed[A, 1] + A + (A + A)", "join(fixed(A, 1), A, add(A, A))"),
        ("'a' + L + !Contains[L, 1] + !MyId", 'join("a", L, contains(L, 1), me.id)'),
        ("'a' + L + L.length + !Remove[L, 0] + L", 'join(join("a", L, length(L)), remove(L, 0), L)'),
        ("L + 'a' + [!Grow[L]]", 'join(join(L, "a"), [Grow__command(me, L)])'),
    ],
)
def test_the_call(written, python):
    assert f"log(me, {python})" in python_of(main(f"{VALUES} !Log[{written}];", more=GROW))


def test_a_list_is_written_as_it_was_when_it_was_added():
    seen = simulate(main(f"{VALUES} !Log['' + L + !Grow[L] + !Grow[L] + L];", more=GROW))
    assert seen.texts == ["[1][1, 0][1, 0, 0][1, 0, 0]"]


def test_every_short_chain_gives_what_single_additions_give():
    operands = ["'a'", "L", "{'In': L}", "!Grow[L]", "('b' + !Grow[L])", "!Remove[L, 0]"]
    chains = [each for each in product(operands, repeat=4) if any(part[0] in "'(" for part in each[:2])]
    whole = "".join(f"L = [1]; !Log[{' + '.join(chain)}];\n" for chain in chains)
    single = "".join(f"L = [1]; A = {a} + {b}; A = A + {c}; !Log[A + {d}];\n" for a, b, c, d in chains)
    joined, added = (simulate(main(VALUES + text, more=GROW)) for text in (whole, single))
    assert len(joined.texts) == len(chains)
    assert joined.texts == added.texts


def test_a_fault_in_writing_comes_before_a_later_commands_effect():
    seen = simulate(main(f"{VALUES} !Append[L, L]; !Log['a' + L + !Log['too late']];"))
    assert (seen.texts, seen.messages) == ([], ["a value that contains itself cannot be written as text"])


def test_too_long_a_text_faults_before_a_later_commands_effect():
    half = f"+Var: S = 'x'; while (S.length * 2 <= {MAX_TEXT}) S += S;"
    seen = simulate(main(f"{half} !Log['a' + S + S + !Log['too late']];"))
    assert (seen.texts, seen.messages) == ([], [str(too_long())])
