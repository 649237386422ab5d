"""Where there are no drives, `c:/bots` is a relative path: so a folder named `c:` stands in for the drive."""

import os

import pytest
from command_line import agent, write
from lsprotocol import types
from raw_lsp import END, session, start

TOOLS = "Agent: Tools InitCommands: { +Command: Twice['X'] { return X * 2; } }"
USER = agent("!Log[!Twice[2]];", uses="Tools")
AT_TWICE = {"line": 2, "character": 7}


def notice(event, uri, **more):
    document = {"uri": uri, "languageId": "botalk", "version": 1, "text": USER}
    return {"method": f"textDocument/did{event}", "params": {"textDocument": document, **more}}


def rename(uri, position=AT_TWICE):
    params = {"textDocument": {"uri": uri}, "position": position, "newName": "Double"}
    return {"id": 1, "method": "textDocument/rename", "params": params}


def published(uri):
    """Asking for quick fixes hastens the check."""
    params = {"textDocument": {"uri": uri}, "range": {"start": AT_TWICE, "end": AT_TWICE}}
    return {"id": 2, "method": "textDocument/codeAction", "params": params | {"context": {"diagnostics": []}}}


def result(sent, number):
    (answer,) = (each for each in sent if each.get("id") == number)
    return answer["result"]


@pytest.mark.parametrize("drive", ["c%3A", "c%3a", "C:"])
def test_modules_and_botalk_toml_are_found_on_a_windows_drive(tmp_path, drive):
    write(tmp_path / "c:/lib/tools.bt", TOOLS)
    write(tmp_path / "c:/my bot/botalk.toml", 'paths = ["../lib"]')
    user, tools = f"file:///{drive}/my%20bot/a.bt", (tmp_path / "c:/lib/tools.bt").as_uri()
    sent = session(start(), notice("Open", user), published(user), rename(user), *END, cwd=tmp_path)
    assert set(result(sent, 1)["changes"]) == {user, tools}
    assert {"uri": user, "diagnostics": []} in [each.get("params") for each in sent]


@pytest.mark.parametrize(
    "other",
    ["file:///C:/é#.bt", "file:///c:/%c3%a9%23.bt", "file:/c:/x/../é%23.bt", "file://localhost/c:/é%23.bt"],
)
def test_two_spellings_are_one_document(tmp_path, other):
    write(tmp_path / "c:/tools.bt", TOOLS)
    first = "file:///c%3A/%C3%A9%23.bt"
    twice = agent("!Log[!Twice[!Twice[2]]];", uses="Tools")
    sent = session(
        start(),
        notice("Open", first),
        notice("Change", other, contentChanges=[{"text": twice}]),
        rename(first),
        notice("Close", first),
        {"id": 3, "method": "workspace/symbol", "params": {"query": ""}},
        *END,
        cwd=tmp_path,
    )
    edits = {uri: len(edits) for uri, edits in result(sent, 1)["changes"].items()}
    assert edits == {other: 2, (tmp_path / "c:/tools.bt").as_uri(): 1}
    assert result(sent, 3) == []


def test_a_file_that_is_not_open_keeps_the_editors_spelling(tmp_path):
    write(tmp_path / "c:/tools.bt", TOOLS)
    tools = "file:///C%3A/tools.bt"
    sent = session(start(), rename(tools, {"line": 0, "character": TOOLS.index("Twice")}), *END, cwd=tmp_path)
    assert list(result(sent, 1)["changes"]) == [tools]


@pytest.mark.parametrize("name", ["why?", "a%20b", "#1"])
def test_a_workspace_folder_may_have_any_name(editor, tmp_path, name):
    editor.enter(tmp_path / name)
    editor.write("deep/tools.bt", "Agent: Tools")
    (found,) = editor.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(""))
    assert found.location.uri == editor.uri("deep/tools.bt")


def test_a_file_name_need_not_be_utf_8(editor):
    name = os.fsdecode(b"caf\xe9/tools.bt")
    editor.write(name, "Agent: Tools")
    (found,) = editor.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(""))
    assert found.location.uri == editor.uri(name)
