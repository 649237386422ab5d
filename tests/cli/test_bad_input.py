"""Bad input gets a short message and the right status, and leaves no file behind."""

import os
import random
from pathlib import Path

import pytest
from command_line import agent, files_under, write

VERBS = ["compile", "check", "run", "tree"]


def attempt(cli, verb, name):
    before = files_under()
    result = cli(verb, name)
    assert files_under() == before
    message = result.out + result.err if verb == "check" else result.err
    assert "internal error" not in message
    assert len(message) < 1500
    return result.status, message


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent.bt", "cannot read absent.bt: No such file"),
        ("new\nline\x1b.bt", "new\\nline\\x1b.bt"),
        ("folder.bt", "folder.bt"),
        ("loop.bt", "cannot read loop.bt"),
        ("script.py", "script.py"),
        ("x" * 300, "File name too long"),
        ("", "empty"),
    ],
    ids=["missing", "odd name", "folder", "link loop", "python", "long name", "no name"],
)
def test_not_a_source_file(cli, verb, name, cause):
    Path("folder.bt").mkdir()
    Path("loop.bt").symlink_to("loop.bt")
    write("script.py", "import os\n")
    status, message = attempt(cli, verb, name)
    assert (status, message.count("\n")) == (2, 1)
    assert cause in message


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read anything")
@pytest.mark.parametrize("verb", VERBS)
def test_unreadable_file(cli, verb):
    write("a.bt", agent("")).chmod(0)
    assert cli(verb, "a.bt") == (2, "", "botalk: cannot read a.bt: Permission denied\n")


BAD_SOURCES = {
    "empty": (b"", "syntax"),
    "binary": (b"\x7fELF\0\0" + random.Random(1).randbytes(5000), "encoding"),
    "latin-1": (agent("!Log['é'];").encode("latin-1"), "encoding"),
    "python": (b"import os\n\ndef main():\n    print(os.name)\n", "syntax"),
    "open string": (agent("!Log['oops];").encode(), "syntax"),
    "open comment": (agent("/* oops").encode(), "syntax"),
    "deep brackets": (agent("!Log[" + "(" * 20_000 + "1" + ")" * 20_000 + "];").encode(), "limit"),
    "deep blocks": (agent("if (1) {" * 5000 + "}" * 5000).encode(), "limit"),
    "deep loops": (agent("while (1) " * 30 + "break;").encode(), "limit"),
    "long chain": (agent("!Log[1" + " + 1" * 30_000 + "];").encode(), "limit"),
}


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("kind", BAD_SOURCES)
def test_bad_source(cli, verb, kind):
    content, code = BAD_SOURCES[kind]
    Path("a.bt").write_bytes(content)
    status, message = attempt(cli, verb, "a.bt")
    assert status == 1
    assert message.startswith(f"error[{code}]")


WHOLE = """Agent: Cut
InitBeliefs: { +Belief: Home|Me|true|{'Name': 'é\\n'; X: 1.5}; } /* note */
InitPlans: { +Plan: P { *Execute: {
    for (0 >> I < 2) if (NOT I) !Log[Belief:Home|Me|X]; else wait until (I) for 2;
} } !Trigger[P]; }"""


@pytest.mark.parametrize("verb", ["compile", "tree"])
def test_a_file_cut_at_any_byte(cli, verb):
    whole = WHOLE.encode()
    for length in range(len(whole) + 1):
        Path("a.bt").write_bytes(whole[:length])
        result = cli(verb, "a.bt")
        is_module = whole[:length].rstrip().endswith((b": C", b": Cu", b": Cut", b"; }", b"*/"))
        assert result.status == (0 if is_module else 1), whole[:length]
        assert ("error[" in result.err) != is_module
        assert Path("a.py").exists() == (is_module and verb == "compile")
        Path("a.py").unlink(missing_ok=True)


@pytest.mark.parametrize("verb", ["check", "fmt"])
def test_a_loop_of_links_in_a_folder_is_named(cli, verb):
    Path("bots").mkdir()
    Path("bots/loop.bt").symlink_to("loop.bt")
    result = cli(verb, "bots")
    assert result.status == 2
    assert "loop.bt: Too many levels of symbolic links" in result.err
