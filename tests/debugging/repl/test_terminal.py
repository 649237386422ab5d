"""`botalk repl` on a real pseudo-terminal, whose screen pyte draws."""

import os
import re

import pexpect
import pyte
import pytest
from command_line import BOTALK, PATIENCE, write

MILLER = """Agent: Miller
InitBeliefs: { +Belief: Stock|Flour|{'Sacks': 4}; }
InitCommands: { +Command: Twice['N'] { return 2 * N; } }
"""
UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


class Terminal:
    def __init__(self, folder, **env):
        env = os.environ | {"TERM": "xterm", "XDG_STATE_HOME": str(folder), "HOME": str(folder)} | env
        arguments = [*BOTALK[1:], "repl", "miller.bt"]
        self.process = pexpect.spawn(BOTALK[0], arguments, cwd=folder, env=env, dimensions=(60, 120))
        self.screen = pyte.Screen(120, 60)
        self.screen.write_process_input = self.process.send
        self._stream = pyte.ByteStream(self.screen)
        self.type("", r"\[1\] Miller#1>$")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys, awaited):
        """Waits until the screen shows a pattern."""
        self.process.send(keys)
        while not (found := re.search(awaited, self.text)):
            try:
                self._stream.feed(self.process.read_nonblocking(65536, PATIENCE))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"no {awaited} in:\n{self.text}")
        return found

    def enter(self, keys, printed=""):
        return self.type(keys + "\r", printed + r"\n\[\d+\] Miller#1>$")

    def colour_of(self, word):
        row, line = next(each for each in enumerate(self.screen.display) if word in each[1])
        return self.screen.buffer[row][line.index(word)].fg

    def leave(self):
        self.process.send(CTRL_D)
        self.process.expect(pexpect.EOF, PATIENCE)
        return self.process.wait()


@pytest.fixture
def start(tmp_path):
    write(tmp_path / "miller.bt", MILLER)
    started = []
    yield lambda **env: started.append(Terminal(tmp_path, **env)) or started[-1]
    for each in started:
        each.process.close(force=True)


def test_colours_open_brackets_and_history(start):
    terminal = start(NO_COLOR="")
    terminal.type("[!Twice[21],\r", "…$")
    terminal.enter("'sack']", r"\n\[42, 'sack'\]")
    assert [terminal.colour_of(each) for each in ("Twice", "21", "'sack'")] == ["blue", "brown", "green"]
    terminal.type("Nope" + CTRL_C, r"Nope\n\[1\] Miller#1>$")
    assert terminal.leave() == 0

    again = start(NO_COLOR="1")
    again.type(UP, "'sack'")
    again.enter("", r"\n\[42, 'sack'\]")
    assert again.colour_of("Twice") == "default"


def test_completion_knows_the_source_and_what_was_typed(start):
    terminal = start()
    terminal.enter("+Var: Cart = {Load: {Weight: 3}}; +Belief: Visitor|Ann|{Purse: 8}; 0", r"\n0")
    terminal.enter("+Command: Thrice[N] { return 3 * N; } +Plan: Sweep {} 1", r"\n1")
    for keys, completed in [
        ("!Twi", "!Twice"),
        ("[!Thr", r"\[!Thrice"),
        ("[Car", r"\[Cart"),
        ("|Load|W", r"\|Weight"),
        ("] + Belief:Vis", "Visitor"),
        ("|A", "Ann"),
        ("|P", "Purse"),
    ]:
        terminal.type(keys + TAB, completed + "$")
    terminal.enter("]", r"\n34")
    for keys, completed in [
        ("!Trigger[Sw", "Sweep"),
        ("!Games", "Gamestate:"),
        ("!Gamestate:Me|Hitp", "Hitpoints"),
        ("+Comm", "Command:"),
        ("+Plan: P { *Exe", "Execute:"),
        ("+Rule: R|K if (Belief:St", "Stock"),
        (":he", ":help"),
    ]:
        terminal.type(keys + TAB, completed + "$")
        terminal.type(CTRL_C, ">$")


def test_ctrl_c_stops_a_long_step_and_loses_nothing(start):
    terminal = start()
    count = "Belief:Stock|Flour|Sacks += 1; if (!Gamestate:Turn == 9) !Log['under way'];"
    terminal.enter(
        f"+Var: N = 3; +Plan: P {{ *Repeat: true *Execute: {{ {count} }} }} !Trigger[P]; N", r"\n3"
    )
    terminal.type(":step 1000000000\r", r"\[9\] Miller#1: under way")
    turn = int(terminal.type(CTRL_C, r"Interrupted after turn (\d+)\.\n.*>$")[1])
    terminal.enter("[Belief:Stock|Flour|Sacks - N]", rf"\n\[{turn}\]")
    terminal.enter(":back 2", f"Back after turn {turn - 2}.")
    terminal.enter("[Belief:Stock|Flour|Sacks - N]", rf"\n\[{turn - 2}\]")
    assert terminal.leave() == 0


def test_completion_of_a_module_that_is_named_by_its_file(start, tmp_path):
    write(tmp_path / "tools.bt", MILLER.replace("Miller", "Kit"))
    write(tmp_path / "miller.bt", "Agent: Miller Uses: Tools")
    terminal = start()
    terminal.type("!Twi" + TAB, "!Twice$")
    terminal.enter("[4]", r"\n8")
