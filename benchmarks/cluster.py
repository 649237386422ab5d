"""Tournaments and societies on one Ray worker and on two. It needs the extra `cluster`, and two idle cores.

Name `societies` or `tournaments` to measure only those.
Times are of whole commands by the wall clock, Ray's start included. The exit status is 1 if an aim is missed.
"""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from measuring import within

HERE = Path(__file__).resolve().parent
ROUNDS = 2
MATCHES = 20
SEARCHERS = 2000
SEARCHING = "computes more than it talks"
LEAST_FROM_TWO_WORKERS = 1.7
# What is run, and for how many turns at most.
SOCIETIES = {
    "Ray's start and end": ("gossip.bt", 1),
    SEARCHING: (f"searcher.bt:{SEARCHERS}", 100),
    "100,000 agents that talk": ("gossip.bt:100000", 100),
    "few agents, many turns": ("ring.bt:500", 2000),
}


def timed(*arguments):
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "botalk", *map(str, arguments)], stdout=subprocess.PIPE, check=True
    )
    return time.perf_counter() - began, done.stdout


def tournament(jobs):
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results")
        matches = ["--against", "baseline", "--seeds", f"1-{MATCHES}", "--minutes", 15, "--results", results]
        spent, _ = timed("tournament", *matches, "--cluster", "local", "--jobs", jobs)
        records = map(json.loads, results.read_text(encoding="utf-8").splitlines())
        return spent, sorted(json.dumps(record["result"]["players"]) for record in records)


def society(members, turns, *options):
    return timed("run", HERE / "programs" / members, "--turns", turns, *options)


def unconnected_halves():
    """The best that two cores can do: two half-sized societies at once, without Ray or shared messages."""
    began = time.perf_counter()
    with ThreadPoolExecutor() as threads:
        list(threads.map(society, [f"searcher.bt:{SEARCHERS // 2}"] * 2, [100] * 2))
    return time.perf_counter() - began, None


def best_of(*ways):
    """The best time of each way to run. They alternate, and all that give a result must give the same one."""
    rounds = [[way() for way in ways] for _ in range(ROUNDS)]
    answers = [answer for each in rounds for _, answer in each if answer is not None]
    if any(answer != answers[0] for answer in answers):
        raise SystemExit("the results differ")
    return [min(spent for spent, _ in runs) for runs in zip(*rounds, strict=True)]


def societies():
    for what, run in SOCIETIES.items():
        ways = [partial(society, *run), partial(society, *run, "--workers", 2)]
        whole, split, *ideals = best_of(*ways, *[unconnected_halves] * (what == SEARCHING))
        print(f"{what}: one process {whole:.1f} s, 2 workers {split:.1f} s, speed-up {whole / split:.2f}")
        for halves in ideals:
            print(f"  its two halves, unconnected: {halves:.1f} s, speed-up {whole / halves:.2f}")
    return True


def tournaments():
    one, two = best_of(lambda: tournament(1), lambda: tournament(2))
    print(f"{MATCHES} matches: 1 worker {one:.1f} s, 2 workers {two:.1f} s")
    return within("  throughput of 2 workers, against 1", one / two, LEAST_FROM_TWO_WORKERS, at_least=True)


if __name__ == "__main__":
    parts = {"societies": societies, "tournaments": tournaments}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    raise SystemExit(not all(met))
