"""How compile time grows with a file's length, in a warm process: CPU time, best of interleaved runs."""

import tempfile
import time
from pathlib import Path

from botalk.compiler.program import compile_program

SIZES = (2_000, 20_000)
ROUNDS = 3
PLAN = """    +Plan: Step{n} {{
        *VerifyConditions: {{ Belief:Count{n}|Me|Value < {n} AND NOT Belief:Count{n}|Done }}
        *Execute: {{
            +Var: Total = 0;
            for (0 >> I < 3) Total += I * {n};
            +Belief: Count{n}|Me|true|{{'Value': Total + 1; 'Note': 'step {n}';}};
            if (Total > 9) !Log['Message': Total]; else !Trigger[Step{n}];
        }}
    }}
    !Trigger[Step{n}];
"""


def source(lines, name="Large"):
    plans = "".join(PLAN.format(n=n) for n in range(lines // PLAN.count("\n")))
    return f"Agent: {name}\nInitPlans: {{\n{plans}}}\n"


def seconds(lines, attempt):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.bt")
        # A new name each time, so that no cache knows the text.
        path.write_text(source(lines, f"Large{time.time_ns()}_{attempt}"))
        start = time.process_time()
        compile_program([path])
        return time.process_time() - start


if __name__ == "__main__":
    rounds = [[seconds(lines, attempt) for lines in SIZES] for attempt in range(ROUNDS)]
    small, large = map(min, zip(*rounds, strict=True))
    for lines, spent in zip(SIZES, (small, large), strict=True):
        print(f"{lines:6,} lines: {spent:.2f} s, {lines / spent:,.0f} lines/s")
    print(f"ten times the lines cost {large / small:.1f} times the time")
