import json
import re

from command_line import agent, files_under, spawn, write
from lsprotocol import types
from raw_lsp import END, framed, session, start


def test_nothing_but_protocol_reaches_standard_output(tmp_path):
    # Every read of the file makes a noise on descriptor 1, as a careless library might.
    hook = "lambda event, args: event == 'open' and str(args[0]).endswith('a.bt') and os.write(1, b'noise')"
    write(tmp_path / "site/sitecustomize.py", f"import os, sys\nsys.addaudithook({hook})")
    file = {"uri": write(tmp_path / "a.bt", agent("!Log[1];")).as_uri()}
    messages = framed(
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": file}},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    )
    result = spawn("lsp", input=messages, stdin=None, env={"PYTHONPATH": str(tmp_path / "site")})
    assert (result.status, "noise" in result.err) == (0, True)
    before, *bodies = re.split(r"Content-Length: \d+\r\n(?:Content-Type: .*\r\n)?\r\n", result.out)
    answers = [json.loads(body) for body in bodies]
    assert (before, [answer["id"] for answer in answers]) == ("", [1, 2, 3])
    assert [symbol["name"] for symbol in answers[1]["result"]] == ["A", "MainA"]


def test_a_refusal_leaves_no_traceback_in_the_log(tmp_path):
    file = {"uri": write(tmp_path / "a.bt", agent("!Log[1];")).as_uri()}
    rename = {"textDocument": file, "position": {"line": 2, "character": 2}, "newName": "Say"}
    messages = framed(
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "textDocument/rename", "params": rename},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    )
    result = spawn("lsp", input=messages, stdin=None)
    assert "cannot be renamed" in result.out
    assert (result.status, result.err) == (0, "")


def test_a_request_out_of_order_gets_the_protocols_error():
    def symbols(number):
        return {"id": number, "method": "workspace/symbol", "params": {"query": ""}}

    def opened(name):
        item = {"uri": f"untitled:{name}", "languageId": "botalk", "version": 1, "text": f"Agent: {name}"}
        return {"method": "textDocument/didOpen", "params": {"textDocument": item}}

    shutdown, leave = END
    early, late = [opened("Early"), symbols(1), shutdown], [opened("Late"), symbols(3), start(), shutdown]
    sent = session(*early, start(), start(), opened("Timely"), symbols(2), shutdown, *late, leave)
    answers = [each for each in sent if "id" in each]
    assert [(each["id"], each.get("error", {}).get("code")) for each in answers] == [
        *[(1, -32002), ("end", -32002)],
        *[("start", None), ("start", -32600), (2, None), ("end", None)],
        *[(3, -32600), ("start", -32600), ("end", -32600)],
    ]
    assert [symbol["name"] for symbol in answers[4]["result"]] == ["Timely"]


def test_exit_needs_no_initialize():
    assert session({"method": "exit"}, start(), status=1) == []


def test_notifications_that_need_no_work_are_not_logged():
    cancels = [{"method": "$/cancelRequest", "params": {"id": each}} for each in ("start", 7)]
    settings = {"method": "workspace/didChangeConfiguration", "params": {"settings": {}}}
    sent = session(start(), *cancels, settings, {"method": "$/unheardOf"}, END[0], *cancels, END[1])
    assert [each["id"] for each in sent] == ["start", "end"]


def test_it_ends_when_the_editor_is_gone():
    assert spawn("lsp", "--stdio") == (1, "", "")


def test_a_project_is_only_read(new_editor, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for name in ("a.py", "tools.py", "Tools.py", "sitecustomize.py"):
        write(tmp_path / name, trap)
    write(tmp_path / "init.pl", f":- tell('{tmp_path}/ran'), told.")
    write(tmp_path / "tools.bt", "Agent: Tools InitPlans: { !Fail['ran']; }")
    before = files_under(tmp_path)
    editor = new_editor()
    editor.open("a.bt", agent("while (true) !Log[1];", uses="To‸ols"))
    assert editor.diagnostics("a.bt") == []
    assert editor.ask(types.TEXT_DOCUMENT_DEFINITION, "a.bt")[0].uri == editor.uri("tools.bt")
    assert (files_under(tmp_path), editor.client.messages) == (before, [])


def test_without_prolog_there_is_one_message(new_editor, tmp_path):
    editor = new_editor(env={"PATH": str(tmp_path), "SWI_HOME_DIR": str(tmp_path / "uninstalled")})
    for statement in ("!Lo‸g[1];", "!Lo‸g[2];"):
        editor.open("a.bt", agent(statement))
        assert editor.diagnostics("a.bt") == []
        assert editor.ask(types.TEXT_DOCUMENT_HOVER, "a.bt") is None
    (shown,) = editor.client.messages
    assert "SWI-Prolog" in shown.message and "install" in shown.message
    assert editor.ask_about(types.TEXT_DOCUMENT_FOLDING_RANGE, "a.bt")
