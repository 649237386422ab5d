"""A fault is reported at the line where its statement starts, however the Python is laid out."""

import pytest
from simulation import main, plans, python_of, simulate

LONG = f"'{'x' * 120}'"
FAULTY = {
    "plain": "!Log[1 / 0];",
    "wrapped": f"!Log[[{LONG},\n{{'A': {LONG}; 'B':\n1 / 0}}]];",
    "wrapped condition": f"if ({LONG} AND\n{LONG} AND 1 / 0) !Stop;",
    "joined": f"!Log[{LONG} +\n{LONG} + 1 / 0];",
    "deep": f"!Log[1 / 0{' * 2' * 1000}];",
    "deep and nested": f"!Log[{'[' * 50}1 / 0{' * 2' * 200}{']' * 50}];",
    "deep condition": f"while (1 / 0{' * 2' * 200})\n!Stop;",
    "later check of a wait": f"wait until ([{LONG},\n1 / (3 - !Gamestate:Turn)] == null);",
    "step of a loop": "for (0 >> I < 3) {\nI = null;\n}",
    "step before continue": "for (0 >> I < 3) {\nI = null;\ncontinue;\n}",
    "second test of a loop": "while (1 / N) {\nN = 0;\n}",
}


@pytest.mark.parametrize("statement", FAULTY.values(), ids=FAULTY)
def test_in_a_clause(statement):
    seen = simulate(main(f"\n+Var: N = 1;\n!Log[{LONG}];\n\n{statement}\n!Log[N];"))
    assert [fault.line for fault in seen.faults] == [6]


@pytest.mark.parametrize("branches", [3, 40])
def test_in_a_chain_of_branches(branches):
    chain = "if (false) !Stop;\n" + "elseif (false) !Stop;\n" * branches
    inner = f"{chain} elseif (1 / 0) !Stop;"
    seen = simulate(main(f"{chain} else {{ {inner} }}"))
    assert [fault.line for fault in seen.faults] == [2 * branches + 4]


def test_a_long_table_is_filled_and_holds_for_every_line():
    source = plans("!Fail['no'];\n" * 200)
    assert [fault.line for fault in simulate(source).faults] == list(range(2, 202))
    rows = python_of(source).partition("module.end({\n")[2].splitlines()[:-2]
    assert {90 <= len(row) <= 100 for row in rows} == {True}
