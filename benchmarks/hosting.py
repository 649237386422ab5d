"""A hosted world under load: a real `botalk host`, its members, and watchers who ask for what the page does.

    python benchmarks/hosting.py            30 members, 5,000 agents and 30 watchers, at 5 turns a second
    python benchmarks/hosting.py --pace 0 --turns 50000 --agents 300    memory and the store over a long run

It fails if the pace is not held, a member loses a turn, or memory or the store still grows late in the run.
The watchers run on the same cores as the host. Linux only.
"""

import argparse
import asyncio
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle, pairwise
from pathlib import Path

import aiohttp
import psutil

BOTALK = [sys.executable, "-m", "botalk"]
FORAGER = (Path(__file__).parent / "programs/forager.bt").read_text(encoding="utf-8")
SIDE = 100
SAMPLES = 10
UPLOAD_EVERY = 10
MOST_LATE_GROWTH = 1.05


def grid_file(pace):
    def symbol(x, z):
        if (x % 10 == 0 and z % 10 < 6) or min(x, z) == 0 or max(x, z) == SIDE - 1:
            return "#"
        return {(5, 5): "S", (15, 15): "D"}.get((x % 20, z % 20), ".")

    rows = "\n".join("".join(symbol(x, z) for x in range(SIDE)) for z in range(SIDE))
    return f'map = """\n{rows}\n"""\n[things.gold]\nscatter = 2000\nregrows = 10\n[host]\npace = {pace}\n'


class Member:
    def __init__(self, session, link, agents):
        self.session, self.agents = session, agents
        self.url, _, token = link.partition("#")
        self.headers = {"Authorization": f"Bearer {token}"}
        self.turns_seen = set()

    async def ask(self, route):
        async with self.session.get(f"{self.url}api/{route}", headers=self.headers) as answer:
            return await answer.json()

    async def send(self, version=0):
        files = {"forager.bt": FORAGER.replace("delivered ", f"delivered, in version {version}, ")}
        upload = {"files": files, "agents": {"forager.bt": self.agents}}
        async with self.session.put(f"{self.url}api/me/agents", json=upload, headers=self.headers) as answer:
            assert answer.ok, await answer.text()

    async def watch_world(self, arrivals):
        after = 0
        while True:
            began = time.monotonic()
            async with self.session.get(f"{self.url}api/world?after={after}") as answer:
                # A browser would parse the rest, on a machine of its own.
                after, turn = map(
                    int, re.match(rb'.*?"number":(\d+).*?"turn":(\d+)', await answer.read()).groups()
                )
            self.turns_seen.add(turn)
            arrivals.setdefault(turn, time.monotonic())
            await asyncio.sleep(began + 0.05 - time.monotonic())

    async def watch_mind(self):
        while True:
            await self.ask("me")
            await self.ask("me/agents/1")
            await asyncio.sleep(0.5)

    async def watch_log(self):
        after = 0
        while True:
            after = (await self.ask(f"me/log?after={after}"))["number"]
            await asyncio.sleep(0.2)


async def keep_uploading(members):
    for version, member in zip(count(1), cycle(members)):
        await asyncio.sleep(UPLOAD_EVERY)
        await member.send(version)


def sample(host, folder, workers):
    """Megabytes: of the server, of its workers with what they share counted once, and of the store."""
    return (
        host.memory_full_info().pss / 1e6,
        sum(each.memory_full_info().pss for each in workers) / 1e6,
        sum(file.stat().st_size for file in folder.glob("world.db*")) / 1e6,
    )


def cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


async def measure(host, folder, links, options):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        share, extra = divmod(options.agents, len(links))
        members = [Member(session, link, share + (at < extra)) for at, link in enumerate(links)]
        await asyncio.gather(*(each.send() for each in members))
        act(folder, "resume")
        for each in members:
            while len((await each.ask("me"))["agents"]) < each.agents:
                await asyncio.sleep(0.2)
        workers, arrivals = host.children(), {}
        watching = [
            job
            for each in members
            for job in (each.watch_world(arrivals), each.watch_mind(), each.watch_log())
        ]
        jobs = asyncio.gather(*watching, keep_uploading(members))
        first, began = (await members[0].ask("world"))["turn"], time.monotonic()
        cpu_before, samples = (cpu_seconds([host]), cpu_seconds(workers)), []
        print(f"{'turns':>8} {'server MB':>10} {'workers MB':>11} {'store MB':>9}")
        for part in range(1, SAMPLES + 1):
            while max(arrivals, default=0) < first + options.turns * part / SAMPLES:
                if jobs.done():
                    jobs.result()
                await asyncio.sleep(0.2)
            samples.append(await asyncio.to_thread(sample, host, folder, workers))
            print("{:8,} {:10.1f} {:11.1f} {:9.2f}".format(max(arrivals) - first, *samples[-1]), flush=True)
        last = max(arrivals)
        turns, rate = last - first, (last - first) / (arrivals[last] - began)
        server_ms = 1000 * (cpu_seconds([host]) - cpu_before[0]) / turns
        workers_ms = 1000 * (cpu_seconds(workers) - cpu_before[1]) / turns
        jobs.cancel()
        await asyncio.gather(jobs, return_exceptions=True)
        lost = sum([(await each.ask("me"))["lost_turns"] for each in members])
        score = sum(team["score"] for team in (await members[0].ask("world"))["teams"])

    print(f"{len(members)} members and watchers, {options.agents:,} agents, {score:,} deliveries")
    print(f"{rate:.2f} turns a second; CPU a turn: server {server_ms:.1f} ms, workers {workers_ms:.1f} ms")
    print(f"{lost} of the members' {turns * len(members):,} turns lost")
    missed = ["a member lost a turn"] * bool(lost)
    if options.pace:
        gaps = [1000 * (later - earlier) for earlier, later in pairwise(sorted(arrivals.values()))]
        seen = min(len(each.turns_seen & set(range(first + 1, last))) for each in members) / (turns - 1)
        print(f"Between turns: median {statistics.median(gaps):.0f} ms, longest {max(gaps):.0f} ms")
        print(f"Each watcher saw at least {seen:.1%} of the turns")
        missed += ["the pace"] * (rate < 0.99 * options.pace)
    else:
        for name, sizes in zip(
            ("the server", "the workers", "the store"), zip(*samples, strict=True), strict=True
        ):
            missed += [f"{name} grew"] * (sizes[-1] > MOST_LATE_GROWTH * sizes[SAMPLES // 2 - 1])
    return missed


def act(folder, *arguments):
    return subprocess.run(
        [*BOTALK, "host", folder, *arguments], capture_output=True, text=True, check=True
    ).stdout


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, default in {"members": 30, "agents": 5000, "turns": 600, "pace": 5}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "grid.toml").write_text(grid_file(options.pace), encoding="utf-8")
        act(folder, "pause")
        with subprocess.Popen(
            [*BOTALK, "host", folder, "--port", "0"], stderr=subprocess.PIPE, text=True
        ) as host:
            try:
                print(host.stderr.readline(), end="")
                added = act(folder, "add", *(f"Member{each}" for each in range(options.members)))
                missed = asyncio.run(measure(psutil.Process(host.pid), folder, added.split()[1::2], options))
            finally:
                host.terminate()
                print(host.stderr.read(), end="")
    print(f"Missed: {', '.join(missed)}" if missed else "Every aim is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
