"""The warnings about a bot, and silencing, in the editor."""

from command_line import agent

ROLE = "[[roles]]\nclasses = ['Cavalery']\nmodules = ['A']\n"


def after(editor, name, action):
    return editor.edited(name, action.edit.changes[editor.uri(name)])


def test_an_open_module_brings_the_warnings_of_its_bot(editor):
    editor.write("botalk.toml", ROLE)
    editor.open("a.bt", "Agent: A")
    [found] = editor.diagnostics("botalk.toml")
    assert (found.code, editor.text_at("botalk.toml", found.range)) == ("unknown-name", "Cavalery")
    editor.write("botalk.toml", ROLE.replace("Cavalery", "Cavalry"))
    assert editor.diagnostics("botalk.toml") == []


def test_an_open_botalk_toml_is_checked_as_it_is_typed(editor):
    editor.write("a.bt", "Agent: A")
    editor.write("botalk.toml", "")
    editor.open("botalk.toml", ROLE)
    [found] = editor.diagnostics("botalk.toml")
    for text in [
        after(editor, "botalk.toml", each) for each in editor.quick_fixes("botalk.toml", found.range)
    ]:
        assert "'Cavalry'" in text or "# botalk: ignore unknown-name\nclasses" in text
        editor.open("botalk.toml", text)
        assert editor.diagnostics("botalk.toml") == []
    editor.open("botalk.toml", "roles = [")
    assert [found.code for found in editor.diagnostics("botalk.toml")] == ["project"]


def test_the_last_quick_fix_of_a_warning_silences_it(editor):
    editor.open("a.bt", agent("  !Log[!Gamestate:Tunr];"))
    [found] = editor.diagnostics("a.bt")
    mend, silence = editor.quick_fixes("a.bt", found.range)
    assert mend.title == "Change `Tunr` to `Turn`"
    assert not silence.is_preferred
    text = after(editor, "a.bt", silence)
    assert text == agent("  // botalk: ignore unknown-gamestate\n  !Log[!Gamestate:Tunr];")
    editor.open("a.bt", text)
    assert editor.diagnostics("a.bt") == []


def test_no_comment_is_offered_for_an_error_or_inside_another_comment(editor):
    for statements in ("!Zzyzx;", "/* A\nnote. */ !Log[Belief:Storm];"):
        editor.open("a.bt", agent(statements))
        [found] = editor.diagnostics("a.bt")
        assert not editor.quick_fixes("a.bt", found.range)
