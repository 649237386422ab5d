from pathlib import Path
from xml.etree import ElementTree

import pytest
from command_line import agent, call, write

THREE = """Agent: Three
InitBeliefs: { +Belief: Count|Me|{'N': 0}; }
InitPlans: {
    +Plan: TestOne { *Execute: { Belief:Count|Me|N += 1; !Assert[Belief:Count|Me|N == 1, 'stale']; } }
    +Plan: TestTwo { *Execute: { Belief:Count|Me|N += 1; !Assert[Belief:Count|Me|N == 1, 'stale']; } }
    +Plan: TestBad { *Execute: { !Log['<b>\x1b[31m']; !Fail['a & b']; } }
    +Plan: Testimony { *On: Word *Execute: { !Fail['a handler']; } }
    +Plan: Helper { *Execute: { !Fail['no test']; } }
}
"""


def test_each_test_has_a_fresh_society():
    write("deep/three_test.bt", THREE)
    write("deep/other.bt", THREE)
    result = call("test")
    assert (result.status, result.out.splitlines()[-1]) == (1, "2 passed, 1 failed")
    assert "<b>\\x1b[31m" in result.out
    assert call("test", "deep/other.bt", "-k", "testt") == (
        0,
        "ok   deep/other.bt::TestTwo (1 turn)\n1 passed, 2 left out by -k\n",
        "",
    )


def test_only_tests_in_test_files_need_no_trigger():
    warned = call("check", write("three_test.bt", THREE)).out
    assert "`Helper`" in warned
    assert "`TestOne`" not in warned
    assert "`TestOne`" in call("check", write("three.bt", THREE)).out


def test_junit_holds_every_outcome_and_a_broken_file_stops_no_other():
    write("three_test.bt", THREE)
    write("broken_test.bt", "Agent: B InitPlans: { !Nope; }")
    result = call("test", "--junit", "out.xml")
    assert (result.status, result.out.splitlines()[-1]) == (1, "2 passed, 1 failed, 1 file did not compile")
    root = ElementTree.parse("out.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert "Nope" in root.find(".//error").get("message")
    bad = root.find(".//testcase[@name='TestBad']")
    assert bad.find("failure").get("message").endswith("a & b")
    assert bad.find("system-out").text.endswith("<b>\\x1b[31m")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["empty"], "there is no file named *_test.bt in empty"),
        (["plain.bt"], "a test is a plan in InitPlans whose name starts with Test"),
        (["-k", "zz"], "no test matches -k zz, among 3 tests"),
        (["gone.bt"], "cannot read gone.bt"),
        (["--junit", "gone/out.xml"], "cannot write gone/out.xml"),
    ],
)
def test_refusals(arguments, said):
    Path("empty").mkdir()
    write("plain.bt", agent(""))
    write("three_test.bt", THREE)
    result = call("test", *arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


@pytest.mark.parametrize(
    ("condition", "values"),
    [
        ("1 + 1 = 3", "2 == 3"),
        ("('a' + 'b') != 'ab'", "'ab' != 'ab'"),
        ("1 <= 2 AND (2 > 3 OR null) AND 1 / 0 == 1", "1 <= 2 AND (2 > 3 OR null) AND …"),
        ("NOT (2 >= 1 AND {'A': [1]} == {'A': [1]})", "NOT (2 >= 1 AND {'A': [1]} == {'A': [1]})"),
        ("NOT !Contains[[1, 1 + 1], 2]", "NOT !Contains[[1, 2], 2]"),
        ("Belief:KnownAgents|You", "null"),
        ("!Remove[L, 0] == 2 OR !Remove[L, 0] < 2", "1 == 2 OR 2 < 2"),
        (" OR ".join(["L[0] == 0"] * 500), " OR ".join(["1 == 0"] * 500)),
        ("NOT (" * 22 + "L[0] == 0" + ")" * 22, "NOT (" * 22 + "1 == 0" + ")" * 22),
    ],
    ids=lambda text: text[:30],
)
def test_a_failed_assertion_shows_its_line_and_values(tested, condition, values):
    result = tested(f"+Var: L = [1, 2, 3];\n!Assert[{condition}, 'why'];")
    assert result.out.splitlines()[1:4] == [
        "     a_test.bt:4: fault in A#2000000001, turn 1: why",
        f"       4 | !Assert[{condition}, 'why'];",
        f"       values: {values}",
    ]


def test_a_value_without_end_is_cut_short(tested):
    result = tested("+Var: L = []; !Append[L, L]; !Assert[L == 1, 'why'];")
    assert f"values: {'[' * 200}… == 1" in result.out


@pytest.mark.parametrize(
    "fault", ["!Assert[1 == 2, 'why'];", "wait until (!Gamestate:Turn > 1 AND !Fail['why']);"]
)
def test_a_handled_fault_passes_and_keeps_its_message(tested, fault):
    assert tested(fault, clauses="*OnFail: { !Assert[Error == 'why', Error]; }").status == 0


@pytest.mark.parametrize(
    ("statements", "clauses", "said"),
    [
        (
            "wait 2;\nwait until (false);",
            "",
            ":4: the test cannot end, as nothing more can happen after turn 4",
        ),
        ("wait 1;\nwait 50;", "", ":4: the test did not end by turn 50"),
        ("", "*VerifyConditions: { false }", "its conditions never held"),
        ("!Die; wait 5;", "", "or its agent died, in turn 2"),
        ("!Stop; wait 5;", "", "an agent said `!Stop` in turn 1"),
    ],
)
def test_a_test_that_does_not_end_fails(tested, statements, clauses, said):
    result = tested(statements, "--turns", 50, clauses=clauses)
    assert result.status == 1
    assert said in result.out


def test_a_fault_in_a_started_module_fails_the_test(tested):
    write("botalk.toml", 'paths = ["lib"]')
    write("lib/job_market.bt", agent("!WalkTo[1, 2];\n!Log[1 / 0];", name="JobMarket"))
    result = tested("!Start['JobMarket']; wait 5;")
    assert result.status == 1
    assert "lib/job_market.bt:4: fault in JobMarket#2000000002, turn 2" in result.out
    assert "4 | !Log[1 / 0];" in result.out
    assert "orders: WalkTo['X': 1, 'Z': 2]" in result.out


def test_the_seed_decides_chance(tested):
    first, again, other = (tested("!Fail[!Random];", "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


def test_a_new_bot_has_a_test_that_notices_a_break():
    call("new", "mybot")
    assert call("test", "mybot").status == 0
    write("mybot/worker.bt", "Agent: Worker")
    assert "values: 0 > 0" in call("test", "mybot").out


@pytest.mark.parametrize("later", ["*Execute: { !Log['passes']; }", "*On: KnownAgents"])
def test_a_test_that_a_later_plan_replaces_fails(later):
    plans = f"+Plan: TestPrice {{ }}\n+Plan: TestOther {{ }}\n+Plan: TestPrice {{ {later} }}"
    write("price_test.bt", f"Agent: PriceTest InitPlans: {{\n{plans} }}")
    result = call("test", "--junit", "out.xml")
    assert result.status == 1
    assert result.out.splitlines() == [
        "FAIL price_test.bt::TestPrice (0 turns)",
        "     price_test.bt:4: this plan replaces the test of the same name on line 2; rename one of them",
        "ok   price_test.bt::TestOther (1 turn)",
        "1 passed, 1 failed",
    ]
    assert ElementTree.parse("out.xml").getroot().get("failures") == "1"
