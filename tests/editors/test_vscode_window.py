"""The packaged extension in a real VS Code, on the starter bot.

Starting VS Code is slow, so the tests share one window, and each edits files of its own.
`make picture` runs one of them to take the picture in docs/editors.md.
"""

import os
import shutil
import sys
from pathlib import Path

import psutil
import pytest
from code_server import open_vscode
from command_line import ROOT, write
from system_programs import require

pytestmark = pytest.mark.xdist_group("vscode")

STARTER = ROOT / "botalk/templates/starter"
PROBLEM = ".markers-panel .monaco-list-row"
FLAWS = {
    "soldier.bt": ("Now|Position", "Now|Postion"),
    "worker.bt": ("            wait 10;", "wait   10 ;"),
}


@pytest.fixture(scope="module")
def window(request, tmp_path_factory):
    """A folder just opened, and so not yet trusted, whose `.venv` has the only `botalk` to be found."""
    require("code-server", "chromium")
    vsix = request.getfixturevalue("built") / "build/botalk.vsix"
    project = shutil.copytree(STARTER, tmp_path_factory.mktemp("bots") / "mybot")
    for name, (right, wrong) in FLAWS.items():
        write(project / name, (STARTER / name).read_text(encoding="utf-8").replace(right, wrong))
    (project / ".venv/bin").mkdir(parents=True)
    (project / ".venv/bin/botalk").symlink_to(Path(sys.executable).with_name("botalk"))
    with open_vscode(vsix, project) as window:
        yield window


@pytest.fixture(scope="module")
def vscode(window):
    """The same window once the folder is trusted and the server answers."""
    window.go_to("soldier.bt", "‸*Repeat")
    window.trust()
    window.see(".monaco-breadcrumbs", "Fight")
    return window


def servers(window):
    """The commands that were started as `botalk lsp` in the project."""
    started = [each.info for each in psutil.process_iter(["cmdline", "cwd"])]
    here = [each["cmdline"] for each in started if each["cwd"] == str(window.project)]
    return [Path(line[-2]) for line in here if line and line[-1] == "lsp"]


def count_colours(window, *places):
    colours = window.colours(*places)
    return len(set(colours)) if all(colours) else 0


def is_restored(window, name):
    return (window.project / name).read_bytes() == (STARTER / name).read_bytes()


# The first, since trust is given for good.
def test_until_the_folder_is_trusted_there_are_colours_but_no_server(window):
    window.open("soldier.bt")
    window.see(".monaco-alert", "Botalk starts once you trust this workspace")
    words = [
        ("// Fights", "Fights"),
        ("+Plan: Fight", "Plan"),
        ("foreach (Enemy", "foreach"),
        ("!Contains", "Contains"),
        ("!Contains", "Unit"),
        ("Foe = Enemy", "Foe"),
        ("Foe = Enemy", ";"),
    ]
    window.until(lambda: count_colours(window, *words) == len(words))
    assert count_colours(window, ("NOT Foe", "NOT"), ("Foe = Enemy", ";")) == 2
    assert servers(window) == []


def test_the_server_is_that_of_the_projects_venv(vscode):
    assert servers(vscode) == [vscode.project / ".venv/bin/botalk"]


def test_the_server_colours_a_name_as_what_it_is_and_leaves_keywords_to_the_grammar(vscode):
    vscode.go_to("scout.bt", "‸!Trigger[Roam]")
    use, plan, variable = ("!Trigger[Roam]", "Roam"), ("+Plan: Roam", "Roam"), ("+Var: Home", "Home")
    vscode.until(lambda: count_colours(vscode, use, variable) == 2)
    assert count_colours(vscode, use, plan) == 1
    assert count_colours(vscode, ("+Plan: Roam", "+"), ("+Plan: Roam", "Plan")) == 1


def test_a_misspelt_entry_is_underlined_listed_and_fixed(vscode):
    vscode.open("soldier.bt")
    vscode.press("Control+Shift+m")
    vscode.see(PROBLEM, "an entry `Postion`")
    vscode.see(PROBLEM, "`Position` is made here").dblclick()
    vscode.see_file("general.bt")
    vscode.go_to("soldier.bt", "Postion‸")
    vscode.until(lambda: vscode.underlined("warning") == ["Postion"])
    vscode.press("Control+.")
    vscode.see(".action-widget", "Change `Postion` to `Position`")
    if picture := os.environ.get("BOTALK_TESTS_PICTURE"):
        vscode.page.screenshot(path=picture)
    vscode.choose(".action-widget", "Change")
    vscode.see_no(PROBLEM, "Postion")
    vscode.see_no(".squiggly-warning")
    vscode.press("Control+s")
    vscode.until(lambda: is_restored(vscode, "soldier.bt"))
    vscode.press("Control+j")


def test_completion(vscode):
    vscode.go_to("steward.bt", "+Var: Crews = {};‸")
    vscode.type(" !CanP")
    vscode.choose(".suggest-widget", "CanPay")
    vscode.line("!CanPay['Type': ")
    vscode.run("File: Revert File")
    vscode.see_no(".view-line", "CanPay")


def test_hover(vscode):
    vscode.go_to("trainer.bt", "!Can‸Pay")
    vscode.press("Control+k")
    vscode.press("Control+i")
    vscode.see(".monaco-hover", "Whether the player can pay for a type")


def test_go_to_definition_in_another_file(vscode):
    vscode.go_to("trainer.bt", "!O‸wn")
    vscode.press("F12")
    vscode.see_file("town.bt")
    vscode.see(".monaco-breadcrumbs", "Own")


def test_rename_across_files(vscode):
    vscode.go_to("town.bt", "Ro‸om")
    vscode.press("F2")
    vscode.see(".rename-box input").fill("Beds")
    vscode.press("Enter")
    for name in ("town.bt", "trainer.bt", "architect.bt"):
        renamed = (STARTER / name).read_bytes().replace(b"Room", b"Beds")
        vscode.until(lambda name=name, renamed=renamed: (vscode.project / name).read_bytes() == renamed)


def test_the_comment_key(vscode):
    vscode.go_to("starter_test.bt", "‸!Play;")
    vscode.press("Control+/")
    vscode.line("// !Play;")


def test_format(vscode):
    vscode.go_to("worker.bt", "‸wait")
    vscode.press("Control+Shift+i")
    vscode.line("wait 10;")
    vscode.press("Control+s")
    vscode.until(lambda: is_restored(vscode, "worker.bt"))


def test_a_wrong_setting_is_explained_and_mending_it_starts_the_server_again(vscode):
    settings = write(vscode.project / ".vscode/settings.json", '{"botalk.path": "tools/botalk"}')
    vscode.see(".monaco-alert", 'Could not run "tools/botalk": there is no such program')
    vscode.until(lambda: servers(vscode) == [])
    write(settings, '{"botalk.path": "${workspaceFolder}/.venv/bin/botalk"}')
    vscode.go_to("general.bt", "‸*Achieves")
    vscode.see(".monaco-breadcrumbs", "Defend")
    assert len(servers(vscode)) == 1
