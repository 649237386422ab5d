"""The results file: what is resumed from it, and what becomes of a damaged one."""

import codecs
import json
import shutil
from pathlib import Path

import pytest
from command_line import agent, call, write
from tournament.results_file import BRIEF, RESULTS, counts, saved

from botalk.tournament.lines import LINES


def test_only_the_same_match_is_resumed(tournament):
    one = *BRIEF, "--seeds", "1"
    tournament("calm.bt", "--against", "stopper.bt", *one)
    Path("moved").mkdir()
    for name in ("calm.bt", "stopper.bt"):
        shutil.copy(name, "moved")
    assert counts(tournament("moved/calm.bt", "--against", "moved/stopper.bt", "--map", "oasis", *one)) == (
        1,
        0,
    )
    assert counts(tournament("calm.bt", "--against", "stopper.bt", *one, "--seeds", "1-2")) == (1, 1)
    assert counts(tournament("calm.bt", "--against", "stopper.bt", *one, "--minutes", "0.1")) == (0, 1)
    for changed in ("calm.bt", "stopper.bt"):
        write(changed, agent("wait 1;"))
        summary = tournament("calm.bt", "--against", "stopper.bt", *one)
        assert counts(summary) == (0, 1)
        assert summary["standings"][0]["matches"] == 1


@pytest.fixture(scope="module")
def two_lines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    bot = write(folder / "calm.bt", agent(""))
    call("tournament", bot, *BRIEF, "--seeds", "1-2", "--results", folder / RESULTS)
    return (folder / RESULTS).read_bytes().splitlines(keepends=True)


@pytest.mark.parametrize(
    ("kept", "padding", "played"),
    [(5, b"", 1), (-30, b"", 1), (0, b"\0" * 50, 1), (-1, b"", 0), (-1, b"\0", 0)],
)
def test_a_torn_last_line_costs_at_most_its_own_match(tournament, two_lines, kept, padding, played):
    first, last = two_lines
    RESULTS.write_bytes(first + last[:kept] + padding)
    assert counts(tournament("calm.bt", *BRIEF, "--seeds", "1-3")) == (2 - played, 1 + played)
    assert [each["result"]["seed"] for each in saved()] == [1, 2, 3]


def test_a_line_is_torn_wherever_it_is_cut(two_lines):
    line = json.dumps(
        json.loads(two_lines[0]) | {"bot": "C:\\udo\\é😀\udcff", "limit_minutes": 1e-05}
    ).encode()
    assert [size for size in range(len(line) + 1) if not LINES.is_torn(line[:size])] == [len(line)]


@pytest.fixture
def refusal(cli):
    def refusal(content):
        RESULTS.write_bytes(content)
        ended = cli("tournament", "calm.bt", *BRIEF)
        assert (ended.status, ended.out, RESULTS.read_bytes()) == (2, "", content)
        return ended.err

    return refusal


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"players"', '"others"', "missing required field `players` at `result`"),
        (
            '"players": [',
            '"players": [], "others": [',
            "a list of length >= 2 at `result.players`",
        ),
        ('"minutes": 0.05', '"minutes": 1e400', "expected a number <= 1441.0 at `result.minutes`"),
        ('"minutes": 0.05', '"minutes": NaN', "at `result.minutes"),
        ('"minutes": 0.05', '"minutes": true', "got true or false at `result.minutes`"),
        ('"minutes": 0.05', '"minutes": 1' + "0" * 400, "at `result.minutes"),
        ('"faults": 0', '"faults": -5', "expected a whole number >= 0 at `result.faults`"),
        ('"faults": 0', '"faults": 0.5', "at `result.faults"),
        ('"faults": 0', '"faults": ' + "9" * 5000, "5000 digits"),
        ('"winner": null', '"winner": true', "at `result.winner"),
        ('"winner": null', '"winner": 3', "at `result.winner"),
        ('"seed": 2', '"seed": [2]', "at `result.seed"),
        ('"mean"', '"mean": 1e308, "was"', "at `result.cycle_ms.mean"),
        ('"food": 0', '"food": -1000', "at `result.players[0].gathered"),
        ('"units_lost": 0', '"units_lost": "0"', "at `result.players[0].units_lost"),
        ('"buildings_lost": 0', '"buildings_lost": null', "at `result.players[0].buildings_lost"),
        ('"format": 1', '"format": true', "at `format"),
        ('"faults": 0', '"faults" 0', "invalid JSON at column"),
        ("[]}", "[]} // mine", "invalid JSON at column"),
        ("[]}", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_line_is_refused_with_its_cause(refusal, two_lines, old, new, cause):
    first, last = two_lines
    wrong = last.replace(old.encode(), new.encode())
    for content in (first + wrong + first[:30], first + wrong.rstrip()):
        message = refusal(content)
        assert "line 2 of tournament.jsonl is not a result: " in message and cause in message
        assert message.endswith("; mend or remove that line, or choose another place with --results\n")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_named(refusal, two_lines, encoding):
    for text in (b"".join(two_lines), two_lines[0], two_lines[0].rstrip()):
        assert f"is saved as {encoding[:6].upper()};" in refusal(text.decode().encode(encoding))


@pytest.mark.parametrize(("mark", "ending"), [(codecs.BOM_UTF8, b"\n"), (b"", b"\r\n"), (b"", b"\r")])
def test_a_byte_order_mark_and_other_line_endings_change_nothing(tournament, two_lines, mark, ending):
    clean = b"".join(two_lines)
    RESULTS.write_bytes(clean)
    expected = tournament("calm.bt", *BRIEF, "--seeds", "1-2")
    content = mark + clean.replace(b"\n", ending)
    RESULTS.write_bytes(content + clean[:40])
    assert tournament("calm.bt", *BRIEF, "--seeds", "1-2") == expected
    assert counts(tournament("calm.bt", *BRIEF, "--seeds", "1-3")) == (2, 1)
    assert counts(tournament("calm.bt", *BRIEF, "--seeds", "1-3")) == (3, 0)
    assert RESULTS.read_bytes().startswith(content)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("my notes", "line 1 of tournament.jsonl is not"),
        ('\n{"format": 1, "match_key": "a"}\n{"for', "line 2 of tournament.jsonl is not"),
        ('{"format": 2, "match_key": "a"}\n', "in format 2"),
    ],
)
def test_another_file_is_left_as_it_is(cli, text, message):
    write(RESULTS, text)
    ended = cli("tournament", "calm.bt")
    assert (ended.status, ended.out, RESULTS.read_text()) == (2, "", text)
    assert message in ended.err
