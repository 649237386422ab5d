"""Spawn, beyond the conformance cases."""

import json
from pathlib import Path

import pytest
from command_line import agent, write
from simulation import Transcript, load, main, plans, simulate

import botalk

CHILD = plans("!Log['born'];", "Child")


def test_a_computed_name_may_be_one_that_a_using_module_spells_out():
    library = "Agent: Nest InitCommands: { +Command: Lay['Kind'] { !Spawn[Kind]; } }"
    parent = """Agent: T Uses: Nest
        InitCommands: { +Command: Never { !Spawn[Child]; } } InitPlans: { !Lay['Child']; }"""
    assert simulate(load(parent, library, CHILD)).lines == [(2, 2, "born")]


def test_a_plan_that_is_sent_can_spawn_what_its_receiver_never_named():
    giver = main("""$Plan: P { *On: Go *Execute: { !Spawn[Child]; } }
        !SendMessage:TellHow|(2)[P]; !SendMessage:Tell|(2)[$Belief: Go|Me];""")
    assert simulate(load(giver, CHILD), "Agent: Plain").lines == [(3, 3, "born")]


@pytest.mark.parametrize(
    ("argument", "cause"), [("3", "needs a module's name"), ("'A' + 'B'", "cannot spawn")]
)
def test_a_wrong_name_is_a_fault(argument, cause):
    [fault] = simulate(main(f"!Spawn[{argument}];")).faults
    assert (fault.line, cause in fault.message) == (2, True)


def test_a_used_modules_own_spawn_takes_any_name():
    own = "Agent: Own InitCommands: { +Command: Spawn['What'] { !Log[What]; } }"
    assert simulate(load("Agent: T Uses: Own InitPlans: { !Spawn['orc']; }", own)).texts == ["orc"]


def test_spawning_without_end_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr("botalk.runtime.builtins.society.MAX_AGENTS", 50)
    world = Transcript()
    society = botalk.Society(world)
    society.add(load(plans("+Plan: P { *Repeat: true *Execute: { !Spawn[T]; } } !Trigger[P];")))
    for _ in range(20):
        society.step()
    assert (len(society.agents), society.idle) == (50, True)
    assert set(world.messages) == {"more than 1,000,000 agents: do they spawn without end?"}


def test_first_id_keeps_children_clear_of_a_hosts_ids():
    society = botalk.Society(Transcript(), first_id=1000)
    society.add(load(main("!Spawn[Child];"), CHILD), id=7)
    society.step()
    society.add(load(CHILD), id=8)
    assert society.agents == [7, 8, 1000]


def test_a_compiled_child_may_use_its_parent(cli):
    write("a.bt", agent("if (!MyId == 1) !Spawn[B];") + "InitCommands: { +Command: Hi { !Log['hi']; } }")
    write("b.bt", "Agent: B Uses: A InitPlans: { !Hi; }")
    assert cli("compile", "a.bt").status == 0
    assert cli("run", "a.py") == cli("run", "a.bt") == (0, "[2] B#2: hi\n", "")
    Path("a_modules/B.py").unlink()
    refused = cli("run", "a.py")
    assert (refused.status, refused.out, "B.py" in refused.err) == (2, "", True)


def test_a_childs_errors_stop_the_build(cli):
    write("a.bt", agent("!Spawn[B];"))
    write("b.bt", "Agent: B InitPlans: { !Nope; }")
    [found] = json.loads(cli("check", "--format", "json", "a.bt").out)
    assert (found["file"], found["code"]) == ("b.bt", "unknown-command")


def test_a_child_is_traced(cli):
    write("a.bt", agent("!Spawn[B];"))
    write("b.bt", agent("", name="B"))
    assert "[2] B#2 start MainB" in cli("run", "a.bt", "--trace-only", "B").err


def test_in_a_match_a_child_is_a_service(cli):
    write("botalk.toml", 'everyone = ["All"]\n[[roles]]\nclasses = ["CivCentre"]\nmodules = ["A"]')
    write("all.bt", "Agent: All InitBeliefs: { +Belief: Shared|Me|{N: 7}; }")
    write("a.bt", agent("!Spawn[B];"))
    write("b.bt", agent("!Log[[Belief:Shared|Me|N, !Gamestate:Me, !Gamestate:Player|Id]];", name="B"))
    played = cli("play", ".", "--minutes", 0.02)
    assert played.status == 0
    assert "B#1000000001: [7, null, 1]" in played.err
