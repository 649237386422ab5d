"""Skipped work cannot be observed: generated programs run the same when all agents always think in full."""

import random

import generated_goals
import pytest
from generated_programs import program
from simulation import Transcript, load

import botalk
from botalk.runtime.bdi import acting, cycle


class Changing(Transcript):
    def state(self, agent, name):
        return agent.turn % 11 == 0

    def call(self, command):
        self.log(command.agent, command.name)
        return command.agent.turn % 13 == 0


def forget_short_cuts(society):
    society._state.awake.update(society.agents)
    for agent in society._state.agents.values():
        for run in agent.runs():
            run.can_be_stopped = True
        if agent.agenda is not None:
            agent.agenda.watched |= agent.agenda.intentions
            agent.agenda.options.clear()
        if agent.rules is not None:
            agent.rules = agent.rules.without_derivations()


def history(module, skipping):
    """What the world saw, and how many agents never needed a Think."""
    world = Changing()
    society = botalk.Society(world)
    agents = [society._agent(society.add(module)) for _ in range(3)]
    for agent in agents:
        agent.needs_think = not skipping
    for turn in range(50):
        if turn == 30 and 1 in society.agents:
            society.tell(1, "B", "Me")
        if not skipping:
            forget_short_cuts(society)
        society.step()
        # Handlers that answer each other can double the mail in every turn.
        if len(world.lines) > 600:
            break
    return (world.lines, world.faults), sum(not agent.needs_think for agent in agents)


@pytest.mark.parametrize(
    ("batch", "deliberate", "least_short_cuts"), [(0, 1, 0), (1, 1, 0), (2, 0.15, 20), (3, 0, 120)]
)
def test_generated_programs(batch, deliberate, least_short_cuts):
    events = short_cuts = 0
    for seed in range(batch * 40, batch * 40 + 40):
        source = program(random.Random(seed), deliberate)
        module = load(source)
        seen, unthinking = history(module, skipping=True)
        assert seen == history(module, skipping=False)[0], source
        events += len(seen[0])
        short_cuts += unthinking
    assert events > 2000
    assert short_cuts >= least_short_cuts


@pytest.mark.parametrize(
    ("make", "count"), [(generated_goals.program, 60), (generated_goals.quiet_program, 250)]
)
def test_generated_programs_with_goals_and_rules(make, count):
    events = 0
    for seed in range(count):
        source = make(random.Random(seed))
        module = load(source)
        seen, _ = history(module, skipping=True)
        assert seen == history(module, skipping=False)[0], source
        events += len(seen[0])
    assert events > 2000


def test_a_tell_without_a_copy_counts_as_the_same_work(monkeypatch):
    monkeypatch.setattr(acting, "MAX_WORK", 1000)

    def tells_before_the_limit(receiver):
        world = Transcript()
        society = botalk.Society(world)
        society.add(
            load(f"""Agent: T InitPlans: {{ +Plan: P {{ *Execute: {{
                for (0 >> I < 500) !SendMessage:Tell|({receiver})[$Belief: N|(I)|{{X: 1}}];
            }} }} !Trigger[P] }}""")
        )
        society.step()
        society.step()
        assert "too much work" in str(world.faults)
        return len(society.beliefs(1, "N"))

    # Telling a list of one goes the long way, and costs one unit more.
    assert (tells_before_the_limit("1"), tells_before_the_limit("[1]")) == (1000 // 11, 1000 // 12)


def test_sleepers_are_not_visited(monkeypatch):
    sleeper = load("""Agent: T InitPlans: {
        +Plan: A { *VerifyConditions: { Belief:Go AND !Gamestate:Turn > 0 } *Execute: { !Log['went']; } }
        +Plan: B { *Execute: { wait until (Belief:Go|Me); } }
        +Plan: C { *Execute: { wait 1000; } }
        !Trigger[A] !Trigger[B] !Trigger[C] }""")
    world = Transcript()
    society = botalk.Society(world)
    for _ in range(5):
        society.add(sleeper)
    society.step()
    society.step()
    visited = []
    think = cycle.think
    monkeypatch.setattr(cycle, "think", lambda agent: visited.append(agent.id) or think(agent))
    society.step()
    society.tell(4, "Go", "Me")
    society.step()
    assert (visited, world.lines) == ([4], [(4, 4, "went")])


@pytest.mark.parametrize("receiver", ["(!MyId % 3 + 1)", "Broadcast"])
@pytest.mark.parametrize(
    "handlers",
    [
        "*Execute: { !Log[[E, !Sender, !Intentions]]; }",
        "*Execute: { !Intend:Later; !Log[!Intentions]; }",
        "*Execute: { !Log[E|N / 0]; } *OnFail: { !Log[[E, Error]]; }",
        "*Execute: { !Log[E]; wait 2; !Log[E]; }",
        "*VerifyConditions: { E|N > 1 } *Execute: { !Log[E]; }",
        "*Execute: { !Log[1]; } *Finally: { !Log[2]; }",
        "*Execute: { !Log[1]; } } +Plan: Second { *On: News *Priority: 1 *Execute: { !Log[2]; }",
        "*Execute: { !Log[E]; -Belief: News; if (E|N < 3) +Belief: News|Me|{N: E|N + 2}; }",
    ],
)
def test_an_event_that_arrives_alone(handlers, receiver):
    module = load(f"""Agent: T InitPlans: {{
        +Plan: Later {{ *Execute: {{ !Log['later']; }} }}
        +Plan: Hear {{ *On: News as E {handlers} }}
        +Plan: Talk {{ *Execute: {{
            if (!MyId != 1 OR !Gamestate:Turn > 3) return;
            !SendMessage:Tell|{receiver}[$Belief: News|Me|{{N: !Gamestate:Turn}}];
            !Trigger[Talk];
        }} }}
        !Trigger[Talk] }}""")
    seen, _ = history(module, skipping=True)
    assert seen[0]
    assert seen == history(module, skipping=False)[0]
