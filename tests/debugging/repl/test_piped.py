"""`botalk repl`, with its input from a pipe."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, call, write

MILLER = """Agent: Miller
InitBeliefs: { +Belief: Stock|Flour|{'Sacks': 0}; }
InitCommands: { +Command: Twice['N'] { return 2 * N; } }
InitPlans: {
    +Plan: Grind['Sacks'] { *Execute: { wait Sacks; Belief:Stock|Flour|Sacks += Sacks; return 'done'; } }
    +Plan: Greet { *On: Guest as G *Execute: { !Log[G.key]; } }
    +Plan: Guard { *VerifyConditions: { Belief:Alarm|On } *Execute: { !Log['to arms']; } }
    !Trigger[Guard];
}
"""


@pytest.fixture
def repl(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("miller.bt", MILLER)

    def run(typed, *arguments):
        write("typed", "").write_bytes(typed if isinstance(typed, bytes) else typed.encode())
        with (tmp_path / "typed").open("rb") as file:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(file.raw)))
            return call("repl", *arguments)

    return run


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("1 + 2\n'a' + 1;\nBelief:No|Thing\n!Look[1]\n-5\n{A: 1}", "3\n'a1'\nnull\nnull\n-5\n{'A': 1}"),
        ("// a note\n\n/* a\nlong one */ 1 // more\n;", "1"),
        ("!Log[1]; !Twice[1]; !Max[3, 2]; 4; !Log[5]", "[1] Miller#1: 1\n2\n3\n4\n[1] Miller#1: 5"),
        ("+Var: X = 1\nX += 1\n+Var: X = X * 5\nX == 10", "true"),
        ("+Var: X = 1; +Var: X = 2; X", "2"),
        ("+Var: X = 7\n[X foreach (X in [1])]\nforeach (X in [2]) { !Twice[X]; }\nX", "[1]\n7"),
        ("+Var: N = 0\nfor (0 >> I < 4) {\n  N += I;\n}\nif (N > 9) N = 0; else N += 1\nN", "7"),
        ("+Var: L = [1]\n!Append[L, L]\nL.length\nL[1][1][0]", "2\n1"),
        (
            "+Var: Stock = 1\n+Belief: Stock|Bran\n-Belief: Stock|Flour\n[Stock, Belief:Stock[0].key]",
            "[1, 'Bran']",
        ),
        ("+Var: lambda = 1; +Var: Größe = 2\nlambda + Größe", "3"),
        ("+Belief: Guest|Ann\n:step", "[2] Miller#1: Ann"),
        (":step 3\n+Belief: Alarm|On\n:step", "[5] Miller#1: to arms"),
        ("!WalkTo[1, 2]", "[1] Miller#1 orders WalkTo['X': 1, 'Z': 2]"),
        # Waiting
        ("!Achieve:Grind[0]\n!Gamestate:Turn", "'done'\n1"),
        ("+Var: R = !Achieve:Grind|(2)[2]\nR\n:agent 2\nBelief:Stock|Flour|Sacks", "'done'\n2"),
        ("!Attempt:Grind[9] for 2\nwait 2; !Gamestate:Turn", "false\n5"),
        # Definitions
        ("+Var: N = 3\n+Plan: P { *Execute: { !Log[N]; } } !Trigger[P]\nN = 4\n:step", "[2] Miller#1: 3"),
        ("+Perception: P { *Perceive: { !Log[1]; } }\n!Activate[P]\n:step", "[2] Miller#1: 1"),
        ("+Command: F[N] { return !Twice[N] + 1; }\n+Rule: R|(!F[1])\nBelief:R[0].key", "3"),
        ("+Command: F { return 1; } !F; +Command: F { return 2; } !F", "1\n2"),
        ("+Rule: R|K|{V: 1}\n+Rule: R|K|{V: 2}\nBelief:R|K|V\n!Agents[Miller]", "2\n[1, 2]"),
        (
            "$Plan: P { *Execute: { !Log[!Twice[!MyId]]; } }\n!SendMessage:TellHow|(2)[P]\n"
            "!SendMessage:Achieve|(2)['P']\n:step",
            "[2] Miller#2: 4",
        ),
        # Agents
        ("!Spawn[Miller]\n:step\n:agents", "* Miller#1\n  Miller#2 to #3"),
        ("+Var: X = 1\n:agent Miller#2\n+Var: X = 2\n:agent 1\nX", "1"),
        ("1\n:quit\n2", "1"),
    ],
)
def test_what_is_typed(repl, typed, printed):
    assert repl(typed, "miller.bt:2") == (0, printed + "\n", "")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("\n!Log[1]; 1 + Nope", "--> <input>:2:14\n  |\n2 | !Log[1]; 1 + Nope\n  |              ^^^^\n"),
        ("+Var: Count = 1\nCont", "did you mean `Count`?"),
        ("1 +", "expected a value after `+`"),
        ("InitPlans: { !Log[1]; }", "`InitPlans:` can stand only in a file"),
        ("1; } } +Plan: P { *Execute: { return 2", "<input>:1:4"),
        ("1 }", "has no `{` to close"),
        ("+Rule: R|(!Random)", "a rule cannot call `!Random`"),
        ("!Spawn[Nobody]", "cannot find the module `Nobody`"),
        ("\n\n1 / Belief:No.length", "<input>:3: fault in Miller#1, turn 1: division by zero\n"),
        ("!Achieve:Absent", "<input>:1: fault in Miller#1, turn 1: no plan for `Absent` applies"),
        ("while (true) {}", "is this loop endless?"),
        ("wait until (false)", "after turn 2, and this still waits; it goes on as intention 1 of Miller#1"),
        ("wait 5000", "1000 turns have passed"),
        ("+Plan: P { *Execute: { !ClearMind; } } !Trigger[P]; wait 9", "this was dropped in turn 2"),
        (":nope", "there is no command `:nope`"),
        ("step 3", "The REPL's own command is `:step`"),
        ("exit", "The REPL's own command is `:quit`"),
        (":step -1", "expected a whole number"),
        (":agent 9", "no living agent has the id 9"),
        (":agent", "write `:agent ID`"),
        (":save nowhere/x", "cannot write nowhere/x: No such file"),
        (":save miller.bt", "named like a program"),
        ("'caf\xe9'", "line 1 is not UTF-8"),
    ],
)
def test_it_goes_on_after_a_mistake_and_then_fails(repl, typed, said):
    status, out, err = repl(typed.encode("latin-1") + b"\n42\n", "miller.bt")
    assert (status, out) == (1, "42\n")
    assert said in err


def test_a_bracket_that_is_never_closed(repl):
    status, out, err = repl("1\n[2,\n3\n")
    assert (status, out) == (1, "1\n")
    assert "this `[` is never closed" in err


@pytest.mark.parametrize(
    "typed",
    [
        "X = 2; !Fail['no']; X = 3",
        "while (true) { X += 1; if (X == 2) !Fail['no']; }",
        "foreach (I in [1, 2]) if (I == 1) X += I; else return",
        "if (true) { X = 2; wait until (false); }",
        "if (X == 1) { wait 1001; !Log[X]; }\nX = 2\n:step 2",
    ],
)
def test_a_variable_has_what_was_last_assigned_however_the_input_ends(repl, typed):
    assert repl(f"+Var: X = 1\n{typed}\n[X]").out.endswith("[2]\n")


def test_an_agent_that_dies_while_typed_code_waits(repl):
    status, out, err = repl("!Die; wait 3\n1\n:agent 2\n!MyId", "miller.bt:2")
    assert (status, out) == (1, "2\n")
    assert "dropped in turn 2" in err
    assert "`:agent ID` chooses one" in err


def test_a_module_of_the_current_folder_can_be_spawned(repl):
    assert repl("!Spawn[Miller]\n:step\n:agent 2\n!Twice[2]") == (0, "4\n", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_input_as_other_systems_save_it(repl, encoding, line_end):
    assert repl(line_end.join([":step", "['é',", "1]", ""]).encode(encoding)) == (0, "['é', 1]\n", "")


def test_a_mind(repl):
    typed = """+Var: X = [1]
    +Rule: Has|(S.key) foreach (S in Belief:Stock)
    +Perception: Ears {}
    +Belief: Guest|Ann
    +Var: I = !Intend:Grind[2]
    !SendMessage:Achieve|(1)[Guard]
    :mind"""
    assert repl(typed, "miller.bt").out.splitlines() == [
        "Miller#1 after turn 1",
        "Variables:",
        "  X = [1]",
        "  I = {'Id': 1; 'Goal': 'Grind'; 'Done': false; 'Result': null; 'Error': null}",
        "Beliefs:",
        "  KnownAgents|Me|true|{'Id': 1; 'Name': 'Miller'}",
        "  Stock|Flour|true|{'Sacks': 0}",
        "  Guest|Ann|true|{}",
        "Derived:",
        "  Has|Flour|true|{}",
        "Perceptions:",
        "  Ears",
        "Plans:",
        "  Grind at miller.bt:5",
        "  Greet at miller.bt:6, 1 queued",
        "  Guard at miller.bt:7, triggered",
        "Intentions:",
        "  1: Grind[2] at <input>:5, has yet to start",
        "Mail:",
        "  Achieve from #1: Guard",
    ]


def test_stepping_prints_what_run_does_and_the_same_again_after_going_back(repl):
    write("dice.bt", agent("!Log[!Random]; wait !RandomInt[0, 2];", clauses="*Repeat: true"))
    lines = call("run", "dice.bt:2", "--seed", 5, "--turns", 12).out.splitlines()
    later = [line for line in lines if int(line[1:].partition("]")[0]) > 5]
    result = repl(":step 11\n:back 7\n:step 7", "dice.bt:2", "--seed", 5)
    assert (result.out.splitlines(), result.err) == (lines + later, "Back after turn 5.\n")


def test_going_back_undoes_what_was_typed_later_and_keeps_what_variables_share(repl):
    typed = """+Var: Flour = Belief:Stock|Flour
    +Command: F { return 1; }
    :step 2
    +Command: F { return 2; }
    Flour|Sacks = 9
    Flour|Sacks
    :back 1
    Flour|Sacks += !F
    Belief:Stock|Flour|Sacks
    :back 0
    Flour|Sacks
    :back 50
    !F"""
    status, out, err = repl(typed, "miller.bt")
    assert (status, out) == (0, "9\n1\n0\n1\n")
    assert err.splitlines() == [
        "Back after turn 2.",
        "  undone: +Command: F { return 2; }",
        "  undone: Flour|Sacks = 9",
        "Back after turn 2.",
        "  undone: Flour|Sacks += !F",
        "Back after turn 1, where this session began.",
    ]


def test_going_back_into_a_typed_wait(repl):
    typed = "+Var: R = 0\nR = !Achieve:Grind[4]\n:back 2\nR\n:step 2\nR"
    assert repl(typed, "miller.bt").out == "0\n'done'\n"


def test_going_back_from_a_stop(repl):
    result = repl(":step\n!Stop\n:step\n:back 0\n:step\n!Gamestate:Turn")
    assert result.out == "3\n"
    assert result.err.startswith("An agent said `!Stop` in turn 2.")


@pytest.mark.parametrize("file", ["miller.bt", "miller.py"])
def test_what_was_typed_is_saved(repl, file):
    call("compile", "miller.bt")
    typed = """+Command: F[N] { return !Twice[N] + 1; }
    +Rule: R|(!MyId)
    +Var: N = 3
    +Plan: P { *Execute: { wait 3; !Log[[!F[N], Belief:R]]; } }
    !Trigger[P]
    :step 2
    :save 'my mill.save'"""
    assert repl(typed, file) == (0, "", "Saved turn 3 in my mill.save.\n")
    said = "[5] Miller#1: [7, [R|1|true|{}]]\n"
    resume = ["--resume", "my mill.save", *(["--allow-python"] if file.endswith(".py") else [])]
    assert call("run", *resume)[:2] == (0, said)
    assert repl("!F[1]\n:step 2\n:back\n:step\n:save again", *resume).out == "3\n" + said * 2


def test_a_reload_reaches_an_agent_that_has_typed_rules_and_commands(repl):
    typed = """+Command: F { return !Twice[1]; }
    +Rule: R|(!F)
    +Plan: P { *Execute: { wait 5; !Log[[each.key foreach (each in Belief:R)]]; } } !Trigger[P]
    :save s"""
    assert repl(typed, "miller.bt").status == 0
    write("miller.bt", MILLER.replace("2 * N", "3 * N").replace("+Belief:", "+Rule: R|New; +Belief:"))
    assert (
        call("run", "--resume", "s", "--reload", "--turns", 7, "--save", "s").out
        == "[7] Miller#1: [3, 'New']\n"
    )
    assert repl("+Rule: R|(!F + 1)\nBelief:R.length", "--resume", "s") == (0, "3\n", "")


def test_modules_that_are_named_by_their_files(repl):
    write("kid.bt", "Agent: Child InitPlans: { !Log['born']; }")
    write("mill.bt", MILLER)
    write("user.bt", "Agent: User Uses: Mill")
    assert repl("!Twice[2]\n!Spawn[Kid]\n:step", "user.bt") == (0, "4\n[2] Child#2: born\n", "")


def test_a_module_compiled_by_the_first_release_cannot_go_back(repl):
    shutil.unpack_archive(ROOT / "tests/stored/0.1/programs.zip", "old")
    old = next(path for path in sorted(Path("old").rglob("*.py")) if "interface1" in path.read_text("utf-8"))
    status, out, err = repl(":step\n:back\n6 * 7", old)
    assert (status, out[-3:]) == (1, "42\n")
    assert "cannot go back: the module" in err


@pytest.mark.parametrize(
    "arguments", [["absent.bt"], ["--resume", "miller.bt"], ["--resume", "x", "miller.bt"]]
)
def test_wrong_arguments(repl, arguments):
    status, out, err = repl("1", *arguments)
    assert (status, out) == (2, "")
    assert "internal error" not in err


def test_each_line_is_answered_before_the_next_is_read():
    with subprocess.Popen([*BOTALK, "repl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"1 + 1\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"2\n"
        process.stdin.close()
        assert process.wait(PATIENCE) == 0
