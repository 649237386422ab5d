"""A match that a release saved must open in every later one, and go on.

Each is the bot in tests/worlds/worker, saved before its 131st turn, with the result that `--json` printed.
"""

import json

import pytest
from command_line import ROOT


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("tests/stored/*/match.save")), ids=lambda file: file.parent.name
)
def test_a_saved_match_opens_where_it_was_and_goes_on(cli, file):
    then = json.loads(file.with_suffix(".json").read_bytes())
    opened = json.loads(cli("play", "--resume", file, "--minutes", then["minutes"], "--json").out)
    assert (opened["minutes"], opened["players"]) == (then["minutes"], then["players"])
    later = cli("play", "--resume", file, "--minutes", 1.5, "--json")
    assert (later.status, later.err) == (0, "[131] Worker#101: [red]under way as athen\n")
    for before, after in zip(then["players"], json.loads(later.out)["players"], strict=True):
        assert after["gathered"]["wood"] > before["gathered"]["wood"]
