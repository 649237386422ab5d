from botalk.compiler.roles import agent_modules
from botalk.project import read_project


def agents(tmp_path, text):
    (tmp_path / "botalk.toml").write_text(text)
    return agent_modules(read_project(tmp_path / "botalk.toml"))


def role(module, *classes):
    return f"[[roles]]\nclasses = {list(classes)}\nmodules = ['{module}']\n"


def test_an_agent_runs_every_role_that_its_template_matches(tmp_path):
    roles = role("Work", "Worker") + role("Ride", "Cavalry") + role("Fight", "Soldier")
    roles += role("Stand", "Structure") + role("Rise", "House")
    found = agents(tmp_path, "services = ['Boss']\n" + roles)
    expected = {("Boss",), ("Work",), ("Work", "Fight"), ("Ride", "Fight"), ("Fight",), ("Stand",)}
    assert expected | {("Stand", "Rise")} <= set(found)
    assert [each for each in found if "Stand" in each and "Fight" in each] == []
    assert len(found) == len(set(found))


def test_everyone_is_in_each_agent_and_alone_in_one_without_a_role(tmp_path):
    found = agents(tmp_path, "everyone = ['Log']\nservices = ['Boss']\n" + role("Walk", "Unit"))
    assert found == [("Log", "Boss"), ("Log",), ("Log", "Walk")]


def test_a_role_that_matches_no_template_is_an_agent_of_its_own(tmp_path):
    assert agents(tmp_path, role("Walk", "Unit") + role("Fly", "Foundation")) == [("Walk",), ("Fly",)]


def test_a_bot_that_extends_has_the_standard_agents_too(tmp_path):
    found = agents(tmp_path, "extends = 'ABot'\n" + role("Pray", "Healer"))
    assert {
        ("JobMarket",),
        ("Pray", "Unit", "Soldier", "Captain", "Commander", "General"),
        ("Building", "Trainer", "Base"),
    } <= set(found)
