"""The debugger and the REPL play turns again, and helpers with state or chance must not change them."""

import pytest
from command_line import spawn, write
from dap_client import Client, Refused
from helped import COUNTER, SERVICE, TELLTALE, counting_bot, imports, logged, project

FICKLE = """
import os
def Draw():
    print('drawing')
    if Count() == 2:
        raise ValueError(os.urandom(8).hex())
    return os.urandom(8).hex()
"""
STATEMENTS = """+Var: Drawn = !Draw;
!Log[Drawn];
wait 1;"""
CLAUSES = "*Repeat: true *OnFail: { +Belief: Failed|Once|{'Why': Error}; }"
TEST = "Agent: T Uses: Testing InitPlans: { +Plan: TestIt { *Execute: { !Play; wait 20; } } }"


@pytest.mark.parametrize(
    "launch", [("run", "a.bt", "--turns", 20), ("play", ".", "--minutes", 0.1), ("test", "a_test.bt")]
)
def test_the_debugger_shows_the_same_past(cli, launch):
    project(COUNTER + FICKLE, ["Draw", "Count"], STATEMENTS, toml=SERVICE, clauses=CLAUSES)
    write("a_test.bt", TEST)
    with Client() as client:

        def seen(move):
            client.go(move)
            return client.evaluate("[Drawn, Belief:Failed|Once|Why]")

        client.launch(*launch, functions=["turn 4"])
        client.stopped()
        client.break_on()
        client.break_at("a.bt", 4)
        first = [seen("continue") for _ in range(3)]
        calls = client.output("stderr").count("drawing\n")
        assert len(set(first)) == 3 and "ValueError" in first[0]
        assert [seen("reverseContinue") for _ in range(2)] == first[1::-1]
        assert [seen("continue") for _ in range(2)] == first[1:]
        assert client.output("stderr").count("drawing\n") == calls > 3
        assert seen("continue") not in first


def test_an_expression_leaves_the_helpers_state_alone(cli):
    file = project(COUNTER, ["Count"], "!Log[!Count];\n!Log[!Count];")
    with Client() as client:
        client.launch("run", file, breakpoints={file: [4]})
        client.stopped()
        assert client.evaluate("!Count + !Count") == "3"
        assert client.finish() == 0
        assert logged(client.output("stdout")) == ["1", "2"]


def test_the_debugger_asks_before_it_runs_an_opponents(cli):
    counting_bot("other", TELLTALE)
    launch = ("play", write("a.bt", "Agent: A"), "--against", "other", "--minutes", 0.01)
    with Client() as client:
        with pytest.raises(Refused, match=r"other/helpers\.py.*--allow-python"):
            client.launch(*launch)
        assert imports() == 0
    with Client() as client:
        client.launch(*launch, "--allow-python")
        assert (client.exited(), imports()) == (0, 1)


def test_the_repl_goes_back_to_the_same_past(cli):
    python = "import os\ndef Draw(): return os.urandom(8).hex()"
    file = project(python, ["Draw"], "while (true) { +Belief: Last|Me|{'N': !Draw}; wait 1; }")
    typed = [":step 2", "Belief:Last|Me|N", "!Draw", "!Draw", ":step 2", ":back 2", "Belief:Last|Me|N"]
    ran = spawn("repl", file, stdin=None, input="\n".join(typed).encode())
    past, one, other, again = (line for line in ran.out.splitlines() if line.startswith("'"))
    assert past == again and len({past, one, other}) == 3
