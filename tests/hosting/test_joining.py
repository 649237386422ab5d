"""`botalk join`, against a real host."""

import signal
import subprocess

import pytest
from command_line import BOTALK, PATIENCE, ROOT, spawn, write
from hosted import counter, program, until

MINER = ROOT / "examples/grid/miners/miner.bt"


def test_agents_score_and_stay_until_they_are_withdrawn(cli, member):
    result = cli("join", member.link, f"{MINER}:2", "--detach")
    assert result.status == 0
    assert result.err.startswith(f"Started 2 agents for {member.name}.")
    until(lambda: member.team()["score"] >= 3)
    assert [body[0] for body in member.team()["bodies"]] == [1, 2]

    assert cli("join", member.link, "--withdraw").err == f"{member.name} has no agents in the world now.\n"
    assert member.team()["bodies"] == []
    assert member.team()["score"] >= 3
    assert member.state()["files"] == {}


def test_it_follows_the_log_until_ctrl_c_and_the_agents_stay(tmp_path, member):
    file = write(tmp_path / "a.bt", program("!Log['one\x1b[2J']; !Move['Up'];"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BOTALK, "join", member.link, file], **pipes) as join:
        assert join.stdout.readline().endswith("] A#1: one\\x1b[2J\n")
        fault = next(line for line in join.stderr if "fault" in line)
        join.send_signal(signal.SIGINT)
        assert join.wait(PATIENCE) == 130
    assert fault.startswith("a.bt:3: fault in A#1, turn ")
    assert "'North', 'East', 'South', 'West'" in fault
    assert member.state()["agents"] == [[1, "A"]]


def test_sending_again_keeps_beliefs_and_changes_the_count(cli, member):
    write("a.bt", counter())
    cli("join", member.link, "a.bt", "--detach")
    member.hears("count 3$")
    write("a.bt", counter("tock"))
    assert cli("join", member.link, "a.bt:3", "--detach").err.startswith("Reloaded 3 agents")
    assert int(member.hears(r"A#1: tock (\d+)")[1]) == member.counts()[-1][1] + 1
    member.hears("A#3: tock 1$")

    cli("join", member.link, "a.bt:2", "--detach")
    until(lambda: [body[0] for body in member.team()["bodies"]] == [1, 2])
    assert cli("join", member.link, "a.bt", "--detach", "--restart").err.startswith("Started 1 agent ")
    member.hears("A#1: tock 1$")


def test_a_changed_starting_value_is_applied_only_if_asked(cli, member):
    for value, options in (1, []), (2, []), (3, ["--reload-values"]):
        write("a.bt", program("!Log['is ' + Belief:Odds|Me|N];", init=f"+Belief: Odds|Me|{{'N': {value}}};"))
        assert cli("join", member.link, "a.bt", "--detach", *options).status == 0
        member.hears({1: "is 1", 2: "N = 2 was not applied: A#1 keeps 1. --reload-values", 3: "is 3"}[value])
    assert not any(line.endswith("is 2") for line in member.lines())


def test_used_and_spawned_modules_go_with_a_file_and_their_agents_leave_with_it(cli, member):
    write("botalk.toml", 'paths = ["lib"]')
    write("lib/tools.bt", "Agent: Tools InitCommands: { +Command: Word { return 'spade'; } }")
    write("lib/child.bt", "Agent: Child Uses: Grid, Tools InitPlans: { !Log[!Word]; }")
    write("queen.bt", "Agent: Queen InitPlans: { !Spawn[Child]; }")
    write("a.bt", counter())
    assert cli("join", member.link, "a.bt", "queen.bt", "--detach").status == 0
    member.hears("Child#3: spade")
    until(lambda: [body[0] for body in member.team()["bodies"]] == [1, 3])
    cli("join", member.link, "a.bt", "--detach")
    until(lambda: member.state()["agents"] == [[1, "A"]])


