"""Agents that overspend, and processes that end. Their owner is told, and another member notices nothing."""

import pytest
from hosted import counter, program, until

pytestmark = pytest.mark.usefixtures("witness")


def start(member, text):
    """Gives its worker."""
    before = member.host.workers()
    member.send(text)
    (worker,) = until(lambda: [each for each in member.host.workers() if each not in before])
    return worker


def test_an_endless_loop_is_a_fault_at_its_line(member):
    member.send(program("while (true) { }"))
    member.hears(r"a.bt:3: fault in A#1, turn \d+: .* the budget of 20,000 units of work a turn")


def test_too_much_work_loses_turns_until_it_is_mended(member):
    member.send(program("+Var: Sum = 0; for (0 >> I < 1500) Sum += I; !Log['done'];"), 10)
    member.hears(r"Your agents lose turn \d+: .*budget of 20,000 units")
    until(lambda: sum(line.endswith("A#1: done") for line in member.lines()) >= 3)
    turns = [int(line[1:].partition("]")[0]) for line in member.lines() if line.endswith("A#1: done")]
    assert turns[2] - turns[1] > 1
    member.send(counter(), 10)
    member.hears("A#1: count 3$")
    lost = member.state()["lost_turns"]
    member.host.let_pass(5)
    assert member.state()["lost_turns"] == lost


def test_hoarding_is_a_fault(member):
    hoard = "+Belief: Hoard|(!Gamestate:Turn)|{'Text': '" + "x" * 50_000 + "' + !Gamestate:Turn};"
    member.send(program(hoard))
    member.hears("fault in A#1.* the budget of 2 MB")


def test_spawning_without_end_stops_at_the_budget(member):
    member.send(program("!Spawn[A];"))
    member.hears("fault in A#.* the budget of 10 agents")
    member.host.let_pass(3)
    assert len(member.state()["agents"]) == len(member.team()["bodies"]) == 10


def test_a_flood_of_lines_is_cut_short_and_hides_no_fault(member):
    member.send(program("for (0 >> I < 150) !Log[I]; !Fail['lost'];"))
    member.hears("50 more lines are left out: a turn keeps 100")
    until(lambda: len(member.state()["faults"]) == 3)
    member.host.let_pass(20)
    assert [text.partition(": lost")[2] for _, text in member.state()["faults"]] == [
        "",
        "",
        " (repeats of this are not shown)",
    ]


def test_a_long_name_is_cut_short_wherever_it_is_shown(member):
    member.send(program("!Log['" + "y" * 5000 + "']; !Speak['hi']; !Fail['no'];", name="N" * 100_000))
    for line in "N#1: yyy", "N#1 says: hi", "N#1, turn .*: no":
        member.hears(line)
    assert max(map(len, member.lines())) == 1000
    assert len(str([member.state(), member.ask("GET", "/agents/1")])) < 5000


def test_a_mind_that_is_huge_as_text_is_shown_short(member):
    double = "+Var: L = [1]; for (0 >> I < 60) L = [L, L]; Belief:Big|Me|L = L; "
    many = "for (0 >> I < 150) +Belief: Many|(I); !Log['made']; wait 1000;"
    member.send(program(double + many, init="+Belief: Big|Me|{'L': 0};"))
    member.hears("made")
    mind = until(lambda: (answer := member.ask("GET", "/agents/1"))[0] == 200 and answer[1])
    beliefs = next(each for each in mind["sections"] if each["title"] == "Beliefs")
    assert (len(beliefs["rows"]), beliefs["more"]) == (100, 52)
    assert dict(beliefs["rows"])["Big|'Me'"].endswith("…")


def test_a_process_that_dies_goes_on_from_its_stored_minds_and_is_given_up_the_third_time(host, member):
    worker = start(member, counter())
    member.hears("count 3$")
    until(lambda: host.stored("SELECT 1 FROM minds WHERE member = ?", member.state()["id"]))
    for sequel in "They go on from the last stored turn", "They start anew", "That makes 3 times":
        others = [each for each in host.workers() if each != worker]
        worker.kill()
        member.hears(f"Your agents' process was ended by SIGKILL. {sequel}")
        if "3" not in sequel:
            seen = next(at for at, line in enumerate(member.lines()) if sequel in line)
            first = until(lambda seen=seen: member.lines()[seen + 1 :])[0]
            assert first.endswith("count 1") == ("anew" in sequel)
            (worker,) = [each for each in host.workers() if each not in others]
    until(lambda: member.team()["bodies"] == [])
    assert f"{member.name}'s process was ended by SIGKILL." in host.output
    member.send(counter("again"))
    member.hears("again 1$")


def test_a_process_that_hangs_is_not_waited_for(host, member):
    worker = start(member, counter())
    member.hears("count 1$")
    worker.suspend()
    member.hears(r"Your agents lose turn \d+: they are still at work on an earlier one")
    host.let_pass(10)
    worker.resume()
    until(lambda: (counts := member.counts())[-1][0] - counts[-1][1] >= counts[0][0] - counts[0][1] + 10)
