"""The manual's page, the example, and the protocols beside the rest of the library."""

import json
import re
from pathlib import Path

import pytest
from command_line import ROOT
from docs.harness import run_page


@pytest.mark.parametrize("page", ["docs/protocols.md", "examples/loom/README.md"])
def test_examples_behave_as_shown(page, tmp_path):
    assert run_page(ROOT / page, tmp_path) > 0


def test_the_example_has_no_warning(cli):
    assert cli("check", ROOT / "examples/loom", "--format", "json") == (0, "[]\n", "")


@pytest.mark.parametrize("modules", ["Civilian, Worker, Scout, Captain, Commander, General", "Base, Trainer"])
def test_one_agent_can_use_them_all_with_abot(cli, modules):
    protocols = "RequestReply, RequesterSolver, ContractNet, SubjectListener, ParentDrone"
    Path("all.bt").write_text(f"Agent: All Uses: {protocols}, {modules}")
    assert cli("check", "all.bt", "--format", "json") == (0, "[]\n", "")


def test_abots_units_can_talk_in_a_match(cli):
    Path("botalk.toml").write_text('extends = "ABot"\neveryone = ["Talker"]')
    Path("talker.bt").write_text("""Agent: Talker
        Uses: RequestReply, RequesterSolver, ContractNet, SubjectListener, ParentDrone
        InitPlans: {
            +Plan: Echo { *On: RequestReceived as Q *Execute: { !SendReply[Q, Q|Content]; } }
            +Plan: Hear { *On: ConversationEnded as E *Execute: { !Log['heard ' + E|Outcome]; } }
            !SendRequest[!MyId, 'Echo', 1, 2];
            !SendRequest[-1, 'Echo', 1, 2];
        }""")
    result = cli("play", ".", "--minutes", "0.2", "--json")
    assert json.loads(result.out)["faults"] == 0
    assert result.err.count("heard Done") == result.err.count("heard TimedOut") > 0


def test_no_other_module_of_the_library_has_one_of_their_names():
    ours, others = set(), set()
    for path in (ROOT / "stdlib").rglob("*.bt"):
        text = path.read_text(encoding="utf-8")
        names = re.findall(r"[+$](?:Plan|Perception|Command|Belief): (\w+)", text)
        (ours if "_Conversation" in text or "_Feed" in text else others).update(names)
    assert ours & others == {"Dying"}
    manual = (ROOT / "docs/protocols.md").read_text(encoding="utf-8")
    assert [name for name in ours - {"Dying"} if name[0] != "_" and name not in manual] == []
