"""Matches in the arena, saved to a file or kept as a checkpoint."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import ROOT, agent, spawn, write
from worlds.likeness import assert_alike

import botalk
from botalk.debugging.evaluating import evaluate
from botalk.match.bot import load_bot
from botalk.match.checkpoint import Checkpoint
from botalk.match.playing import Match
from botalk.match.saving import StoredMatch, match_content
from botalk.match.setup import Setup
from botalk.runtime.observer import Observer
from botalk.runtime.saving import read_save, write_save
from botalk.stdlib import STANDARD_BOT

WORKER = ROOT / "tests/worlds/worker"
# A society is compared by its minds. The times of turns are rounded, and differ from run to run.
COMPARED_APART = ("Side.society", "Side.cycle_ms")


def figures(result):
    return json.loads(result.out) | {"cycle_ms": None}


def play(match, turns):
    for _ in range(turns):
        match.step()


def new_match(bot):
    setup = Setup(against=("baseline",), seed=2)
    return Match(setup.start([1]), {1: load_bot(bot)}, setup.seed), setup


def test_the_parts_of_a_match_of_two_bots_give_the_unbroken_lines_and_result_with_no_source(cli):
    shutil.copytree(WORKER, "other")
    options = ("play", "--against", "other", "--map", "open", "--seed", 4, "--json")
    whole, parts = cli(*options, "--minutes", 3), [cli(*options, "--minutes", 0.3, "--save", "s")]
    shutil.rmtree("other")
    parts += [
        spawn("play", "--resume", "s", "--save", "s", "--json", "--minutes", each) for each in ("2", "3")
    ]
    assert "player 2's" in parts[1].err
    assert "".join(part.err for part in parts) == whole.err
    assert figures(parts[-1]) == figures(whole)


def test_faults_are_counted_on(cli):
    write("a.bt", agent("+Var: Zero = 0; if (!MyId == 103) !Log[1 / Zero];", clauses="*Repeat: true"))
    whole = cli("play", "a.bt", "--minutes", 0.1, "--json")
    first = cli("play", "a.bt", "--minutes", 0.005, "--json", "--save", "s")
    rest = cli("play", "--resume", "s", "--minutes", 0.1, "--json")
    assert (figures(first)["faults"], figures(whole)["faults"]) == (2, 30)
    assert (rest.status, first.err + rest.err, figures(rest)) == (1, whole.err, figures(whole))


def test_minutes_count_from_the_start_and_a_finished_match_only_shows_its_result(cli):
    write("a.bt", agent("wait 40; !Stop;"))
    first = cli("play", "a.bt", "--minutes", 0.1, "--json", "--save", "s")
    past = cli("play", "--resume", "s", "--minutes", 0.05)
    assert (past.status, past.out) == (2, "")
    assert "--minutes 0.05 is already past: s was saved at 0:06" in past.err
    again = cli("play", "--resume", "s", "--minutes", 0.1, "--json")
    assert (figures(again), again.err) == (
        figures(first),
        "Nothing is left to play of s: it was saved at 0:06.\n",
    )
    ended, again = (cli("play", "--resume", "s", "--save", "s", "--json") for _ in range(2))
    assert (figures(again), again.err) == (
        figures(ended),
        "Nothing is left to play of s: the match ended at 0:08.\n",
    )


def test_a_match_is_no_society_and_the_arena_has_no_window(cli):
    cli("play", WORKER, "--minutes", 0.01, "--save", "s")
    assert cli("run", "--resume", "s") == (
        2,
        "",
        "botalk: cannot restore s: it holds a match, which `botalk play --resume` goes on with\n",
    )
    with pytest.raises(botalk.SaveError, match="it holds a match"):
        botalk.Society.restore("s")
    assert "--watch needs --world 0ad" in cli("play", "--resume", "s", "--watch").err


def test_a_resumed_match_can_be_traced_reported_and_reloaded(cli):
    shutil.copytree(WORKER, "bot")
    cli("play", "bot", "--minutes", 0.2, "--save", "s")
    resume = ("play", "--resume", "s", "--minutes", 0.5)
    watched = cli(*resume, "--trace", "--why", "Work", "--report", "r.html", "--json")
    assert figures(watched) == figures(cli("play", "bot", "--minutes", 0.5, "--json"))
    assert " resume Report" in watched.err
    assert "why Work does not run" in watched.err
    assert Path("r.html").exists()
    source = Path("bot/worker.bt")
    source.write_text(source.read_text().replace("wait 5;", "!Log['changed']; wait 5;"))
    reloaded = cli(*resume, "--reload", "--pace", 0, "--save", "s")
    assert "Reloaded bot/worker.bt." in reloaded.err
    assert "changed" in cli("play", "--resume", "s", "--minutes", 1).err


@pytest.mark.parametrize(
    "damage",
    [
        lambda match: match["game"]["state"]["entities"][0].update(type="units/athen/dragon"),
        lambda match: match["game"]["state"]["entities"][0].update(x="far"),
        lambda match: match["game"]["state"].update(water=["#", ".."]),
        lambda match: match["game"]["state"].update(time=float("nan")),
        lambda match: match["game"]["state"]["players"][0]["resources"].pop("Food"),
        lambda match: match["setup"].update(world="0ad"),
        lambda match: match["bots"][0]["side"].update(cycle_ms=[[1, 10**12]]),
        lambda match: match["bots"][0].update(society={}),
    ],
)
def test_a_file_with_wrong_data_gets_one_line(cli, damage):
    cli("play", WORKER, "--minutes", 0.01, "--save", "s")
    content = read_save("s")
    damage(content["match"])
    write_save("s", content)
    result = cli("play", "--resume", "s", "--minutes", 0.1)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith("botalk: cannot restore s: it is damaged")


def minds(society):
    return [society.mind(each) for each in society.agents]


def assert_same_match(original, copy, *unsaved):
    assert_alike(original, copy, COMPARED_APART + unsaved)
    for ours, theirs in zip(original.sides, copy.sides, strict=True):
        assert minds(ours.society) == minds(theirs.society)
        assert len(ours.cycle_ms) == len(theirs.cycle_ms)


def test_copies_of_a_checkpoint_are_alike_in_every_attribute_and_stay_so():
    match, _ = new_match(STANDARD_BOT)
    for _ in range(3):
        checkpoint = Checkpoint(match)
        assert_same_match(match, checkpoint.restore())
        play(match, 200)
        for copy in checkpoint.restore(), checkpoint.restore():
            play(copy, 200)
            assert_same_match(match, copy)


def test_a_restored_bot_is_alike_in_every_attribute():
    match, setup = new_match(STANDARD_BOT)
    play(match, 100)
    content = json.loads(json.dumps(match_content(match, setup)))
    stored = StoredMatch(content, traced=(), watch=False)
    copy = stored.start(None, print)
    assert stored.setup == setup
    assert_same_match(match, copy, "Side.bot")
    ours, theirs = match.sides[0].bot, copy.sides[0].bot
    assert (theirs.compiled, theirs.classes_met) == (ours.compiled, ours.classes_met)
    # A new attribute must be saved, or follow from these two.
    derived = {"name", "services", "_modules", "_everyone", "_by_parts", "_combinations"}
    assert vars(theirs).keys() - derived == {"compiled", "classes_met"}


def test_looking_discovers_no_supply(cli):
    class First(Observer):
        def born(self, agent):
            vars(self).setdefault("agent", agent)

    match, _ = new_match(write("a.bt", "Agent: A"))
    match.sides[0].society.observe(first := First())
    match.step()
    assert evaluate("!Nearby['Resource', 200] + !Gamestate:Supplies", first.agent)
    assert not match.sides[0].world.discovered
