"""What a release saved must open in every later one, and go on."""

import json

import pytest
from command_line import ROOT


def stored(name):
    files = sorted(ROOT.glob(f"tests/stored/*/{name}"))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda file: file.parent.name)


@stored("society.save")
def test_a_saved_society_prints_the_rest_of_the_unbroken_run(cli, file):
    """Two generated programs, saved after turn 8."""
    assert cli("run", "--resume", file, "--turns", 24).out == file.with_suffix(".txt").read_text(
        encoding="utf-8"
    )


@stored("match.save")
def test_a_saved_match_opens_where_it_was_and_goes_on(cli, file):
    """The bot in tests/worlds/worker, saved before its 131st turn, with the result that `--json` printed."""
    then = json.loads(file.with_suffix(".json").read_bytes())
    opened = json.loads(cli("play", "--resume", file, "--minutes", then["minutes"], "--json").out)
    assert opened["minutes"] == then["minutes"]
    for before, now in zip(then["players"], opened["players"], strict=True):
        assert now.items() >= before.items()
    later = cli("play", "--resume", file, "--minutes", 1.5, "--json")
    assert (later.status, later.err) == (0, "[131] Worker#101: [red]under way as athen\n")
    for before, after in zip(then["players"], json.loads(later.out)["players"], strict=True):
        assert after["gathered"]["wood"] > before["gathered"]["wood"]
