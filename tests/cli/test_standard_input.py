"""`check -`, `fmt -` and `tree -`, as an editor's plug-in calls them."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, agent, files_under, spawn, write

UNTIDY = "Agent:Zoë InitPlans:{!Log['🏰'];}\n"
TIDY = "Agent: Zoë\n\nInitPlans: {\n    !Log['🏰'];\n}\n"
TOOLS = "Agent: Tools InitCommands: { +Command: Go; }"
EACH_VERB = pytest.mark.parametrize("verb", ["check", "fmt", "tree"])

pytestmark = pytest.mark.usefixtures("cli")


def piped(content, *arguments):
    return spawn(*arguments, stdin=None, input=content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("text", [UNTIDY, TIDY])
def test_fmt_prints_the_text_and_nothing_else(text):
    write("a.bt", "the file on the disk")
    before = files_under()
    assert piped(text, "fmt", "-", "--stdin-filename", "a.bt") == (0, TIDY, "")
    assert files_under() == before


def test_fmt_keeps_the_encoding_and_line_ends():
    given, wanted = (("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le") for text in (UNTIDY, TIDY))
    done = subprocess.run([*BOTALK, "fmt", "-"], input=given, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, wanted)


def test_fmt_check():
    assert piped(UNTIDY, "fmt", "--check", "-") == (1, "Would reformat <stdin>\n", "1 file to reformat.\n")
    assert piped(TIDY, "fmt", "--check", "-") == (0, "", "1 file already formatted.\n")


@pytest.mark.parametrize("content", [b"Agent:A InitPlans:{!Log[1}", b"Agent:Zo\xeb", b""])
def test_fmt_prints_no_text_after_an_error(content):
    result = piped(content, "fmt", "-")
    assert (result.status, result.out) == (1, "")
    assert "--> <stdin>:1:" in result.err


@pytest.mark.parametrize("verb", ["check", "tree"])
@pytest.mark.parametrize(
    "content", [TIDY.encode("utf-16"), TIDY.encode("utf-32"), b"Agent: A ?", b"Agent: \xeb"]
)
def test_the_result_is_that_of_a_file(cli, verb, content):
    Path("a.bt").write_bytes(content)
    as_a_file = cli(verb, "a.bt")
    Path("a.bt").unlink()
    assert piped(content, verb, "-", "--stdin-filename", "a.bt") == as_a_file


@EACH_VERB
def test_endless_input_meets_the_limit(verb):
    with Path("/dev/zero").open("rb") as zeros:
        result = spawn(verb, "-", stdin=zeros)
    assert result.status == 1
    assert "larger than the limit of 16 MB" in result.out + result.err


def test_modules_are_found_from_the_current_folder_or_the_given_name():
    text = agent("!Go;", uses="Tools")
    write("lib/tools.bt", TOOLS)
    write("bot/botalk.toml", 'paths = ["../lib"]')
    [found] = json.loads(piped(text, "check", "-", "--format", "json").out)
    assert (found["file"], found["code"]) == ("<stdin>", "unknown-module")
    assert piped(text, "check", "-", "--stdin-filename", "bot/new.bt").status == 0
    write("tools.bt", TOOLS)
    assert piped(text, "check", "-") == (0, "", "Checked 1 file: no problems.\n")


def test_the_text_replaces_its_file_for_the_others_too():
    write("a.bt", agent("!Go;", uses="Tools"))
    write("tools.bt", "Agent: Tools")
    result = piped(TOOLS, "check", ".", "-", "--stdin-filename", "tools.bt")
    assert result == (0, "", "Checked 2 files: no problems.\n")


@EACH_VERB
def test_closed_input(verb):
    result = spawn(verb, "-", preexec_fn=lambda: os.close(0))
    assert result == (2, "", "botalk: cannot read standard input: it is closed\n")


def test_half_of_a_text_is_not_taken_for_the_whole():
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    os.write(ours, b"Agent: A\n")
    result = spawn("fmt", "-", stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert (result.status, result.out) == (2, "")
    assert "cannot read standard input" in result.err


def test_a_terminal_is_read_with_a_note():
    ours, theirs = pty.openpty()
    os.write(ours, UNTIDY.encode() + b"\x04")
    result = spawn("fmt", "-", stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert result == (0, TIDY, "Reading from the terminal; end the text with Ctrl-D.\n")


@EACH_VERB
def test_a_file_named_as_a_dash(cli, verb):
    write("-", TIDY)
    assert cli(verb, "./-").status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fmt", "-", "a.bt"], "standard input alone"),
        (["check", "a.bt", "--stdin-filename", "a.bt"], "needs the path -"),
        (["check", "-", "--stdin-filename", "."], "needs the name of a file"),
        (["tree", "-", "--stdin-filename", ""], "needs the name of a file"),
        *(([verb, "-"], "only check, fmt and tree") for verb in ("run", "compile", "test")),
    ],
)
def test_refusals(cli, arguments, cause):
    write("a.bt", TIDY)
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
