"""A program copied from Markdown with its fences: one error for each, whose fix removes it."""

import pytest
from checking import check, codes, running
from command_line import write

PROGRAM = running("!Log['``` is text'];\n// ```\n/*\n~~~\n*/")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("```botalk\n", "```\n"),
        ("```\n", "```"),
        ("~~~ botalk\n", "~~~\n"),
        ("  ````botalk title='guard.bt' {1,3}\n", "  ````  \n"),
        ("```{.botalk}\n", ""),
        ("```botalk:guard.bt\n", ""),
        ("", "```\n"),
        ("", "~~~"),
        ("```", "```"),
    ],
)
def test_each_fence_is_one_error_with_a_fix(opening, closing):
    text = opening + PROGRAM + closing
    found = check(text)[0].diagnostics
    assert [each.message for each in found] == ["this is a Markdown fence, not Botalk"] * (
        bool(opening) + bool(closing)
    )
    for [fix] in (each.fixes for each in reversed(found)):
        text = text[: fix.start] + fix.text + text[fix.end :]
    assert text == PROGRAM


@pytest.mark.parametrize(
    ("text", "removed"),
    [
        ("```botalk Agent: A InitPlans: { !Log[1]; }```", ["```botalk", "```"]),
        ("Agent: A\n```InitPlans: {\n```!Log[1];\n```}", ["```"] * 3),
    ],
)
def test_code_beside_a_fence_is_kept(text, removed):
    assert [text[each.fixes[0].start : each.fixes[0].end] for each in check(text)[0].diagnostics] == removed


def test_the_program_inside_is_still_checked():
    assert codes(f"```\n{running('!Speek[1];')}```\n") == ["syntax", "unknown-command", "syntax"]


def test_a_backtick_for_a_quote_is_no_fence():
    [found] = check(running("!Log[`hello`];"))[0].diagnostics
    assert found.message == "type `'` in place of a backtick"


@pytest.mark.parametrize("fence", ["```", "~~~"])
def test_a_fenced_project_file(cli, fence):
    write("botalk.toml", f"{fence}toml\nname = 'A'\n{fence}\n")
    assert f"remove the {fence} lines" in cli("check", write("a.bt", PROGRAM)).out
