"""`botalk sweep --cluster`, on a real Ray cluster of two nodes."""

from pathlib import Path

import pytest
from command_line import write
from sweeping.societies import DICER, ROOM

pytestmark = pytest.mark.xdist_group("ray")


def test_the_csv_equals_a_local_one_though_the_workers_have_no_prolog(cli, cluster):
    write("dicer.bt", DICER)
    write("room.py", ROOM)
    flag = write("raise-2", "")
    sweep = ["sweep", "dicer.bt:3", "--world", "room.py", "--vary", "warmth=0.1,2", "--seeds", "1-3"]
    sweep += ["--vary", "Habit|Me|Sides=10,1000", "--measure", "sd(Throw|Last|Pips)"]
    failed = cluster.botalk(*sweep)
    assert (failed.status, failed.err.count("ValueError: too cold")) == (2, 4)
    flag.unlink()
    assert cluster.botalk(*sweep) == (0, "Runs in sweep.jsonl: 12 of 12 (4 run now).\nWrote sweep.csv\n", "")
    assert cli(*sweep, "-o", "here.csv", "--results", "here.jsonl").status == 0
    assert Path("sweep.csv").read_bytes() == Path("here.csv").read_bytes()
