"""Wrong tokens, prying, and bad requests. Each gets a clear answer, and another member notices nothing."""

import gzip
import json
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from command_line import write
from hosted import counter, program, until

pytestmark = pytest.mark.usefixtures("witness")

OWN_ROUTES = [
    ("GET", "/api/me"),
    ("GET", "/api/me/log"),
    ("GET", "/api/me/agents/1"),
    ("PUT", "/api/me/agents"),
    ("DELETE", "/api/me/agents"),
    ("POST", "/api/me/avatar"),
]
PUBLIC_ROUTES = ["/", "/page/main.js", "/api/map", "/api/world", "/scores.csv"]


def refusals(host, token):
    answers = [host.ask(method, path, token=token) for method, path in OWN_ROUTES]
    return {(status, answer["error"]) for status, answer in answers}


def test_missing_wrong_renewed_and_withdrawn_tokens(host, member):
    void = {(401, "this token is wrong, or has been withdrawn; ask the host for a link")}
    assert refusals(host, None) == {
        (401, "this needs a member's token, which is the part of your link after the #")
    }
    for wrong in member.token[:-1], "' OR 1=1 --", "\xff" * 40:
        assert refusals(host, wrong) == void
    member.send(counter())

    old, member.token = member.token, host.act("renew", member.name).strip().partition("#")[2]
    assert refusals(host, old) == void
    member.hears("count 1$")

    workers = len(host.workers())
    host.act("remove", member.name)
    assert refusals(host, member.token) == void
    until(lambda: member.team() is None and len(host.workers()) < workers)


def test_a_poll_that_was_waiting_when_its_token_was_voided_gets_nothing(host, member):
    number = member.send(program("wait 1000;"))["number"]
    with host.connect() as waiting:
        request = (
            f"GET /api/me/log?after={number} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {member.token}"
        )
        waiting.sendall(f"{request}\r\n\r\n".encode())
        host.let_pass(2)
        member.token = host.act("renew", member.name).strip().partition("#")[2]
        member.send(counter(), restart=True)
        assert waiting.recv(100).startswith(b"HTTP/1.1 401")


def test_tokens_are_stored_hashed_in_files_that_only_the_host_can_read(host, member):
    files = list(host.folder.glob("world.db*"))
    stored = b"".join(file.read_bytes() for file in files)
    assert member.name.encode() in stored
    assert member.token.encode() not in stored
    assert bytes.fromhex(member.token) not in stored
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_no_route_gives_anothers_source_mind_or_log(host, member):
    owner = host.add("Owner")
    statements = "!Log['SECRET']; !Speak['SECRET']; !Move['SECRET'];"
    owner.send(
        program(statements, name="SECRET", init="+Belief: SECRET|Me;"), 2, {"secret.bt": "Agent: Secret"}
    )
    owner.hears("fault in SECRET#2")
    assert all("SECRET" in str(owner.ask("GET", path)) for path in ("", "/log", "/agents/2"))
    member.send(counter())
    member.hears("count 1$")

    owner_id = owner.state()["id"]
    guesses = [
        "/world.db",
        "/page/../../world.db",
        "/page/..%2Fstore.py",
        "/grid.toml",
        f"/api/members/{owner_id}",
    ]
    for path in *PUBLIC_ROUTES, *guesses, "/api/me/agents/2", *(path for _, path in OWN_ROUTES):
        for token in None, member.token:
            status, answer = host.ask("GET", f"{path}?member={owner_id}&name=Owner", token=token)
            assert "SECRET" not in str(answer)
            assert status == 404 or path not in guesses
    assert member.ask("GET", "/agents/2") == (404, {"error": "you have no agent 2"})

    body = {"files": {"a.bt": "Agent: A Uses: Secret"}, "agents": {"a.bt": 1}}
    status, answer = member.ask("PUT", "/agents", body)
    assert (status, answer["findings"][0]["code"]) == (422, "unknown-module")
    host.act("remove", "Owner")


def test_an_upload_sees_no_file_of_the_hosts(host, member):
    write(host.folder / "answer.bt", "Agent: Answer")
    for text in (
        "Agent: A Uses: Answer",
        f"Agent: A InitPlans: {{ !Spawn['{host.folder}/answer']; }}",
        f"Agent: A InitPlans: {{ !Spawn['../../..{host.folder}/answer']; }}",
    ):
        status, answer = member.ask("PUT", "/agents", {"files": {"a.bt": text}, "agents": {"a.bt": 1}})
        assert (status, answer["findings"][0]["code"]) == (422, "unknown-module")
        assert "/dev/null" not in str(answer)


