"""One member's society: starting it, giving it a new upload, playing its turns, and saving it."""

import json
import zlib

import msgspec

from botalk.hosting.limits import MOST_MODULE
from botalk.hosting.messages import Play, Played, Reply, Start
from botalk.hosting.upload import Upload
from botalk.hosting.worker.compiling import modules_of
from botalk.hosting.worker.minds import shown_mind
from botalk.hosting.worker.world import MemberWorld
from botalk.runtime import Module
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.reloading.value_notes import ValueNotes
from botalk.runtime.saving import society_and_world, society_content
from botalk.runtime.values.code import with_dependencies
from botalk.worlds.grid.settings import settings_from
from botalk.worlds.grid.terrain import Terrain


class MemberSociety:
    def __init__(self, start: Start) -> None:
        self._world = MemberWorld(Terrain(settings_from(start.settings)), start.team)
        self._seed, self._budget = start.seed, start.budget
        # By file, the agents that uploads asked for, as against those that agents spawned.
        self._roster: dict[str, list[int]] = {}
        self._known_agents: dict[int, str] | None = None
        self._upload: Upload | None = None
        self._owes_minds = False
        if start.minds is None:
            self._begin_anew()
        else:
            self._restore(start.minds)
        if self._upload != start.upload:
            self._load(start.upload)

    def _begin_anew(self) -> None:
        self._society, self._roster = ObservableSociety(self._world, seed=self._seed), {}
        self._society.budget = self._budget

    def _restore(self, minds: bytes) -> None:
        content = json.loads(zlib.decompress(minds))
        self._society = ObservableSociety.from_snapshot(society_and_world(content)[0], self._world)
        self._society.budget = self._budget
        self._roster, self._upload = content["roster"], msgspec.convert(content["upload"], Upload)

    def saved(self) -> bytes | None:
        """None in the middle of a turn that has run out of budget. Then they come with that turn's end."""
        self._owes_minds = self._society.paused
        if self._owes_minds:
            return None
        content = society_content(self._society.snapshot())
        content |= {"roster": self._roster, "upload": msgspec.to_builtins(self._upload)}
        return zlib.compress(json.dumps(content, check_circular=False, separators=(",", ":")).encode(), 1)

    def load(self, upload: Upload) -> Reply:
        self._load(upload)
        return self.reply()

    def _load(self, upload: Upload) -> None:
        modules, self._upload = modules_of(upload), upload
        self._world.forget_faults()
        if self._society.stopped or not self._roster.keys() & modules.keys():
            self._begin_anew()
        else:
            policy = ValueNotes(upload.reload_values, self._world.notice)
            self._society.reload(*modules.values(), policy=policy)
        self._match_roster(modules, upload.agents)

    def _match_roster(self, modules: dict[str, Module], counts: dict[str, int]) -> None:
        """Agents die if their file is gone, or the youngest if fewer are wanted. Those lacking are added."""
        society = self._society
        staying = set(society.agents) - society.dying
        roster = {file: [each for each in ids if each in staying] for file, ids in self._roster.items()}
        files = {module.source for module in with_dependencies(modules.values())}
        leaving = {each for file, ids in roster.items() for each in ids[counts.get(file, 0) :]}
        leaving |= {agent.id for agent in society.living.values() if agent.module.source not in files}
        for each in leaving:
            society.remove(each)
        room = self._budget.agents - len(staying - leaving)
        self._roster = {file: roster.get(file, [])[:count] for file, count in counts.items()}
        for file, ids in self._roster.items():
            lacking = counts[file] - len(ids)
            if lacking > room:
                self._world.notice(f"Spawned agents leave too little of the budget for all those of {file}.")
            ids += [society.add(modules[file]) for _ in range(min(lacking, room))]
            room = max(0, room - lacking)

    def play(self, play: Play) -> Reply:
        society, world = self._society, self._world
        world.begin_turn(play)
        if society.stopped:
            return Reply(played=Played([], {}, {}))
        played = None
        if society.step():
            bodies = [agent.id for agent in society.living.values() if world.body_of(agent)]
            played, world.said = Played(bodies, world.acts, world.said), {}
            if society.stopped:
                world.notice("An agent said `!Stop`, so yours have left the world. Send them again to go on.")
        reply = self.reply()
        reply.played, reply.spent, reply.overspent = played, society.spent, society.overspent
        if self._owes_minds:
            reply.minds = self.saved()
        return reply

    def reply(self) -> Reply:
        living = () if self._society.stopped else self._society.living.values()
        agents = {agent.id: agent.name[:MOST_MODULE] for agent in living}
        is_news, self._known_agents = agents != self._known_agents, agents
        return Reply(lines=self._world.take_lines(), agents=agents if is_news else None)

    def mind(self, agent_id: int) -> bytes | None:
        if agent_id not in self._society.living:
            return None
        return msgspec.json.encode(shown_mind(self._society.mind(agent_id)))
