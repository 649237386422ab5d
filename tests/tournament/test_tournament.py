"""`botalk tournament`: which matches it plays, and what it shows of them."""

import json

import pytest
from command_line import ROOT, agent, on_terminal, write
from tournament.results_file import BRIEF, RESULTS, saved

WORKER = ROOT / "tests/worlds/worker"


def untimed(result):
    return {**result, "cycle_ms": None}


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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--map oasis --map moon", "no map 'moon'"),
        ("--against idle --against nobody", "the opponent nobody"),
        ("--against petra:1", "needs --world 0ad"),
        ("--against idle+baseline", "room for two"),
        ("--against idle+", "the opponent idle+"),
        ("--ally idle", "room for two"),
        ("--civs athen --civs gaul", "only athen"),
        ("--size 256", "--size needs --world 0ad"),
        ("--world 0ad --against idle+human", "only in `botalk play`"),
        ("--world 0ad --behaviour defensive", "names a Petra"),
        ("--world 0ad --against idle+idle --against idle --civs gaul,gaul,rome", "3 civilisations"),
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


def test_a_bot_may_have_a_plus_in_its_name(tournament):
    write("c++.bt", agent(""))
    (row,) = tournament("calm.bt", "--against", "c++.bt", *BRIEF, "--seeds", "1")["standings"]
    assert (row["against"], row["matches"]) == ("c++.bt", 1)


def test_a_bot_that_does_not_compile_is_shown(cli):
    ended = cli("tournament", "calm.bt", write("wrong.bt", agent("!Nope;")))
    assert (ended.status, RESULTS.exists()) == (1, False)
    assert "wrong.bt:3" in ended.err


def test_faults_are_counted(tournament):
    write("faulty.bt", agent("!Log[1 / (!MyId - !MyId)];"))
    (row,) = tournament("faulty.bt", *BRIEF, "--seeds", "1-2", status=1)["standings"]
    assert row["faults"] == sum(each["result"]["faults"] for each in saved()) > 0


def test_a_terminal_shows_progress_and_names_as_they_are():
    write("[red]\x1b.bt", agent(""))
    shown = on_terminal("tournament", "[red]\x1b.bt", *BRIEF, "--seeds", "1-2")
    assert "0/2" in shown and "2/2" in shown
    assert "[red]\\x1b.bt" in shown
