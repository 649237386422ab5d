"""An editor's side of the Debug Adapter Protocol, talking to a real `botalk debug` over pipes.

with Client() as client:
    client.launch("run", "a.bt", breakpoints={"a.bt": [3]})
    client.stopped()
    assert client.variables() == {"N": "1"}
    client.go("stepBack")
    assert client.line == 2
"""

import json
import os
import queue
import subprocess
import tempfile
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

from command_line import BOTALK, PATIENCE
from raw_lsp import with_header

EDITOR = {"adapterID": "botalk", "supportsVariableType": True, "supportsVariablePaging": True}


class Refused(Exception):
    """A failed response, with its message."""


class Client:
    """Keywords are arguments of `initialize`. Leaving its `with` checks that the adapter ends cleanly."""

    def __init__(self, *, env=None, initialize=True, **editor):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - until __exit__
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._errors}
        self.process = subprocess.Popen([*BOTALK, "debug"], env=os.environ | (env or {}), **pipes)
        # Every message so far; those that no call has taken; and the body of the latest `stopped` event.
        self.received, self._untaken, self.stop = [], [], None
        self._numbers, self._incoming = count(1), queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self.capabilities = self.request("initialize", **EDITOR | editor) if initialize else None

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        try:
            if error is None and self.process.returncode is None:
                assert self.close() == (0, "")
        finally:
            self.process.kill()
            self.process.wait()
            self._errors.close()

    def close(self):
        """Ends the input, and gives the adapter's exit status and standard error."""
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._errors.seek(0)
        return status, self._errors.read().decode()

    # Messages

    def _read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                if not header.startswith(b"Content-Length: ") or stream.readline() != b"\r\n":
                    break
                self._incoming.put(json.loads(stream.read(int(header.split()[1]))))
        self._incoming.put(f"the adapter wrote {header}" if header else "the adapter has ended")

    def take(self, wanted):
        """The oldest message that is wanted and has not been taken, once there is one."""
        looked = 0
        while True:
            for index in range(looked, len(self._untaken)):
                if wanted(self._untaken[index]):
                    return self._untaken.pop(index)
            looked = len(self._untaken)
            message = self._incoming.get(timeout=PATIENCE)
            assert isinstance(message, dict), (message, self.received[-5:])
            assert message["seq"] == len(self.received) + 1
            self.received.append(message)
            self._untaken.append(message)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, command, /, **arguments):
        """Gives the request's number, for `response`."""
        message = {"seq": next(self._numbers), "type": "request", "command": command, "arguments": arguments}
        self.write(with_header(json.dumps(message).encode()))
        return message["seq"]

    def response(self, number):
        response = self.take(lambda message: message.get("request_seq") == number)
        if not response["success"]:
            raise Refused(response["message"])
        return response.get("body")

    def request(self, command, /, **arguments):
        """The body of the response. Raises Refused."""
        return self.response(self.send(command, **arguments))

    def event(self, name):
        return self.take(lambda message: message.get("event") == name)["body"]

    def events(self, name):
        """The bodies of all that have been received."""
        return [message["body"] for message in self.received if message.get("event") == name]

    def output(self, *categories):
        """So far, of these categories or of all."""
        events = self.events("output")
        return "".join(each["output"] for each in events if not categories or each["category"] in categories)

    # What a user does

    def launch(self, command, *args, breakpoints=None, functions=(), faults=(), **more):
        """Configures the program and starts it. `breakpoints` has the lines of each file."""
        self.request(
            "launch", **{"command": command, "args": [*map(str, args)], "cwd": str(Path.cwd())} | more
        )
        self.event("initialized")
        answers = [
            each for file, lines in (breakpoints or {}).items() for each in self.break_at(file, *lines)
        ]
        answers += self.break_on(*functions)
        assert [each for each in answers if not each["verified"]] == []
        self.request("setExceptionBreakpoints", filters=list(faults))
        self.request("configurationDone")

    def break_at(self, file, *lines):
        """Each is a number, or the protocol's SourceBreakpoint."""
        wanted = [each if isinstance(each, dict) else {"line": each} for each in lines]
        source = {"path": str(Path(file).absolute())}
        return self.request("setBreakpoints", source=source, breakpoints=wanted)["breakpoints"]

    def break_on(self, *names):
        """Each is a name such as `turn 4`, or the protocol's FunctionBreakpoint."""
        wanted = [each if isinstance(each, dict) else {"name": each} for each in names]
        return self.request("setFunctionBreakpoints", breakpoints=wanted)["breakpoints"]

    def watch(self, expression, thread=None, **conditions):
        """Makes a belief or entry of the stopped agent, or of another, the only data breakpoint."""
        info = self.request("dataBreakpointInfo", name=expression, frameId=self.stack(thread)[0]["id"])
        assert info["dataId"], info["description"]
        wanted = [{"dataId": info["dataId"], **conditions}]
        return self.request("setDataBreakpoints", breakpoints=wanted)["breakpoints"][0]

    def stopped(self):
        """Waits for the next stop, and gives its event's body."""
        event = self.take(lambda message: message.get("event") in ("stopped", "exited"))
        assert event["event"] == "stopped", f"the program has ended: {self.output()}"
        self.stop = event["body"]
        return self.stop

    def exited(self):
        """Waits for the end of the program, and gives its status."""
        event = self.take(lambda message: message.get("event") in ("stopped", "exited"))
        assert event["event"] == "exited", f"the program has stopped: {event['body']}"
        self.event("terminated")
        return event["body"]["exitCode"]

    def go(self, command="continue", thread=None):
        """As `next` or `reverseContinue`, up to the next stop."""
        self.request(command, threadId=thread or self.stop["threadId"])
        return self.stopped()

    def finish(self):
        """Continues to the end, and gives the exit status."""
        self.request("continue", threadId=self.stop["threadId"])
        return self.exited()

    # What a user sees

    def threads(self):
        """The ids, by name."""
        return {each["name"]: each["id"] for each in self.request("threads")["threads"]}

    def stack(self, thread=None, **paging):
        return self.request("stackTrace", threadId=thread or self.stop["threadId"], **paging)["stackFrames"]

    @property
    def line(self):
        return self.stack(levels=1)[0]["line"]

    def children(self, parent, **paging):
        """Of a scope, a variable or a result, by name."""
        body = self.request("variables", variablesReference=parent["variablesReference"], **paging)
        return {each["name"]: each for each in body["variables"]}

    def find(self, *names, frame=0, thread=None):
        """A scope, or the variable that these names lead to from one."""
        scopes = self.request("scopes", frameId=self.stack(thread)[frame]["id"])["scopes"]
        found = {each["name"]: each for each in scopes}[names[0]]
        for name in names[1:]:
            found = self.children(found)[name]
        return found

    def variables(self, *names, **where):
        """The texts of what `find` holds, by name; with no names, of the frame's variables."""
        found = self.find(*names or ["Variables"], **where)
        return {name: each["value"] for name, each in self.children(found).items()}

    def evaluate(self, expression, context="watch", frame=0, thread=None):
        frame_id = self.stack(thread)[frame]["id"]
        return self.request("evaluate", expression=expression, frameId=frame_id, context=context)["result"]
