"""The host's own commands, and a world that outlives its server."""

import csv
import io
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest
from command_line import ROOT, spawn, write
from hosted import GRID, Host, Member, counter, program, until

STORED = ROOT / "tests/stored/0.2/class"
# It walks east and west by turns, so where it stands shows whether its mind and body are of one turn.
PACER = program(
    "Belief:Count|Me|N += 1; !Log['count ' + Belief:Count|Me|N];"
    "!Assert[!Body|X == 2 - Belief:Count|Me|N % 2, 'out of step'];"
    "if (!Body|X == 1) !Move['East']; else !Move['West'];",
    init="+Belief: Count|Me|{'N': 0};",
)


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "class") as host:
        yield host


def scores(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))[1:]


def steer(member, *keys):
    for key in keys:
        assert member.ask("POST", "/avatar", {"key": key})[0] == 200
        member.host.let_pass(2)


def test_a_killed_host_goes_on_from_its_last_stored_turn_with_every_upload(tmp_path):
    # With no pace, it is always in the middle of a turn.
    with Host(tmp_path, GRID.replace("pace = 20", "pace = 0")) as host:
        ann, bob = host.add("Ann"), host.add("Bob")
        ann.send(PACER)
        bob.send(counter())
        until(lambda: len(host.stored("SELECT 1 FROM minds")) == 2)
        before, workers = ann.counts()[-1], host.workers()
        bob.send(counter("latest"))
        assert host.stop(signal.SIGKILL) == -signal.SIGKILL
        until(
            lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers)
        )

        stored_turn = int(scores(host.act("scores"))[0][1])
        host.start()
        assert f"Round 1 is running, after turn {stored_turn:,}." in host.output
        assert int(bob.hears(r"latest (\d+)")[1]) > 1
        ann.assert_undisturbed()
        turn, count = ann.counts()[-1]
        assert turn > stored_turn > 0
        assert turn - count == before[0] - before[1]


def test_a_host_that_is_stopped_loses_no_turn_and_join_finds_it_again(host):
    ann = host.add("Ann")
    ann.send(PACER)
    ann.hears("count 2$")
    with host.following(ann) as join:
        assert "count" in join.stdout.readline()
        paused = host.pause()
        assert host.stop(signal.SIGINT) == 130
        assert host.output.endswith(f"Stored turn {paused['turn']} of round 1.\n")
        assert any(line.startswith("Trying again: cannot reach") for line in join.stdout)
        host.start()
        assert host.world() | {"number": 0} == paused | {"number": 0}
        host.act("resume")
        assert "The world answers again.\n" in join.stdout
        assert join.stdout.readline().startswith(f"[{paused['turn'] + 1}] A#1: count")
        ann.assert_undisturbed()
        host.act("remove", "Ann")
        assert "botalk: this token is wrong, or has been withdrawn; ask the host for a link\n" in join.stdout
        assert join.wait() == 2


def test_a_society_that_is_always_in_the_middle_of_a_turn_is_stored_too(host):
    ann = host.add("Ann")
    ann.send(counter(then="for (0 >> I < 3000) { }"), 10)
    ann.hears("Your agents lose turn")
    until(lambda: host.stored("SELECT 1 FROM minds") and len(ann.counts()) > 2)
    host.stop()
    again = Member(host.start(), "Ann", ann.link)
    assert int(again.hears(r"A#1: count (\d+)")[1]) > 1


def test_joining_a_paused_world_says_so(cli, host):
    host.pause()
    result = cli("join", host.add("Ann").link, write("a.bt", counter()), "--detach")
    assert result.err.endswith("The round is paused, so they wait for the host.\n")


def test_a_society_that_is_slow_to_start_does_not_hold_up_a_round(host):
    host.add("Ann").send(counter())
    host.pause()
    (old,) = until(host.workers)
    host.act("round")
    (new,) = until(lambda: [each for each in host.workers() if each != old])
    new.suspend()
    host.act("resume")
    until(lambda: (world := host.world())["round"] == 2 and world["turn"] > 3)


def test_a_full_disk_refuses_uploads_and_the_world_goes_on(host):
    ann, bob = host.add("Ann"), host.add("Bob")
    ann.send(counter())
    bob.send(counter())
    limits = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))

    status, answer = bob.ask("PUT", "/agents", {"files": {"a.bt": counter("new")}, "agents": {"a.bt": 1}})
    assert status == 507
    assert answer["error"] == "the host cannot use its disk (disk I/O error), so nothing has changed"
    assert bob.ask("DELETE", "/agents")[0] == 507
    until(lambda: "The world goes on, but a restart would lose its latest turns." in host.output)
    ann.assert_undisturbed()
    bob.assert_undisturbed()

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, limits)
    until(lambda: "The world is being stored again." in host.output)
    bob.send(counter("new"))
    bob.hears("new")
    assert host.stored("PRAGMA integrity_check") == [("ok",)]


