"""`botalk check` of a bot: its botalk.toml, its roles, and what it takes from ABot."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import ROOT, agent, write

from botalk.compiler.analysis import Workspace
from botalk.match.bot import load_bot

EXTENDS = 'extends = "ABot"\n'
DRILL = "Agent: Drill InitPlans: { +Plan: Produce { *Execute: { !Log[1]; } } !Trigger[Produce]; }"
HELPERS = "Agent: Scout InitCommands: { +Command: Mid['A', 'B'] { return (A + B) / 2; } }"


def role(module, *classes, without=()):
    return f"[[roles]]\nclasses = {list(classes)}\nwithout = {list(without)}\nmodules = ['{module}']\n"


@pytest.fixture
def check(cli):
    def run(*paths):
        """The status, and the code and the marked text of each finding."""
        result = cli("check", "--format", "json", *paths)
        found = []
        for row in json.loads(result.out):
            line = Path(row["file"]).read_text(encoding="utf-8").split("\n")[row["line"] - 1]
            found.append((row["code"], line[row["column"] - 1 : row["end_column"] - 1]))
        return result.status, found

    return run


def fixed(path):
    """The text of a file after its one quick fix."""
    [(text, fix)] = [
        (report.source.text, fix)
        for report in Workspace().check([path])
        for each in report.diagnostics
        for fix in each.fixes
    ]
    return text[: fix.start] + fix.text + text[fix.end :]


@pytest.mark.parametrize("path", ["examples/rush", "examples/rush/botalk.toml", "stdlib/abot/botalk.toml"])
def test_a_bot_needs_no_source_file(check, path):
    assert check("--strict", ROOT / path) == (0, [])


@pytest.mark.parametrize(
    ("settings", "marked"),
    [
        ("services = ['One', 'Tow']", "Tow"),
        ("[[roles]]\nclasses = []\nmodules = ['One', 'Two']", "Two"),
        ("everyone = ['Two']\nservices = ['One']", "Two"),
        (EXTENDS + "everyone = ['Drill']", "Drill"),
    ],
)
def test_what_play_refuses_is_an_error_of_the_bot_and_a_warning_beside_its_files(
    cli, check, settings, marked
):
    write("bot/botalk.toml", settings)
    write("bot/drill.bt", DRILL)
    for name in ("One", "Two"):
        write(f"bot/{name.lower()}.bt", f"Agent: {name} InitCommands: {{ +Command: Same {{ }} }}")
    assert check("bot/botalk.toml") == (1, [("project", marked)])
    assert cli("check", "bot/botalk.toml").out.strip() in cli("play", "bot").err
    for path in ("bot", ".", "bot/one.bt"):
        assert check(path) == (0, [("unplayable-bot", marked)])
    assert check("bot", "bot/botalk.toml") == (1, [("project", marked)])


def test_every_missing_module_is_reported_and_a_near_one_is_offered(check):
    path = write("botalk.toml", EXTENDS + "everyone = ['Turtel', 'Zzyzx']")
    assert check(".") == (1, [("project", "Turtel"), ("project", "Zzyzx")])
    assert "'Turtle', 'Zzyzx'" in fixed(path)


def test_a_walk_warns_of_the_bots_in_subfolders(check):
    write("a.bt", "Agent: A")
    write("one/botalk.toml", "servises = []")
    write("two/deep/botalk.toml", EXTENDS + role("Scout", "Dragon"))
    write(".hidden/botalk.toml", "servises = []")
    assert check(".") == (0, [("unplayable-bot", "servises"), ("unknown-name", "Dragon")])
    assert check("one") == (1, [("project", "servises")])


def test_the_modules_of_a_bot_are_checked_wherever_they_are(check):
    write("bot/botalk.toml", "paths = ['../lib']\nservices = ['Clerk', 'Porter']")
    write("bot/porter.bt", "Agent: Porter Uses: Tools")
    write("lib/clerk.bt", agent("!Speek[1];", name="Clerk"))
    write("lib/tools.bt", agent("+Var: Spare = 1;", name="Tools"))
    write("lib/unused.bt", "Agent:")
    assert check("bot/botalk.toml") == (1, [("unknown-command", "Speek"), ("unused-variable", "Spare")])
    assert check("bot") == (0, [("unplayable-bot", "Clerk")])
    assert check("bot", "lib/clerk.bt") == (1, [("unknown-command", "Speek")])


def test_a_bot_that_forgot_to_extend_cannot_play(cli):
    assert "this bot would do nothing" in cli("check", write("botalk.toml", "everyone = ['Rush']")).out


def test_a_tunable_module_must_be_one_that_the_bot_runs(check):
    settings = EXTENDS + "[tunable.Tunning]\n'Tuning|Army|Rams' = [0, 3]"
    path = write("botalk.toml", settings)
    assert check(path) == (0, [("unknown-name", "Tunning")])
    assert check(write(path, fixed(path))) == (0, [])


def test_a_project_that_is_no_bot_is_only_read(check):
    assert check(write("botalk.toml", "[host]\nstates = ['Room']")) == (0, [])


@pytest.mark.parametrize(
    "roles",
    [
        "[[roles]]\nclasses = ['Unit'] # 'Cavalery'\nmodules = ['A']\n"
        "[[roles]]\nclasses = [@]\nmodules = ['A']",
        "name = 'Cavalery'\n[[ 'roles' ]]\nmodules = ['A']\n\"classes\" = [\n  'Unit', # ]\n  @,\n]",
        "roles = [{classes = [], modules = ['A']}, {modules = ['A'], classes = [], without = ['Hero', @]}]",
        'name = """\n[[roles]]\nclasses = ["Cavalery"]"""\n[[roles]]\nclasses = [@]\nmodules = ["A"]',
    ],
)
@pytest.mark.parametrize("quote", ["'", '"', "'''", '"""'])
def test_an_unknown_class_is_marked_and_mended_however_the_file_is_written(check, roles, quote):
    write("a.bt", "Agent: A")
    path = write("botalk.toml", roles.replace("@", f"{quote}Cavalery{quote}"))
    assert check(".") == (0, [("unknown-name", "Cavalery")])
    assert fixed(path) == roles.replace("@", f"{quote}Cavalry{quote}")


