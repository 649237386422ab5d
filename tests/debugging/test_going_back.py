"""Going back and forward again gives what the unbroken run does, in generated programs."""

import random
from functools import cache, partial

import generated_goals
import generated_programs
import generated_waits
import pytest
from command_line import call, write
from debug_session import EVERY_TURN, ONLY_AT_THE_START, debugging

from botalk.debugging.breakpoints import BeliefBreakpoint, FaultBreakpoint, LineBreakpoint, TurnBreakpoint
from botalk.debugging.evaluating import Expression
from botalk.debugging.replay.timeline import Spacing
from botalk.runtime.observer import beliefs_of, runs_of
from botalk.runtime.values.text import brief

TURNS = 20
MOST_STOPS = 25
GENERATORS = [generated_goals.program, generated_programs.program, generated_waits.program]
# The last keeps room for only a few checkpoints.
SPACINGS = [EVERY_TURN, ONLY_AT_THE_START, EVERY_TURN, Spacing(seconds=0, costs=0, most_bytes=8000)]


@cache
def next_random():
    return Expression("!Random")


def seen(run):
    """All that a user could see at the stop, but for why it has stopped."""

    def shown(frames):
        return [(each.title, each.place, {n: brief(v) for n, v in each.variables.items()}) for each in frames]

    stop = run.session.stop
    minds = {
        number: (
            [brief(belief) for group in beliefs_of(agent).values() for belief in group.values()],
            [(each.id, each.goal, shown(each.frames)) for each in runs_of(agent)],
            run.session.look(partial(next_random().value, agent)),
        )
        for number, agent in run.session.agents().items()
    }
    return stop.moment, stop.turn, str(stop.agent), shown(stop.frames), minds


def breakpoints(rng, lines):
    def line(**more):
        return LineBreakpoint("t.bt", rng.randint(1, lines), **more)

    kinds = [
        line(),
        line(hits="% 2"),
        line(condition="!Random < 0.5"),
        line(log="{!Random} {Belief:Known}"),
        BeliefBreakpoint(
            rng.choice([1, 2, None]), rng.choice(["A", "B", "Box"]), hits=rng.choice(["", "% 3"])
        ),
        FaultBreakpoint(handled_too=rng.random() < 0.5),
    ]
    return [*rng.sample(kinds, 4), TurnBreakpoint(1), TurnBreakpoint(rng.randint(1, TURNS))]


@pytest.fixture(params=range(12))
def generated(request, tmp_path, monkeypatch):
    """A session, random numbers, the count of lines, and what `botalk run` prints."""
    monkeypatch.chdir(tmp_path)
    rng = random.Random(request.param)
    text = GENERATORS[request.param % len(GENERATORS)](rng).replace("; ", ";\n")
    printed = call("run", f"{write('t.bt', text)}:3", "--turns", TURNS).out.splitlines()
    with debugging("t.bt:3", turns=TURNS, spacing=SPACINGS[request.param % len(SPACINGS)]) as run:
        yield run, rng, text.count("\n"), printed


def assert_ends_as_the_plain_run(run, printed):
    run.break_at()
    assert run.resume().reason == "end"
    assert [line for line in run.output if line.startswith("[")] == printed


def test_reverse_meets_the_same_breakpoints_and_so_does_going_forward_again(generated):
    run, rng, lines, printed = generated
    run.break_at(*breakpoints(rng, lines))
    stops = []
    while len(stops) < MOST_STOPS and (stop := run.resume()).reason != "end":
        stops.append((stop.breakpoints, stop.description, seen(run)))
    # From a belief that has just come by mail, the first move back is to its sender.
    earlier = stops if stop.reason == "end" or "by mail" in stop.description else stops[:-1]
    assert earlier
    for hit, description, state in reversed(earlier):
        stop = run.reverse()
        assert stop.breakpoints == hit
        if "by mail" not in description:
            assert seen(run) == state
    while run.reverse().reason != "start":
        pass
    # The first stop was at the first statement, which is where it stands.
    assert seen(run) == stops[0][2]
    assert [(run.resume().breakpoints, run.session.stop.description, seen(run)) for _ in stops[1:]] == stops[
        1:
    ]
    assert_ends_as_the_plain_run(run, printed)


def test_a_step_back_undoes_a_step_over_within_a_run(generated):
    run, rng, _, printed = generated
    for turn in sorted(rng.sample(range(1, TURNS), 4)):
        run.break_at(TurnBreakpoint(turn))
        if run.session.stop.turn >= turn or run.resume().agent is None:
            continue
        run.break_at()
        for _ in range(8):
            if not run.session.stop.frames:
                break
            stop, before = run.session.stop, seen(run)
            site, after = stop.frames[0].site, run.step_over()
            if is_in_one_call(stop, site, after):
                state = seen(run)
                run.step_back()
                assert seen(run) == before
                run.step_over()
                assert seen(run) == state
            if rng.random() < 0.5:
                run.step_in()
    assert_ends_as_the_plain_run(run, printed)


def is_in_one_call(stop, site, after):
    if stop.fault or after.description or len(after.frames) != len(stop.frames):
        return False
    later = after.frames[0].site
    return later.function == site.function and not later.is_first
