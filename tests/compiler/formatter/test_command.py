import os
from pathlib import Path

import pytest
from command_line import agent, files_under, write

from botalk.compiler.limits import MAX_LINES

UNTIDY = "Agent:Zoë\nInitPlans:{!Log['🏰\u2028'];}\n"
TIDY = "Agent: Zoë\n\nInitPlans: {\n    !Log['🏰\u2028'];\n}\n"


def test_check_writes_nothing_and_fails_until_formatted(cli):
    write("bots/deep/a.bt", UNTIDY)
    before = files_under()
    assert cli("fmt", "--check", "bots") == (1, "Would reformat bots/deep/a.bt\n", "1 file to reformat.\n")
    assert files_under() == before
    assert cli("fmt", "bots") == (0, "Reformatted bots/deep/a.bt\n", "1 file reformatted.\n")
    assert files_under() == before | {"bots/deep/a.bt": TIDY.encode()}
    assert cli("fmt", "--check", "bots") == (0, "", "1 file already formatted.\n")


def test_a_formatted_file_is_not_written(cli):
    path = write("a.bt", TIDY)
    os.utime(path, (1, 1))
    assert cli("fmt", path).status == 0
    assert path.stat().st_mtime == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_the_mark_encoding_and_line_ends_are_kept(cli, encoding, line_end):
    Path("a.bt").write_bytes(("\ufeff" + UNTIDY.replace("\n", line_end)).encode(encoding))
    assert cli("fmt", "a.bt").status == 0
    assert Path("a.bt").read_bytes() == ("\ufeff" + TIDY.replace("\n", line_end)).encode(encoding)


def test_a_link_and_the_mode_are_kept(cli):
    real = write("real/a.bt", UNTIDY)
    real.chmod(0o640)
    Path("link.bt").symlink_to(real)
    assert cli("fmt", "link.bt").status == 0
    assert Path("link.bt").is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (TIDY.encode(), 0o640)


@pytest.mark.parametrize(
    ("content", "code"), [(b"Agent:A InitPlans:{!Log[1}", "syntax"), (b"Agent:Zo\xeb", "encoding")]
)
def test_a_file_with_errors_is_left_and_the_rest_are_done(cli, content, code):
    Path("a.bt").write_bytes(content)
    write("b.bt", UNTIDY)
    result = cli("fmt", ".")
    assert result.status == 1
    assert f"error[{code}]" in result.err
    assert files_under() == {"a.bt": content, "b.bt": TIDY.encode()}


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(cli):
    Path("a.bt").symlink_to("gone.bt")
    write("b.bt", UNTIDY)
    result = cli("fmt", ".")
    assert (result.status, result.out) == (2, "Reformatted b.bt\n")
    assert "a.bt: No such file" in result.err


def test_a_file_that_would_grow_past_the_limit_is_left(cli):
    text = agent("/*" + "\n" * (MAX_LINES - 10) + "*/" + "wait 1;" * 20)
    write("a.bt", text)
    result = cli("fmt", "a.bt")
    assert result.status == 2
    assert "a.bt: once formatted, this file has" in result.err
    assert files_under() == {"a.bt": text.encode()}
