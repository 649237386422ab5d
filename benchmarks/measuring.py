"""What the runtime's benchmarks share: timing, and a figure printed beside its aim."""

import gc
import time


def seconds(prepared, expected):
    """CPU time of an engine's `run`, which counts only if its `checksum` is right."""
    run, checksum = prepared
    gc.collect()
    start = time.process_time()
    run()
    spent = time.process_time() - start
    if checksum() != expected:
        raise SystemExit(f"{run.__module__} reached the checksum {checksum()}, not {expected}")
    return spent


def within(what, figure, aim, *, at_least=False):
    met = figure >= aim if at_least else figure <= aim
    bound = "at least" if at_least else "at most"
    print(f"{what:58}{figure:8.2f}   {bound} {aim:<5} {'met' if met else 'MISSED'}", flush=True)
    return met
