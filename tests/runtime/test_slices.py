"""A turn that is paused between agents."""

import random

import pytest
from generated_programs import program
from simulation import Transcript, load, main, plans

import botalk


class Ordered(Transcript):
    def end_turn(self, orders):
        self.lines.append([str(order) for order in orders])


def history(module, take_turn):
    world = Ordered()
    society = botalk.Society(world)
    for _ in range(3):
        society.add(module)
    pauses = 0
    while society.turn < 25 and len(world.lines) < 600:
        pauses += take_turn(society)
    return (world.lines, world.faults, society.agents), pauses


def whole(society):
    assert society.step()
    return 0


def agent_by_agent(society):
    pauses = 0
    while not society.step(seconds=0):
        pauses += 1
    return pauses


def begun_then_finished(society):
    if society.step(seconds=0) or society.step(seconds=0):
        return 0
    assert society.step()
    return 1


def test_generated_programs_give_the_same_result_however_they_are_sliced():
    pauses = 0
    for seed in range(40):
        source = program(random.Random(seed), 0.7, ["if (!Random < 0.1) !Spawn[T];"])
        module = load(source)
        expected, _ = history(module, whole)
        for way in (agent_by_agent, begun_then_finished):
            seen, count = history(module, way)
            assert seen == expected, source
            pauses += count
    assert pauses > 2000


def three(source):
    world = Transcript()
    society = botalk.Society(world)
    module = load(source)
    for _ in range(3):
        society.add(module)
    return society, world


def test_a_slice_of_no_time_is_one_agents_step():
    society, world = three(plans("!Log['born'];"))
    for count in (1, 2, 3):
        assert not society.step(seconds=0)
        assert (len(world.lines), society.paused, society.idle, society.turn) == (count, True, False, 1)
    assert society.step(seconds=0)
    assert (society.paused, society.idle, society.turn) == (False, True, 1)


def test_a_long_slice_finishes_one_turn_and_begins_no_other():
    society, _ = three(main("wait 5;"))
    assert (society.step(seconds=3600), society.turn) == (True, 1)


@pytest.mark.parametrize("slices", range(1, 7))
def test_what_the_host_does_in_a_pause_does_not_depend_on_where_it_fell(slices):
    society, world = three(
        plans("""+Plan: Hear { *On: News as N *Execute: { !Log[N.key]; } }
            +Plan: Main { *Execute: { !SendMessage:Tell|(1)[$Belief: News|(!MyId)]; } } !Trigger[Main];""")
    )
    for _ in range(slices):
        assert not society.step(seconds=0)
    society.tell(1, "News", "host")
    society.remove(3)
    society.step()
    society.step()
    assert (world.timeline, society.agents) == (["2 1", "2 2", "2 3", "2 host"], [1, 2])


@pytest.mark.parametrize("seconds", [-1, float("nan")])
def test_a_slice_must_be_a_time(seconds):
    with pytest.raises(ValueError, match="0 seconds or more"):
        botalk.Society().step(seconds=seconds)
