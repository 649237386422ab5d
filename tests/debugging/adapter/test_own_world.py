"""Debugging agents in a world that `--world` names."""

import pytest
from command_line import ROOT, write
from dap_client import Client
from own_world import LINE_OF_MORE, SAVING, method, write_hill

# Each turn takes long enough for the debugger to want a checkpoint after it.
SLOW = method("log(self, agent, text)", "import time\n        end = time.thread_time() + 0.4") + (
    "        while time.thread_time() < end: pass\n"
)
NOTING = SAVING + "        open('restored', 'w').close()\n"


@pytest.mark.parametrize("more", ["", NOTING + SLOW])
def test_going_back_takes_the_world_back_and_repeats_no_output(cli, tmp_path, more):
    with Client() as client:
        client.launch("run", write_hill(more), breakpoints={"climber.bt": [9]})
        client.stopped()
        seen = [client.variables()["Now"]]
        for command in "continue", "continue", "reverseContinue", "reverseContinue", "continue", "continue":
            client.go(command)
            seen.append(client.variables()["Now"])
        assert seen == ["0", "2", "4", "2", "0", "2", "4"]
        assert client.finish() == 0
        assert client.output("stdout") == cli("run", write_hill()).out
    assert (tmp_path / "restored").exists() == bool(more)


def test_a_launch_may_name_the_world_and_its_options(cli):
    write("w.py", "import botalk\nclass W(botalk.World):\n    def __init__(self, **given): print(given)")
    options = {"name": "3", "sizes": [1, 2.5], "deep": {"a b": True}}
    with Client() as client:
        client.launch(None, write("a.bt", "Agent: A"), "--turns=1", world="w.py:W", worldOptions=options)
        assert client.exited() == 0
        assert client.output("stdout") == f"{options}\n"


def test_a_test_is_debugged_in_its_world(cli):
    plan = "+Plan: TestIt { *Execute: { wait 2; } }"
    write("hill_test.bt", f"Agent: HillTest Uses: Climber InitPlans: {{ {plan} }}")
    with Client() as client:
        client.launch("test", write_hill(), breakpoints={"climber.bt": [9]})
        client.stopped()
        client.go()
        assert client.variables()["Now"] == "2"
        client.go("reverseContinue")
        assert client.variables()["Now"] == "0"


def test_an_exception_in_the_world_is_shown_with_its_line(cli):
    with Client() as client:
        client.launch("run", write_hill(method("end_turn(self, orders)", "1 / 0")))
        client.take(lambda message: message.get("event") in ("stopped", "exited"))
        assert f"hill.py:{LINE_OF_MORE}: ZeroDivisionError" in client.output() + str(client.events("stopped"))


def test_going_back_in_the_grid_finds_each_body_where_it_was(cli):
    miner = ROOT / "examples/grid/miners/miner.bt"
    with Client() as client:
        client.launch("run", f"{miner}:4", "--world=grid", functions=[f"turn {n}" for n in (100, 200, 290)])
        client.stopped()

        def body():
            frame = client.stack(client.threads()["Miner#2"])[0]["id"]
            return client.request("evaluate", expression="!Body", frameId=frame, context="watch")["result"]

        seen = [body()]
        for command in "continue", "continue", "reverseContinue", "reverseContinue":
            client.go(command)
            seen.append(body())
        assert seen == seen[::-1] and len(set(seen)) == 3
        client.break_on()
        assert client.finish() == 0
        assert client.output("stdout") == cli("run", f"{miner}:4", "--world=grid").out
