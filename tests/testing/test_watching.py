"""`botalk test` with a trace, a profile or a report."""

import json
from itertools import combinations
from pathlib import Path

import pytest
from command_line import call, write

SHOP = """Agent: Shop InitBeliefs: { +Belief: Gold|Me|{'N': 3}; }
InitPlans: { +Plan: Buy { *VerifyConditions: { Belief:Gold|Me|N > 5 } } !Trigger[Buy]; }"""
TESTS = """Agent: A Uses: Testing InitPlans: {
    +Plan: TestOne { *Execute: { !Start['Shop']; wait 2; } }
    +Plan: TestTwo { *Execute: { !Assert[false, 'no']; } }
    +Plan: TestThree { *Execute: { !Assert[false, 'no']; } }
    +Plan: TestFour { *Execute: { !WalkTo[1, 2]; } }
}"""


@pytest.fixture(autouse=True)
def files(in_a_new_folder):
    write("shop.bt", SHOP)
    write("a_test.bt", TESTS)


def test_no_option_changes_a_result():
    watched = call("test", "--trace", "--why=Buy", "--profile", "--report=r.html")
    assert watched[:2] == call("test")[:2]
    assert watched.err.count("Profile of 6 turns") == watched.err.count("Profile") == 1


def test_each_part_of_a_trace_is_headed_by_its_test():
    assert call("test", "-k", "TestF", "--trace").err.splitlines()[:4] == [
        "test a_test.bt::TestFour  (a_test.bt:5)",
        "[1] A#2000000001 trigger TestFour  (a_test.bt:5)",
        "[1] A#2000000001 start TestFour  (a_test.bt:5)",
        "[1] A#2000000001 order WalkTo[1, 2]  (a_test.bt:5)",
    ]


def test_one_json_file_has_every_test_and_each_line_names_its_own():
    call("test", "--trace-file=t", "--trace-format=json")
    first, *events = map(json.loads, Path("t").read_text(encoding="utf-8").splitlines())
    assert first == {"event": "trace", "format": 1}
    names = [f"a_test.bt::Test{name}" for name in ("One", "Two", "Three", "Four")]
    assert [each["test"] for each in events if each["event"] == "test"] == names
    assert [each["test"] for each in events if each["event"] == "fault"] == names[1:3]


def test_why_explains_a_module_that_the_test_starts():
    said = call("test", "-k", "One", "--why=Buy", "--trace-only=Shop").err
    assert "why Buy does not run: `Belief:Gold|Me|N > 5` is false, as `Belief:Gold|Me|N` is 3" in said


def test_a_module_that_no_test_had_is_refused():
    result = call("test", "-k", "One", "--trace-only=Shoop")
    assert (result.status, "did you mean `Shop`?" in result.err) == (2, True)


@pytest.mark.parametrize(("wanted", "shown"), [("", "TestTwo"), ("TestO", "TestOne"), ("ur", "TestFour")])
def test_a_report_shows_the_first_failure_or_the_last_test(wanted, shown):
    said = call("test", "-k", wanted, "--report=r.html").err
    assert said == f"Wrote r.html\nIt shows a_test.bt::{shown}.\n"


@pytest.mark.parametrize("options", list(combinations(["--trace-file", "--report", "--junit"], 2)))
def test_two_outputs_cannot_share_a_file(options):
    result = call("test", *(f"{option}=r.html" for option in options))
    assert result == (2, "", f"botalk: {' and '.join(options)} cannot both name r.html\n")


def test_no_report_is_written_if_no_test_ran():
    write("a_test.bt", "Agent: A InitPlans: { !Nothing; }")
    assert "No test ran" in call("test", "--report=r.html").err
    assert not Path("r.html").exists()


def test_a_scene_tells_what_became_of_orders(tested):
    result = tested(
        """+Var: Unit = !Put['support_female_citizen', 1, 100, 100];
        !WalkTo:Group[[Unit], 200, 100]; !Halt:Group[[Unit]]; wait 2;
        !Construct:Group[[Unit], 'house', 100, 900, 0];""",
        *("-k", "TestIt", "--trace"),
    )
    said = [line.split(maxsplit=2)[2] for line in result.err.splitlines()]
    outcomes = [line.split()[:2] for line in said if line.startswith(("cancel", "reject"))]
    assert [(kind, order.partition(":")[0]) for kind, order in outcomes] == [
        ("cancel", "WalkTo"),
        ("reject", "Construct"),
    ]
