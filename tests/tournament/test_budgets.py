"""`--budget`, in one match and in a tournament."""

import json
from pathlib import Path

import pytest
from command_line import agent, write
from tournament.results_file import BRIEF, counts, saved

import botalk

COUNTING = "+Var: Sum = 0; for (0 >> I < 1000) Sum += I;"
TIGHT = "--budget", "work=20000"
WHY = "needs more than the budget of 20,000 units of work, and 100% so far went on the agents of Hog."


@pytest.fixture(autouse=True)
def hog(cli):
    write("hog.bt", agent(COUNTING, name="Hog", clauses="*Repeat: true"))


def played(cli, *options):
    ended = cli("play", *options, "--json", "--quiet")
    assert ended.status == 0, ended.err
    return json.loads(ended.out) | {"cycle_ms": None}


def test_abot_plays_the_same_within_the_standard_budget(cli):
    options = "--against", "baseline", "--minutes", "2"
    held = played(cli, *options, "--budget", "standard")
    assert held.pop("budget") == {"work": 2_000_000, "agents": 1000, "megabytes": 100}
    for player in held["players"]:
        assert (player.pop("lost_turns"), player.pop("overspent")) == (0, None)
    assert held == played(cli, *options)


def test_only_the_bot_that_overspends_loses_turns(cli):
    write("clock.bt", agent("!Log[!Gamestate:Turn];", clauses="*Repeat: true"))
    ended = cli("play", "clock.bt", "--against", "hog.bt", *TIGHT, "--minutes", "0.1")
    assert {int(line.split()[-1]) for line in ended.err.splitlines()} == set(range(1, 31))
    [line] = [each for each in ended.out.splitlines() if "lost 20 turns" in each]
    assert line.startswith("Player 2, ")
    assert line.endswith(WHY)


def test_a_bot_that_loses_turns_keeps_the_games_time_and_misses_no_event(cli):
    listen = "foreach (E in !Gamestate:Events) !Log[E|Type];"
    time = "!Assert[!Round[!Gamestate:Time * 5] + 1 == !Gamestate:Turn, 'late'];"
    refused = "if (NOT Belief:Tried) { +Belief: Tried|1; !Gather[999999]; }"
    write("listener.bt", agent(listen + time + refused + COUNTING, clauses="*Repeat: true"))
    free, held = (cli("play", "listener.bt", "--minutes", "0.1", *options) for options in ((), TIGHT))
    assert (free.status, held.status) == (0, 0), held.err
    assert "lost" in held.out.splitlines()[-1]
    heard = [sorted(line.partition("] ")[2] for line in each.err.splitlines()) for each in (free, held)]
    assert heard[0] == heard[1] != []


def test_a_match_goes_the_same_with_a_report_and_from_python(cli):
    options = "--against", "baseline", "--minutes", "1", "--budget", "work=12000"
    plain, reported = (cli("play", *options, "--json", *more).out for more in ((), ("--report", "r.html")))
    with botalk.Match(against="baseline", minutes=1, budget="work=12000", quiet=True) as match:
        while not match.over:
            match.step()
    results = [each["players"] for each in (json.loads(plain), json.loads(reported), match.result())]
    assert results[0] == results[1] == results[2]
    assert results[0][0]["lost_turns"] > 0


def test_the_standings_say_how_many_turns_were_lost_and_why(cli, tournament):
    options = "hog.bt", "calm.bt", "--against", "hog.bt", "--seeds", "1-2", *BRIEF, *TIGHT
    hog, calm = tournament(*options)["standings"]
    assert hog["overspent"]["lost_turns"] == calm["others_overspent"]["lost_turns"] == 20
    assert hog["overspent"]["why"].endswith(WHY)
    assert calm["overspent"] == {"lost_turns": 0, "why": None}
    table = cli("tournament", *options).out
    assert table.splitlines()[0].endswith("Lost turns")
    assert "hog.bt against hog.bt lost 20 turns. Turn" in table
    assert "hog.bt, in the matches of calm.bt, lost 20 turns. Turn" in table


def test_another_budget_is_another_match(tournament):
    def play(*budget):
        return counts(tournament("calm.bt", "--seeds", "1", *BRIEF, *budget))

    assert [play(), play(*TIGHT), play("--budget", "standard")] == [(0, 1)] * 3
    assert [play(), play(*TIGHT), play("--budget", "agents=1000")] == [(1, 0)] * 3
    assert ["budget" in each["result"] for each in saved()] == [False, True, True]


def test_a_saved_match_takes_a_budget_but_one_with_a_budget_is_not_saved(cli):
    cli("play", "hog.bt", "--minutes", "0.05", "--save", "m.save")
    assert played(cli, "--resume", "m.save", "--minutes", "0.1", *TIGHT)["players"][0]["lost_turns"] == 10
    refused = cli("play", "hog.bt", "--save", "n.save", *TIGHT)
    assert (refused.status, Path("n.save").exists()) == (2, False)
    assert "--save cannot go with --budget" in refused.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5000", "'5000' is not work=N, agents=N or megabytes=N"),
        ("work=1,time=3", "'time=3' is not work=N"),
        ("work=20,000,work=2", "gives `work` twice"),
        ("standard,agents=0", "`agents` is a whole number above 0"),
        ("work=1,work=2", "gives `work` twice"),
        ("agents=0", "`agents` is a whole number above 0"),
    ],
)
def test_a_wrong_budget_is_refused(cli, text, cause):
    refused = cli("tournament", "calm.bt", "--budget", text)
    assert refused.status == 2
    assert cause in refused.err
    with pytest.raises(botalk.SetupError, match=cause):
        botalk.Match("calm.bt", budget=text)
