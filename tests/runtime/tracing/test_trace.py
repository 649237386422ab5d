import json
from pathlib import Path

import pytest
from command_line import agent, write


def traced(cli, *arguments):
    result = cli("run", *arguments, "--trace")
    return [line.partition("  (")[0] for line in result.err.splitlines() if line.startswith("[")]


def test_changes_to_stored_beliefs_are_shown_and_others_are_not(cli):
    write(
        "a.bt",
        agent("""+Var: Items = []; +Belief: Bag|1|{'Items': Items};
            !Append[Items, {'N': 1}]; Items[0]|N += 1; !Remove[Items, 7]; !Remove[Items, 0];
            $Belief: Loose|1|{'N': 0}; Loose|N = 1; +Var: Own = {}; Own|N = 1;
            -Belief: Bag|2; -Belief: Bag|1; !Append[Items, 1]; +Belief: B|x; +Belief: B|y; -Belief: B;"""),
    )
    assert [line.removeprefix("[1] A#1 ") for line in traced(cli, "a.bt")[2:-1]] == [
        "store Bag|1|true|{'Items': []}",
        "assign Bag|1|Items = [{'N': 1}]",
        "assign Bag|1|Items = [{'N': 2}]",
        "assign Bag|1|Items = []",
        "remove Bag|1",
        "store B|x|true|{}",
        "store B|y|true|{}",
        "remove B|x",
        "remove B|y",
    ]


def test_mail_and_what_it_does(cli):
    sends = """!SendMessage:Ask|(2)[Belief:Fact|1]; !SendMessage:Forget|(2)[Belief:Fact];
        !SendMessage:Achieve|([2, 9])[Job]; !SendMessage:Abandon|(2)[Job]; !SendMessage:ForgetHow|(9)[Job];"""
    write("a.bt", agent(sends))
    write("b.bt", "Agent: B InitBeliefs: { +Belief: Fact|1; } InitPlans: { +Plan: Job {} }")
    lines = traced(cli, "a.bt", "b.bt")
    assert "[1] A#1 send ForgetHow to 9, which reaches nobody: Job" in lines
    assert [line for line in lines if not line.startswith("[1]")] == [
        "[2] B#2 open Ask from 1: Fact|1",
        "[2] B#2 send Tell to 1: Fact|1|true|{}",
        "[2] B#2 open Forget from 1: Fact",
        "[2] B#2 remove Fact|1",
        "[2] B#2 open Achieve from 1: Job",
        "[2] B#2 trigger Job",
        "[2] B#2 open Abandon from 1: Job",
        "[2] B#2 detrigger Job",
        "[3] A#1 open Tell from 2: Fact|1|true|{}",
        "[3] A#1 store Fact|1|true|{}",
    ]


@pytest.mark.parametrize(("clauses", "label"), [("", ""), ("*OnFail: {}", ", handled by OnFail")])
def test_a_fault_ends_a_run_and_is_shown_once(cli, clauses, label):
    write("a.bt", agent("wait 0;\nwait until (1 / (2 - !Gamestate:Turn) == 0);", clauses=clauses))
    assert [line for line in cli("run", "a.bt", "--trace").err.splitlines() if line[0] == "["][2:] == [
        "[1] A#1 wait MainA  (a.bt:4)",
        f"[2] A#1 fault MainA{label}: division by zero  (a.bt:4)",
    ]


@pytest.mark.parametrize(
    ("only", "ids"), [(["2"], {2}), (["B"], {2, 3}), (["Base"], {1}), (["1", "3"], {1, 3})]
)
def test_filters_and_json_lines_in_a_file(cli, only, ids):
    write("base.bt", "Agent: Base")
    write("a.bt", agent("", uses="Base"))
    write("b.bt", agent("", name="B"))
    filters = [f"--trace-only={each}" for each in only]
    assert cli("run", "a.bt", "b.bt:2", *filters, "--trace-format=json", "--trace-file=t") == (0, "", "")
    header, *events = map(json.loads, Path("t").read_text().splitlines())
    assert header == {"event": "trace", "format": 1}
    assert {event["agent"] for event in events} == ids


def test_a_compiled_file_gives_the_same_trace(cli):
    write("a.bt", agent("+Belief: N|1|{'X': 1};\nwait 1;\nBelief:N|1|X += 1;"))
    cli("compile", "a.bt")
    assert cli("run", "a.py", "--trace") == cli("run", "a.bt", "--trace")
    assert "[2] A#1 assign N|1|X = 2" in traced(cli, "a.py")


def test_odd_values_are_short_and_harmless(cli):
    write("a.bt", agent("+Var: L = ['\x1b[2J\\n']; !Append[L, L]; +Belief: N|('\x1b')|{'L': L};"))
    result = cli("run", "a.bt", "--trace")
    assert result.status == 0
    assert "\x1b" not in result.err
    assert "store N|\\x1b|true|{'L': ['\\x1b[2J\\n', ['" in result.err
    assert max(map(len, result.err.splitlines())) < 400


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--trace-only=Gaurd", "did you mean `Guard`?"),
        ("--trace-file=a.bt", "named like a program"),
        ("--trace-file=missing/t", "cannot write missing/t"),
    ],
)
def test_bad_options(cli, option, message):
    source = write("a.bt", agent("", name="Guard")).read_text()
    result = cli("run", "a.bt", option)
    assert result.status == 2
    assert message in result.err
    assert Path("a.bt").read_text() == source
