"""The compiler's CPU time, as the best of interleaved runs: on large files, and as a whole process."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from botalk.compiler.program import compile_program

SIZES = (2_000, 20_000)
SMALL = 100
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


def new_file(folder, lines):
    """A new name and text each time, so that no cache knows either, in a folder with no other to check."""
    name = f"Large{time.time_ns()}"
    path = Path(tempfile.mkdtemp(dir=folder), f"{name}.bt")
    path.write_text(source(lines, name))
    return path


def in_process(path):
    start = time.process_time()
    compile_program([path])
    return time.process_time() - start


def mean_time(folder, lines):
    """Compiles equally many lines at every size, since one short run would more often escape the noise."""
    return fmean(in_process(new_file(folder, lines)) for _ in range(max(SIZES) // lines))


def whole_process(environment, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "botalk", *arguments], env=environment, check=True, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def commands(folder):
    # Python's bytecode is kept, as it is in an installed copy.
    environment = os.environ | {
        "BOTALK_CACHE_DIR": tempfile.mkdtemp(dir=folder),
        "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode")),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    first, second, third = (new_file(folder, SMALL) for _ in range(3))
    return {
        "compile, with an empty cache": whole_process(environment, "compile", first),
        "compile of a new file": whole_process(environment, "compile", second),
        "run of a new file": whole_process(environment, "run", third, "--turns", "1"),
        "run of an unchanged file": whole_process(environment, "run", third, "--turns", "1"),
    }


def main(folder):
    os.environ["BOTALK_CACHE_DIR"] = str(Path(folder, "cache"))
    in_process(new_file(folder, SMALL))
    rounds = [[mean_time(folder, lines) for lines in SIZES] for _ in range(ROUNDS)]
    small, large = map(min, zip(*rounds, strict=True))
    for lines, spent in zip(SIZES, (small, large), strict=True):
        print(f"{lines:6,} lines: {spent:.2f} s, {lines / spent:,.0f} lines/s")
    print(f"ten times the lines cost {large / small:.1f} times the time")

    runs = [commands(folder) for _ in range(ROUNDS + 1)]
    print(f"{SMALL} lines, as a whole process:")
    for name in runs[0]:
        print(f"  {name}: {min(run[name] for run in runs):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
