"""A real `botalk host` on a free port of the loopback, and its members."""

import json
import re
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
from command_line import BOTALK, PATIENCE, call

GRID = '''
name = "Yard"
map = """
############
#S.g......D#
#..........#
############
"""
[things.gold]
symbol = "g"
points = 3
regrows = 2
[host]
pace = 20
work = 20000
agents = 10
megabytes = 2
'''


def program(statements, *, name="A", init=""):
    """Its one plan runs every turn, and its statements begin on line 3."""
    plan = f"+Plan: Main {{ *Repeat: true *Execute: {{\n{statements}\n}} }}"
    return f"Agent: {name} Uses: Grid InitBeliefs: {{ {init} }}\nInitPlans: {{ {plan} !Trigger[Main]; }}\n"


def counter(word="count", then=""):
    statements = f"Belief:Count|Me|N += 1; !Log['{word} ' + Belief:Count|Me|N]; {then}"
    return program(statements, init="+Belief: Count|Me|{'N': 0};")


def until(look):
    deadline = time.monotonic() + PATIENCE / 3
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.05)
    return found


class Host:
    def __init__(self, folder, grid=GRID):
        self.folder, self.port, self.process = Path(folder), 0, None
        self.folder.mkdir(exist_ok=True)
        if grid is not None:
            (self.folder / "grid.toml").write_text(grid, encoding="utf-8")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def start(self):
        """After the first time, on the same port."""
        command = [*BOTALK, "host", str(self.folder), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        self.said = []
        self._reader = threading.Thread(target=self._read, args=[self.process.stderr], daemon=True)
        self._reader.start()
        until(lambda: "Serving" in self.output or not self._reader.is_alive())
        assert "Serving" in self.output, self.output
        self.url, self.port = re.search(r"http://127.0.0.1:(\d+)/", self.output).group(0, 1)
        return self

    def _read(self, stream):
        with stream:
            for line in stream:
                self.said.append(line)

    @property
    def output(self):
        return "".join(self.said)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def act(self, *arguments):
        result = call("host", self.folder, *arguments)
        assert result.status == 0, result.err
        return result.out

    def add(self, name):
        return Member(self, name, self.act("add", "--", name).split("\t")[1].strip())

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def client_ports(self):
        return [each.raddr.port for each in psutil.Process(self.process.pid).net_connections() if each.raddr]

    def stored(self, query, *values):
        with closing(sqlite3.connect(self.folder / "world.db")) as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def following(self, member):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([*BOTALK, "join", member.link], **pipes) as join:
            try:
                assert join.stdout.readline().startswith("Following the log.")
                yield join
            finally:
                join.kill()

    def connect(self):
        return socket.create_connection(("127.0.0.1", int(self.port)), PATIENCE)

    def ask(self, method, path, body=None, token=None, headers=None):
        """Gives the status, and the JSON or else the text."""
        connection = HTTPConnection("127.0.0.1", int(self.port), timeout=PATIENCE)
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            # The server may refuse before it has read all of a body.
            with suppress(ConnectionError):
                connection.request(
                    method, path, json.dumps(body) if isinstance(body, dict) else body, headers
                )
            answer = connection.getresponse()
            text = answer.read().decode()
        finally:
            connection.close()
        return answer.status, json.loads(text) if "json" in answer.getheader("Content-Type") else text

    def world(self):
        return self.ask("GET", "/api/world")[1]

    def let_pass(self, turns):
        last = self.world()["turn"] + turns
        until(lambda: self.world()["turn"] >= last)

    def pause(self):
        self.act("pause")
        return until(lambda: (world := self.world())["status"] == "paused" and world)


class Member:
    def __init__(self, host, name, link):
        self.host, self.name, self.link = host, name, link
        self.token = link.partition("#")[2]
        self._lines, self._after = [], 0

    def ask(self, method, path="", body=None, **options):
        return self.host.ask(method, f"/api/me{path}", body, self.token, **options)

    def send(self, text, count=1, others=None, **options):
        body = {"files": {"a.bt": text} | (others or {}), "agents": {"a.bt": count}, **options}
        status, answer = self.ask("PUT", "/agents", body)
        assert status == 200, answer
        return answer

    def state(self):
        status, state = self.ask("GET")
        assert status == 200, state
        return state

    def team(self):
        return next((each for each in self.host.world()["teams"] if each["name"] == self.name), None)

    def lines(self):
        """All that it has been sent. It waits for some more."""
        time.sleep(0.05)
        status, log = self.ask("GET", f"/log?after={self._after}")
        assert status == 200, log
        self._lines += [text for _, text in log["lines"]]
        self._after = log["number"]
        return self._lines

    def hears(self, pattern):
        def found(lines):
            return next(filter(None, (re.search(pattern, line) for line in lines)), None)

        return found(self._lines) or until(lambda: found(self.lines()))

    def counts(self, word="count"):
        """The world's turn and the count, of each line of a `counter`."""
        found = (re.fullmatch(rf"\[(\d+)\] A#1: {word} (\d+)", line) for line in self.lines())
        return [(int(each[1]), int(each[2])) for each in found if each]

    def assert_undisturbed(self):
        """A `counter` has counted once in every turn of the world, up to now."""
        now = self.host.world()["turn"]
        counts = until(lambda: (counts := self.counts()) and counts[-1][0] > now and counts)
        assert len({turn - count for turn, count in counts}) == 1
        assert (self.state()["lost_turns"], self.state()["faults"]) == (0, [])
