import subprocess
from pathlib import Path

import pytest
from command_line import agent, on_terminal, spawn, write

REPEAT = "*Repeat: true"


def test_ids_follow_the_command_line(cli):
    write("a.bt", agent("!Log[!MyId];"))
    write("b.bt", agent("!Speak[!Agents[A]];", name="B"))
    cli("compile", "b.bt")
    assert cli("run", "a.bt:2", "b.py", "./a.bt").out.splitlines() == [
        "[1] A#1: 1",
        "[1] A#2: 2",
        "[1] B#3 says: [1, 2, 4]",
        "[1] A#4: 4",
    ]


def test_two_files_with_one_name(cli):
    write("red/a.bt", agent("!Log['red'];"))
    write("blue/a.bt", agent("!Log['blue'];"))
    assert cli("run", "red/a.bt", "blue/a.bt").out == "[1] A#1: red\n[1] A#2: blue\n"


def test_orders_are_printed_in_sequence_and_senses_find_nothing(cli):
    senses = "!Log[[!Look[1], !Nearby['Unit', 5], !Template['x'], !CanBuild['x', 1, 2]]];"
    write("a.bt", agent(f"!WalkTo:Queued[1, 2]; {senses} !Halt;"))
    assert cli("run", "a.bt").out.splitlines() == [
        "[1] A#1 orders WalkTo:Queued['X': 1, 'Z': 2]",
        "[1] A#1: [null, [], null, false]",
        "[1] A#1 orders Halt",
    ]


@pytest.mark.parametrize(
    ("statements", "options", "lines", "err"),
    [
        ("", [], 1000, "Stopped after 1000 turns; --turns sets another limit.\n"),
        ("", ["--turns", "7"], 7, ""),
        ("if (!Gamestate:Turn == 1000) !Stop;", [], 1000, ""),
        ("if (!Gamestate:Turn == 3) !Stop;", [], 3, ""),
        ("!DeTrigger[MainA];", ["--turns", str(10**15)], 1, ""),
    ],
)
def test_how_a_run_ends(cli, statements, options, lines, err):
    write("a.bt", agent(f"!Log[1]; {statements}", clauses=REPEAT))
    result = cli("run", "a.bt", *options)
    assert (result.status, result.out.count("\n"), result.err) == (0, lines, err)


def test_the_seed_decides_the_random_numbers(cli):
    write("a.bt", agent("!Log[!Random];"))
    default, zero, other = (cli("run", "a.bt", *seed).out for seed in ([], ["--seed=0"], ["--seed=-5"]))
    assert default == zero != other


def test_errors_are_shown_and_warnings_are_not(cli):
    write("a.bt", agent("+Var: Unused = 1; !Log[1];"))
    assert cli("run", "a.bt") == (0, "[1] A#1: 1\n", "")
    write("b.bt", agent("+Var: Unused = 1; !Nope;"))
    result = cli("run", "a.bt", "b.bt")
    assert (result.status, result.out) == (1, "")
    assert "error[unknown-command]" in result.err
    assert "warning" not in result.err


def test_a_repeated_fault_is_counted(cli):
    write("a.bt", agent("!Fail['again'];", clauses=REPEAT))
    result = cli("run", "a.bt:2", "--turns", "10")
    assert result.status == 1
    assert result.err.splitlines() == [
        *(f"a.bt:3: fault in A#{who}, turn {turn}: again" for turn in (1, 2, 3) for who in (1, 2)),
        "20 faults in all; 14 not shown, as the same fault is shown 3 times.",
    ]


@pytest.mark.parametrize("verb", [["run", "--turns", "20"], ["play", "--minutes", "0.1"]], ids=str)
def test_a_faulting_command_is_shown_for_each_plan_that_calls_it(cli, verb):
    write(
        "a.bt",
        """Agent: A
        InitCommands: { +Command: Break { !Fail['broken']; } }
        InitPlans: {
            +Plan: Early { *Repeat: true *Execute: { !Break; } }
            +Plan: Late { *Repeat: true *Execute: { wait 1; !Break; } }
            !Trigger[Early];
            !Trigger[Late];
        }""",
    )
    shown = cli(*verb, "a.bt").err
    assert (shown.count("in plan Early at a.bt:4"), shown.count("in plan Late at a.bt:5")) == (3, 3)


def test_faults_that_differ_are_all_shown(cli):
    write("a.bt", agent("!Fail[!Gamestate:Turn];", clauses=REPEAT))
    lines = cli("run", "a.bt", "--turns", "6").err.splitlines()
    assert [line.rpartition(": ")[2] for line in lines] == list("123456")


def test_faults_keep_their_place_among_the_logs(cli):
    write("a.bt", agent("!Log['trying']; !Fail['no'];"))
    lines = spawn("run", "a.bt:2", stderr=subprocess.STDOUT).out.splitlines()
    assert [line.rpartition(": ")[2] for line in lines] == ["trying", "no", "trying", "no"]


def test_control_characters_reach_a_pipe_but_not_a_terminal(cli):
    write("a.bt", agent("+Var: T = '\x1b[2J\x9b\\té'; !Log[T]; !Speak[T]; !Research[T]; !Fail[T];"))
    assert cli("run", "a.bt").out.startswith("[1] A#1: \x1b[2J\x9b\té\n")
    shown = on_terminal("run", "a.bt")
    assert shown.startswith("[1] A#1: \\x1b[2J\\x9b\té\n")
    assert shown.count("\\x1b[2J\\x9b") == 4


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        *(([f"a.bt:{count}"], "whole number") for count in ("0", "-1", "1.5", "many", "", "²")),
        (["a.bt:1000001"], "the limit is 1,000,000"),
        (["a.bt:600000", "a.bt:400001"], "the limit is 1,000,000"),
        (["a.bt:" + "9" * 5000], "the limit is 1,000,000"),
        (["absent.bt:3"], "cannot read absent.bt: No such file"),
    ],
)
def test_bad_counts(cli, members, cause):
    write("a.bt", agent("!Log[1];"))
    result = cli("run", *members)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_colon_in_a_name(cli):
    write("12:30/a.bt", agent("!Log[1];"))
    assert cli("run", "12:30/a.bt", "12:30/a.bt:2").out.count("\n") == 3


def test_python_that_botalk_did_not_generate_is_not_run(cli):
    write("mine.py", "open('ran', 'w')")
    assert cli("run", "mine.py") == (2, "", "botalk: mine.py was not generated by `botalk compile`\n")
    assert not Path("ran").exists()


def test_a_compiled_module_is_missing(cli):
    write("a.bt", agent("", uses="B"))
    write("b.bt", "Agent: B")
    cli("compile", "a.bt")
    Path("a_modules/B.py").unlink()
    result = cli("run", "a.py")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "a_modules/B.py" in result.err
