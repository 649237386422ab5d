import json

import pytest
from command_line import agent, write
from lsprotocol import types
from pytest_lsp import client_capabilities

TOOLS = "Agent: Tools InitCommands: { +Command: Twice['X'] { return X * 2; } }"
USER = agent("!Log[!Twice[2]];", uses="Tools")


def codes(editor, name):
    return [found.code for found in editor.diagnostics(name)]


def test_they_are_those_of_botalk_check(editor, cli):
    text = agent("+Var: Idle = 1;\n!Lgo[1];\n!Trigger[Nothing];\nfor (0 >> I > 3) !Log[I];")
    write("a.bt", text)
    editor.open("a.bt", text)
    rows = json.loads(cli("check", "a.bt", "--format", "json").out)
    assert len(rows) == 4
    assert [
        (
            d.range.start.line + 1,
            d.range.start.character + 1,
            d.severity.name.lower(),
            d.message.split("\n")[0],
        )
        for d in editor.diagnostics("a.bt")
    ] == [(row["line"], row["column"], row["severity"], row["message"]) for row in rows]


@pytest.mark.parametrize("editor", ["utf-8", "utf-16", "utf-32"], indirect=True)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_ranges_are_in_the_clients_units(editor, line_end, mark):
    assert editor.server.capabilities.position_encoding == editor.encoding
    text = mark + (
        "Agent: Élan /* 😀 */ InitPlans: { !Lgo['é'];\n"
        "+Plan: P { *Execute: { +Var: Größe = '😀\u2028\x85e\u0301'; !Log['😀' + ‸Größe + Grüße]; } }\n"
        "!Trigger[P]; }\n"
    ).replace("\n", line_end)
    editor.open("a.bt", text)
    assert [editor.text_at("a.bt", d.range) for d in editor.diagnostics("a.bt")] == ["Lgo", "Grüße"]
    edit = editor.ask(types.TEXT_DOCUMENT_RENAME, "a.bt", new_name="Maß")
    renamed = editor.edited("a.bt", edit.changes[editor.uri("a.bt")])
    assert renamed == editor.text("a.bt").replace("Größe", "Maß")


def test_an_unsaved_module_refreshes_its_users_and_closing_it_goes_back_to_the_disk(editor):
    editor.write("tools.bt", TOOLS)
    editor.open("a.bt", USER)
    assert codes(editor, "a.bt") == []
    editor.open("tools.bt", TOOLS.replace("Twice", "Double"))
    assert codes(editor, "a.bt") == ["unknown-command"]
    editor.close("tools.bt")
    assert codes(editor, "a.bt") == []


def test_changes_on_the_disk_are_followed(editor):
    editor.open("a.bt", USER)
    assert codes(editor, "a.bt") == ["unknown-module"]
    editor.write("tools.bt", TOOLS.replace("X * 2", "Y * 2"))
    assert (codes(editor, "a.bt"), codes(editor, "tools.bt")) == ([], ["undeclared-variable"])
    editor.write("tools.bt", None)
    assert (codes(editor, "a.bt"), codes(editor, "tools.bt")) == (["unknown-module"], [])


def test_a_client_that_can_is_asked_to_watch_files(new_editor):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.workspace.did_change_watched_files.dynamic_registration = True
    editor = new_editor(capabilities=capabilities)
    editor.diagnostics("a.bt")
    assert [each.method for each in editor.registrations] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]


def test_closing_clears(editor):
    editor.open("a.bt", agent("!Lgo[1];"))
    assert codes(editor, "a.bt") == ["unknown-command"]
    editor.close("a.bt")
    assert codes(editor, "a.bt") == []


def test_an_untitled_buffer_uses_the_workspaces_modules(editor):
    editor.write("tools.bt", TOOLS)
    editor.open("untitled:Untitled-1", USER.replace("[2]", "[2, 3]"))
    assert codes(editor, "untitled:Untitled-1") == ["command-signature"]


def test_a_path_keeps_the_clients_spelling(editor):
    folder = "l'été #1 100%"
    editor.write(f"{folder}/tools.bt", "Agent: Tools")
    tools = editor.uri(f"{folder}/tools.bt").replace("%C3%A9", "%c3%a9").replace("%27", "'")
    editor.open(tools, TOOLS.replace("X * 2", "Y * 2"))
    editor.open(f"{folder}/a.bt", USER.replace("Twice", "Tw‸ice"))
    assert (codes(editor, f"{folder}/a.bt"), codes(editor, tools)) == ([], ["undeclared-variable"])
    assert [each.uri for each in editor.ask(types.TEXT_DOCUMENT_DEFINITION, f"{folder}/a.bt")] == [tools]


def test_a_burst_of_edits_is_checked_unasked_and_not_edit_by_edit(editor, monkeypatch):
    published = []

    class Recorder(dict):
        def __setitem__(self, uri, found):
            published.extend(found)

    editor.diagnostics("a.bt")
    monkeypatch.setattr(editor.client, "diagnostics", Recorder())
    for number in range(1, 51):
        editor.open("a.bt", agent(f"!Missing{number};"))
    while not published or "Missing50" not in published[-1].message:
        editor.wait(editor.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS))
    # One, unless the machine stalls in the middle of the burst.
    assert len(published) < 10


@pytest.mark.parametrize("wrong", ["!Lgo[1];", "!Log[1]", "!Log[‘é’];", "+Var: Total = 1; !Log[Totl];"])
def test_a_quick_fix_mends_the_mistake(editor, wrong):
    editor.open("a.bt", agent(wrong).replace("\n", "\r\n"))
    (found,) = editor.diagnostics("a.bt")
    fix = editor.quick_fixes("a.bt", found.range)[0]
    editor.open("a.bt", editor.edited("a.bt", fix.edit.changes[editor.uri("a.bt")]))
    assert codes(editor, "a.bt") == []
