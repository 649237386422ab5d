"""The order of messages, the editor's conventions, and what is wrong with a message."""

import json
import signal
from pathlib import Path

import pytest
from command_line import agent, spawn, write
from dap_client import PATIENCE, Client, Refused
from raw_lsp import with_header

COUNTER = agent("+Var: L = [1];\n  L[0] += 1;\n\n!Log[L];")
ENDLESS = agent("while (true) {\nwait 1; }")


def kinds(client):
    return [message.get("event") or message["command"] for message in client.received]


def test_a_response_comes_before_the_events_that_it_causes(client):
    write("a.bt", COUNTER)
    client.launch("run", "a.bt", stopOnEntry=True)
    assert client.stopped()["reason"] == "entry"
    assert client.finish() == 0
    assert kinds(client) == [
        *("initialize", "initialized", "launch", "setFunctionBreakpoints", "setExceptionBreakpoints"),
        *("configurationDone", "stopped", "continue", "output", "exited", "terminated"),
    ]


def test_the_editor_may_configure_before_it_launches(client):
    write("a.bt", COUNTER)
    (pending,) = client.break_at("a.bt", 5)
    assert (pending["verified"], pending["reason"]) == (False, "pending")
    client.request("configurationDone")
    client.request("launch", command="run", args=["a.bt"])
    assert client.event("breakpoint")["breakpoint"] == {"id": pending["id"], "verified": True, "line": 6}
    assert client.stopped()["hitBreakpointIds"] == [pending["id"]]


