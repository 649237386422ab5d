"""The comment and the setting that silence a warning, and `check --strict`."""

import json
import random
from pathlib import Path

import pytest
from command_line import ROOT, agent, write

from botalk.compiler.formatter import format_source
from botalk.compiler.ignore_comments import ignore_comments
from botalk.compiler.source import Source
from botalk.compiler.syntax import tokens

READ = "!Log[Belief:Storm];"
IGNORE = "// botalk: ignore unknown-belief"


def codes(cli, *paths):
    return [row["code"] for row in json.loads(cli("check", "--format", "json", *paths).out)]


@pytest.mark.parametrize(
    ("statements", "left"),
    [
        (f"{READ} {IGNORE}", []),
        (f"{IGNORE}\n{READ}", []),
        (f"{IGNORE}\n\n// Why.\n/* And\nhow. */\n{READ}", []),
        (f"{READ} /* botalk: ignore unknown-belief */", []),
        (f"{READ} +Var: Spare = 1; {IGNORE} unused-variable, it is told", []),
        (f"{READ} //botalk:ignore unknown-belief: the host tells it, or not", []),
        (f"{READ} +Var: Spare = 1; {IGNORE} , unused-variable because", []),
        (f"{IGNORE}\n// botalk: ignore unused-variable\n{READ} +Var: Spare = 1;", []),
        (f"{READ} +Var: Spare = 1; {IGNORE}", ["unused-variable"]),
        (f"!Log[1]; {IGNORE}\n{READ}", ["unknown-belief"]),
        (f"{IGNORE}\n!Log[1];\n{READ}", ["unknown-belief"]),
        (f"{READ}\n{IGNORE}", ["unknown-belief"]),
        (f"{READ} !Log['{IGNORE}'];", ["unknown-belief"]),
        (f"{READ} /* {IGNORE} */", ["unknown-belief"]),
        (f"// !Log[1]; {IGNORE}\n{READ}", ["unknown-belief"]),
        (f"{READ} // botalk: ignore", ["unknown-belief", "unknown-code"]),
        (f"{READ} // botalk: ignore[unknown-belief]", ["unknown-belief", "unknown-code"]),
        (f"{READ} {IGNORE}s", ["unknown-belief", "unknown-code"]),
        ("!Speek[1]; // botalk: ignore unknown-command", ["unknown-command", "unknown-code"]),
        ("!Log[1; // botalk: ignore syntax", ["syntax"]),
    ],
)
def test_a_comment_covers_its_codes_on_one_line(cli, statements, left):
    assert codes(cli, write("a.bt", agent(statements))) == left


def test_a_misspelt_code_gets_the_right_one(cli):
    write("a.bt", agent(f"{READ} // botalk: ignore unknown-beleif"))
    write("botalk.toml", "[check]\nignore = ['literal-kye']")
    shown = cli("check", ".").out
    assert "did you mean `unknown-belief`?" in shown
    assert "botalk.toml:2:12" in shown
    assert "did you mean `literal-key`?" in shown


def test_the_setting_covers_the_files_of_its_project_and_no_error(cli):
    write("bot/botalk.toml", "check.ignore = ['unknown-belief', 'unknown-command', 'unknown-code']")
    write("bot/deep/a.bt", agent(f"{READ} !Speek[1];"))
    write("b.bt", agent(READ, name="B"))
    assert codes(cli, "bot") == ["unknown-command"]
    assert codes(cli, ".") == ["unknown-belief", "unknown-command"]


@pytest.mark.parametrize("setting", ["check = 1", "[check]\nignore = 'literal-key'", "[check]\nignor = []"])
def test_a_wrong_setting_is_an_error(cli, setting):
    assert codes(cli, write("botalk.toml", setting)) == ["project"]


@pytest.mark.parametrize(
    ("classes", "left"),
    [
        ("classes = ['Dragon'] # botalk: ignore unknown-name", []),
        ("classes = [\n# botalk: ignore unknown-name from a mod\n'Dragon',\n'Wyvern']", ["unknown-name"]),
        ("classes = ['Dragon', '#botalk:ignore']", ["unknown-name", "unknown-name"]),
    ],
)
def test_the_comment_in_botalk_toml(cli, classes, left):
    write("a.bt", "Agent: A")
    write("botalk.toml", f"[[roles]]\nmodules = ['A']\n{classes}")
    assert codes(cli, ".") == codes(cli, "botalk.toml") == left


def test_strict_fails_on_the_warnings_that_are_left(cli):
    path = write("a.bt", agent(READ))
    assert (cli("check", path).status, cli("check", "--strict", path).status) == (0, 1)
    write(path, agent(f"{READ} {IGNORE}"))
    assert cli("check", "--strict", path).status == 0


@pytest.mark.parametrize("others", [[], ["b.bt"]])
def test_compile_is_silenced_alike(cli, others):
    write("a.bt", agent(f"{READ} {IGNORE}\n+Var: Spare = 1;"))
    write("b.bt", "Agent: B")
    assert "unused-variable" in cli("compile", "a.bt", *others).err
    write("botalk.toml", "[check]\nignore = ['unused-variable']")
    assert "warning" not in cli("compile", "a.bt", *others).err


def test_fmt_keeps_a_covered_line_whole(cli):
    long = "!Log[[Belief:Storm, " + "'a long text', " * 12 + "Belief:Hail]];"
    path = write("a.bt", agent(f"if (true) {{{READ}{READ}}} {IGNORE}\n{IGNORE}\n{long}"))
    assert cli("fmt", path).status == 0
    assert f"if (true) {{ {READ} {READ} }} {IGNORE}\n" in path.read_text()
    assert codes(cli, path) == []


def covered(source):
    code = [token for token in tokens(source) if token.kind != "COMMENT"]
    return [
        [n for n, token in enumerate(code) if token.line == each.line] for each in ignore_comments(source)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_fmt_never_changes_what_a_comment_covers(seed):
    rng = random.Random(seed)
    path = rng.choice(sorted((ROOT / "stdlib").rglob("*.bt")))
    words = [token.text for token in tokens(Source(path, path.read_text())) if token.kind != "COMMENT"]
    gaps = [" ", "\n", "\n\n", " /* x */ ", " // x\n", f" {IGNORE}\n", f"\n{IGNORE}\n"]
    text = "".join(word + rng.choices(gaps, [200, 10, 2, 2, 2, 2, 2])[0] for word in words)
    before = Source(Path("a.bt"), f"{IGNORE}\n{text}")
    after = Source(before.path, format_source(before))
    assert covered(after) == covered(before)
    assert format_source(after) == after.text
