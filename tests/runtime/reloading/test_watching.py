"""`--reload`, while files are saved."""

import re
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, write

from botalk.cli.options.reloading import Live
from botalk.compiler.program import compile_program

COUNTER = """Agent: Counter
InitBeliefs: { +Belief: Count|Me|{N: 0}; }
InitPlans: {
    +Plan: Tick { *Repeat: true *Execute: { Belief:Count|Me|N += 1; !Log['tick ' + Belief:Count|Me|N]; } }
    !Trigger[Tick];
}"""


@contextmanager
def running(*arguments):
    """Gives a function that reads up to the first line with a text in it, and gives all that it read."""
    with subprocess.Popen(
        [*BOTALK, *arguments, "--reload"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()

        def read_to(wanted):
            lines = []
            for line in process.stdout:
                lines.append(line.rstrip())
                if wanted in line:
                    return lines
            raise AssertionError(f"no {wanted!r} in {lines[-20:]}")

        try:
            yield read_to
        finally:
            deadline.cancel()
            process.kill()


def count_is_turn(line):
    return line.startswith(f"[{line.rpartition(' ')[2]}] ")


def test_run_picks_up_a_save_and_outlives_mistakes(cli):
    file = write("counter.bt", COUNTER)
    with running("run", "counter.bt", "--pace", "50") as read_to:
        read_to("tick 2")
        write(file, COUNTER.replace("tick", "tock"))
        assert read_to("Reloaded")[-1] == "Reloaded counter.bt."
        assert count_is_turn(read_to("tock")[-1])

        write(file, COUNTER.replace("!Log", "!Lag"))
        assert "error[unknown-command]" in "".join(read_to("Not reloaded: the old code goes on."))
        assert count_is_turn(read_to("tock")[-1])

        file.unlink()
        read_to("cannot read counter.bt")

        # As editors save: a new file, moved into place. It uses one that is yet to be written.
        write("new", COUNTER.replace("Counter", "Counter Uses: Words").replace("'tick '", "!Word")).rename(
            file
        )
        read_to("cannot find the module `Words`")
        Path("words.bt").write_text(
            "Agent: Words\r\nInitCommands: { +Command: Word { return 'tac '; } }", "utf-16"
        )
        assert count_is_turn(read_to("tac")[-1])


KITE = """Agent: One
InitBeliefs: {
    +Rule: Twice|Me|{'Kite': 2 * Each|Kite} foreach (Each in Belief:Rules);
    +Belief: Rules|Me|{'Kite': 14; 'N': 0; 'Dice': !Random};
    +Belief: Wet|Now; }
InitPlans: {
    +Plan: T { *Repeat: true *Execute: {
        Belief:Rules|Me|N += 1;
        +Var: Wet = Belief:Wet|Now.believeTrue;
        !Log['kite ' + Belief:Twice|Me|Kite / 2 + ' ' + Wet + ' ' + Belief:Rules|Me|N]; } }
    !Trigger[T];
}"""


@pytest.mark.parametrize("verb", [("run", "one.bt:3"), ("play", "one.bt")])
def test_a_changed_starting_value_is_named_once_and_not_applied(cli, verb):
    write("one.bt", KITE)
    with running(*verb, "--pace", "50") as read_to:
        read_to("kite 14 true 2")
        write("one.bt", KITE.replace("14", "20").replace("kite", "still"))
        read_to("Reloaded")
        said, first = read_to("still")
        assert re.fullmatch(
            r"The starting value Rules\|Me\|Kite = 20 was not applied: One#\d+ keeps 14. --reload-values .*",
            said,
        )
        assert "still 14 true" in first


@pytest.mark.parametrize("verb", [("run", "one.bt:3"), ("play", "one.bt")])
def test_reload_values_applies_only_what_was_changed(cli, verb):
    write("one.bt", KITE)
    with running(*verb, "--pace", "50", "--reload-values") as read_to:
        read_to("kite 14 true 2")
        write("one.bt", KITE.replace("14", "20").replace("Wet|Now; }", "Wet|Now|false; }"))
        read_to("Reloaded")
        *said, first = read_to("kite 20 false")
        assert [re.sub(r"#\d+", "", line) for line in said] == [
            "Applied the starting value Rules|Me|Kite = 20; One had 14.",
            "Applied the starting value Wet|Now.believeTrue = false; One had true.",
        ]
        assert count_is_turn(first)


def test_an_idle_run_waits_for_a_save_and_the_new_code_is_traced(cli):
    write("a.bt", "Agent: A")
    with running("run", "a.bt", "--pace", "0", "--trace") as read_to:
        read_to("Watching 1 file.")
        write("a.bt", "Agent: A InitPlans: { +Plan: P { *Execute: { !Log['awake']; } } !Trigger[P]; }")
        read_to("Reloaded a.bt.")
        assert [line.split()[2] for line in read_to("awake")] == ["trigger", "start", "awake"]


class SavedDuringFirstRead:
    """A program whose file an editor has emptied, and not yet written, when it is first reloaded."""

    def __init__(self):
        self.file = write("a.bt", "Agent: Old")
        self.running = self.file.read_text()
        self.is_saved = False

    def sources(self):
        return {str(self.file): self.running}

    def reload(self, policy):
        if not self.is_saved:
            self.is_saved = True
            with self.file.open("w") as editor:
                editor.write("Agent: Saved")  # Buffered until the file is closed.
                compile_program([self.file])
        compile_program([self.file])
        self.running = self.file.read_text()


def test_a_file_read_in_the_middle_of_a_save_is_read_again_with_no_complaint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    program = SavedDuringFirstRead()
    pause = Live(reload=True, applies_values=False, pace=1 / PATIENCE).between_turns(
        program, is_ending=lambda: program.running == "Agent: Saved"
    )
    pause(True)
    assert capsys.readouterr().err.splitlines()[1:] == ["Reloaded a.bt."]


def test_play_reloads_living_agents_and_refuses_roles_that_clash(cli):
    roles = "".join(
        f'[[roles]]\nclasses = ["CivCentre"]\nmodules = ["{name}"]\n' for name in ("Other", "Counter")
    )
    write("bot/botalk.toml", roles)
    write("bot/other.bt", "Agent: Other")
    write("bot/counter.bt", COUNTER)
    with running("play", "bot", "--pace", "50") as read_to:
        read_to("tick 2")
        write("bot/counter.bt", COUNTER.replace("tick", "tock"))
        assert count_is_turn(read_to("tock")[-1])
        write("bot/other.bt", "Agent: Other InitPlans: { +Plan: Tick { } }")
        assert "both define the plan `Tick`" in "".join(read_to("Not reloaded"))
        assert count_is_turn(read_to("tock")[-1])


def test_play_watches_every_bot_of_a_chain(cli):
    write("old/botalk.toml", '[[roles]]\nclasses = ["CivCentre"]\nmodules = ["Counter"]')
    write("old/counter.bt", COUNTER)
    write("middle/botalk.toml", 'extends = "../old"')
    write("bot/botalk.toml", 'extends = "../middle"')
    with running("play", "bot", "--pace", "50") as read_to:
        read_to("tick 2")
        write("old/counter.bt", COUNTER.replace("tick", "tock"))
        read_to("tock")
        write("middle/botalk.toml", 'extends = "../gone"')
        assert "`../gone`, which cannot be found" in "".join(read_to("Not reloaded"))
        write("middle/botalk.toml", 'extends = "../old" # mended')
        assert "middle" in read_to("Reloaded")[-1]
        assert count_is_turn(read_to("tock")[-1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "a.bt", "--reload", "--report", "r.html"], "cannot go with --report"),
        (["play", "a.bt", "--reload", "--report", "r.html"], "cannot go with --report"),
        (["run", "a.py", "--reload"], "these are all compiled"),
        (["run", "a.bt", "--pace", "nan"], "not a number"),
    ],
)
def test_refusals(cli, arguments, cause):
    cli("compile", write("a.bt", "Agent: A"))
    refused = cli(*arguments)
    assert (refused.status, cause in refused.err) == (2, True)


def test_a_new_module_in_capitals_mends_the_program(cli):
    file = write("counter.bt", COUNTER)
    with running("run", "counter.bt", "--pace", "50") as read_to:
        read_to("tick 2")
        file.write_text(COUNTER.replace("Agent: Counter", "Agent: Counter Uses: Extra"))
        read_to("Not reloaded")
        write("Extra.BT", "Agent: Extra")
        assert "Extra.BT" in read_to("Reloaded")[-1]
