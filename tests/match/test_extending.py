"""`extends`: what a bot inherits along a chain, and what `excludes` takes back."""

import json
import shutil
from pathlib import Path

import pytest
from command_line import ROOT, agent, write

BRIEF = "--minutes", "0.01"


def role(modules, classes, excludes=None):
    text = f"[[roles]]\nclasses = {classes}\nmodules = {modules}\n"
    return text + (f"excludes = {json.dumps(excludes)}\n" if excludes is not None else "")


def speaker(path, name, word=None, uses=""):
    write(path, agent(f"!Log['{word or name}'];", name=name, uses=uses))


@pytest.fixture(autouse=True)
def family(cli):
    """bots/young extends bots/middle, which extends old."""
    old = 'paths = ["lib"]\nservices = ["Chief"]\neveryone = ["Creed"]\n'
    write("old/botalk.toml", old + role(["Rider"], ["Cavalry"]) + role(["Fighter"], ["Cavalry"]))
    speaker("old/chief.bt", "Chief")
    speaker("old/creed.bt", "Creed")
    speaker("old/rider.bt", "Rider", uses="Tack")
    speaker("old/fighter.bt", "Fighter")
    speaker("old/lib/tack.bt", "Tack")
    write("bots/middle/botalk.toml", 'extends = "../../old"\nextra_services = ["Clerk"]\n')
    speaker("bots/middle/clerk.bt", "Clerk")
    young("")


def young(text, extends="../middle"):
    write("bots/young/botalk.toml", f"extends = {json.dumps(extends)}\n{text}")


def said(cli, *arguments):
    """What each agent logged, for those that run more than the module that everyone does."""
    played = cli("play", *(arguments or ["bots/young"]), *BRIEF)
    assert played.status == 0, played.err
    agents = {}
    for line in (played.out + played.err).splitlines():
        if line.startswith("["):
            _, who, word = line.split()
            agents.setdefault(who, []).append(word)
    return sorted(" ".join(words) for words in agents.values() if words != ["Creed"])


def findings(cli, *paths):
    rows = json.loads(cli("check", "--format", "json", *paths).out)
    return [(Path(row["file"]).as_posix(), row["line"], row["code"], row["message"]) for row in rows]


@pytest.mark.parametrize("path", ["../middle", "../middle/", "../middle/botalk.toml"])
def test_roles_services_and_everyone_come_down_a_chain(cli, path):
    young('extra_services = ["Spy"]\neveryone = ["Own"]\n' + role(["Spy"], ["Cavalry"]), path)
    speaker("bots/young/spy.bt", "Spy")
    write("bots/young/own.bt", "Agent: Own")
    assert said(cli) == ["Creed Chief", "Creed Clerk", "Creed Spy", "Creed Spy Tack Rider Fighter"]
    assert findings(cli, "bots/young", "bots/young/botalk.toml") == []


def test_services_replace_the_inherited_ones_with_a_warning(cli):
    young('services = ["Spy"]')
    speaker("bots/young/spy.bt", "Spy")
    assert said(cli) == ["Creed Spy", "Creed Tack Rider Fighter"]
    [(*_, message)] = findings(cli, "bots/young")
    assert message == "`services` replaces middle's, so this bot does not run `Chief` and `Clerk`"


def test_a_file_takes_the_place_of_a_named_module_and_not_of_one_that_the_parent_uses(cli):
    speaker("bots/middle/fighter.bt", "Fighter", "nearer")
    speaker("bots/young/chief.bt", "Chief", "mine")
    speaker("bots/young/tack.bt", "Tack", "unused")
    assert said(cli) == ["Creed Clerk", "Creed Tack Rider nearer", "Creed mine"]


def test_a_module_builds_on_an_inherited_one(cli):
    plan = "InitPlans: {{ +Plan: Ride {{ *Execute: {{ !Log['{}']; }} }} !Trigger[Ride]; }}"
    write("old/rider.bt", "Agent: Rider " + plan.format("trot"))
    write("bots/young/lancer.bt", "Agent: Lancer Uses: Rider " + plan.format("charge"))
    young(role(["Lancer"], ["Cavalry"]))
    assert "Creed charge Fighter" in said(cli)


def test_a_single_file_can_be_extended(cli):
    speaker("lone_wolf.bt", "LoneWolf")
    speaker("bots/young/mine.bt", "Mine")
    young(role(["Mine"], ["Cavalry"], ["LoneWolf"]), "../../lone_wolf.bt")
    assert said(cli) == ["LoneWolf"] * 8 + ["Mine"]
    assert findings(cli, "bots/young/botalk.toml") == []


def test_a_single_files_helpers_run_only_if_they_are_named(cli):
    write("lone/botalk.toml", 'host.python = "helpers.py"')
    write("lone/helpers.py", "def Word():\n    return 'helped'")
    write("lone/wolf.bt", agent("!Log[!Word];", name="Wolf") + "InitCommands: { +Command: Word; }")
    young("", "../../lone/wolf.bt")
    assert "run only if this file names them too" in cli("play", "bots/young", *BRIEF).err
    young('host.python = "../../lone/helpers.py"', "../../lone/wolf.bt")
    assert said(cli) == ["helped"] * 9


