"""Brackets after a command of no arguments: the hint and the fix keep the index."""

import pytest
from checking import check
from command_line import agent, write

COMMANDS = """InitCommands: {
    +Command: Fit { return [7, [8, 9], {'X': 5}]; }
    +Command: Home { return {'X': 4}; }
}"""


@pytest.mark.parametrize("is_own", [True, False])
@pytest.mark.parametrize(
    ("value", "hinted", "result"),
    [
        ("!Fit[0]", "(!Fit)[0]", "7"),
        ("!Fit[1][0]", "(!Fit)[1]", "8"),
        ("!Fit[2]|X + 1", "(!Fit)[2]", "6"),
        ("!Fit[One].length", "(!Fit)[One]", "2"),
        ("-!Fit[One - 1]", "(!Fit)[...]", "-7"),
        ("!Home['X']", "(!Home)['X']", "4"),
    ],
)
def test_the_fixed_program_checks_clean_and_runs(cli, is_own, value, hinted, result):
    tools = "Agent: Tools " + ("" if is_own else COMMANDS)
    text = agent(f"+Var: One = 1; !Log[One * {value}];", uses="Tools") + (COMMANDS if is_own else "")
    [found] = check(text, tools=tools)[0].diagnostics
    assert found.hint == f"to index its result, write `{hinted}`"
    [fix] = found.fixes
    write("tools.bt", tools)
    write("a.bt", text[: fix.start] + fix.text + text[fix.end :])
    assert cli("check", "a.bt").out == ""
    assert cli("run", "a.bt").out == f"[1] A#1: {result}\n"


@pytest.mark.parametrize(
    ("statement", "hinted"),
    [
        ("!Fit[0];", "!Fit"),
        ("!Log[!Fit[0, 1]];", "!Fit"),
        ("!Log[!Fit['Size': 0]];", "!Fit"),
        ("!Log[!Random[10]];", "!Random"),
    ],
)
def test_what_cannot_be_an_index_is_not_made_one(statement, hinted):
    [found] = check(agent(statement) + COMMANDS)[0].diagnostics
    assert (found.hint, found.fixes) == (f"write `{hinted}`", ())
