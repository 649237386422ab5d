"""Skipped work cannot be observed: generated programs run the same when all agents always think in full."""

import random

import pytest
from simulation import Transcript, load

import botalk
from botalk.runtime import acting, cycle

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
    "!SendMessage:Tell|({id})[$Belief: {b}|Me];",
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


def program(rng, deliberate=1.0):
    """`deliberate` is the chance that a plan may have conditions, a goal or waits, and so need a Think."""

    def fill(template, **more):
        return template.format(b=rng.choice("AB"), p=rng.choice(PLANS), id=rng.randint(1, 3), **more)

    def condition():
        # Mostly those that read only the agent's own state, since they are the ones that sleep.
        return fill(rng.choice(CONDITIONS[:8] if rng.random() < 0.75 else CONDITIONS))

    def block(label, choices):
        statements = [f"{fill(rng.choice(choices), c=condition())} !Log['{label}.{n}'];" for n in range(3)]
        return "{ " + " ".join(statements) + " }"

    def plan(name, on=None):
        thinks = rng.random() < deliberate
        optional = [f"*Priority: {rng.randint(-1, 1)}"]
        if thinks or on:
            optional.append(f"*VerifyConditions: {{ {condition()} }}")
        if not on:
            optional += ["*Repeat: true", "*OnTrigger: { !Pop; }"] + ["*Achieves: Goal"] * thinks
        chosen = [clause for clause in optional if rng.random() < 0.5] + [f"*On: {on}"] * bool(on)
        execute = block(name, STATEMENTS + WAITS * 2 * thinks)
        return f"+Plan: {name} {{ {' '.join(chosen)} *Execute: {execute} }}"

    lines = [*map(plan, PLANS[:4]), plan("Handler", on="A"), plan("Both", on="A, B")]
    # A plan that is replaced later, perhaps by a handler, or by the agent's first with conditions.
    replacement = plan("P3", on=rng.choice([None, "B"]))
    lines.append(f"+Plan: Replace {{ *On: B *Execute: {{ if (!Random < 0.2) {{ {replacement} }} }} }}")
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
    """What the world saw, and how many agents never needed a Think."""
    world = Changing()
    society = botalk.Society(world)
    agents = [society._agent(society.add(module)) for _ in range(3)]
    for agent in agents:
        agent.deliberate = not skipping
    for turn in range(50):
        if turn == 30 and 1 in society.agents:
            society.tell(1, "B", "Me")
        if not skipping:
            society._stage.awake.update(society.agents)
        society.step()
        # Handlers that answer each other can double the mail in every turn.
        if len(world.lines) > 600:
            break
    return (world.lines, world.faults), sum(not agent.deliberate for agent in agents)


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
