"""A Ray cluster of two one-core nodes on loopback. It prints its address, and lives until its input ends.

The line `kill` kills the second node and all that runs on it; `add` starts another.
"""

import os
import signal
import sys
from contextlib import suppress

import psutil
from ray.cluster_utils import Cluster

from botalk.cluster.connection import without_dashboard

# So that a dead node is noticed in a few seconds.
HASTE = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}


def kill(cluster, node):
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    for process in [raylet, *raylet.children(recursive=True)]:
        with suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)
    cluster.remove_node(node, allow_graceful=False)


def main():
    with without_dashboard():
        head = {"include_dashboard": False, "_system_config": HASTE}
        cluster = Cluster(initialize_head=True, head_node_args=head)
    try:
        second = cluster.add_node()
        print(cluster.address, flush=True)
        for line in sys.stdin:
            if line == "kill\n":
                kill(cluster, second)
            else:
                second = cluster.add_node()
            print("done", flush=True)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main()
