"""What is run again, what is kept, and what failures and signals leave behind."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, agent, files_under, write
from sweeping.societies import DICER, ROOM, columns

IN_A_ROOM = "dicer.bt --world room.py --vary Habit|Me|Sides=100,50 --measure Throw|Last|Pips --seeds 1-3"
CSV, RESULTS = Path("sweep.csv"), Path("sweep.jsonl")


def unbroken(sweep):
    sweep(f"{IN_A_ROOM} -o whole.csv --results whole.jsonl")
    return Path("whole.csv").read_bytes()


def test_more_seeds_and_values_reuse_what_is_done(sweep):
    sweep(
        "dicer.bt --world room.py --vary Habit|Me|Sides=50 --measure Throw|Last|Pips --measure count(Dicer)"
    )
    assert "6 of 6 (5 run now)" in sweep(f"{IN_A_ROOM} --jobs 2").out
    assert CSV.read_bytes() == unbroken(sweep)
    before = files_under()
    assert "(0 run now)" in sweep(IN_A_ROOM).out
    assert files_under() == before


def test_what_has_changed_is_run_again_and_counts_again_when_undone(sweep):
    plain = "a.bt --world room.py"
    write("a.bt", agent("", uses="Dicer"))
    sweep(plain)
    for option in ("--turns 2", "--world-option warmth=1", "--measure Throw|Last|Pips", "a.bt"):
        assert "(1 run now)" in sweep(f"{plain} {option}").out
    for name, text in ("dicer.bt", DICER), ("room.py", ROOM):
        write(name, text.replace("6", "7"))
        assert "(1 run now)" in sweep(plain).out
        write(name, text)
    assert "(0 run now)" in sweep(plain).out


def test_agents_that_the_world_loads_are_varied_and_their_changes_noticed(sweep):
    write("room.py", f"{ROOM}\n    def join(self, society):\n        society.add(botalk.load('dicer.bt'))\n")
    arguments = "--world room.py --vary Habit|Me|Sides=1 --measure Throw|Last|Pips"
    sweep(arguments)
    assert ("(0 run now)" in sweep(arguments).out, columns()["Throw|Last|Pips"]) == (True, [1])
    write("dicer.bt", DICER.replace("'Pips': ", "'Pips': 10 + "))
    sweep(arguments)
    assert columns()["Throw|Last|Pips"] == [11]


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("raise-1", "the world failed in `end_turn`, at room.py:15: ValueError: too cold"),
        ("die-1", "its worker exited with status 7"),
    ],
)
def test_a_run_that_fails_loses_no_other_and_is_tried_again(sweep, flag, cause):
    write(flag, "")
    ended = sweep(IN_A_ROOM, status=2)
    assert f"Failed: Habit|Me|Sides=50, seed 1: {cause}\n2 runs failed." in ended.err
    assert (columns()["seed"], columns()["turns"]) == ([1, 2, 3] * 2, [None, 3, 3] * 2)
    Path(flag).unlink()
    assert "(2 run now)" in sweep(IN_A_ROOM).out
    assert CSV.read_bytes() == unbroken(sweep)


def test_a_sweep_whose_runs_all_fail_says_that_it_wrote_no_table(sweep):
    write("raise-1", "")
    ended = sweep("dicer.bt --world room.py --seeds 1", status=2)
    assert "sweep.csv is not written" in ended.err and not CSV.exists()


def test_a_world_that_cannot_be_made_for_the_first_runs_is_made_for_the_others(sweep):
    write("room.py", ROOM.replace("seed, warmth, label, 0", "seed, 1 / warmth, label, 0"))
    ended = sweep("dicer.bt --world room.py --vary warmth=0,1 --seeds 1-7", status=2)
    assert (ended.err.count("ZeroDivisionError"), ended.err.splitlines()[-1]) == (5, "7 runs failed.")
    assert columns()["turns"] == [None] * 7 + [3] * 7


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_a_stopped_sweep_resumes_to_the_same_bytes(sweep, number):
    hang = write("hang-3", "")
    with subprocess.Popen(
        [*BOTALK, "sweep", *IN_A_ROOM.split(), "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            deadline = time.monotonic() + PATIENCE
            while not RESULTS.exists() or RESULTS.read_bytes().count(b"\n") < 4:
                assert command.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            assert "another sweep is using sweep.jsonl" in sweep("dicer.bt", status=2).err
            os.killpg(command.pid, number)
            # The workers hold these pipes too, so this returns only if they have ended.
            out, err = command.communicate(timeout=PATIENCE)
        finally:
            command.kill()
    if number == signal.SIGINT:
        assert (command.returncode, err) == (130, "botalk: interrupted\n")
        assert out.endswith("The same command runs the rest.\n")
    assert not CSV.exists()
    hang.unlink()
    assert "6 of 6 (2 run now)" in sweep(IN_A_ROOM).out
    assert CSV.read_bytes() == unbroken(sweep)


def test_a_torn_last_line_is_dropped(sweep):
    sweep("dicer.bt --seeds 1-2")
    whole = RESULTS.read_bytes()
    RESULTS.write_bytes(whole[: whole.index(b"\n") + 120])
    CSV.unlink()
    assert "(1 run now)" in sweep("dicer.bt --seeds 1-2").out
    assert RESULTS.read_bytes() == whole


@pytest.mark.parametrize(
    ("name", "added", "complaint"),
    [
        (CSV, "my notes", "sweep.csv has been changed, or was not made from this results file"),
        (RESULTS, "my notes\n", "line 3 of sweep.jsonl is not a result"),
        (RESULTS, '{"format": 1, "match_key": "a"}\n', "line 3 of sweep.jsonl is not a result"),
        (RESULTS, '{"format": 2, "run_key": "a"}\n', "has results in format 2"),
    ],
)
def test_a_file_that_is_not_as_a_sweep_left_it_is_kept(sweep, name, added, complaint):
    sweep("dicer.bt")
    write(name, name.read_text() + added)
    before = files_under()
    assert complaint in sweep("dicer.bt --seeds 1-2", status=2).err
    assert files_under() == before
