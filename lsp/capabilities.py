"""What the editor says that it understands. It is sent nothing else beyond the protocol's first version."""

import re
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]

Kind = TypeVar("Kind", types.CompletionItemKind, types.SymbolKind)

# Every editor knows the first 18 kinds of completion and of symbol. These stand in for later ones, by name.
_OLDER_KINDS = {"Struct": "Class", "Event": "Method", "EnumMember": "Enum", "Constant": "Variable"}
# A fenced block, a span of code, or an escaped sign.
_MARKDOWN = re.compile(r"^(`{3,})\w*\n(.*?)\n\1$|(`[^`]*`)|\\([^\w\s]|_)", re.MULTILINE | re.DOTALL)


class Capabilities:
    def __init__(self, declared: types.ClientCapabilities) -> None:
        def workspace(field: str) -> Any:
            return get_capability(declared, f"workspace.{field}", ())

        def text(field: str) -> Any:
            return get_capability(declared, f"text_document.{field}", ())

        self.watches_files = bool(workspace("did_change_watched_files.dynamic_registration"))
        self.applies_edits = bool(workspace("apply_edit"))
        self.workspace_symbol_kinds = workspace("symbol.symbol_kind.value_set")

        self.diagnostic_versions = bool(text("publish_diagnostics.version_support"))
        self.diagnostic_tags = text("publish_diagnostics.tag_support.value_set")
        self.related_information = bool(text("publish_diagnostics.related_information"))
        self.code_action_literals = bool(text("code_action.code_action_literal_support"))
        self.preferred_actions = bool(text("code_action.is_preferred_support"))

        self.snippets = bool(text("completion.completion_item.snippet_support"))
        self.completion_kinds = text("completion.completion_item_kind.value_set")
        self.completion_formats = text("completion.completion_item.documentation_format")
        self.hover_formats = text("hover.content_format")
        signature = "signature_help.signature_information"
        self.signature_formats = text(f"{signature}.documentation_format")
        self.label_offsets = bool(text(f"{signature}.parameter_information.label_offset_support"))

        self.nested_symbols = bool(text("document_symbol.hierarchical_document_symbol_support"))
        self.symbol_kinds = text("document_symbol.symbol_kind.value_set")
        self.most_folds = text("folding_range.range_limit") or None
        self.token_types = text("semantic_tokens.token_types")
        self.token_modifiers = text("semantic_tokens.token_modifiers")


def known_kind(kind: Kind, known: Collection[int]) -> Kind:
    return kind if kind in known else type(kind)[_OLDER_KINDS.get(kind.name, kind.name)]


def documentation(markdown: str, formats: Sequence[types.MarkupKind]) -> types.MarkupContent | str:
    """Markdown if that is the editor's first choice, and otherwise plain text."""
    if formats and formats[0] == types.MarkupKind.Markdown:
        return types.MarkupContent(types.MarkupKind.Markdown, markdown)
    return _MARKDOWN.sub(r"\2\3\4", markdown)
