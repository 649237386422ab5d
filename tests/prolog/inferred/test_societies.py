"""A bot is one program, and a message must find an agent that makes something of it."""

import json

import pytest
from command_line import write

BOT = """services = ["Chief", "Clerk"]
[[roles]]
classes = ["Cavalry"]
modules = ["Rider"]
[[roles]]
classes = ["Unit"]
modules = ["Walker"]
"""
MODULES = {
    "chief": "Agent: Chief InitPlans: { +Plan: Hear { *On: Seen } +Plan: Rally['At'] { } !Intend:Rally[1]; }",
    "clerk": "Agent: Clerk",
    "walker": "Agent: Walker InitPlans: { +Plan: Obey { *On: March } }",
    "spare": "Agent: Spare",
}


@pytest.fixture
def warnings(cli):
    def of_rider(statements, **modules):
        write("botalk.toml", BOT)
        rider = f"Agent: Rider\nInitPlans: {{ +Plan: Dying {{ *Execute: {{ {statements} }} }} }}"
        for name, text in (MODULES | modules | {"rider": rider}).items():
            write(f"{name}.bt", text)
        rows = json.loads(cli("check", "rider.bt", "--format", "json").out)
        return [f"{row['code']}: {row['message']}" for row in rows]

    return of_rider


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("!Log[!Agents[Cheif]];", "absent-module: no known module is called `Cheif`"),
        ("!Log[!Agents[Spare]];", "absent-module: no role or service of this bot runs `Spare`"),
        ("!SendMessage:Tell|Broadcast[$Belief: Sene|1];", "unread-message: `Sene` is sent, but no known"),
        ("!SendMessage:Tell|(!MyId)[$Belief: Other|1];", "unread-message: `Other` is sent, but no known"),
        (
            "+Var: To = !Agents[Clerk][0]; !SendMessage:Tell|To[$Belief: Seen|1];",
            "unread-message: no agent that runs `Clerk` reads `Seen`",
        ),
        (
            "!SendMessage:Tell|(!Agents[Chief] + !Agents[Clerk])[$Belief: Seen|1];",
            "unread-message: no agent that runs `Clerk` reads `Seen`",
        ),
        ("!Intend:Rally|(!Agents[Clerk])[1];", "unknown-plan: no agent that runs `Clerk` has a plan or goal"),
        ("!Achieve:Rally[1];", "unknown-plan: no agent that runs `Rider` has a plan or goal"),
        ("!SendMessage:Achieve|(!Agents[Clerk])[Dying];", "unknown-plan: no agent that runs `Clerk` has a"),
    ],
)
def test_mistake(warnings, statements, expected):
    [found] = warnings(statements)
    assert found.startswith(expected)


@pytest.mark.parametrize(
    "statements",
    [
        "!SendMessage:Tell|(!Agents[Chief])[$Belief: Seen|1]; !Intend:Rally|(!Agents[Chief])[1];",
        # A rider is a unit too.
        "!SendMessage:Tell|(!Agents[Rider])[$Belief: March|1];",
        "!Spawn[Spare]; !Log[!Agents[Spare]];",
        "$Plan: Hear { *On: Seen } !SendMessage:TellHow|(!Agents[Clerk])[Hear];"
        "!SendMessage:Tell|(!Agents[Clerk])[$Belief: Seen|1];",
        # The clerk keeps it for whoever asks.
        "!SendMessage:Tell|(!Agents[Clerk])[$Belief: Note|1]; "
        "!SendMessage:Ask|(!Agents[Clerk])[Belief:Note];",
    ],
)
def test_right(warnings, statements):
    assert warnings(statements) == []


def test_a_bot_knows_what_abot_sends(cli):
    write("botalk.toml", 'extends = "ABot"\n[[roles]]\nclasses = ["Cavalry"]\nmodules = ["Listener"]\n')
    listener = (
        "Agent: Listener InitPlans: { +Plan: Hear { *On: Task as T *Execute: { !Log[T|Position|X]; } } }"
    )
    assert cli("check", write("listener.bt", listener)).out == ""
    out = cli("check", write("listener.bt", listener.replace("Position", "Postion"))).out
    assert "did you mean `Position`?" in out
    assert "hiring.bt" in out


@pytest.mark.parametrize("walker", [None, "Agent: Walker Uses: Obedience"])
def test_a_module_that_is_missing_may_read_anything(cli, warnings, walker):
    assert warnings("!SendMessage:Tell|Broadcast[$Belief: March|1];") == []
    path = write("walker.bt", walker or "")
    if walker is None:
        path.unlink()
    assert "unread-message" not in cli("check", "rider.bt").out