def test_errors_are_shown_at_the_members_own_lines_and_the_old_agents_go_on(cli, member):
    member.send(counter())
    write("mine/a.bt", program("!Mvoe['East'];"))
    result = cli("join", member.link, "mine/a.bt")
    assert result.status == 1
    assert " --> mine/a.bt:3:" in result.err
    assert "3 | !Mvoe['East'];" in result.err
    assert result.err.endswith("Not accepted: any agents that you sent before go on.\n")
    member.assert_undisturbed()


def test_warnings_are_shown_and_stop_nothing(cli, member):
    write("a.bt", program("!Log[Belief:Cuont|Me];", init="+Belief: Count|Me;"))
    result = cli("join", member.link, "a.bt", "--detach")
    assert result.status == 0
    assert "did you mean `Count`?" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(cli, member, tmp_path, encoding):
    (tmp_path / "My miner (2).BT").write_bytes(counter("zählt").replace("\n", "\r\n").encode(encoding))
    assert cli("join", member.link, "My miner (2).BT", "--detach").status == 0
    member.hears("zählt 1$")


def test_the_token_may_be_in_the_environment(host, member):
    result = spawn("join", host.url, "--withdraw", env={"BOTALK_TOKEN": member.token})
    assert (result.status, result.err) == (0, f"{member.name} has no agents in the world now.\n")


def test_a_member_needs_no_web_framework(member):
    hide = "import sys; sys.modules.update(aiohttp=None, psutil=None); from botalk.cli.main import main; "
    command = [BOTALK[0], "-c", hide + "sys.exit(main())"]
    assert spawn("join", member.link, str(MINER), "--detach", command=command).status == 0
    result = spawn("host", str(member.host.folder), command=command)
    assert result.status == 2
    assert 'pip install ".[host]"' in result.err


def test_teams_meet_only_through_the_world(host, member, witness):
    other = host.add("Speaker")
    other.send(program("!Speak['I am ' + !Body|Team];"))
    member.send(
        program(
            "foreach (H in !Heard) !Log['heard ' + H|Team + ' ' + H|Text];"
            "foreach (O in !Others) !Log['saw ' + O|Team + ' ' + O|Id];"
            "!Log['kin ' + !Agents[A]]; !SendMessage:Forget|Broadcast[Belief:Count|Me];"
            "!SendMessage:Abandon|Broadcast[Main]; if (!Gamestate:Turn == 40) !Stop;"
        )
    )
    for heard in "heard Speaker I am Speaker", "saw Witness 1", r"kin \[1\]", "An agent said `!Stop`":
        member.hears(heard)
    until(lambda: member.team()["bodies"] == [])
    member.send(counter())
    member.hears("count 1$")
    host.act("remove", "Speaker")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["{url}", "a.bt"], "this link has no token"),
        (["{url}#wrong", "a.bt"], "this token is wrong, or has been withdrawn"),
        (["{url}#wrong"], "this token is wrong, or has been withdrawn"),
        (["{url}#é", "a.bt"], "copy the link again"),
        (["a.bt"], "a.bt is no link to a world"),
        (["file:///etc/passwd#x"], "is no link to a world"),
        (["{url}elsewhere#x", "a.bt"], "has no hosted world"),
        (["{link}", "a.py"], "takes only Botalk source"),
        (["{link}", "none.bt"], "none.bt"),
        (["{link}", "a.bt:11"], "too many agents: a member's budget here is 10"),
        (["{link}", "a.bt", "other/a.bt"], "cannot hold both a.bt and other/a.bt"),
        (["{link}", "large.bt"], "an upload may have 256 kB at most, and this has 300 kB"),
        (["{link}", "a.bt", "--withdraw"], "--withdraw takes no files"),
    ],
)
def test_what_cannot_be_sent(cli, host, member, arguments, message):
    for name in "a.bt", "a.py", "other/a.bt":
        write(name, counter())
    write("large.bt", counter() + "//" + "x" * 300_000)
    result = cli("join", *(each.format(url=host.url, link=member.link) for each in arguments))
    assert result.status == 2
    assert message in result.err
