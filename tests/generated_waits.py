"""Random Executes that wait in every place of every statement, with variables that they need afterwards."""

HELPERS = """
    +Plan: Nap['N'] { *Execute: { wait N % 3; return N + 1; } }
    +Plan: Toss { *Execute: { wait 1; if (!Random < 0.5) !Fail['tails']; } }
    +Plan: Down['N'] { *Execute: { wait 1; if (N == 0) return 0; +Var: Below = !Achieve:Down[N - 1];
        return Below + N; } }"""
# So deep that the translation takes a part of it out into a function.
DEEP = "(Ring|N" + " + Ring|N" * 70 + ")"
SIMPLE = [
    "wait 1;",
    "wait Sum % 3;",
    "wait until (!Gamestate:Turn % 4 == Sum % 4);",
    "wait until (Shared.length % 3 == 0) for 2;",
    f"wait until ({DEEP} < 0) for 1; Sum += {DEEP} % 2;",
    "+Var: {v} = !Achieve:Nap[Sum]; wait 1; Sum = {v} % 7;",
    "+Var: {v} = [Sum, 0.5, null, 'text']; !Achieve:Nap[1]; !Log[{v}];",
    "Sum += !Achieve:Down[3];",
    "Sum = !Achieve:Nap[Sum] for 9;",
    "Ring|N += !Achieve:Nap[1];",
    "!Attempt:Toss;",
    "!Attempt:Down|(!MyId % 3 + 1)[1] for 4;",
    "!Append[Shared, Sum]; !Log[Belief:Held|Me|List];",
    "!Log[Ring|Next|Next|N];",
    "lambda += 1; two__words += lambda; !Log[two__words];",
    "!Log[[X * Sum foreach (X in Shared) if (X > 1)]];",
    "+Plan: Kept {{ *Execute: {{ !Append[Shared, 0]; wait 2; !Log[[Sum, Shared]]; }} }} !Trigger[Kept];",
    "+Plan: Taught {{ *Execute: {{ wait 2; !Log[Ring|Next|N]; }} }} "
    "!SendMessage:TellHow|Broadcast[Taught]; !SendMessage:Achieve|Broadcast[Taught];",
    "+Perception: Eye {{ *Every: 3 *Perceive: {{ !Log[Sum]; }} }} !Activate[Eye];",
    "if (!Random < 0.05) return !Achieve:Nap[2];",
    "if (!Random < 0.05) {{ wait 1; Sum = Sum / 0; }}",
]
TESTS = ["!Random < 0.5", "Sum % 2 == 0", "!Attempt:Toss", "NOT !Attempt:Toss", "!Attempt:Nap[2] for 1"]


def program(rng):
    names = (f"V{number}" for number in range(10_000))

    def block(depth, in_loop):
        return "{\n" + "\n".join(statement(depth, in_loop) for _ in range(rng.randint(1, 3))) + "\n}"

    def statement(depth, in_loop):
        name, pick = next(names), rng.randrange(7) if depth and rng.random() < 0.7 else -1
        if pick < 0:
            leaps = ["if (!Random < 0.3) break;", "if (!Random < 0.3) continue;"] * 2 * in_loop
            # In a block of its own, since a plan's name may be declared only once in each.
            return f"if (true) {{ {rng.choice(SIMPLE + leaps).format(v=name)} }} !Log[['{name}', Sum]];"
        if pick < 2:
            branches = (f"if ({rng.choice(TESTS)}) {block(depth - 1, in_loop)}" for _ in range(pick + 1))
            return " else".join(branches) + f" else {block(depth - 1, in_loop)}"
        if pick == 2:
            # So long that the translation makes a row of `if`s of it.
            tests = ["!Random < 0.05"] * 11 + [rng.choice(TESTS) for _ in range(3)]
            return " else".join(f"if ({test}) {{ wait 1; !Log[{n}]; }}" for n, test in enumerate(tests))
        if pick == 3:
            return f"while ({rng.choice(TESTS)}) {{ Sum += 1; if (true) {block(depth - 1, True)} wait 1; }}"
        head = rng.choice(["for (0 >> {} < 2)", "foreach ({} in [Sum, 2])", "foreach ({} in {{A: 1; B: 2}})"])
        return f"{head.format(name)} {{ if (true) {block(depth - 1, True)} !Log[{name}]; }}"

    return f"""Agent: T InitPlans: {{ {HELPERS}
        +Plan: Main {{ *Repeat: true *Execute: {{
            +Var: Sum = !MyId; +Var: lambda = 0; +Var: two__words = 0;
            +Var: Shared = [1, 2]; +Belief: Held|Me|{{List: Shared}};
            +Var: Ring = {{N: 0}}; Ring|Next = {{N: 5; Next: Ring}};
            {" ".join(statement(2, False) for _ in range(3))}
            wait 1;
        }} }}
        !Trigger[Main]; }}"""
