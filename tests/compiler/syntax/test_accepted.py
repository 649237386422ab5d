"""What the grammar accepts at the end of a text, for completion."""

from pathlib import Path

import pytest

from botalk.compiler.source import Source
from botalk.compiler.syntax import accepted_at

PLAN = "Agent: A\nInitPlans: {\n  +Plan: P {\n    *Execute: {\n      "


def accepted(text):
    return accepted_at(Source(Path("a.bt"), text + " and what follows"), len(text))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("", {"Agent"}),
        (
            "Agent: A InitPlans: { } Ini",
            {"InitBeliefs", "InitPerceptions", "InitPlans", "InitCommands", "<end>"},
        ),
        (PLAN + "+", {"Belief", "Plan", "Perception", "Command", "Var"}),
        (PLAN + "-Pl", {"Belief", "Plan", "Perception"}),
        (PLAN + "!Wal", {"<name>", "Gamestate"}),
        (PLAN + "+Var: ", {"<variable>"}),
        (PLAN + "foreach (X ", {"in"}),
        (PLAN + "X = ) ( ;\n      /* a */ foreach (X in", {"in"}),
        (PLAN + "!Log['a ", set()),
        (PLAN + "!Log['a]", set()),
        (PLAN + "// a ", set()),
        (PLAN + "/* a\n", set()),
    ],
)
def test_exactly(text, wanted):
    assert accepted(text) == wanted


def test_statements_values_and_clauses():
    assert {"<statement>", "while", "}"} <= accepted(PLAN + "// a\n")
    assert {"<value>", "<variable>", "<string>", "null"} <= accepted(PLAN + "X = ")
    assert {"Execute", "OnFail"} <= accepted(PLAN + "} *On")
    assert "else" in accepted(PLAN + "if (1) { } ") - accepted(PLAN)
