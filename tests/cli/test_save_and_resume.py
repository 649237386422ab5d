"""`botalk run --save` and `--resume`, and what `play` shares of them."""

import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, files_under, spawn, write
from report.test_recording import REPORT, recorded

import botalk
from botalk.runtime.saving import read_save

COUNTER = """\
Agent: Counter
InitBeliefs: { +Belief: Seen|All|true|{'Numbers': []}; }
InitPlans: {
    +Plan: Count {
        *Execute: {
            while (true) {
                !Append[Belief:Seen|All|Numbers, !RandomInt[1, 1000]];
                !Log[Belief:Seen|All|Numbers];
                wait 1;
            }
        }
    }
    +Plan: Unused { *Execute: { !Log['never']; } }
    !Trigger[Count];
}
"""
ENDLESS = agent("while (true) { !Log[!RandomInt[1, 1000]]; wait 1; }")
# It prints more than a pipe holds.
LONG_TURN = agent("for (1 >> I <= 50000) !Log[I];")
FAULTY = agent("+Var: Zero = 0; !Log[1 / Zero];", clauses="*Repeat: true")


@pytest.fixture
def saved(cli):
    """After turn 5, with its source gone."""
    write("a.bt", ENDLESS)
    assert cli("run", "a.bt:2", "--turns", 5, "--save", "s").status == 0
    Path("a.bt").unlink()
    return "s"


def last_turn(result):
    return int(result.out.splitlines()[-1].partition("]")[0][1:])


def test_the_parts_print_what_the_unbroken_run_does_with_no_source_and_one_file(cli):
    write("src/a.bt", ENDLESS)
    options = ("run", "src/a.bt:3", "--seed", 7)
    whole, parts = cli(*options, "--turns", 12), [cli(*options, "--turns", 3, "--save", "s")]
    shutil.rmtree("src")
    parts += [spawn("run", "--resume", "s", "--save", "s", "--turns", turns) for turns in ("8", "12")]
    assert ("".join(part.out for part in parts), {part[::2] for part in parts}) == (whole.out, {(0, "")})


def test_repeated_faults_are_counted_on_in_another_process(cli):
    write("a.bt", FAULTY)
    whole, first = cli("run", "a.bt", "--turns", 9), cli("run", "a.bt", "--turns", 2, "--save", "s")
    rest = spawn("run", "--resume", "s", "--turns", "9")
    assert "9 faults in all; 6 not shown" in whole.err
    assert (first.err + rest.err, rest.status) == (whole.err, 1)


def test_a_trace_goes_on_with_changes_inside_beliefs_that_were_stored_before(cli):
    write("a.bt", COUNTER)
    whole = cli("run", "a.bt", "--turns", 6, "--trace")
    first = cli("run", "a.bt", "--turns", 3, "--trace", "--save", "s")
    rest = cli("run", "--resume", "s", "--turns", 6, "--trace")
    assert "assign Seen|All|Numbers" in rest.err
    assert first.err + rest.err == whole.err


def test_why_knows_the_plans_of_restored_agents_and_claims_nothing_of_earlier_turns(cli):
    write("a.bt", COUNTER)
    cli("run", "a.bt", "--turns", 3, "--save", "s")
    said = cli("run", "--resume", "s", "--turns", 6, "--why", "Unused", "--why", "Count").err
    assert said == "why Unused was never triggered after turn 3  (a.bt:13)\n"


def test_a_report_has_the_restored_agents_and_their_source(cli, saved):
    assert cli("run", "--resume", saved, "--turns", 9, "--report", REPORT).status == 0
    data = recorded()
    assert (data["turns"], data["agents"], data["files"][0]["text"]) == (9, 2, ENDLESS)


def test_reload_gives_a_resumed_society_the_files_as_they_are_now_and_that_is_saved(cli):
    write("a.bt", agent("!Log['old'];", clauses="*Repeat: true"))
    cli("run", "a.bt", "--turns", 2, "--save", "s")
    write("a.bt", agent("!Log['new'];", clauses="*Repeat: true"))
    reloaded = cli("run", "--resume", "s", "--save", "s", "--turns", 5, "--reload", "--pace", 0)
    assert "Reloaded a.bt." in reloaded.err
    assert cli("run", "--resume", "s", "--turns", 6) == (0, "[6] A#1: new\n", "")


def test_reload_says_that_the_source_is_gone(cli, saved):
    result = cli("run", "--resume", saved, "--turns", 7, "--reload", "--pace", 0)
    assert (result.status, last_turn(result)) == (0, 7)
    assert "There is no a.bt here, so the saved code goes on.\n" in result.err


def test_the_command_and_a_host_open_each_others_files(cli, capsys):
    write("a.bt", ENDLESS)
    whole, first = cli("run", "a.bt", "--turns", 6), cli("run", "a.bt", "--turns", 2, "--save", "s")
    society = botalk.Society.restore("s")
    society.step()
    society.save("t")
    assert first.out + capsys.readouterr().out + cli("run", "--resume", "t", "--turns", 6).out == whole.out


