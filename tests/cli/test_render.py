from pathlib import Path

import click
import pytest
from command_line import agent, on_terminal, write
from hypothesis import given
from hypothesis import strategies as st

from botalk.cli.display.diagnostics import render_plain
from botalk.compiler.diagnostic import Diagnostic, Label
from botalk.compiler.report import Report
from botalk.compiler.source import Source


def render(text, start, end, **more):
    diagnostic = Diagnostic("error", "code", "message", start, end, **more)
    return render_plain(Report(Source(Path("a.bt"), text), [diagnostic]))


def excerpt(text, word):
    """The source line and the underline, without the margin."""
    start = text.index(word)
    return [line[4:] for line in render(text, start, start + len(word)).split("\n")[3:5]]


def test_labels_and_hint():
    text = "one two\n" + "\n" * 8 + "three four\n"
    labels = (Label(0, 3, "first here"), Label(22, 26, "and here"))
    assert render(text, 16, 21, hint="try this\nor that", labels=labels).split("\n") == [
        "error[code]: message",
        "  --> a.bt:10:1",
        "   |",
        " 1 | one two",
        "   | --- first here",
        "...",
        "10 | three four",
        "   | ^^^^^",
        "   |       ---- and here",
        "   = hint: try this",
        "           or that",
        "",
        "",
    ]


def test_a_label_in_another_file_stands_under_that_file():
    other = Source(Path("lib/b.bt"), "\n" * 9 + "made here\n")
    labels = (Label(14, 18, "it is made here", other), Label(0, 3, "first here"))
    assert render("one two\n", 4, 7, hint="try this", labels=labels).split("\n") == [
        "error[code]: message",
        "  --> a.bt:1:5",
        "   |",
        " 1 | one two",
        "   | --- first here",
        "   |     ^^^",
        "   |",
        "  ::: lib/b.bt:10:6",
        "   |",
        "10 | made here",
        "   |      ---- it is made here",
        "   = hint: try this",
        "",
        "",
    ]


def test_check_shows_where_another_module_makes_a_misspelt_entry(cli):
    write("camp.bt", "Agent: Camp\nInitBeliefs: { +Belief: Stock|Now|{'Wood': 1}; }")
    write("a.bt", agent("!Log[Belief:Stock|Now|Wod];", uses="Camp"))
    assert cli("check", "a.bt").out.split("\n")[6:10] == [
        " ::: camp.bt:2:36",
        "  |",
        "2 | InitBeliefs: { +Belief: Stock|Now|{'Wood': 1}; }",
        "  |                                    ------ `Wood` is made here",
    ]


@pytest.mark.parametrize(
    ("text", "word", "line", "underline"),
    [
        ("\ta\tbad", "bad", "    a    bad", "         ^^^"),
        ("兵士 = 弓兵;", "弓兵", "兵士 = 弓兵;", "       ^^^^"),
        ("e\u0301 😀 bad", "bad", "e\u0301 😀 bad", "     ^^^"),
        ("\x1b\u202e bad", "bad", "\\x1b\\u202e bad", "           ^^^"),
        ("a { b\nc }", "{ b\nc }", "a { b", "  ^^^"),
        ("a;\nb", "\n", "a;", "  ^"),
    ],
)
def test_the_underline_stands_under_the_range(text, word, line, underline):
    assert excerpt(text, word) == [line, underline]


@pytest.mark.parametrize(("before", "after"), [(0, 5000), (5000, 0), (5000, 5000), (118, 5000)])
def test_a_long_line_is_cut_to_a_window(before, after):
    line, underline = excerpt("x" * before + "bad" + "y" * after, "bad")
    assert len(line) <= 126
    assert (line.startswith("..."), line.endswith("...")) == (before > 0, after > 0)
    assert underline == " " * line.index("bad") + "^^^"


@given(st.text(), st.text(), st.integers(0, 40), st.integers(0, 400))
def test_no_control_character_gets_through(text, words, start, length):
    shown = render(text, start, start + length, hint=words, labels=(Label(0, length, words),))
    assert "^" in shown
    assert not [c for c in shown if c != "\n" and (c < " " or "\x7f" <= c < "\xa0")]


def test_colour_only_on_a_terminal_without_no_color(cli):
    write("a.bt", agent("!Nope;"))
    piped = cli("check", "a.bt")
    coloured = on_terminal("check", "a.bt")
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == piped.out + piped.err
    assert on_terminal("check", "a.bt", env={"NO_COLOR": "1"}) == piped.out + piped.err
