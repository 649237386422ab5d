"""What `--report` costs: in a match of ABot, and in a run whose beliefs pile up.

`python benchmarks/recording.py`. The exit status is 1 if a turn's cost grows with the run.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import within

MATCH = ("play", "--against=baseline", "--minutes=12", "--quiet")
HOARDERS = ("run", f"{Path(__file__).parent / 'programs/hoarder.bt'}:20")
# Of a turn in a run that is eight times as long.
MOST_GROWTH = 1.5


def cpu_seconds(*arguments):
    before = os.times()
    subprocess.run([sys.executable, "-m", "botalk", *arguments], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        report = f"--report={page}"
        # These fill the compiler's cache.
        for more in (), (report,):
            cpu_seconds(*MATCH, "--minutes=0.01", *more)
        cpu_seconds(*HOARDERS, "--turns=1", report)
        plain, recorded = cpu_seconds(*MATCH), cpu_seconds(*MATCH, report)
        megabytes = page.stat().st_size / 1e6
        print(f"The match: {plain:.1f} s, or {recorded:.1f} s with a page of {megabytes:.1f} MB.")
        start, short, long = (cpu_seconds(*HOARDERS, f"--turns={turns}", report) for turns in (1, 400, 3200))
        print(f"The run: {start:.1f} s for 1 turn, {short:.1f} s for 400, {long:.1f} s for 3,200.")
    return not within("growth of a turn's cost", (long - start) / (short - start) / 8, MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
