"""What an observer hears, and that it changes nothing."""

import random

from generated_programs import program
from simulation import Transcript, load

import botalk
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.observer import Observer, Place

EVENTS = [name for name in vars(Observer) if not name.startswith("_")]


class Listening(Observer):
    """Keeps each event's name, with its line if it has one."""

    def __init__(self):
        self.heard = []
        for name in EVENTS:
            setattr(self, name, lambda *arguments, name=name: self._hear(name, arguments))

    def _hear(self, name, arguments):
        lines = [each.line for each in arguments if isinstance(each, Place | botalk.FaultReport)]
        self.heard.append(" ".join(map(str, [name, *lines])))


def run(module, *observers, agents=1, turns=30):
    world = Transcript()
    society = ObservableSociety(world)
    for observer in observers:
        society.observe(observer)
    for _ in range(agents):
        society.add(module)
    while society.turn < turns and len(world.lines) < 600 and not society.idle:
        society.step()
    return world.lines, world.faults


def test_each_event_comes_with_its_line():
    module = load("""Agent: T InitPlans: {
        +Plan: Main { *VerifyConditions: { true } *Execute: {
            +Belief: B|1|{N: 1};
            B|N = 2;
            !SendMessage:Forget|(1)[B];
            wait 1;
            !Speak['bye'];
            !Die;
            !Fail['no']; } }
        !Trigger[Main] }""")
    first, second = Listening(), Listening()
    run(module, first, second)
    assert first.heard == second.heard
    assert ", ".join(first.heard) == (
        "born, plan_added 2, triggered 10, before_think, checking 2, checked 2, started 2, stored 3, "
        "changed 4, sent 5, suspended 6, opened, removed, before_think, resumed 6, said 7, faulted 9, "
        "died, before_think"
    )


def test_it_hears_only_its_own_society_though_the_module_is_shared():
    module = load("Agent: T InitBeliefs: { +Belief: B|1|{N: 1}; Belief:B|1|N = 2; }")
    run(module, observer := Listening())
    heard = observer.heard.copy()
    run(module)
    assert observer.heard == heard == ["born", "stored 1", "changed 1", "before_think"]


def test_generated_programs_run_the_same_when_observed():
    observer = Listening()
    for seed in range(40):
        source = program(random.Random(seed), 0.7)
        module = load(source)
        assert run(module, observer, agents=3) == run(module, agents=3), source
    assert len({event.split()[0] for event in observer.heard}) >= 17