def test_a_role_may_name_any_civilisations_class_but_never_sees_a_foundation(check):
    write("a.bt", "Agent: A")
    write("botalk.toml", role("A", "Minister", "Elite") + role("A", "Structure", without=["Foundation"]))
    assert check(".") == (0, [("unknown-name", "Foundation")])


def test_roles_that_clash_are_reported_with_a_template_that_matches_both(cli, check):
    write("drill.bt", DRILL)
    write("botalk.toml", EXTENDS + role("Drill", "Barracks"))
    assert check(".") == (0, [("role-clash", "Drill")])
    assert "`structures/athen/barracks` matches both role 1 and ABot's role 9" in cli("check", ".").out
    write("botalk.toml", EXTENDS + role("Drill", "Healer"))
    assert check(".") == (0, [])


def test_roles_that_are_parted_do_not_clash(cli, check):
    write("drill.bt", DRILL)
    write("rest.bt", DRILL.replace("Drill", "Rest"))
    write("botalk.toml", role("Drill", "Worker") + role("Rest", "Soldier"))
    assert check(".") == (0, [("role-clash", "Rest")])
    write("botalk.toml", role("Drill", "Worker") + role("Rest", "Soldier", without=["Worker"]))
    assert check(".") == (0, [])
    write("botalk.toml", role("Drill", "Dog") + role("Rest", "Unit"))
    assert "`units/brit/" in cli("check", ".").out


def test_replaced_services_are_named_and_the_fix_keeps_them(cli, check):
    write("mine.bt", "Agent: Mine")
    path = write("botalk.toml", EXTENDS + "services = ['Mine']")
    assert check(".") == (0, [("replaced-services", "services")])
    assert "`JobMarket`, `BuildPlanner`, `Registry` and `Staff`" in cli("check", ".").out
    assert [each.name for each in load_bot(path).services] == ["Mine"]
    write(path, fixed(path))
    assert check(".") == (0, [])
    names = [each.name for each in load_bot(path).services]
    assert names == ["JobMarket", "BuildPlanner", "Registry", "Staff", "Mine"]


def test_a_service_may_be_replaced_on_purpose(cli, check):
    write("mine.bt", "Agent: Mine Uses: Staff")
    write("botalk.toml", EXTENDS + "services = ['JobMarket', 'BuildPlanner', 'Registry', 'Mine']")
    assert check(".") == (0, [])
    write("botalk.toml", EXTENDS + "services = ['Mine']")
    assert "does not run `JobMarket`, `BuildPlanner` and `Registry`\n" in cli("check", ".").out


@pytest.mark.parametrize("others", ["", EXTENDS + "services = ['Staff']\n"])
def test_extra_services_go_only_with_abots(check, others):
    assert check(write("botalk.toml", others + "extra_services = ['Staff']")) == (
        1,
        [("project", "extra_services")],
    )


def test_a_library_that_takes_the_place_of_abots_module(check):
    write("bot/botalk.toml", EXTENDS + "paths = ['../lib']\neveryone = ['Mine']")
    write("bot/mine.bt", "Agent: Mine Uses: Tuning")
    write("lib/scout.bt", HELPERS)
    assert check("bot") == (0, [("shadowed-module", "../lib")])


@pytest.mark.parametrize(
    ("file", "text", "roles"),
    [
        ("bot/scout.bt", HELPERS, ""),
        ("lib/scout.bt", "Agent: Scout Uses: Kit", ""),
        ("lib/scout.bt", HELPERS, role("Scout", "Healer")),
    ],
)
def test_a_module_of_abot_may_be_replaced_on_purpose(check, file, text, roles):
    Path("lib").mkdir()
    write(file, text)
    assert check(write("bot/botalk.toml", EXTENDS + "paths = ['../lib']\n" + roles)) == (0, [])


def test_abots_module_where_ones_own_is_missing(check):
    shutil.copytree(ROOT / "examples" / "starter", "bot")
    Path("bot/scout.bt").unlink()
    assert ("shadowed-module", "Scout") in check("bot")[1]
    assert check(write("miner.bt", "Agent: Miner Uses: Worker")) == (0, [("shadowed-module", "Worker")])


@pytest.mark.parametrize(
    ("name", "text", "settings"),
    [
        ("a.bt", "Agent: A Uses: Worker", EXTENDS),
        ("a.bt", "Agent: A Uses: Worker", "services = ['JobMarket']\n" + role("Worker", "Worker")),
        ("a.bt", "Agent: A Uses: Staff", "services = ['A']"),
        ("a.bt", "Agent: A Uses: Kit, Tuning, ContractNet", ""),
        ("a.bt", DRILL.replace("Drill", "A Uses: Trainer"), ""),
        ("a.bt", "Agent: A Uses: Base, Trainer", ""),
        ("a_test.bt", "Agent: ATest Uses: Worker", ""),
    ],
)
def test_abots_modules_may_be_used_on_purpose(check, name, text, settings):
    write("botalk.toml", settings)
    assert "shadowed-module" not in dict(check(write(name, text))[1])
