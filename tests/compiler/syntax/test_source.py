"""Encodings, line ends and positions."""

import codecs
from pathlib import Path

import pytest

from botalk.compiler.source import Source, read_source

TEXT = "Agent: Città\n// 🏛\u2028\x0c\0\nInitPlans: { }\n"


@pytest.fixture
def read(tmp_path):
    def read_bytes(data):
        (tmp_path / "a.bt").write_bytes(data)
        return read_source(tmp_path / "a.bt")

    return read_bytes


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_accepted_encodings(read, mark, encoding, line_end):
    source, errors = read((mark + TEXT.replace("\n", line_end)).encode(encoding))
    assert (source.text, errors) == (TEXT, [])


@pytest.mark.parametrize(
    ("data", "cause", "place"),
    [
        ("Agent: A\r\n// città".encode("cp1252"), "not UTF-8: the byte 0xE0", (2, 8)),
        (codecs.BOM_UTF8 + b"Agent: \xff", "not UTF-8", (1, 8)),
        (TEXT.encode("utf-16-le"), "UTF-16 without a byte-order mark", (1, 1)),
        (TEXT.encode("utf-16-be"), "UTF-16 without a byte-order mark", (1, 1)),
        ("Agent: A".encode("utf-16")[:-1], "cut short", (1, 8)),
        (TEXT.encode("utf-32"), "UTF-32", (1, 1)),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary", (1, 1)),
        (bytes(100), "binary", (1, 1)),
    ],
)
def test_refused_encodings(read, data, cause, place):
    source, (error,) = read(data)
    assert (error.code, source.position(error.start)) == ("encoding", place)
    assert cause in error.message


def test_an_unreadable_path_raises(tmp_path):
    for path in (tmp_path, tmp_path / "absent.bt"):
        with pytest.raises(OSError):
            read_source(path)


def test_positions_count_characters_and_only_true_line_ends():
    source = Source(Path("a.bt"), TEXT)
    assert source.position(TEXT.index("\0")) == (2, 7)
    assert source.position(len(TEXT)) == (4, 1)
    assert [source.line_text(line) for line in (1, 3, 4, 9)] == ["Agent: Città", "InitPlans: { }", "", ""]
    assert all(source.offset(*source.position(offset)) == offset for offset in range(len(TEXT) + 1))
    assert (source.offset(1, 99), source.offset(99, 1)) == (TEXT.index("\n"), len(TEXT))
