"""What users stored with a release must open in every later one. Add folders to stored/, and change none."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import ROOT

RELEASES = sorted(file.parent for file in ROOT.glob("tests/stored/*/surface.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name, autouse=True)
def stored(request, cli):
    shutil.copytree(request.param, Path(), dirs_exist_ok=True)
    # They are kept as text, so that no formatter touches them.
    for file in list(Path().rglob("*.py.txt")):
        file.rename(file.with_suffix(""))


def test_compiled_modules_run(cli):
    assert cli("run", "compiled/expedition.py") == (0, Path("expedition.txt").read_text(encoding="utf-8"), "")


def test_a_study_and_its_results_resume(cli):
    candidates = json.loads(Path("study/study.json").read_bytes())["candidates"]
    matches = Path("study/matches.jsonl").read_bytes()
    resumed = cli("tune", ".", "--minutes", 0.7, "--seeds", 1, "--fresh-seeds", 2, "--trials", 4, "--json")
    assert resumed.status == 0
    assert [each["numbers"] for each in json.loads(resumed.out)["candidates"]] == [
        each["numbers"] for each in candidates
    ]
    assert Path("study/matches.jsonl").read_bytes().startswith(matches)


def test_tournament_results_open_and_are_kept(cli):
    before = Path("results.jsonl").read_bytes()
    options = ["--against", "baseline", "--seeds", "1-3", "--minutes", 0.2, "--results", "results.jsonl"]
    resumed = cli("tournament", ".", *options, "--json")
    assert (resumed.status, json.loads(resumed.out)["standings"][0]["matches"]) == (0, 3)
    assert Path("results.jsonl").read_bytes().startswith(before)
