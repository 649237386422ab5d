"""A fault inside a command names the calls that led there."""

import pytest
from command_line import write
from simulation import Transcript, load, simulate

import botalk

SHARED = """Agent: A
InitCommands: {
    +Command: Half['X'] { return X / 0; }
    +Command: Outer { return !Half[1]; }
    +Command: Down['N'] { if (N > 0) return !Down[N - 1];
        return !Half[N]; }
    +Command: Ping { !Pong; } +Command: Pong { !Ping; }
}
"""


def test_two_plans_that_call_one_command(cli):
    plans = "+Plan: First { *Execute: { !Half[1]; } }\n+Plan: Second { *Execute: { wait 1; !Outer; } }"
    write("a.bt", f"{SHARED}InitPlans: {{ {plans} !Trigger[First] !Trigger[Second] }}")
    expected = [
        "a.bt:3: fault in A#1, turn 1: division by zero",
        "  in !Half at a.bt:3",
        "  in plan First at a.bt:9",
        "a.bt:3: fault in A#1, turn 2: division by zero",
        "  in !Half at a.bt:3",
        "  in !Outer at a.bt:4",
        "  in plan Second at a.bt:10",
    ]
    assert cli("run", "a.bt").err.splitlines() == expected
    cli("compile", "a.bt")
    assert cli("run", "a.py").err.splitlines() == expected


@pytest.mark.parametrize(
    ("section", "outermost"),
    [
        ("InitPlans: { !Half[1] }", "InitPlans"),
        ("InitPerceptions: { +Perception: P { *Perceive: { !Half[1]; } } !Activate[P] }", "perception P"),
        ("InitPlans: { +Plan: P { *VerifyConditions: { !Half[1] } } !Trigger[P] }", "plan P"),
        ("InitPlans: { +Plan: P { *OnTrigger: { !Half[1]; } } !Trigger[P] }", "plan P"),
        ("InitPlans: { +Plan: P { *Execute: { wait until (!Half[1]); } } !Trigger[P] }", "plan P"),
        ("InitPlans: { +Plan: P { *Execute: { !Assert[1 AND !Half[1], '']; } } !Trigger[P] }", "plan P"),
    ],
)
def test_every_kind_of_caller(section, outermost):
    [fault] = simulate(SHARED + section, turns=1).faults
    assert fault.calls == (f"in !Half at {fault.file}:3", f"in {outermost} at {fault.file}:9")


def test_a_hosts_global_named_module_is_not_taken_for_generated_code(monkeypatch):
    class Refusing(Transcript):
        def call(self, command):
            raise botalk.Fault("no")

    monkeypatch.setitem(globals(), "module", load("Agent: A\nInitPlans: { !Halt }"))
    [fault] = simulate(globals()["module"], world=Refusing()).faults
    assert (fault.line, fault.calls) == (2, ())


def test_recursion_is_cut_short():
    direct, mutual = simulate(SHARED + "InitPlans: { !Down[300] !Ping }").faults
    assert direct.calls[2] == f"in !Down at {direct.file}:5, 300 times"
    assert (len(mutual.calls), mutual.calls[6], mutual.calls[-1][:12]) == (13, "...", "in InitPlans")


def test_a_failed_test_and_a_match_show_them_too(cli):
    write("a_test.bt", SHARED + "InitPlans: { +Plan: TestIt { *Execute: { !Outer; } } }")
    assert "in plan TestIt at a_test.bt:9" in cli("test").out
    write("a.bt", SHARED + "InitPlans: { !Outer }")
    assert "\n  in !Outer at a.bt:4\n" in cli("play", "a.bt", "--minutes=0.01").err