def test_the_standard_bots_name_is_never_a_path(cli):
    shutil.copytree("old", "bots/young/ABot")
    young("", "./ABot")
    assert said(cli) == ["Creed Chief", "Creed Tack Rider Fighter"]
    young("", "ABot")
    assert said(cli) == []


@pytest.mark.parametrize(
    ("modules", "classes", "excludes", "rider"),
    [
        (["Mine"], ["Cavalry"], True, ["Creed Mine"]),
        (["Mine"], ["Cavalry"], ["Rider"], ["Creed Mine Fighter"]),
        (["Mine"], ["Cavalry"], False, ["Creed Mine Tack Rider Fighter"]),
        (["Mine"], ["Cavalry", "Hero"], True, ["Creed Tack Rider Fighter"]),
        ([], ["Cavalry"], ["Fighter"], ["Creed Tack Rider"]),
        ([], [], True, []),
    ],
)
def test_a_role_excludes_inherited_ones(cli, modules, classes, excludes, rider):
    speaker("bots/young/mine.bt", "Mine")
    young(role(modules, classes, excludes))
    assert said(cli)[2:] == rider


def test_an_exclusion_holds_further_down_the_chain_and_spares_the_bots_own_roles(cli):
    speaker("bots/young/mine.bt", "Mine")
    write("bots/middle/botalk.toml", 'extends = "../../old"\n' + role(["Clerk"], ["Cavalry"], ["Rider"]))
    young(role([], ["Cavalry"], ["Clerk"]) + role(["Mine"], ["Cavalry"]))
    assert said(cli) == ["Creed Chief", "Creed Mine Fighter"]


def test_excluding_a_role_ends_its_clash(cli):
    for folder, name in ("old", "Rider"), ("bots/young", "Mine"):
        write(f"{folder}/{name}.bt", f"Agent: {name} InitPlans: {{ +Plan: Go {{ }} !Trigger[Go]; }}")
    young(role(["Mine"], ["Cavalry"]))
    [(*_, code, message)] = findings(cli, "bots/young")
    assert (code, "both role 1 and old's role 1" in message) == ("role-clash", True)
    young(role(["Mine"], ["Cavalry"], ["Rider"]))
    assert findings(cli, "bots/young") == []
    assert said(cli)[2:] == ["Creed Fighter"]


YOUNG, MIDDLE, OLD = (f"{folder}/botalk.toml" for folder in ("bots/young", "bots/middle", "old"))


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        (YOUNG, 'extends = "../midle"', 1, "did you mean `../middle`?"),
        (YOUNG, 'extends = "abot"', 1, 'the standard bot is "ABot"'),
        (YOUNG, 'extends = ".."', 1, "which has no botalk.toml"),
        (YOUNG, 'extends = "a\\u0000b"', 1, "cannot be found"),
        (YOUNG, 'extends = "../../notes.txt"', 1, "which is not a bot"),
        (YOUNG, 'extends = "../../a-b.bt"', 1, "is not named as a module is"),
        (YOUNG, 'extends = ["../middle"]', 1, "must name one bot"),
        (YOUNG, 'extends = ""', 1, "must name one bot"),
        (YOUNG, 'extends = "."', 1, "makes this bot extend itself\n"),
        (YOUNG, 'extends = "../middle"\n' + role([], [], ["Ryder"]), 5, "did you mean `Rider`?"),
        (YOUNG, 'extends = "../middle"\n' + role([], [], "Rider"), 5, "must be true, or a list"),
        (YOUNG, 'extends = "../middle"\n' + role([], [], False), 4, "names no module"),
        (OLD, role(["Rider"], [], True), 4, "has no inherited roles to exclude"),
        (MIDDLE, '\nextends = "../../gone"', 2, "`../../gone`, which cannot be found"),
        (MIDDLE, 'extends = "../../old"\nextra_services = ["Clark"]', 2, "did you mean `Clerk`?"),
        (OLD, "\n\nservises = []", 3, "did you mean `services`?"),
        (OLD, role(["Rider"], []) + role(["Figther"], []), 6, "`modules` of role 2 names the module"),
        (OLD, '\neveryone = ["Kreed"]\nservices = ["Chief"]', 2, "did you mean `Creed`?"),
        ("old/lib/tack.bt", "Agent: Tack\nInitPlans: { !Nope; }", 2, "Nope"),
        ("old/chief.bt", "Agent: Chief\nInitPlans: { !Nope; }", 2, "Nope"),
    ],
)
@pytest.mark.parametrize("verb", ["check", "play"])
def test_a_mistake_is_shown_in_its_own_file(cli, verb, file, text, line, cause):
    write("notes.txt", "")
    write("a-b.bt", "Agent: A")
    write(file, text)
    ended = cli(verb, YOUNG)
    assert ended.status == 1
    assert f"--> {Path(file)}:{line}:" in ended.out + ended.err
    assert cause in ended.out + ended.err


