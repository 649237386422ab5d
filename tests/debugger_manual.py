"""The parts of docs/debugger.md that tests of the adapter and of editors follow."""

from command_line import ROOT, write
from markdown_it import MarkdownIt

TEXT = (ROOT / "docs/debugger.md").read_text("utf-8")


def examples(language):
    return [part.content for part in MarkdownIt().parse(TEXT) if part.info == language]


def write_example(folder):
    """Gives the lines of the captain's `!Speak` and of the scout's `!SendMessage`."""
    captain, scout = examples("botalk")
    write(folder / "captain.bt", captain)
    write(folder / "scout.bt", scout)
    return captain.split("!Speak")[0].count("\n") + 1, scout.split("!Send")[0].count("\n") + 1
