"""Skipped work cannot be observed: generated programs run the same when every agent thinks in every turn."""

import random

import pytest
from simulation import Transcript, load

import botalk
from botalk.runtime import cycle

PLANS = ["P0", "P1", "P2", "P3", "Goal"]
CONDITIONS = [
    "Belief:{b}|Me",
    "NOT Belief:{b}",
    "Belief:Box|Me|N % 3 == 1",
    "Belief:Box|Me|L.length > 1",
    "!IsAlreadyTriggered[{p}]",
    "NOT !IsAlreadyTriggered[{p}]",
    "!IsActive[Eye]",
    "!Sender != !MyId",
    "!Agents[T].length < 3",
    "!Random < 0.2",
    "!Gamestate:Turn % 7 == 0",
    "!Gamestate:Weather",
    "!Oracle",
    "!Bump > 5",
    "!Noisy",
    "!Pop",
    "1 / Belief:Box|Me|L.length",
]
STATEMENTS = [
    "+Belief: {b}|Me;",
    "-Belief: {b};",
    "Belief:Box|Me|N += 1;",
    "!Append[Belief:Box|Me|L, 0];",
    "!Pop;",
    "!Trigger[{p}];",
    "!Trigger[{p}];",
    "!DeTrigger[{p}];",
    "!Activate[Eye];",
    "!Deactivate[Eye];",
    "!SendMessage:Tell|Broadcast[$Belief: {b}|Me];",
    "!SendMessage:Forget|({id})[Belief:{b}];",
    "!SendMessage:Ask|({id})[Belief:{b}];",
    "!SendMessage:Achieve|({id})[{p}];",
    "!SendMessage:Abandon|({id})[{p}];",
    "!SendMessage:TellHow|({id})['{p}'];",
    "if (!Random < 0.2) !SendMessage:ForgetHow|({id})[{p}];",
    "if (!Random < 0.1) !Die;",
]
WAITS = ["wait {id};", "wait 6;", "wait until ({c});", "wait until ({c}) for 4;"]
COMMANDS = """InitCommands: {
    +Command: Oracle;
    +Command: Bump { Belief:Box|Me|N += 1; return Belief:Box|Me|N; }
    +Command: Noisy { !Log['asked']; }
    +Command: Pop { return !Remove[Belief:Box|Me|L, 0]; }
}"""


def program(rng):
    def fill(template, **more):
        return template.format(b=rng.choice("AB"), p=rng.choice(PLANS), id=rng.randint(1, 3), **more)

    def condition():
        # Mostly those that read only the agent's own state, since they are the ones that sleep.
        return fill(rng.choice(CONDITIONS[:8] if rng.random() < 0.75 else CONDITIONS))

    def block(label, choices):
        statements = [f"{fill(rng.choice(choices), c=condition())} !Log['{label}.{n}'];" for n in range(3)]
        return "{ " + " ".join(statements) + " }"

    def plan(name, *clauses):
        optional = [f"*VerifyConditions: {{ {condition()} }}", f"*Priority: {rng.randint(-1, 1)}", *clauses]
        chosen = " ".join(clause for clause in optional if rng.random() < 0.5)
        return f"+Plan: {name} {{ {chosen} *Execute: {block(name, STATEMENTS + WAITS * 2)}"

    lines = [
        plan(name, "*Repeat: true", "*Achieves: Goal", "*OnTrigger: { !Pop; }") + "}" for name in PLANS[:4]
    ]
    lines.append(plan("Handler") + "*On: A }")
    lines += [f"!Trigger[{name}];" for name in PLANS[:3]]
    return f"""Agent: T {COMMANDS}
        InitBeliefs: {{ +Belief: Box|Me|{{N: 0; L: []}}; }}
        InitPerceptions: {{ +Perception: Eye {{ *Every: 5 *Perceive: {block("Eye", STATEMENTS)} }} }}
        InitPlans: {{ {" ".join(lines)} }}"""


class Changing(Transcript):
    def state(self, agent, name):
        return agent.turn % 11 == 0

    def call(self, command):
        self.log(command.agent, command.name)
        return command.agent.turn % 13 == 0


def history(module, skipping):
    world = Changing()
    society = botalk.Society(world)
    for _ in range(3):
        society.add(module)
    for turn in range(50):
        if turn == 30 and 1 in society.agents:
            society.tell(1, "B", "Me")
        if not skipping:
            society._stage.awake.update(society.agents)
        society.step()
    return world.lines, world.faults


@pytest.mark.parametrize("batch", range(4))
def test_generated_programs(batch):
    events = 0
    for seed in range(batch * 40, batch * 40 + 40):
        source = program(random.Random(seed))
        module = load(source)
        lines, faults = history(module, skipping=True)
        assert (lines, faults) == history(module, skipping=False), source
        events += len(lines)
    assert events > 2000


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