def test_a_limit_that_was_reached_gives_way_to_the_next_thousand(cli, saved):
    for turn in 1000, 2000:
        result = cli("run", "--resume", saved, "--save", saved)
        assert last_turn(result) == turn
        assert result.err == f"Stopped after {turn} turns; --turns sets another limit.\n"


def test_it_says_when_nothing_is_left_to_run(cli, saved):
    assert cli("run", "--resume", saved, "--turns", 5) == (
        0,
        "",
        "Nothing is left to run of s: it was saved after turn 5.\n",
    )
    write("a.bt", agent("!Stop;"))
    cli("run", "a.bt", "--save", "s")
    assert cli("run", "--resume", "s") == (
        0,
        "",
        "Nothing is left to run of s: an agent said `!Stop` in turn 1.\n",
    )
    write("a.bt", agent("!Log[1];"))
    cli("run", "a.bt", "--save", "s")
    assert cli("run", "--resume", "s") == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("run", "Missing argument"),
        ("run --resume s --turns 4", "--turns 4 is already past: s was saved after turn 5"),
        ("run --resume s a.bt", "a.bt cannot go with --resume"),
        ("run --resume s --seed 0", "--seed cannot go with --resume"),
        ("run --resume s --workers 2", "--resume cannot go with --workers"),
        ("run --resume s --trace-file s", "--resume and --trace-file cannot both name s"),
        ("run --resume absent", "cannot read absent"),
        ("run --resume a.bt", "it is not a file that Botalk saved"),
        ("run --resume cut", "it is damaged or cut short"),
        ("run a.bt --save t --workers 2", "--save cannot go with --workers"),
        ("run a.bt --save r.html --report r.html", "--save and --report cannot both name r.html"),
        ("run a.bt --save a.bt", "named like a program"),
        ("run a.bt --save link", "named like a program"),
        ("run a.bt --save absent/s", "cannot write absent/s"),
        ("run a.bt --save .", "not a file that may be replaced"),
        ("run compiled/expedition.py --save s", "compiled by release 0.1"),
        ("play --resume s", "it holds a society and no match; `botalk run --resume`"),
        ("play --resume s a.bt", "BOT cannot go with --resume"),
        ("play --resume s --against idle", "--against cannot go with --resume"),
        ("play --resume s --connect 6000", "--connect cannot go with --resume"),
        ("play --world 0ad --save t --connect 6000", "--save cannot go with --connect"),
        ("play --save botalk.toml", "named like a program"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_runs_or_is_written(cli, saved, arguments, reason):
    write("a.bt", ENDLESS)
    Path("link").symlink_to("a.bt")
    Path("cut").write_bytes(Path(saved).read_bytes()[:-9])
    for file in shutil.copytree(ROOT / "tests/stored/0.1/compiled", Path("compiled")).rglob("*.py.txt"):
        file.rename(file.with_suffix(""))
    before = files_under()
    result = cli(*arguments.split())
    assert (result.status, result.out, files_under()) == (2, "", before)
    assert reason in result.err


def start(*arguments):
    return subprocess.Popen([*BOTALK, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_lets_the_turn_finish_then_saves_and_the_limit_is_kept(cli, number):
    write("a.bt", ENDLESS)
    # It cannot end first, as the pipe is full long before.
    options = ("run", "a.bt:200", "--turns", "150")
    with start(*options, "--save", "s") as process:
        opening = process.stdout.read(1)
        process.send_signal(number)
        out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 128 + number
    assert err.decode().startswith("Saved turn ")
    rest = cli("run", "--resume", "s")
    assert rest.out
    assert (opening + out).decode() + rest.out == cli(*options).out


def test_it_saves_though_ctrl_c_has_also_ended_the_reader_of_its_output(cli):
    write("a.bt", LONG_TURN)
    with start("run", "a.bt", "--save", "s") as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        process.stdout.close()
        process.wait(PATIENCE)
    assert (process.returncode, read_save("s")["society"]["turn"]) == (130, 1)


def test_a_signal_cuts_a_slow_pace_short(cli):
    write("a.bt", ENDLESS)
    with start("run", "a.bt", "--pace", "0.0001", "--save", "s") as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
    assert (process.returncode, read_save("s")["society"]["turn"]) == (130, 2)


def test_a_second_ctrl_c_leaves_at_once_and_the_earlier_file_is_whole(cli, saved):
    # Its first turn never ends, as nobody empties the pipe.
    write("a.bt", LONG_TURN)
    before = files_under()
    with start("run", "a.bt", "--save", saved) as process:
        process.stdout.read(1)
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            time.sleep(0.1)
    assert (process.returncode, files_under()) == (130, before)


def test_a_match_that_is_interrupted_goes_on_to_the_same_result(cli):
    options = (
        "play",
        str(ROOT / "tests/worlds/worker"),
        "--against",
        "baseline",
        "--minutes",
        "1.5",
        "--json",
    )
    with start(*options, "--pace", "100", "--save", "s") as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Saved the match at 0:" in err.decode()) == (130, True)
    so_far, rest, whole = map(
        json.loads, (out, cli("play", "--resume", "s", "--json").out, cli(*options).out)
    )
    assert so_far["minutes"] < 1.5
    assert rest | {"cycle_ms": None} == whole | {"cycle_ms": None}
