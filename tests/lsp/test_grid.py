"""The editor knows the commands of `Uses: Grid`."""

import pytest
from command_line import agent
from lsprotocol import types


@pytest.mark.parametrize(
    ("marked", "help_text"),
    [("!Log[!Bo‸dy|X];", "Carrying"), ("!Mo‸ve['East'];", "'North'"), ("!Log[!W‸ay[1, 2]];", "shortest way")],
)
def test_hover_shows_what_a_command_takes_or_gives(editor, marked, help_text):
    editor.open("a.bt", agent(marked, uses="Grid"))
    assert help_text in editor.ask(types.TEXT_DOCUMENT_HOVER, "a.bt").contents.value
