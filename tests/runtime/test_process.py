"""A society inside a host's process: Ctrl-C, and fork."""

import signal
import sys

import pytest
from command_line import ROOT, spawn
from simulation import Transcript, load

import botalk

CHATTER = """Agent: T
InitPerceptions: { +Perception: P { *Perceive: { !Log['sees']; } } !Log['starts'] !Activate[P] }
InitPlans: {
    +Plan: A { *Repeat: true *VerifyConditions: { NOT !Log['thinks'] } *Execute: {
        !Log[!Random]; !SendMessage:Tell|Broadcast[$Belief: B|(!MyId)]; !Log[Belief:B]; } }
    !Trigger[A] }"""


class Interrupted(Transcript):
    """Ctrl-C is pressed so many times while an agent logs the line of that number."""

    def __init__(self, at=None, times=1):
        super().__init__()
        self.at, self.times = at, times

    def log(self, agent, text):
        for _ in range(self.times if len(self.lines) == self.at else 0):
            signal.raise_signal(signal.SIGINT)
        super().log(agent, text)


@pytest.fixture
def chatting():
    # A background job starts with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    module = load(CHATTER)

    def start(world):
        society = botalk.Society(world)
        for _ in range(3):
            society.add(module)
        return society

    yield start
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("seconds", [None, 1000])
def test_ctrl_c_anywhere_pauses_between_two_agents_and_the_turn_goes_on(chatting, seconds):
    society = chatting(unbroken := Interrupted())
    society.step()
    society.step()
    for at in range(len(unbroken.lines)):
        society = chatting(world := Interrupted(at))
        with pytest.raises(KeyboardInterrupt):
            for _ in range(2):
                society.step(seconds=seconds)
        assert society.paused
        assert {agent for _, agent, _ in world.lines[at:]} == {unbroken.lines[at][1]}
        while society.paused or society.turn < 2:
            society.step()
        assert world.lines == unbroken.lines


def test_a_second_ctrl_c_does_not_wait(chatting):
    society = chatting(world := Interrupted(at=0, times=2))
    with pytest.raises(KeyboardInterrupt):
        society.step()
    assert world.lines == []
    with pytest.raises(RuntimeError, match="an exception ended"):
        society.step()


def test_a_hosts_own_handler_decides_what_ctrl_c_does(chatting):
    class Stopped(KeyboardInterrupt):
        pass

    presses = []

    def handler(*_):
        presses.append(len(world.lines))
        if len(presses) == 2:
            raise Stopped

    society = chatting(world := Interrupted(at=1, times=2))
    before = signal.signal(signal.SIGINT, handler)
    with pytest.raises(Stopped):
        society.step()
    assert (presses, society.paused, signal.signal(signal.SIGINT, before)) == ([1, 1], True, handler)
    assert society.step()


FORKING = """
import gc, os, signal, sys, threading
import botalk
from simulation import load, plans

module = load(plans("!Log['stepped']"))
inside, forked = threading.Event(), threading.Event()

class Slow(botalk.World):
    def log(self, agent, text):
        inside.set()
        forked.wait()

def step(world):
    society = botalk.Society(world)
    society.add(module)
    society.step()

frames = sys.getrecursionlimit()
threading.Thread(target=step, args=[Slow()]).start()
inside.wait()
if not os.fork():
    signal.alarm(100)
    step(botalk.World())
    print(gc.isenabled(), sys.getrecursionlimit() == frames, flush=True)
    os._exit(0)
os.wait()
forked.set()
"""


def test_a_child_steps_though_another_thread_was_stepping_at_the_fork():
    result = spawn("-c", FORKING, command=[sys.executable], env={"PYTHONPATH": str(ROOT / "tests")})
    assert (result.status, result.out) == (0, "[1] T#1: stepped\nTrue True\n"), result.err
