from command_line import agent
from helped import HOST
from lsprotocol import types


def test_the_server_reads_helpers_and_never_imports_them(editor):
    telltale = editor.folder / "imported"
    python = f"open({str(telltale)!r}, 'w').close()\n"
    editor.write("helpers.py", python)
    editor.write("botalk.toml", HOST)
    editor.open("a.bt", agent("!Log[!Tw‸ice[2]];") + "InitCommands: { +Command: Twice['X']; }")
    assert [found.code for found in editor.diagnostics("a.bt")] == ["missing-helper"]

    editor.write("helpers.py", python + "def Twice(x): return 2 * x\n")
    assert editor.diagnostics("a.bt") == []
    places = editor.ask(types.TEXT_DOCUMENT_DEFINITION, "a.bt")
    assert [(each.uri, each.range.start.line) for each in places] == [
        (editor.uri("a.bt"), 4),
        (editor.uri("helpers.py"), 1),
    ]
    assert not telltale.exists()
