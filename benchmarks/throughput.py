"""Botalk against hand-written Python on three workloads: CPU time of the turns, best of interleaved runs."""

import time

import on_botalk
import on_plain
from workloads import EXPECTED, OPERATIONS

ROUNDS = 7


def seconds(engine, workload):
    run, checksum = getattr(engine, workload)()
    start = time.process_time()
    run()
    spent = time.process_time() - start
    if checksum() != EXPECTED[workload]:
        raise SystemExit(f"{engine.__name__} has the wrong checksum on {workload}")
    return spent


if __name__ == "__main__":
    for workload, operations in OPERATIONS.items():
        rounds = [(seconds(on_botalk, workload), seconds(on_plain, workload)) for _ in range(ROUNDS)]
        ours, plain = map(min, zip(*rounds, strict=True))
        print(f"{workload:8} {operations / ours:9,.0f} operations/s, {ours / plain:.1f}x hand-written Python")
