"""What `--report` writes, and that it harms nothing."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, files_under, write
from report.reading import REPORT, recorded

from botalk.worlds.arena.game import Arena
from botalk.worlds.rts.game import GameError

STARTER = ROOT / "examples/starter"


def test_a_match_goes_the_same_with_a_report(cli):
    def play(*more):
        result = json.loads(cli("play", STARTER, "--against=baseline", "--minutes=1", "--json", *more).out)
        return result | {"cycle_ms": None}

    assert play() == play("--report", REPORT)
    assert (recorded()["format"], recorded()["turns"]) == (2, 300)


@pytest.mark.parametrize("more", [[], ["--trace"]])
def test_a_run_goes_the_same_with_a_report(cli, more):
    village = [ROOT / "examples/village" / name for name in ("foreman.bt", "builder.bt:3", "lookout.bt")]
    plain, reported = cli("run", *village, *more), cli("run", *village, *more, "--report", REPORT)
    assert reported == (0, plain.out, f"{plain.err}Wrote {REPORT}\n")
    assert recorded()["mail"]["total"] == len(recorded()["mail"]["rows"]) > 0


def test_every_kind_of_message_has_its_line(cli):
    sends = [
        "Tell|(1)[Belief:B|K]",
        "Ask|(1)[Belief:C]",
        "Forget|(1)[Belief:D|K]",
        "Achieve|(1)['P']",
        "Abandon|(1)['P']",
    ]
    sends += ["TellHow|(1)[MainA]", "ForgetHow|(1)['P']"]
    statements = "+Belief: B|K; +Belief: C|K; +Belief: D|K;" + "".join(f"\n!SendMessage:{s};" for s in sends)
    cli("run", write("a.bt", agent(statements)), "--turns=1", "--report", REPORT)
    lines = [places for *_, places in recorded()["talk"]]
    assert lines == [[[0, line]] for line in range(4, 11)]


@pytest.mark.parametrize("verb", ["run", "play"])
@pytest.mark.parametrize("path", ["missing/report.html", "folder.html", "a.bt", "a.bt/report.html"])
def test_a_bad_path_is_refused_before_playing(cli, verb, path):
    Path("folder.html").mkdir()
    source = write("a.bt", agent("!Log['played'];"))
    before = files_under()
    status, out, err = cli(verb, source, "--report", path)
    assert (status, out, files_under()) == (2, "", before)
    assert re.fullmatch(f"botalk: cannot write .*{path}: .*\n", err)


@pytest.mark.parametrize("verb", ["run", "play"])
@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--trace-only=Nobody", "no module named `Nobody`"),
        ("--trace-file=missing/trace.txt", "cannot write missing/trace.txt"),
        (f"--trace-file=./{REPORT}", "cannot both name"),
    ],
)
def test_a_bad_trace_option_spares_the_last_report(cli, verb, option, words):
    write(REPORT, "the last report")
    source = write("a.bt", agent("!Log['played'];"))
    before = files_under()
    status, out, err = cli(verb, source, "--report", REPORT, option)
    assert (status, out, files_under()) == (2, "", before)
    assert words in err


def test_a_match_that_breaks_off_is_reported(cli, monkeypatch):
    advance = Arena.advance

    def die_soon(game, orders):
        if game.time >= 2:
            raise GameError("the game died")
        advance(game, orders)

    monkeypatch.setattr(Arena, "advance", die_soon)
    assert cli("play", STARTER, "--report", REPORT).status == 2
    assert (recorded()["ending"], recorded()["turns"]) == ("the game died", 11)


@pytest.mark.parametrize("verb", [["run", "--turns=1000000000"], ["play", "--minutes=1440"]])
def test_ctrl_c_leaves_a_report(cli, verb):
    source = write("a.bt", agent("wait 5; !Log[1 / 0];", clauses="*Repeat: true"))
    with subprocess.Popen(
        [*BOTALK, *verb, source, "--report", REPORT],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A background job inherits Ctrl-C as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"fault" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
    assert (process.returncode, recorded()["ending"]) == (130, "interrupted")
    assert recorded()["faults"]["rows"]


def test_a_closed_pipe_leaves_a_report_that_says_so(cli):
    source = write("a.bt", agent("!Log['line'];", clauses="*Repeat: true"))
    command = [*BOTALK, "run", source, "--turns=1000000000", "--report", REPORT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.stdout.close()
        process.wait(timeout=PATIENCE)
    assert recorded()["ending"] == "its output was closed"


@pytest.mark.parametrize("verb", [["run"], ["play", "--minutes=0.01"], ["test"]])
def test_a_closed_pipe_that_breaks_only_the_summary_cuts_nothing_short(cli, verb):
    source = """Agent: A InitPlans: { +Plan: TestIt {} +Plan: P { *Repeat: true } !Trigger[P]; }"""
    reading, writing = os.pipe()
    os.close(reading)
    command = [*BOTALK, *verb, write("a_test.bt", source), "--report", REPORT]
    assert subprocess.run(command, stdout=writing, stderr=writing, timeout=PATIENCE, check=False).returncode
    os.close(writing)
    assert recorded()["ending"] is None


def test_huge_and_endless_values_are_cut(cli):
    statements = """+Var: Wide = [1]; for (1 >> N <= 100) Wide = [Wide, Wide];
        +Var: Long = 'x'; for (1 >> N <= 16) Long = Long + Long;
        +Belief: Big|Wide|{'V': Wide}; +Belief: Big|Long|{'V': Long}; !Log[Long];
        +Belief: Big|Ring|{'V': []}; !Append[Belief:Big|Ring|V, Belief:Big|Ring];"""
    assert cli("run", write("a.bt", agent(statements)), "--report", REPORT).status == 0
    data = recorded()
    beliefs = data["minds"]["frames"][0][1]["beliefs 1"]
    texts = [beliefs[f"Big|{key}"][0] for key in ("Wide", "Long", "Ring")] + [data["logs"]["rows"][0][4]]
    assert [(len(text), text[-1]) for text in texts] == [(401, "…")] * 3 + [(1001, "…")]


def test_a_flood_is_thinned_and_the_rare_line_stays(cli):
    flood = f"""for (1 >> N <= 9000) {{ !Log['{"spam" * 200}'];
        if (N == 4321) !Log['rare']; if (N % 50 == 0) wait 1; }}"""
    cli("run", write("a.bt", agent(flood)), "--report", REPORT)
    logs = recorded()["logs"]
    assert logs["total"] == 9001
    assert 1000 < len(logs["rows"]) < 2500
    assert "rare" in [row[4] for row in logs["rows"]]


def test_a_hundred_thousand_agents_make_a_small_page(cli):
    source = write("a.bt", "Agent: A InitBeliefs: { +Belief: Home|(!MyId); }")
    assert cli("run", f"{source}:100000", "--report", REPORT).status == 0
    assert recorded()["agents"] == 100_000
    assert REPORT.stat().st_size < 200_000
