"""The README's contest and the manual's proxy, as they are printed there."""

import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import tomllib
from urllib.request import urlopen

import pytest
from chromium import launch_chromium
from command_line import ROOT, spawn, write
from hosted import Host, Member, counter, until
from playwright.sync_api import expect
from system_programs import find, require


def blocks(page, heading, language):
    section = (ROOT / page).read_text(encoding="utf-8").partition(f"# {heading}\n")[2].partition("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@pytest.fixture
def members(cli, tmp_path):
    """After all the README's commands but those that install."""
    teacher, student = (
        [shlex.split(line, comments=True) for line in block.splitlines()]
        for block in blocks("README.md", "A contest for a class", "sh")
    )
    (install, add, serve), (_, copy, join) = teacher, student
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "optional-dependencies"
    ]
    assert install[2].strip(".[]") in extras
    assert serve == ["botalk", "host", "class"]
    shutil.copytree(ROOT / "examples/grid", tmp_path / "examples/grid")
    links = cli(*add[1:]).out
    assert links.count("\thttp://127.0.0.1:8420/#") == 2
    # The usual port may be taken.
    with Host(tmp_path / "class", grid=None) as host:
        members = [
            Member(host, *line.split("\t")) for line in links.replace("8420/", f"{host.port}/").splitlines()
        ]
        for member in members:
            subprocess.run(copy, check=True)
            assert cli(*(word.replace("LINK", member.link) for word in join[1:]), "--detach").status == 0
        yield members


def test_a_teacher_and_two_students_have_a_contest_in_three_commands_each(members):
    assert [member.name for member in members] == ["Ann", "Bob"]
    until(lambda: all(member.team()["score"] > 0 for member in members))
    assert [member.state()["faults"] for member in members] == [[], []]


def test_the_page_shows_that_contest(members):
    """`make picture` keeps its screenshot."""
    with launch_chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1180, "height": 690})
        page.goto(members[0].link)
        expect(page.locator("#mind")).to_contain_text("Habit", timeout=60_000)
        expect(page.locator("#avatar")).to_be_visible(timeout=60_000)
        page.keyboard.press("ArrowDown")
        expect(page.locator("tr.own td")).to_have_text(["Ann", "5", re.compile("[1-9]")], timeout=60_000)
        if picture := os.environ.get("BOTALK_TESTS_PICTURE"):
            page.screenshot(path=ROOT / picture)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_behind_the_manuals_tls_proxy(tmp_path, host, member):
    require("nginx")
    key, certificate = tmp_path / "privkey.pem", tmp_path / "fullchain.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    made = spawn(*request.split(), "-keyout", key, "-out", certificate, command=["openssl"])
    assert made.status == 0, made.err
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (server,) = blocks("docs/hosting.md", "Behind a TLS proxy", "nginx")
    server = server.replace(":8420", f":{host.port}").replace("listen 443", f"listen 127.0.0.1:{port}")
    drafts = "".join(
        f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = (
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {drafts} {server} }}"
    )
    # As root it looks for a group that not every system has.
    settings += f"user {tmp_path.owner()} {tmp_path.group()};"
    command = [find("nginx"), "-p", tmp_path, "-e", "stderr", "-c", write(tmp_path / "nginx.conf", settings)]

    with subprocess.Popen(command) as proxy:
        try:
            until(lambda: proxy.poll() is not None or is_listening(port))
            url, file = f"https://127.0.0.1:{port}/class/", write(tmp_path / "a.bt", counter())
            join = ["join", f"{url}#{member.token}", file, "--detach"]
            assert "certificate verify failed" in spawn(*join).err
            assert spawn(*join, env={"SSL_CERT_FILE": str(certificate)}).status == 0
            member.hears("count 1$")
            with urlopen(url, context=ssl.create_default_context(cafile=certificate)) as page:
                assert b'src="page/main.js"' in page.read()
        finally:
            proxy.terminate()