def only(name, text="Agent: A", count=1):
    return {"files": {name: text}, "agents": {name: count}}


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (only("a.py", "import os"), 400, "only .bt files are accepted"),
        (only("botalk.toml", "[host]\npython = 'a.bt'"), 400, "only .bt files are accepted"),
        (only("../a.bt"), 400, "with no folder"),
        (only("/tmp/a.bt"), 400, "with no folder"),
        (only("a.bt\n"), 400, "with no folder"),
        (only("a.bt", "# Generated by Botalk\nimport os"), 422, "the source has errors"),
        (only("a.bt", "Agent: A InitPlans: { !Log[" + "(" * 100_000), 422, "the source has errors"),
        (only("a.bt", "Agent: A // \ud800"), 400, "this is no upload"),
        (only("a.bt", count=0), 400, ">= 1"),
        (only("a.bt", count=10**12), 400, "too many agents"),
        (only("a.bt") | {"python": "import os"}, 400, "unknown field `python`"),
        ({"files": {}, "agents": {"/etc/a.bt": 1}}, 400, "has no such file"),
        ({"files": {"a.bt": "Agent: A"}, "agents": {}}, 400, "asks for no agents"),
        ({"files": {f"a{n}.bt": "" for n in range(51)}, "agents": {}}, 400, "50 files at most"),
        (b'{"files": {"a.bt": "Agent', 400, "this is no upload"),
        (b'{"files": {"a.bt": "\xff"}}', 400, "this is no upload"),
        (b"[" * 200_000, 400, "this is no upload"),
        (only("a.bt", "x" * 256_000), 413, "an upload may have 256 kB at most"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_upload(member, body, status, message):
    answer = member.ask("PUT", "/agents", body)
    assert answer[0] == status
    assert message in answer[1]["error"]
    assert member.state()["files"] == {}


def test_an_upload_is_too_large_however_it_comes(host, member):
    assert member.ask("PUT", "/agents", (b" " * 10_000 for _ in range(30)))[0] == 413
    bomb = gzip.compress(json.dumps(only("a.bt")).encode() + b" " * 50_000_000)
    assert member.ask("PUT", "/agents", bomb, headers={"Content-Encoding": "gzip"})[0] == 400
    assert member.ask("PUT", "/agents", b"", headers={"Content-Length": str(10**12)})[0] == 413


def test_uploads_that_are_too_frequent_or_at_once(member):
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda _: member.ask("PUT", "/agents", only("a.bt")), range(2)))
    assert sorted(status for status, _ in answers) == [200, 429]
    assert (429, {"error": "your last upload is still being checked"}) in answers
    refusal = until(lambda: (answer := member.ask("PUT", "/agents", b""))[0] == 429 and answer[1])
    assert refusal["error"].startswith("too many uploads; try again in ")


def test_a_flood_of_requests_is_refused_to_that_member_alone(member, witness):
    assert any(member.ask("GET")[0] == 429 for _ in range(5000))
    assert witness.ask("GET")[0] == 200


@pytest.mark.parametrize("body", [{"key": "Up"}, {"key": 1}, b"\xff", b'{"key":"East","x":' + b"[" * 100_000])
def test_a_key_that_no_avatar_has(member, body):
    status, answer = member.ask("POST", "/avatar", body)
    assert (status, answer["error"]) == (
        400,
        "an avatar's key is one of North, East, South, West, Pick, Drop, Leave",
    )


def test_what_is_not_http(host):
    with host.connect() as connection:
        connection.sendall(b"\x16\x03\x01\x02\x00\x01" + b"\xff" * 100 + b"\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert host.ask("GET", "/api/world?after=-1") == (400, {"error": "`after` must be a whole number"})


def test_clients_that_stall_are_cut_off(host, member):
    """One never reads, one stops in its headers, and one in its body. They wait together, to save time."""
    member.send(program("for (0 >> I < 50) !Log['" + "x" * 900 + "'];"))
    member.hears("xxx")
    host.let_pass(20)
    head = f"HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {member.token}\r\n"
    with host.connect() as deaf, host.connect() as mute, host.connect() as slow:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.sendall(f"GET /api/me/log {head}\r\n".encode() * 90)
        mute.sendall(b"GET /api/world HTTP/1.1\r\nHo")
        slow.sendall(f"PUT /api/me/agents {head}Content-Length: 100\r\n\r\n{{".encode())
        assert b"HTTP/1.1 408" in slow.recv(1000)
        assert mute.recv(100) == b""
        port = deaf.getsockname()[1]
        until(lambda: port not in host.client_ports())
    member.send(counter(), restart=True)
    log = member.ask("GET", "/log?after=1")[1]
    assert 10 < len(log["lines"]) < 100
    assert log["missed"] > 1000
