import codecs
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, call, files_under, on_terminal, spawn, write
from tournament.without_posix import WITHOUT_POSIX
from worlds.real_game import ONE_AT_A_TIME, require_game

from botalk.tournament.lines import is_torn

WORKER = ROOT / "tests/worlds/worker"
SCRIPT = Path(sys.executable).with_name("botalk")
RESULTS = Path("tournament.jsonl")
BRIEF = ("--minutes", "0.05", "--jobs", "1")
# The first match is brief, because the opponent stops it. The second would last for a day.
ENDLESS = ("calm.bt", "--against", "stopper.bt", "--against", "idle", "--seeds", "1", "--minutes", "1440")


@pytest.fixture(autouse=True)
def bots(cli):
    write("calm.bt", agent(""))
    write("stopper.bt", agent("!Stop;"))


@pytest.fixture
def tournament(cli):
    def tournament(*options, status=0):
        ended = cli("tournament", *options, "--json")
        assert ended.status == status, ended.err
        return json.loads(ended.out)

    return tournament


def saved():
    return [json.loads(line) for line in RESULTS.read_text().splitlines()]


def counts(summary):
    return summary["resumed"], summary["played"]


def untimed(result):
    return {**result, "cycle_ms": None}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def living():
    """The parent of each process."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.parent.name)] = int(parent)
    return parents


def children(pid, having):
    found = []
    for child in (child for child, parent in living().items() if parent == pid):
        with suppress(OSError):
            found += [child] * (having in Path(f"/proc/{child}/cmdline").read_bytes())
    return found


def workers(command):
    return children(command.pid, b"spawn_main")


def wait_for_results(count):
    until(lambda: RESULTS.exists() and RESULTS.read_bytes().count(b"\n") >= count)


@contextmanager
def under_way(*options, env=None):
    with subprocess.Popen(
        [*BOTALK, "tournament", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | (env or {}),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            yield command
        finally:
            command.kill()


def test_every_combination_is_played_once_as_play_would(cli, tournament):
    summary = tournament(
        *(WORKER, "calm.bt", "calm.bt", "--against", "baseline", "--against", WORKER),
        *("--map", "oasis", "--map", "open", "--seeds", "4,4-4", "--minutes", "0.3", "--jobs", "2"),
    )
    matches = {
        (each["bot"], each["against"], each["result"]["map"], each["result"]["seed"]): each["result"]
        for each in saved()
    }
    assert summary["matches"] == len(matches) == len(saved()) == 8
    rows = [(row["map"], row["undecided"]) for row in summary["standings"]]
    assert rows == [("oasis", 1), ("open", 1), (None, 2)] * 4
    for against in ("baseline", str(WORKER)):
        options = "--against", against, "--map", "open", "--seed", 4, "--minutes", 0.3, "--json"
        alone = json.loads(cli("play", WORKER, *options).out)
        assert untimed(matches[str(WORKER), against, "open", 4]) == untimed(alone)


def test_a_lost_match_has_the_checkpoints_that_it_reached(cli, tournament):
    (row,) = tournament("calm.bt", "--against", "baseline", "--seeds", "1", "--minutes", "29")["standings"]
    assert (row["wins"], row["losses"], row["undecided"]) == (0, 1, 0)
    fifth, tenth = saved()[0]["checkpoints"]
    assert (fifth["minute"], tenth["minute"]) == (5, 10)
    alone = json.loads(cli("play", "calm.bt", "--against=baseline", "--seed=1", "--minutes=5", "--json").out)
    for ours, theirs in zip(fifth["players"], alone["players"], strict=True):
        assert ours["gathered"] == theirs["gathered"]
    at_start = [
        ours["units"] - theirs["units_trained"] + theirs["units_lost"]
        for ours, theirs in zip(fifth["players"], alone["players"], strict=True)
    ]
    assert at_start[0] == at_start[1] > 0


def test_the_table_adds_up_what_the_file_holds(cli, tournament):
    tournament("calm.bt", *BRIEF)
    records = saved()
    for record, winner in zip(records, [1] * 7 + [2, 2, None], strict=True):
        record["result"].update(winner=winner, minutes=1, cycle_ms={"mean": 1})
    records[0]["result"].update(minutes=11, cycle_ms={"mean": 3})
    write(RESULTS, "".join(json.dumps(record) + "\n" for record in records))
    assert tournament("calm.bt", *BRIEF)["standings"][0]["interval"] == [0.3968, 0.8922]
    row = cli("tournament", "calm.bt", *BRIEF).out.splitlines()[2]
    assert " ".join(row.split()) == "calm.bt idle oasis 7 2 1 70% (40-89%) 0 2.10"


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
    assert [size for size in range(len(line) + 1) if not is_torn(line[:size])] == [len(line)]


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
            "a list of length 2, got 0 at `result.players`",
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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--map oasis --map moon", "no map 'moon'"),
        ("--against idle --against nobody", "the opponent nobody"),
        ("--against petra:1", "needs --world 0ad"),
        ("--seeds 5-1", "backwards"),
        ("--seeds 1,,2", "neither a seed nor a range"),
        ("--seeds 2147483648", "largest seed"),
        ("--seeds 0-2000000000", "at most 100,000"),
        ("--minutes nan", "not a number"),
        ("--results calm.bt/results", "cannot keep results in"),
    ],
)
def test_wrong_options_are_refused_before_anything_starts(cli, options, message):
    ended = cli("tournament", "calm.bt", *options.split())
    assert (ended.status, ended.out, RESULTS.exists()) == (2, "", False)
    assert message in ended.err


def test_a_bot_that_does_not_compile_is_shown(cli):
    ended = cli("tournament", "calm.bt", write("wrong.bt", agent("!Nope;")))
    assert (ended.status, RESULTS.exists()) == (1, False)
    assert "wrong.bt:3" in ended.err


def test_faults_are_counted(tournament):
    write("faulty.bt", agent("!Log[1 / (!MyId - !MyId)];"))
    (row,) = tournament("faulty.bt", *BRIEF, "--seeds", "1-2", status=1)["standings"]
    assert row["faults"] == sum(each["result"]["faults"] for each in saved()) > 0


def test_workers_need_no_prolog_and_ignore_the_folders_python_files(tournament):
    for name in ("queue", "threading", "pickle"):
        write(f"{name}.py", "raise SystemExit(9)")
    # Under -E, workers would not heed PYTHONSAFEPATH.
    ended = spawn("tournament", "calm.bt", *BRIEF, "--seeds", "1", command=[sys.executable, "-E", SCRIPT])
    assert (ended.status, ended.err, len(saved())) == (0, "", 1)
    with under_way(*ENDLESS, "--jobs", "1") as command:
        wait_for_results(2)
        (worker,) = workers(command)
        assert "swipl" not in Path(f"/proc/{worker}/maps").read_text()


def test_a_terminal_shows_progress_and_names_as_they_are():
    write("[red]\x1b.bt", agent(""))
    shown = on_terminal("tournament", "[red]\x1b.bt", *BRIEF, "--seeds", "1-2")
    assert "0/2" in shown and "2/2" in shown
    assert "[red]\\x1b.bt" in shown


def test_a_kill_neither_loses_nor_repeats_a_match(tournament):
    options = "calm.bt", "--seeds", "1-6", "--minutes", "0.2", "--jobs", "2"
    with under_way(*options) as command:
        wait_for_results(1)
        command.kill()
    before = RESULTS.read_bytes()
    done = before.count(b"\n")
    assert counts(tournament(*options)) == (done, 6 - done)
    assert RESULTS.read_bytes().startswith(before)
    assert sorted(each["result"]["seed"] for each in saved()) == list(range(1, 7))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_no_worker(cli, name):
    number = signal.Signals[name]
    with under_way(*ENDLESS, "--jobs", "2") as command:
        wait_for_results(1)
        started = workers(command)
        assert len(started) == 2
        second = cli("tournament", "calm.bt")
        assert second.status == 2 and "another tournament is using" in second.err
        os.killpg(command.pid, number)
        out, err = command.communicate(timeout=PATIENCE)
    if name == "SIGKILL":
        until(lambda: living().keys().isdisjoint(started))
    else:
        assert living().keys().isdisjoint(started)
        assert (command.returncode, len(err.splitlines())) == (128 + number, 1)
        assert "stopper.bt" in out and "1 of 2 (1 played now). The same command plays the rest." in out


def test_ctrl_c_is_for_the_parent_alone_even_while_a_worker_starts():
    with under_way("calm.bt", *BRIEF, "--seeds", "1", "--json") as command:
        (worker,) = until(lambda: workers(command))
        with suppress(ProcessLookupError):
            until(lambda: os.kill(worker, signal.SIGINT) or RESULTS.read_bytes())
        out, err = command.communicate(timeout=PATIENCE)
    assert (command.returncode, err, counts(json.loads(out))) == (0, "", (0, 1))


def test_the_lock_holds_under_every_name_and_leaves_no_file(cli, tournament):
    before = files_under().keys()
    with under_way(*ENDLESS, "--jobs", "1") as command:
        wait_for_results(1)
        Path("soft").symlink_to(RESULTS)
        Path("hard").hardlink_to(RESULTS)
        for name in ("soft", "hard", f"../{Path.cwd().name}/{RESULTS}"):
            refused = cli("tournament", "calm.bt", "--results", name)
            assert refused.status == 2 and "another tournament is using" in refused.err
        command.kill()
    assert counts(tournament("calm.bt", *BRIEF, "--seeds", "1")) == (0, 1)
    assert files_under().keys() - before == {"soft", "hard", str(RESULTS)}


def test_what_only_posix_has_is_not_needed():
    assert spawn("play", "calm.bt", "--minutes", "0.05", env=WITHOUT_POSIX).status == 0
    with under_way(*ENDLESS, "--jobs", "2", env=WITHOUT_POSIX) as command:
        wait_for_results(1)
        started = workers(command)
        assert [os.getsid(worker) for worker in started] == [command.pid] * 2
        command.kill()
        assert command.communicate(timeout=PATIENCE) == ("", "")
    until(lambda: living().keys().isdisjoint(started))
    ended = spawn("tournament", "calm.bt", *BRIEF, "--seeds", "1-2", "--json", env=WITHOUT_POSIX)
    assert (ended.status, ended.err, counts(json.loads(ended.out))) == (0, "", (0, 2))


def test_a_match_whose_worker_dies_is_reported_and_played_on_resuming(tournament):
    options = "calm.bt", *BRIEF, "--seeds", "1-3"
    with under_way(*options, "--json") as command:
        os.kill(until(lambda: workers(command))[0], signal.SIGKILL)
        out, err = command.communicate(timeout=PATIENCE)
    summary = json.loads(out)
    (failed,) = summary["failed"]
    assert (command.returncode, summary["standings"][0]["matches"]) == (2, 2)
    assert f"on oasis, seed {failed['seed']}: its worker was ended by signal 9" in err
    assert counts(tournament(*options)) == (2, 1)


@ONE_AT_A_TIME
def test_in_the_real_game(tmp_path):
    require_game()
    refused = spawn("tournament", "calm.bt", "--world", "0ad", "--map", "random/mainlnd")
    assert refused.status == 2 and "random/mainland" in refused.err

    def game():
        games = [each for worker in workers(command) for each in children(worker, b"--rl-interface")]
        return games[0] if games else None

    options = "calm.bt", "--world=0ad", "--against=stopper.bt", "--seeds=1-3", "--jobs=1", "--json"
    # The game runs as another user if we are root, so it could not reach into tmp_path.
    with tempfile.TemporaryDirectory() as homes:
        Path(homes).chmod(0o755)
        with under_way(*options, env={"BOTALK_DATA_DIR": str(tmp_path), "TMPDIR": homes}) as command:
            os.kill(until(game), signal.SIGKILL)
            wait_for_results(1)
            last = until(game)
            command.terminate()
            summary = json.loads(command.communicate(timeout=PATIENCE)[0])
        assert last not in living()
        assert list(Path(homes).iterdir()) == []
    assert [(each["seed"], "0 A.D." in each["reason"]) for each in summary["failed"]] == [(1, True)]
    assert [(each["result"]["map"], each["result"]["seed"]) for each in saved()] == [("random/mainland", 2)]
