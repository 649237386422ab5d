"""What docs/debugger.md tells the reader to do, over the protocol."""

import json
import re

import pytest
from command_line import ROOT
from debugger_manual import TEXT, examples, write_example


def quoted_in(start, end):
    return re.findall(r"`([^`]+)`", TEXT[TEXT.index(start) : TEXT.index(end)])


def test_why_does_it_believe_this(client, tmp_path):
    speaks, sends = write_example(tmp_path)
    _, stop, belief, data, entry, scout, told, variable, value, *_ = quoted_in(
        "1. Put a", "Press **Reverse** again"
    )
    client.launch(None, "captain.bt", breakpoints={"captain.bt": [speaks]})
    assert client.stopped()["description"] == stop
    assert client.variables("Beliefs")[belief] == data
    reference = client.find("Beliefs", belief)["variablesReference"]
    info = client.request("dataBreakpointInfo", variablesReference=reference, name=entry)
    client.request("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"]}])
    assert client.go("reverseContinue")["threadId"] == client.threads()[scout]
    assert (client.line, client.output("console")) == (sends, f"{told}\n")
    assert client.variables()[variable] == value
    client.go("reverseContinue")
    assert (client.line, client.variables()[variable]) == (sends, "'Ford'")


def test_the_configuration(client):
    (configuration,) = map(json.loads, examples("json"))
    client.request(configuration["request"], **configuration, cwd=str(ROOT))
    client.request("configurationDone")
    assert client.exited() == 0
    assert "after 1:00" in client.output("stdout")


@pytest.mark.parametrize(
    "name", [each.replace("\\", "") for each in quoted_in("| Name | It", "A breakpoint on a line,")]
)
def test_each_function_breakpoint_stops(client, tmp_path, name):
    write_example(tmp_path)
    client.launch("run", "captain.bt", functions=[name])
    assert client.stopped()["hitBreakpointIds"] == [1]


def test_the_condition_the_hit_counts_and_the_log_message(client, tmp_path):
    _, sends = write_example(tmp_path)
    condition, *counts, message, _ = quoted_in("| Condition |", "A breakpoint that cannot")
    for part in [{"condition": condition}, *({"hitCondition": each} for each in counts)]:
        lines = [{"line": sends, **part}, {"line": sends - 1, "logMessage": message}]
        if client.stop is None:
            client.launch("run", "captain.bt", breakpoints={"scout.bt": lines})
        else:
            client.break_at("scout.bt", *lines)
            client.request("restart")
        client.stopped()
        assert client.variables()["Place"] == "'Mill'"
    assert client.output("console") == "Ford has 12\nMill has 2\n" * 4
