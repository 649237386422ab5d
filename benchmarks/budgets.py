"""What one step costs a society that does all it can to be slow, against one that only counts.

`python benchmarks/budgets.py [NAME...]`. The exit status is 1 if a step costs too many plain ones.
"""

import sys
import time
from statistics import fmean, median

import botalk
from botalk.runtime import World
from botalk.runtime.hooks import Budget, ObservableSociety

STEPS = 30
# Of a program's slowest step, in steps of the plain case.
MOST_RATIO = 15
PLAIN = "+Var: X = 0; for (0 >> I < 100) X += I * 2;"
LONG = "+Var: T = 'é€'; for (0 >> I < 18) T += T; +Var: U = T + 'a'; +Var: V = T + 'a'; wait 1;"
LIST = "+Var: L = [!Random foreach (_I in !Split['0123456789', ''])]; for (0 >> I < 10) L += L; wait 1;"
FAILING = "*Achieves: G *Execute: { !Fail['no']; }"
SWITCHES = """
    +Belief: Operator|Flip|{'Needs': [['Off', '?X']]; 'Adds': [['On', '?X']]; 'Deletes': [['Off', '?X']]};
    for (0 >> I < 20) +Belief: Off|(I);
    +Var: Goal = [['On', B.key] foreach (B in Belief:Off)] + [['Off', 0]];"""


def program(body, plans="", beliefs="", commands="", perceptions=""):
    """It starts again after every fault, so that it costs as much as it can in every step."""
    return f"""Agent: Slow
        InitCommands: {{ {commands} }} InitBeliefs: {{ {beliefs} }} InitPerceptions: {{ {perceptions} }}
        InitPlans: {{ {plans}
            +Plan: Main {{ *Repeat: true *Execute: {{ {body} }} *OnFail: {{ !Trigger[Main]; }} }}
            !Trigger[Main];
        }}"""


def endless(body, before="", **rest):
    return program(f"{before} while (true) {{ {body} }}", **rest)


def many(count, text):
    return "\n".join(text.replace("#", str(number)) for number in range(count))


