import json
from pathlib import Path

import pytest
from command_line import agent, write

import botalk


def test_marks_are_traced_and_print_nothing(cli):
    marks = """+Var: Red = 3; !Draw:Circle[1, 2, Red]; !Draw:Line|Red['X': 1, 'Z': 2, 'ToX': 3.5, 'ToZ': 4];
        +Var: Loop = []; !Append[Loop, Loop]; !Draw:Text|Blue[1, 2, {'N': 1}]; !Draw:Text[1, 2, Loop];"""
    write("a.bt", agent(marks))
    assert cli("run", "a.bt") == (0, "", "")
    assert cli("run", "a.bt", "--trace-file=t", "--trace-format=json") == (0, "", "")
    events = map(json.loads, Path("t").read_text(encoding="utf-8").splitlines())
    drawn = [(each["shape"], each["colour"], each["text"][:29]) for each in events if each["event"] == "draw"]
    assert drawn == [
        ("Circle", None, "Circle[1, 2, 3]"),
        ("Line", "Red", "Line|Red[1, 2, 3.5, 4]"),
        ("Text", "Blue", r"Text|Blue[1, 2, '{\'N\': 1}']"),
        ("Text", None, "Text[1, 2, '" + "[" * 17),
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("!Draw:Circle[1, 2, -1]", "`!Draw:Circle` needs a radius of 0 or more, not -1"),
        ("!Draw:Line[1, 2, 3, !Gamestate:Me|X]", "`!Draw:Line` needs a number, not null"),
        ("!Draw:Text[!Gamestate:Me|X, 2, 'a']", "`!Draw:Text` needs a number, not null"),
    ],
)
def test_a_wrong_argument_is_the_same_fault_with_or_without_a_report(cli, call, message):
    write("a.bt", agent(f"{call};"))
    plain = cli("run", "a.bt")
    assert plain.status == 1
    assert message in plain.err
    assert cli("run", "a.bt", "--report=r.html") == (1, "", plain.err + "Wrote r.html\n")


def test_check_knows_the_kinds_that_each_shape_takes(cli):
    write("a.bt", agent("!Draw:Text[1, 2, 'a']; !Draw:Circle[1, 2, 'a'];"))
    result = cli("check", "a.bt")
    assert "`!Draw:Circle` needs a number for 'Radius', not a string" in result.out
    assert "1 warning" in result.err


def test_a_program_keeps_its_own_draw(cli):
    own = "InitCommands: { +Command: Draw['Cards'] { !Log['drew ' + Cards]; } }"
    write("a.bt", f"Agent: A {own} InitPlans: {{ !Draw[2]; }}")
    assert cli("check", "a.bt").out == ""
    assert cli("run", "a.bt") == (0, "[1] A#1: drew 2\n", "")


def test_it_reaches_no_world_and_keeps_no_agent_awake(cli):
    class Closed(botalk.World):
        def call(self, command):
            raise AssertionError(command)

    path = write("a.bt", agent("!Log[1];", clauses="*VerifyConditions: { !Draw:Circle[1, 2, 3] }"))
    society = botalk.Society(Closed())
    society.add(botalk.load(path))
    society.step()
    assert society.idle
