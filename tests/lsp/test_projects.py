from command_line import agent
from lsprotocol import types


def test_the_server_follows_botalk_toml(editor):
    editor.write("lib/tools.bt", "Agent: Tools InitCommands: { +Command: Twice['X'] { return X * 2; } }")
    editor.write("bot/botalk.toml", 'paths = ["../lib"]')
    editor.open("bot/a.bt", agent("!Log[!Tw‸ice[2]];", uses="Tools"))
    assert editor.diagnostics("bot/a.bt") == []
    assert editor.uri("lib/tools.bt") in str(editor.ask(types.TEXT_DOCUMENT_DEFINITION, "bot/a.bt"))

    editor.write("bot/botalk.toml", 'pahts = ["../lib"]')
    assert editor.diagnostics("bot/a.bt") == []
    [found] = editor.diagnostics("bot/botalk.toml")
    assert found.message == "`pahts` is not a known key\ndid you mean `paths`?"

    editor.write("bot/botalk.toml", "")
    assert [found.code for found in editor.diagnostics("bot/a.bt")] == ["unknown-module"]
    assert editor.diagnostics("bot/botalk.toml") == []


def test_the_server_follows_extends(editor):
    editor.write("old/tools.bt", "Agent: Tools InitCommands: { +Command: Twice['X'] { return X * 2; } }")
    editor.write("old/botalk.toml", 'services = ["Tools"]')
    editor.write("middle/botalk.toml", 'extends = "../old"')
    editor.write("bot/botalk.toml", 'extends = "../middle"\nextra_services = ["A"]')
    editor.open("bot/a.bt", agent("!Log[!Tw‸ice[2]];", uses="Tools"))
    assert editor.diagnostics("bot/a.bt") == []
    assert editor.uri("old/tools.bt") in str(editor.ask(types.TEXT_DOCUMENT_DEFINITION, "bot/a.bt"))

    editor.write("middle/botalk.toml", '\nextends = "../olde"')
    [found] = editor.diagnostics("middle/botalk.toml")
    assert (found.range.start.line, found.message.endswith("did you mean `../old`?")) == (1, True)
    assert editor.diagnostics("bot/a.bt") == []
