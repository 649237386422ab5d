"""Random programs for three agents, which use every kind of plan and message."""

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


def program(rng, deliberate=1.0, more_statements=()):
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
        execute = block(name, [*STATEMENTS, *more_statements] + WAITS * 2 * thinks)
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
