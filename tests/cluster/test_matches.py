"""`--cluster` for tournaments and studies, on a real Ray cluster of two nodes."""

import json
import sys
import time
from pathlib import Path

import psutil
import pytest
from command_line import PATIENCE, ROOT, agent, spawn, write

pytestmark = pytest.mark.xdist_group("ray")
STARTER = ROOT / "examples/starter"


def saved(name):
    """In the order of their keys, and without the CPU times."""
    records = [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]
    for record in records:
        del record["result"]["cycle_ms"]
    return sorted(records, key=lambda record: record["match_key"])


def test_results_equal_local_ones_though_the_workers_have_no_prolog(cli, cluster):
    matches = ["tournament", STARTER, "--against", "baseline", "--against", STARTER, "--seeds", "1-2"]
    matches += ["--minutes", "1"]
    assert cli(*matches, "--results", "here").status == 0
    there = cluster.botalk(*matches, "--results", "there")
    assert (there.status, there.err) == (0, "")
    assert spawn(*matches, "--results", "private", "--cluster", "local").status == 0
    assert len(saved("here")) == 4
    assert saved("there") == saved("here") == saved("private")


def test_a_killed_nodes_match_is_played_again_and_counted_once(cli, cluster):
    def matches_under_way():
        workers = psutil.Process(cluster.pid).children(recursive=True)
        try:
            return sum("ray::_call" in " ".join(each.cmdline()) for each in workers)
        except psutil.Error:
            return 0

    matches = ["tournament", STARTER, "--against", "baseline", "--seeds", "1-4", "--minutes", "8", "--json"]
    with cluster.start(*matches, "--results", "there") as tournament:
        # Each node has one core, so two matches mean one on the node that dies.
        while matches_under_way() < 2:
            assert tournament.poll() is None
            time.sleep(0.02)
        with cluster.without_its_second_node():
            out, err = tournament.communicate(timeout=PATIENCE)
    assert (tournament.returncode, err) == (0, "")
    summary = json.loads(out)
    assert (summary["played"], summary["failed"], summary["standings"][0]["matches"]) == (4, [], 4)
    cli(*matches, "--results", "here")
    assert saved("there") == saved("here")


def test_a_study_on_the_cluster_equals_a_local_one(cli, cluster):
    write("numbers.bt", "Agent: Numbers InitBeliefs: { +Belief: Habit|Work|{Nap: 120}; }")
    picking = "wait Belief:Habit|Work|Nap; !Gather[!Gamestate:Supplies[0]|Id];"
    write("a.bt", agent(picking, uses="Numbers"))
    roles = '[[roles]]\nclasses = ["Support"]\nmodules = ["A"]\n'
    write("botalk.toml", roles + '[tunable.Numbers]\n"Habit|Work|Nap" = [1, 100]')
    study = ["tune", ".", "--minutes", "0.7", "--seeds", "1", "--fresh-seeds", "2", "--trials", "8", "--json"]
    here = cli(*study, "--study", "here")
    assert json.loads(here.out)["best"] > 1
    assert cluster.botalk(*study, "--study", "there") == here
    assert saved("there/matches.jsonl") == saved("here/matches.jsonl")


def test_a_match_that_always_loses_its_worker_is_reported_and_not_counted(cli, cluster):
    script = (
        "import os, sys, botalk.cli.options.matches as matches;"
        "matches.play = lambda spec: os._exit(1);"
        "from botalk.cli.main import main; sys.exit(main())"
    )
    lost = cluster.botalk(
        "tournament", STARTER, "--seeds", 1, "--json", command=[sys.executable, "-c", script]
    )
    [failure] = json.loads(lost.out)["failed"]
    assert (lost.status, failure["reason"]) == (2, "its worker was lost 4 times")
    assert saved("tournament.jsonl") == []
