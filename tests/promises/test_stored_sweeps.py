"""What a release stored of a sweep must open in every later one, and go on."""

import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from command_line import ROOT

SWEEP = "trader.bt:20 --turns 50 --vary Habit|Me|Thrift=0-1:0.5 --measure max(Purse|Me|Coins)"


@pytest.mark.parametrize("release", sorted(each.parent.name for each in ROOT.glob("tests/stored/*/sweep")))
def test_a_sweep_resumes_and_keeps_its_rows(cli, release):
    """It was stored with the seeds 1 and 2. Another version runs them again."""
    shutil.copytree(ROOT / "tests/stored" / release / "sweep", Path(), dirs_exist_ok=True)
    results, rows = Path("sweep.jsonl").read_bytes(), Path("sweep.csv").read_bytes().splitlines()
    resumed = cli("sweep", *SWEEP.split(), "--seeds", "1-3")
    count = 3 if version("botalk") == f"{release}.0" else 9
    assert resumed == (0, f"Runs in sweep.jsonl: 9 of 9 ({count} run now).\nWrote sweep.csv\n", "")
    assert Path("sweep.jsonl").read_bytes().startswith(results)
    assert set(rows) < set(Path("sweep.csv").read_bytes().splitlines())