def test_lines_from_0_and_paths_as_uris():
    path = write("Zoë's 100% bot/a.bt", COUNTER).absolute()
    with Client(linesStartAt1=False, columnsStartAt1=False, pathFormat="uri") as client:
        client.request("launch", command="run", args=[str(path)])
        answer = client.request("setBreakpoints", source={"path": path.as_uri()}, lines=[3])
        assert [(each["verified"], each["line"]) for each in answer["breakpoints"]] == [(True, 3)]
        client.request("configurationDone")
        client.stopped()
        (frame,) = client.stack()
        assert (frame["source"]["path"], frame["line"], frame["column"]) == (path.as_uri(), 3, 2)
        assert client.variables() == {"L": "[1]"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_named_as_the_editor_knows_it(client, encoding):
    write("real/a.bt", "").write_text(COUNTER, encoding, newline="\r\n")
    link = Path("link").absolute()
    link.symlink_to("real")
    client.launch("run", "a.bt", cwd=str(link), breakpoints={"link/a.bt": [4]})
    client.stopped()
    (frame,) = client.stack()
    assert (frame["source"], frame["line"]) == ({"name": "a.bt", "path": str(link / "a.bt")}, 4)


def test_ids_and_references_end_with_their_stop(client):
    write("a.bt", COUNTER)
    client.launch("run", "a.bt", breakpoints={"a.bt": [4]})
    client.stopped()
    (frame,), variable = client.stack(), client.find("Variables", "L")
    client.go("next")
    assert client.variables("Variables", "L") == {"[0]": "2"}
    with pytest.raises(Refused, match="no frame"):
        client.request("scopes", frameId=frame["id"])
    with pytest.raises(Refused, match="no variables reference"):
        client.children(variable)


def test_a_request_at_the_wrong_time_fails_and_harms_nothing():
    def refusal(command, /, **arguments):
        with pytest.raises(Refused) as refused:
            client.request(command, **arguments)
        return str(refused.value)

    write("a.bt", ENDLESS)
    with Client(initialize=False) as client:
        assert refusal("threads") == "the first request must be `initialize`"
        client.request("initialize")
        assert "only once" in refusal("initialize")
        assert refusal("next", threadId=1) == "no program is being debugged"
        assert refusal("restart") == "no program has been launched"
        assert client.threads() == {}
        client.request("launch", command="run", args=["a.bt", "--turns", "1000000000"])
        assert "launched already" in refusal("launch", command="run", args=["a.bt"])
        assert refusal("continue", threadId=1) == "the program has yet to start"
        client.request("configurationDone")
        assert (
            refusal("stepBack", threadId=1) == refusal("evaluate", expression="1") == "the program is running"
        )
        (thread,) = client.threads().values()
        assert client.go("pause", thread)["reason"] == "pause"
        assert "no thread 7" in refusal("stackTrace", threadId=7)
        assert "not stopped at a fault" in refusal("exceptionInfo", threadId=1)
        client.request("terminate")
        assert client.exited() == 130
        assert refusal("stackTrace", threadId=1) == "the program has ended"


def test_wrong_messages_are_answered_or_passed_over(client):
    for body in (b"", b"{", b"\xff", b"[]", b"[" * 100_000, b'{"type": "request", "command": 7, "seq": 1}'):
        client.write(with_header(body))
        assert "no request" in client.event("output")["output"]
    for command, arguments, message in [
        ("attach", {}, "has no request `attach`"),
        ("launch", {"command": "run", "args": "a.bt"}, r"Expected `array`, got `str` - at `\$.args`"),
        ("setBreakpoints", {"source": {}}, "needs a path"),
        ("stackTrace", {}, "missing required field `threadId`"),
        ("variables", {"variablesReference": 1, "start": -1}, ">= 0"),
        ("source", {"sourceReference": 3}, "no source"),
    ]:
        with pytest.raises(Refused, match=message):
            client.request(command, **arguments)
    # Split anywhere, with another header, and with Lua's empty table.
    body = json.dumps({"seq": 99, "type": "request", "command": "threads", "arguments": []}).encode()
    for byte in b"Content-Type: application/json\r\n" + with_header(body).replace(b"Length", b"length"):
        client.write(bytes([byte]))
    assert client.response(99) == {"threads": []}


@pytest.mark.parametrize(
    "text", [b"hello\n", b"Content-Length: -1\r\n\r\n", b"Content-Length: 99999999999\r\n\r\n"]
)
def test_input_that_is_not_the_protocol(text):
    result = spawn("debug", input=text, stdin=None)
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith("botalk: the input is not the Debug Adapter Protocol: ")


@pytest.mark.parametrize("text", [b"", b"Content-Length: 50\r\n\r\n{"])
def test_input_that_ends_early(text):
    assert spawn("debug", input=text, stdin=None) == (0, "", "")


@pytest.mark.parametrize("stops", [True, False], ids=["stopped", "running"])
@pytest.mark.parametrize("ending", ["disconnect", "end of input", "SIGTERM"])
def test_the_adapter_ends_when_the_editor_leaves(client, ending, stops):
    write("a.bt", ENDLESS)
    client.launch("run", "a.bt", "--turns", 10**9, stopOnEntry=stops)
    if stops:
        client.stopped()
    if ending == "disconnect":
        client.request("disconnect")
    elif ending == "SIGTERM":
        client.process.send_signal(signal.SIGTERM)
    if ending != "end of input":
        client.process.wait(PATIENCE)
    assert client.close() == ((143, "botalk: ended by SIGTERM\n") if ending == "SIGTERM" else (0, ""))


def test_restart_reads_the_files_again_and_keeps_the_breakpoints(client):
    write("a.bt", COUNTER)
    client.launch("run", "a.bt", breakpoints={"a.bt": [6]})
    client.stopped()
    write("a.bt", COUNTER.replace("[1]", "[40]"))
    client.request("restart")
    client.stopped()
    assert client.variables() == {"L": "[41]"}
    client.request("restart", arguments={"command": "run", "args": ["a.bt:2"], "stopOnEntry": True})
    assert (client.stopped()["reason"], len(client.threads())) == ("entry", 2)
    assert "terminated" not in kinds(client)
    Path("a.bt").unlink()
    with pytest.raises(Refused, match=r"cannot read a\.bt"):
        client.request("restart")
    client.event("terminated")
