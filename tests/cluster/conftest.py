import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from command_line import BOTALK, PATIENCE, spawn

from botalk.cluster.connection import LOOPBACK


class TwoNodes:
    def __init__(self, process, env):
        self.pid = process.pid
        self.env = env
        self.address = process.stdout.readline().strip()
        assert self.address.startswith("127.0.0.1:")
        self._process = process

    def botalk(self, *arguments, **options):
        return spawn(*map(str, arguments), "--cluster", self.address, env=self.env, **options)

    def start(self, *arguments):
        command = [*BOTALK, *map(str, arguments), "--cluster", self.address]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, env=os.environ | self.env, stdout=pipe, stderr=pipe, text=True)

    @contextmanager
    def without_its_second_node(self):
        self._ask("kill")
        try:
            yield
        finally:
            self._ask("add")

    def _ask(self, line):
        print(line, file=self._process.stdin, flush=True)
        assert self._process.stdout.readline() == "done\n"


@pytest.fixture(scope="session")
def cluster():
    """Its nodes cannot find SWI-Prolog."""
    # Not pytest's folder, whose path is too long for Ray's sockets.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32), "RAY_TMPDIR": folder}
        with subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("two_nodes.py")],
            env=os.environ | env | LOOPBACK | {"RAY_USAGE_STATS_ENABLED": "0", "PATH": folder},
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            yield TwoNodes(process, env)
            process.stdin.close()
            process.wait(PATIENCE)
