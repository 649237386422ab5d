"""Each test asks an editor that declares nearly nothing, and VS Code, which declares nearly all."""

import pytest
from command_line import agent
from lsprotocol import types
from pytest_lsp import client_capabilities

TEXT = """Agent: A
InitBeliefs: {
    // Costs 2 * n_max [or `less`] \\ #1
    +Belief: Pri‸ce|Wood|{'Is': 1};
}
InitPerceptions: { +Perception: Look {} }
"""


@pytest.fixture
def basic(new_editor):
    workspace = types.WorkspaceClientCapabilities(apply_edit=True)
    return new_editor(capabilities=types.ClientCapabilities(workspace=workspace))


def both(ask, *editors, text=TEXT):
    for each in editors:
        each.open("a.bt", text)
    return [ask(each) for each in editors]


def hover(editor):
    return editor.ask(types.TEXT_DOCUMENT_HOVER, "a.bt").contents


def signature(editor):
    return editor.ask(types.TEXT_DOCUMENT_SIGNATURE_HELP, "a.bt").signatures[0]


def test_hover_is_plain_text_unless_markdown_is_the_first_choice(basic, editor, new_editor):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.hover.content_format = [types.MarkupKind.PlainText, types.MarkupKind.Markdown]
    plain, chosen, rich = both(hover, basic, new_editor(capabilities=capabilities), editor)
    expected = "Belief: Price\n\nCosts 2 * n_max [or `less`] \\ #1\n\nEntries: Is"
    assert plain == chosen == types.MarkupContent("plaintext", expected)
    assert (rich.kind, rich.value[:10]) == ("markdown", "```botalk\n")


def test_signature_help(basic, editor):
    plain, rich = both(signature, basic, editor, text=agent("!WalkTo[‸"))
    assert [each.label for each in plain.parameters] == ["X", "Z"]
    assert [tuple(each.label) for each in rich.parameters] == [(8, 9), (11, 12)]
    assert rich.documentation == types.MarkupContent("markdown", plain.documentation)


def first_diagnostic(editor):
    return editor.diagnostics("a.bt")[0]


def test_tags(basic, editor):
    plain, rich = both(first_diagnostic, basic, editor, text=agent("+Var: Idle = 1;"))
    assert (plain.tags, list(rich.tags)) == (None, [types.DiagnosticTag.Unnecessary])


def test_related_information_is_otherwise_part_of_the_message(basic, editor):
    plain, rich = both(first_diagnostic, basic, editor, text=agent("+Var: V = 1;\n+Var: V = 2;\n!Log[V];"))
    assert plain.related_information is None
    assert plain.message == f"{rich.message}\nline 3: {rich.related_information[0].message}"


def test_a_label_in_another_file(basic, editor):
    camp = "Agent: Camp\n/* 😀 */ InitBeliefs: { +Belief: Stock|Now|{'Wood': 1}; }"
    editor.write("camp.bt", camp)
    text = agent("!Log[Belief:Stock|Now|Wod];", uses="Camp")
    plain, rich = both(first_diagnostic, basic, editor, text=text)
    (label,) = rich.related_information
    assert label.location.uri == editor.uri("camp.bt")
    assert editor.text_at("camp.bt", label.location.range) == "'Wood'"
    assert plain.message == f"{rich.message}\ncamp.bt, line 2: {label.message}"

    editor.open("camp.bt", "\ufeff" + camp.replace("\n", " "))
    (label,) = first_diagnostic(editor).related_information
    assert editor.text_at("camp.bt", label.location.range) == "'Wood'"


def test_a_quick_fix_is_a_command_for_an_editor_that_takes_no_other(basic):
    assert basic.server.capabilities.code_action_provider is True
    basic.open("a.bt", agent("!Lgo[1];"))
    (fix,) = basic.quick_fixes("a.bt", basic.diagnostics("a.bt")[0].range)
    assert [fix.command] == list(basic.server.capabilities.execute_command_provider.commands)
    basic.request(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(fix.command, fix.arguments))
    (edit,) = basic.edits
    assert basic.edited("a.bt", edit.changes[basic.uri("a.bt")]) == agent("!Log[1];")


def test_a_fix_is_preferred_only_for_an_editor_that_asks(editor, new_editor):
    def preferred(each):
        return each.quick_fixes("a.bt", each.diagnostics("a.bt")[0].range)[0].is_preferred

    older = new_editor(capabilities=client_capabilities("neovim@v0.7.0"))
    assert both(preferred, older, editor, text=agent("!Lgo[1];")) == [None, True]


def test_what_an_editor_cannot_use_is_not_offered(new_editor):
    editor = new_editor(capabilities=types.ClientCapabilities())
    assert editor.server.capabilities.rename_provider is True
    editor.open("a.bt", agent("!Lgo[1];"))
    assert not editor.quick_fixes("a.bt", first_diagnostic(editor).range)


def test_later_kinds_go_only_to_an_editor_that_knows_them(basic, editor):
    def kinds(each):
        symbols = each.ask_about(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, "a.bt")
        everywhere = each.request(types.WORKSPACE_SYMBOL, types.WorkspaceSymbolParams(""))
        offers = each.ask(types.TEXT_DOCUMENT_COMPLETION, "a.bt")
        return type(symbols[0]), [max(item.kind for item in items) for items in (symbols, everywhere, offers)]

    text = TEXT.replace("‸", "") + "InitPlans: { !Log[Belief:‸"
    (flat, older), (nested, newer) = both(kinds, basic, editor, text=text)
    assert (flat, nested) == (types.SymbolInformation, types.DocumentSymbol)
    assert max(older) <= 18 < min(newer[1:])


def test_folds_and_colours_keep_to_what_is_declared(new_editor):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.folding_range.range_limit = 1
    capabilities.text_document.semantic_tokens.token_types = ["struct"]
    capabilities.text_document.semantic_tokens.token_modifiers = []
    editor = new_editor(capabilities=capabilities)
    editor.open("a.bt", TEXT + "/* a\nb\nc */")
    assert len(editor.ask_about(types.TEXT_DOCUMENT_FOLDING_RANGE, "a.bt")) == 1
    assert list(editor.server.capabilities.semantic_tokens_provider.legend.token_types) == ["struct"]
    assert list(editor.ask_about(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, "a.bt").data) == [3, 13, 5, 0, 0]
