"""The debugger in a real VS Code, on the example of docs/debugger.md.

`make picture` runs the first test to take that page's picture.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from code_server import open_vscode
from command_line import ROOT, agent, write
from debugger_manual import write_example
from system_programs import require

pytestmark = pytest.mark.xdist_group("vscode")

VARIABLE = ".debug-variables .monaco-list-row"
STACK = ".debug-call-stack .monaco-list-row"
CONSOLE = ".repl .monaco-list-row"


@pytest.fixture(scope="module")
def window(request, tmp_path_factory):
    """A trusted folder with no launch.json."""
    require("code-server", "chromium")
    vsix = request.getfixturevalue("built") / "build/botalk.vsix"
    project = shutil.copytree(ROOT / "botalk/templates/starter", tmp_path_factory.mktemp("bots") / "ford")
    write_example(project)
    write(project / "wrong.bt", agent("!Speek['Halt!'];"))
    write(project / "faulty.bt", agent("+Var: None = 0;\n!Log[1 / None];"))
    (project / ".venv/bin").mkdir(parents=True)
    (project / ".venv/bin/botalk").symlink_to(Path(sys.executable).with_name("botalk"))
    with open_vscode(vsix, project) as window:
        window.open("captain.bt")
        window.trust()
        yield window


@pytest.fixture
def vscode(window):
    window.run("View: Show Explorer")
    yield window
    window.press("Shift+F5")
    window.see_no(".debug-toolbar")


def variable(window, name, value):
    return window.see(VARIABLE, re.compile(rf"{re.escape(name)}\s*=\s*{re.escape(value)}"))


def press_button(window, name):
    window.see(f'.debug-toolbar [aria-label^="{name}"]').click()


def test_a_breakpoint_a_belief_a_step_back_and_the_line_that_sent_the_belief(vscode):
    vscode.go_to("captain.bt", "‸!Speak")
    vscode.press("F9")
    vscode.see(".codicon-debug-breakpoint")
    vscode.press("F5")
    vscode.until(lambda: "!Speak" in vscode.stopped_line())
    vscode.see(STACK, "Turn 9, at a breakpoint")
    variable(vscode, "Ours", "5")
    # For room.
    vscode.see(".pane-header", "Watch").click()
    vscode.see(VARIABLE, "Beliefs").click()
    variable(vscode, "Enemy|Ford", "{'Soldiers': 2}").click()
    variable(vscode, "Soldiers", "2")
    vscode.point_at("wait until", "Ford")
    vscode.see(".debug-hover-widget", "2")

    variable(vscode, "Soldiers", "2").click(button="right")
    vscode.page.get_by_role("menuitem", name="Break on Value Change").hover()
    vscode.press("Enter")
    vscode.see(".debug-breakpoints", "Belief:Enemy|Ford|Soldiers of Captain#1")
    press_button(vscode, "Reverse")
    vscode.until(lambda: "!SendMessage" in vscode.stopped_line())
    variable(vscode, "Place", "'Mill'")
    vscode.see(CONSOLE, "This line's message is why")
    vscode.see(STACK, "plan Cross (waits")
    if picture := os.environ.get("BOTALK_TESTS_PICTURE"):
        vscode.page.screenshot(path=picture)

    # The message has just been sent, so the first step goes to the start of this statement.
    press_button(vscode, "Step Back")
    vscode.see(STACK, "Turn 8, after a step")
    press_button(vscode, "Step Back")
    vscode.until(lambda: "+Var: Count" in vscode.stopped_line())
    vscode.see_no(VARIABLE, "Count")
    vscode.run("Remove All Breakpoints")
    vscode.see_no(".debug-breakpoints", "Captain#1")
    vscode.press("F5")
    vscode.see(CONSOLE, "Captain#1 says: Cross the ford!")


def test_a_file_of_a_bot_plays_that_bot(vscode):
    vscode.go_to("worker.bt", "‸!SendMessage")
    vscode.press("F9")
    vscode.press("F5")
    vscode.until(lambda: "!SendMessage" in vscode.stopped_line())
    vscode.run("View: Show Run and Debug")
    vscode.see(STACK, "Worker#")
    vscode.run("Remove All Breakpoints")


def test_a_fault_stops_and_is_explained(vscode):
    vscode.open("faulty.bt")
    vscode.press("F5")
    vscode.see(".exception-widget", "division by zero")
    vscode.run("View: Show Run and Debug")
    variable(vscode, "None", "0")


def test_an_error_in_the_program_is_shown(vscode):
    vscode.open("wrong.bt")
    vscode.press("F5")
    vscode.see(".monaco-dialog-box", "wrong.bt:3:2")
    vscode.press("Escape")