def test_a_circle_is_reported_once_where_it_begins(cli):
    write(OLD, 'extends = "../bots/middle"')
    write("bots/young/mine.bt", "Agent: Mine")
    message = f"`extends` makes this bot extend itself, through {Path(OLD)}"
    assert findings(cli, YOUNG) == findings(cli, "bots/young/mine.bt") == [(MIDDLE, 1, "project", message)]


def test_a_chain_has_a_limit(cli):
    for number in range(40):
        write(f"{number}/botalk.toml", f'extends = "../{number + 1}"')
    assert findings(cli, "0") == [
        ("0/botalk.toml", 1, "project", "`extends` makes a chain of more than 32 bots")
    ]


def test_a_parents_warnings_and_its_silencing_are_its_own(cli):
    idle = "InitPlans: { +Plan: Never { *Execute: { !Log[1]; } } }"
    write("old/chief.bt", f"Agent: Chief {idle}")
    assert [code for *_, code, _ in findings(cli, OLD)] == ["untriggered-plan"]
    assert findings(cli, YOUNG) == []
    write(MIDDLE, 'extends = "../../old"\ncheck.ignore = ["untriggered-plan"]')
    write("bots/young/chief.bt", f"Agent: Chief {idle}")
    assert [code for *_, code, _ in findings(cli, YOUNG)] == ["untriggered-plan"]


def test_inference_knows_the_parents_agents_and_its_host(cli):
    write(MIDDLE, 'extends = "../../old"\nhost.states = ["Weather"]')
    write(
        "old/chief.bt",
        agent("!SendMessage:Tell|(!Agents[Rider])[$Belief: Order|Now|{'Speed': 2}];", name="Chief"),
    )
    write("bots/young/mine.bt", agent("!Log[[Belief:Order|Now|Sped, !Gamestate:Weather]];", name="Mine"))
    young(role(["Mine"], ["Cavalry"]))
    [(file, *_, message)] = findings(cli, "bots/young")
    assert (file, "`Sped`" in message) == ("bots/young/mine.bt", True)


def test_a_saved_match_keeps_its_exclusions_without_the_files(cli):
    """The rider is trained after the match has been resumed."""
    write("old/creed.bt", agent("if (!Gamestate:Me|Trains) !Train['cavalry_javelineer_b', 1];", name="Creed"))
    speaker("bots/young/mine.bt", "Mine")
    young(role(["Mine"], ["Cavalry"], ["Rider"]))
    assert cli("play", "bots/young", *BRIEF, "--save", "saved").status == 0
    shutil.rmtree("old")
    resumed = cli("play", "--resume", "saved", "--minutes", "0.5")
    lines = (resumed.out + resumed.err).splitlines()
    assert [line.split()[-1] for line in lines if line.startswith("[")] == ["Mine", "Fighter"]


def test_a_tournament_plays_again_when_anything_in_the_chain_changes(cli):
    def played():
        ended = cli(
            "tournament", "bots/young", "--against", "idle", "--seeds", "1", *BRIEF, "--jobs", "1", "--json"
        )
        return json.loads(ended.out)["played"]

    young(role([], ["Cavalry"], ["Rider"]))
    assert [played(), played()] == [1, 0]
    young(role([], ["Cavalry"], ["Fighter"]))
    assert played() == 1
    speaker("old/lib/tack.bt", "Tack", "changed")
    assert played() == 1


def test_tuning_takes_the_nearest_ranges_and_leaves_the_parents_result_alone(cli):
    write("old/creed.bt", "Agent: Creed InitBeliefs: { +Belief: Habit|Work|{'Nap': 5}; }")
    write(OLD, Path(OLD).read_text() + '[tunable.Creed]\n"Habit|Work|Nap" = [1, 9]')
    study = *BRIEF, "--seeds", "1", "--fresh-seeds", "2", "--trials", "2", "--jobs", "1"
    assert f"Wrote {Path('old/tuned.bt')}." in cli("tune", "old", *study, "--study", "first").out
    advice = cli("tune", "bots/young", *study).out
    assert f"Wrote {Path('bots/young/tuned2.bt')}." in advice
    young(advice.splitlines()[-1])
    assert advice.splitlines()[-1].strip() == 'everyone = ["Tuned2"]'
    assert findings(cli, "bots/young") == []


def test_abot_goes_on_to_win_without_the_cavalry_that_is_taken_from_it(cli):
    write("bots/young/mine.bt", agent("wait 3000; !Log[!Gamestate:Me|Activity];", name="Mine"))
    write(
        "bots/young/own.bt", "Agent: Own Uses: Tuning InitBeliefs: { Belief:Tuning|Exploration|Scouts = 0; }"
    )
    young('everyone = ["Own"]\n' + role(["Mine"], ["Cavalry"], True), str(ROOT / "examples/rush"))
    played = cli("play", "bots/young", "--against", "idle", "--minutes", "30", "--json")
    result = json.loads(played.out)
    assert (result["winner"], result["faults"]) == (1, 0)
    assert [line.split()[-1] for line in played.err.splitlines() if line.startswith("[")] == ["Idle"]
