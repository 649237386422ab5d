"""Python helpers, on a real Ray cluster."""

import json

import pytest
from command_line import write
from helped import SERVICE, project

pytestmark = pytest.mark.xdist_group("ray")
# The command imports it first, so the workers find no file.
VANISHING = """
from pathlib import Path
from near import Twice
for name in "helpers.py", "near.py":
    Path(__file__).with_name(name).unlink(missing_ok=True)
"""


@pytest.fixture(autouse=True)
def bot(cli):
    write("bot/near.py", "def Twice(x):\n    print('noise')\n    return 2 * x")
    statements = "!Assert[!Twice[2] == 4, 'no helper']; !Log[!Twice[4]];"
    project(VANISHING, ["Twice['X']"], statements, folder="bot", toml=SERVICE)


def test_they_travel_with_a_bot(cluster):
    played = cluster.botalk("tournament", "bot", "--seeds", "1-2", "--minutes", "0.01", "--json")
    assert (played.status, json.loads(played.out)["played"]) == (0, 2)


def test_they_travel_to_each_part_of_a_run(cluster):
    assert cluster.botalk("run", "bot/a.bt:2", "--workers", 2) == (0, "[1] A#1: 8\n[1] A#2: 8\n", "")