# Each with how many agents run it.
PROGRAMS = {
    "plain": (program(PLAIN), 1000),
    "idle agents": (program(""), 3000),
    "empty loop": (endless(""), 1),
    "many endless": (endless(""), 200),
    "just under": (program("for (0 >> I < 60000) {}"), 200),
    "long body": (endless(many(1000, "X = X * Y / Y + # - #;"), "+Var: X = !Random; +Var: Y = X;"), 1),
    "long command": (endless("!F[1];", commands=f"+Command: F['X'] {{ {many(1000, 'X = !Sin[X];')} }}"), 1),
    "literals": (endless("+Var: _L = [" + "{'A': [X]}, " * 500 + "1];", "+Var: X = 1;"), 1),
    "numbers": (endless("!Round[!Pow[!Random, 0.5]]; !RandomInt[1, 9]; !Fixed[1e300 * !Random, 100];"), 1),
    "doubling text": (endless("T += T;", "+Var: T = 'é€';"), 1),
    "copying text": (endless("U = T + 'b';", LONG), 1),
    "writing text": (endless("U = '' + [T, T];", LONG), 1),
    "writing numbers": (endless("!Join[L, ','];", LIST), 1),
    "long keys": (endless("R[V] = R[V];", LONG + "+Var: R = {}; R[U] = 1;"), 1),
    "long names": (endless("!Attempt:(U);", LONG), 1),
    "searching text": (
        endless(f"!Contains[T, '{'a' * 40}b{'a' * 40}'];", f"+Var: T = '{'a' * 2400}';"),
        1,
    ),
    "splitting": (endless("!Split[T, ''];", f"+Var: T = '{'é€' * 2400}';"), 1),
    "sorting": (endless("!Sort[L];", LIST), 1),
    "sorting by": (endless("+Var: _S = [X foreach (X in L) by (!Random)];", LIST), 1),
    "summing": (endless("!Sum[L];", LIST), 1),
    "copying": (endless("!Copy[M];", LIST + "+Var: M = [[X] foreach (X in L)]; wait 1;"), 1),
    "comparing": (endless("if (L == M) {}", LIST + "+Var: M = !Copy[L];"), 1),
    "queries": (endless("if ([X foreach (X in L) foreach (Y in L) if (X == Y + 2)]) {}", LIST), 1),
    "emptied record": (
        endless(
            "foreach (_K in R) {}",
            "+Var: R = {}; for (0 >> I < 60000) { R[I] = 1; if (I % 9000 == 0) wait 1; }"
            "for (0 >> I < 59999) { !Remove[R, I]; if (I % 9000 == 0) wait 1; }",
        ),
        1,
    ),
    "beliefs": (endless("+Belief: B|1|{'X': 1}; -Belief: B|1;"), 1),
    "endless rules": (
        program("if (Belief:N) {}", beliefs="+Belief: N|0; +Rule: N|(X.key + 1) foreach (X in Belief:N);"),
        1,
    ),
    "many rules": (
        endless(
            "+Belief: B|1; " + many(200, "if (Belief:R#) {}"),
            beliefs=many(200, "+Rule: R#|(X.key) foreach (X in Belief:B);"),
        ),
        1,
    ),
    "watched rules": (
        endless(
            "L[0] = 1;",
            "+Var: L = [1]; " + many(200, "if (Belief:R#) {}"),
            beliefs="+Belief: B|1;" + many(200, "+Rule: R#|(X.key) foreach (X in Belief:B);"),
        ),
        1,
    ),
    "planning": (endless("!FindPlan[Belief:Operator, Goal];", SWITCHES), 1),
    "logging": (endless("!Log[!Random];"), 1),
    "ordering": (endless("!WalkTo['X': 1, 'Z': 2];"), 1),
    "broadcasts": (
        program("!SendMessage:Tell|Broadcast[$Belief: B|1];", "+Plan: H { *On: B *Execute: { } }"),
        200,
    ),
    "asking": (program("!SendMessage:Ask|Broadcast[Belief:B];", beliefs=many(200, "+Belief: B|#;")), 50),
    "telling how": (endless("!SendMessage:TellHow|Broadcast[H];", plans="+Plan: H { *On: B }"), 20),
    "many handlers": (endless("+Belief: B|1;", plans=many(500, "+Plan: H# { *On: B }")), 1),
    "handler events": (
        program("for (0 >> I < 4000) +Belief: B|1;", "+Plan: H { *On: B *Execute: { " + PLAIN + " } }"),
        1,
    ),
    "faulting events": (
        program("for (0 >> I < 4000) +Belief: B|1;", "+Plan: H { *On: B *Execute: { !Sqrt[-1]; } }"),
        1,
    ),
    "removal events": (
        program("for (0 >> I < 5000) +Belief: B|(I); -Belief: B;", many(500, "+Plan: H# { *On: -B }")),
        1,
    ),
    "adding plans": (endless("+Var: X = 1; +Plan: P { *On: Z *Execute: { !Log[X]; } } -Plan: P;"), 1),
    "many perceptions": (
        program("", perceptions=many(300, "+Perception: P# { *Perceive: { } } !Activate[P#];")),
        200,
    ),
    "many conditions": (
        program(
            "", many(500, "+Plan: P# { *Achieves: G *VerifyConditions: { !Random > 2 } }") + "!Trigger[G];"
        ),
        20,
    ),
    "failing options": (endless("!Attempt:G;", plans=many(500, "+Plan: P# { " + FAILING + " }")), 1),
    "deep faults": (
        endless(
            "!Trigger[T]; !DeTrigger[T];",
            plans="+Plan: T { *OnTrigger: { !F; } }",
            commands="+Command: F { !F; }",
        ),
        1,
    ),
    "deep waits": (
        program(
            "!Intend:Deep[400];",
            "+Plan: Deep['N'] { *While: { N >= 0 }"
            " *Execute: { if (N) !Achieve:Deep[N - 1]; else wait 99; } }",
        ),
        20,
    ),
    "breeding": (program("!Intend:G;", "+Plan: G { *Execute: { !Intend:G; !Intend:G; wait 1; } }"), 1),
    "waiting crowds": (
        program(
            "for (0 >> I < 1000) !Intend:G;",
            "+Plan: G { *Execute: { wait until (!Random > 2); } *Finally: { while (true) {} } }",
        ),
        1,
    ),
    "waking crowds": (
        program(
            "for (0 >> I < 1000) !Intend:G; if (!Gamestate:Turn % 9 == 0) { wait 3; !ClearMind; }",
            "+Plan: G { *Execute: { wait 10 - !Gamestate:Turn % 10; wait 99; }"
            " *Finally: { while (true) {} } }",
        ),
        1,
    ),
    "sleeping crowds": (
        program("for (0 >> I < 500) !Intend:G;", "+Plan: G { *Execute: { wait 9999; } }"),
        50,
    ),
    "endless cleanup": (
        program(
            "!Trigger[P];",
            "+Plan: P { *Repeat: true *OnTrigger: { } *Execute: { while (true) {} }"
            " *OnFail: { while (true) {} } *Finally: { !Trigger[P]; while (true) {} } }",
        ),
        3,
    ),
    "spawning": (
        program("!Spawn[Slow]; !Spawn[Slow]; if (!Random < 0.5) !Die;", many(50, "+Plan: P# { }")),
        1,
    ),
    "hoarding": (program("for (0 >> I < 2000) +Belief: B|(!Random)|{'X': [I]};"), 1),
    "hoarding together": (program("for (0 >> I < 50) +Belief: B|(!Random)|{'X': [I]};"), 200),
    "hoarding text": (endless("!Append[L, T + 'a'];", LONG + "+Var: L = [];"), 50),
}


class DeafWorld(World):
    def __init__(self):
        self.faults = 0

    def log(self, agent, text):
        pass

    def fault(self, report):
        self.faults += 1

    def end_turn(self, orders):
        pass


def steps_of(text, agents):
    """The CPU time and the work of each."""
    society, module = ObservableSociety(DeafWorld()), botalk.loads(text)
    society.budget = Budget()
    for _ in range(agents):
        society.add(module)
    steps = []
    for _ in range(STEPS):
        began = time.process_time()
        society.step()
        steps.append((time.process_time() - began, society.spent))
    return steps


def least_of_two(name):
    """A run repeats exactly, so what differs between two is the machine's noise."""
    return [*map(min, steps_of(*PROGRAMS[name]), steps_of(*PROGRAMS[name]))]


def plain_step():
    work = Budget().work
    return median(
        seconds * work / spent for seconds, spent in steps_of(*PROGRAMS["plain"]) if spent > work / 2
    )


def main(names):
    work, plains, worst = Budget().work, [plain_step()], 0
    print(f"{'':20}{'slowest step':>14}{'its work':>10}   (both in plain steps)")
    for name in names or PROGRAMS:
        seconds, spent = max(least_of_two(name))
        # A shared machine's speed drifts, so each is set against the plain runs on either side of it.
        plains.append(plain_step())
        ratio = seconds / fmean(plains[-2:])
        worst = max(worst, ratio)
        print(f"{name:20}{ratio:14.1f}{spent / work:10.1f}", flush=True)
    print(f"\nA plain step of {work:,} units takes {median(plains) * 1000:.0f} ms.")
    return worst > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
