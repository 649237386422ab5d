"""Worker processes: how they start, and what signals and kills leave behind."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, files_under, spawn, write
from tournament.results_file import BRIEF, RESULTS, counts, saved
from tournament.without_posix import WITHOUT_POSIX
from worlds.real_game import ONE_AT_A_TIME, require_game

SCRIPT = Path(sys.executable).with_name("botalk")
# The first match is brief, because the opponent stops it. The second would last for a day.
ENDLESS = ("calm.bt", "--against", "stopper.bt", "--against", "idle", "--seeds", "1", "--minutes", "1440")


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
