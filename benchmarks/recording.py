"""What `--report` costs in a match of ABot, in a run whose beliefs pile up, and in one that fills the page.

`python benchmarks/recording.py`. The exit status is 1 if a turn's cost grows with the run, or
the full page is too large.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import within

from botalk.loading import load_text
from botalk.report.recording import Recording
from botalk.report.writing import page
from botalk.runtime import World
from botalk.runtime.hooks import ObservableSociety

PROGRAMS = Path(__file__).parent / "programs"
MATCH = ("play", "--against=baseline", "--minutes=12", "--quiet")
DIARISTS = ("run", f"{PROGRAMS / 'diarist.bt'}:20")
# Of a turn in a run that is eight times as long.
MOST_GROWTH = 1.5
# The board of a match may add 3, which makes 25.
MOST_MEGABYTES = 22
# Letters of one byte compress worst for their length in JSON; those of four bytes are the longest there.
ALPHABETS = {"ASCII": range(0x20, 0x7F), "rare Chinese": range(0x20000, 0x2A000)}


class NoisyWorld(World):
    def __init__(self, codes):
        self._letters, self._random = [*map(chr, codes)], random.Random(0)

    def noise(self, length):
        return "".join(self._random.choices(self._letters, k=length))

    def state(self, agent, name):
        return self.noise(400)

    def log(self, agent, text):
        pass

    def fault(self, report):
        pass


def fullest_page(codes):
    """In megabytes. A full journal halves itself, so the page is measured after every turn."""
    path, world = PROGRAMS / "babbler.bt", NoisyWorld(codes)
    module, society = (
        load_text(path.read_text(encoding="utf-8"), str(path), traced=True),
        ObservableSociety(world),
    )
    for _ in range(1000):
        society.add(module)
    source = world.noise(1_490_000 // len(chr(codes[0]).encode()))
    recording, sizes = Recording("Babbler", society, {"noise.bt": source}), []
    for _ in range(12):
        recording.record(society.step)
        sizes.append(len(page(recording.finish())))
    return max(sizes) / 1e6


def cpu_seconds(*arguments):
    before = os.times()
    subprocess.run([sys.executable, "-m", "botalk", *arguments], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "report.html")
        report = f"--report={file}"
        # These fill the compiler's cache.
        for more in (), (report,):
            cpu_seconds(*MATCH, "--minutes=0.01", *more)
        cpu_seconds(*DIARISTS, "--turns=1", report)
        plain, recorded = cpu_seconds(*MATCH), cpu_seconds(*MATCH, report)
        megabytes = file.stat().st_size / 1e6
        print(f"The match: {plain:.1f} s, or {recorded:.1f} s with a page of {megabytes:.1f} MB.")
        start, short, long = (cpu_seconds(*DIARISTS, f"--turns={turns}", report) for turns in (1, 400, 3200))
        print(f"The run: {start:.1f} s for 1 turn, {short:.1f} s for 400, {long:.1f} s for 3,200.")
    met = [within("growth of a turn's cost", (long - start) / (short - start) / 8, MOST_GROWTH)]
    for name, codes in ALPHABETS.items():
        met.append(within(f"MB of a page full of random {name}", fullest_page(codes), MOST_MEGABYTES))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