def test_a_new_round_takes_the_file_as_it_is_and_keeps_the_old_scores(host):
    ann = host.add("=1+1")
    ann.send(counter())
    steer(ann, "East", "East", "Pick", *["East"] * 7, "Drop")
    assert ann.team()["score"] == 3
    turn = host.pause()["turn"]
    write(host.folder / "grid.toml", "turns = 10\n" + GRID.replace("Yard", "Final"))
    host.act("round")
    until(lambda: host.world()["round"] == 2)
    assert (host.world()["status"], ann.team()["bodies"]) == ("paused", [])
    host.act("resume")
    until(lambda: host.world()["status"] == "over")
    assert ann.counts()[-10:] == [(each, each) for each in range(1, 11)]
    assert host.ask("GET", "/api/map")[1]["name"] == "Final"

    rows = [["1", str(turn), "'=1+1", "3"], ["2", "10", "'=1+1", "0"]]
    assert scores(host.ask("GET", "/scores.csv")[1]) == rows
    host.stop()
    assert scores(host.act("scores")) == rows


def test_what_is_done_while_it_is_not_served_holds_when_it_is(host):
    ann = host.add("Ann")
    steer(ann, "East", "East", "Pick")
    host.stop()
    host.act("remove", "ann")
    again = host.add("Ann")
    write(host.folder / "grid.toml", "sight = 1\n" + GRID + "avatars = false\n")
    host.start()
    until(lambda: "grid.toml has changed. That takes effect with the next round." in host.output)
    assert again.team()["bodies"] == []
    assert len(host.world()["things"]) == 1
    assert again.ask("POST", "/avatar", {"key": "East"}) == (403, {"error": "this world has no avatars"})


def test_a_new_folder_gets_a_world_on_the_loopback_that_only_one_may_serve(tmp_path):
    with Host(tmp_path / "class", grid=None) as host:
        assert host.output.startswith(f"Wrote {host.folder}/grid.toml\n")
        listening = [each for each in psutil.Process(host.process.pid).net_connections() if not each.raddr]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        assert "already serving" in spawn("host", str(host.folder), "--port", "0").err
        result = spawn("host", str(tmp_path / "other"), "--port", host.port)
        assert result.status == 2
        assert f"cannot listen on port {host.port} of 127.0.0.1: Address already in use" in result.err


def test_the_stored_world_of_release_0_2_goes_on(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "class")
    with Host(folder, grid=None) as host:
        ann = Member(host, "Ann", (STORED / "link.txt").read_text().strip())
        assert host.ask("GET", "/scores.csv")[1].encode() == (STORED / "scores.csv").read_bytes()
        turn = host.world()["turn"]
        host.act("resume")
        assert ann.hears(r"^\[(\d+)\] A#1: count (\d+)").groups() == (str(turn + 1), str(turn + 1))
        ann.assert_undisturbed()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["elsewhere", "pause"],
            "there is no elsewhere/grid.toml; `botalk host elsewhere` starts a world",
        ),
        (["class", "add", "Bob", "ANN"], "there is already a member ANN"),
        (["class", "add", "Bob", "B\x1b[2J"], "a member's name is 1 to 40 printable characters"),
        (["class", "add", " "], "a member's name is 1 to 40 printable characters"),
        (["class", "add", *map(str, range(100))], "a world has 100 members at most"),
        (["class", "remove", "Ann", "Bob"], "there is no member Bob"),
        (["class", "add"], "`add` needs a member's name"),
        (["class", "pause", "Ann"], "`pause` takes no names"),
        (["class", "pause", "--port", "1"], "--port is for serving"),
    ],
)
def test_an_action_that_is_refused_changes_nothing(cli, arguments, message):
    write("class/grid.toml", GRID)
    cli("host", "class", "add", "Ann")
    result = cli("host", *arguments)
    assert result.status == 2
    assert message in result.err
    assert scores(cli("host", "class", "scores").out) == [["1", "0", "Ann", "0"]]


def test_links_have_the_address_of_the_proxy(cli):
    write("class/grid.toml", GRID + 'url = "https://example.org/class"\n')
    assert cli("host", "class", "add", "Ann").out.startswith("Ann\thttps://example.org/class/#")


def test_a_grid_with_teams_is_refused(cli):
    write("class/grid.toml", GRID + "[teams.Red]\n")
    assert "a hosted world has no `teams`, since each member is one" in cli("host", "class").err


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "has format 2, and this release reads 1; upgrade Botalk"),
        ("PRAGMA application_id = 7", "is not the store of a hosted world"),
        ("INSERT INTO world VALUES (1, x'7b')", "cannot read class/world.db"),
    ],
)
def test_a_store_that_cannot_be_read_is_left_alone(cli, tmp_path, statement, message):
    write("class/grid.toml", GRID)
    cli("host", "class", "add", "Ann")
    with closing(sqlite3.connect("class/world.db")) as database, database:
        database.execute(statement)
    before = (tmp_path / "class/world.db").read_bytes()
    result = spawn("host", "class", "--port", "0")
    assert result.status == 2
    assert message in result.err
    assert (tmp_path / "class/world.db").read_bytes() == before
