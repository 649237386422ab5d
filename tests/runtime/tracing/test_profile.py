"""`--profile`. Work and counts repeat exactly; times do not, and are not tested."""

import json
import random
import re
import signal
import subprocess

import generated_goals
import pytest
from command_line import BOTALK, PATIENCE, ROOT, agent, write

MIXED = """Agent: Mixed
InitBeliefs: {
    +Belief: Pile|Me|{'Items': !Numbers[30]};
    +Rule: Big|(N) foreach (N in Belief:Pile|Me|Items) if (N > 4);
}
InitCommands: { +Command: Numbers['Count'] { return !Sort[[Count, 1, 7]]; } }
InitPerceptions: {
    +Perception: Tally { *Perceive: { !Sort[[2, Belief:Big.length]]; } } !Activate[Tally]; }
"""


def rows(printed, heading):
    """The work and count of each row of one table, by the rest of the row."""
    table = printed.partition(f"by {heading}\n")[2].partition("\n\n")[0]
    found = re.findall(r"^ *[\d.,]+ +\d+% +([\d,]+) +([\d,]+|-)  (.*)", table, re.MULTILINE)
    return {" ".join(name.split()): (int(work.replace(",", "")), count) for work, count, name in found}


def work(printed, heading):
    return {name: figures[0] for name, figures in rows(printed, heading).items()}


def test_the_manuals_table_is_true(cli):
    page = (ROOT / "docs/debugging.md").read_text(encoding="utf-8")
    write("sorter.bt", re.search(r"Agent: Sorter.*?(?=```)", page, re.DOTALL)[0])
    printed = cli("run", "sorter.bt", "--turns=20", "--profile").err
    assert rows(printed, "plan")["sorter.bt !Squares"] == (2000, "4,060")
    assert [rows(printed, by) for by in ("plan", "line")] == [rows(page, by) for by in ("plan", "line")]


def test_work_after_a_call_or_a_wait_belongs_to_its_own_line(cli):
    commands = "InitCommands: { +Command: Three {\nreturn [3, 2, 1]; } }"
    write("a.bt", agent("!Sort[!Three];\nwait 1;\n!Sort[[3, 2, 1]];\n!Three;") + commands)
    by_line = {
        name.split()[0]: each for name, each in work(cli("run", "a.bt", "--profile").err, "line").items()
    }
    assert by_line["a.bt:3"] == by_line["a.bt:5"] + by_line["a.bt:6"] > by_line["a.bt:6"] > 0
    assert by_line["a.bt:4"] == by_line["a.bt:9"] == 0


def test_each_init_statement_has_its_whole_work(cli):
    write("a.bt", "Agent: A InitPlans: {\n!Sort[[2, 1]];\n!Sort[[3, 2, 1]];\n!Sort[[2, 1]]; }")
    by_line = work(cli("run", "a.bt", "--profile").err, "line")
    assert 0 < by_line["a.bt:2 !Sort[[2, 1]];"] == by_line["a.bt:4 !Sort[[2, 1]]; }"]
    assert by_line["a.bt:3 !Sort[[3, 2, 1]];"] > by_line["a.bt:2 !Sort[[2, 1]];"]


def test_what_a_test_sees_in_a_mind_is_left_out(cli):
    look = "!BeliefsOf[!MyId, 'Big'];"
    body = f"wait 1;\n{look}\nfor (0 >> I < 999) {{ }}\n{look}"
    plan = f"InitPlans: {{ +Plan: TestIt {{ *Execute: {{ {body} }} }} }}"
    rule = "InitBeliefs: { +Rule: Big|(!One); } InitCommands: { +Command: One { return 1; } }"
    write("a_test.bt", f"Agent: A Uses: Testing {rule} {plan}")
    printed = cli("test", "--profile").err
    assert set(rows(printed, "plan")) == {
        f"a_test.bt {each}" for each in ("InitBeliefs", "InitPlans", "plan TestIt")
    }
    by_line = {name.split()[0]: each for name, each in work(printed, "line").items()}
    assert by_line["a_test.bt:2"] == by_line["a_test.bt:4"] < by_line["a_test.bt:3"] == 999


def test_a_compiled_module_has_the_same_work_but_no_counts_or_text(cli):
    cli("compile", write("mixed.bt", MIXED))
    source, compiled = (cli("run", name, "--turns=5", "--profile").err for name in ("mixed.bt", "mixed.py"))
    by_plan = work(source, "plan")
    assert all(by_plan[f"mixed.bt {name}"] for name in ("rule Big", "perception Tally", "!Numbers"))
    assert work(compiled, "plan") == by_plan
    assert rows(compiled, "line")["mixed.bt:4"] == (by_plan["mixed.bt rule Big"], "-")


@pytest.mark.parametrize("seed", range(6))
def test_it_changes_no_run_and_its_total_work_repeats(cli, seed):
    write("t.bt", generated_goals.program(random.Random(seed)))
    plain, first, second = (cli("run", "t.bt:3", "--turns=30", *more) for more in ([], *[["--profile"]] * 2))
    assert first[:2] == plain[:2]
    assert first.err.startswith(plain.err + "Profile of ")
    totals = {sum(work(each.err, by).values()) for each in (first, second) for by in ("plan", "line")}
    assert len(totals) == 1


def test_a_match_is_profiled_for_player_one_alone(cli):
    for name in "Ours", "Theirs":
        write(f"{name.lower()}.bt", agent("!WalkTo[200, 200];", name=name))
    arguments = "play", "ours.bt", "--against=theirs.bt", "--minutes=0.2", "--json"
    plain, profiled = cli(*arguments), cli(*arguments, "--profile")
    assert json.loads(profiled.out) | {"cycle_ms": None} == json.loads(plain.out) | {"cycle_ms": None}
    assert set(rows(profiled.err, "plan")) == {"ours.bt InitPlans", "ours.bt plan MainOurs"}


def test_it_is_shown_after_ctrl_c(cli):
    write("a.bt", agent("!Log['on']; for (0 >> I < 1000) { }", clauses="*Repeat: true"))
    command = [*BOTALK, "run", "a.bt", "--turns=1000000000", "--profile"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, printed = process.communicate(timeout=PATIENCE)
    assert (process.returncode, printed.splitlines()[-1]) == (130, "botalk: interrupted")
    assert work(printed, "plan")["a.bt plan MainA"] > 0
