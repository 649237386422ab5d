import json
import re

from command_line import agent, files_under, spawn, write
from lsprotocol import types


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def test_nothing_but_protocol_reaches_standard_output(tmp_path):
    # Every read of the file makes a noise on descriptor 1, as a careless library might.
    hook = "lambda event, args: event == 'open' and str(args[0]).endswith('a.bt') and os.write(1, b'noise')"
    write(tmp_path / "site/sitecustomize.py", f"import os, sys\nsys.addaudithook({hook})")
    file = {"uri": write(tmp_path / "a.bt", agent("!Log[1];")).as_uri()}
    session = framed(
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": file}},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    )
    result = spawn("lsp", input=session, stdin=None, env={"PYTHONPATH": str(tmp_path / "site")})
    assert (result.status, "noise" in result.err) == (0, True)
    before, *bodies = re.split(r"Content-Length: \d+\r\n(?:Content-Type: .*\r\n)?\r\n", result.out)
    answers = [json.loads(body) for body in bodies]
    assert (before, [answer["id"] for answer in answers]) == ("", [1, 2, 3])
    assert [symbol["name"] for symbol in answers[1]["result"]] == ["A", "MainA"]


def test_a_refusal_leaves_no_traceback_in_the_log(tmp_path):
    file = {"uri": write(tmp_path / "a.bt", agent("!Log[1];")).as_uri()}
    rename = {"textDocument": file, "position": {"line": 2, "character": 2}, "newName": "Say"}
    session = framed(
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "textDocument/rename", "params": rename},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    )
    result = spawn("lsp", input=session, stdin=None)
    assert "cannot be renamed" in result.out
    assert (result.status, result.err) == (0, "")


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
