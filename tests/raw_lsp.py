"""A language server session as raw JSON, for what a client library would not send, or would hide."""

import json
import re

from command_line import spawn

END = ({"id": "end", "method": "shutdown"}, {"method": "exit"})


def start(**params):
    return {"id": "start", "method": "initialize", "params": {"capabilities": {}, **params}}


def with_header(body):
    """Both the language server's protocol and the debugger's frame a message so."""
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
    return b"".join(map(with_header, bodies))


def session(*messages, status=0, **options):
    """All that the server sends. It must write nothing to the editor's log."""
    result = spawn("lsp", input=framed(*messages), stdin=None, **options)
    assert (result.status, result.err) == (status, "")
    _, *bodies = re.split(r"Content-Length: \d+\r\n(?:Content-Type: .*\r\n)?\r\n", result.out)
    sent = [json.loads(body) for body in bodies]
    assert [each for each in sent if each.get("method", "").startswith("window/")] == []
    return sent
