"""Snapshots of what agents believe and intend. Looking runs none of their code."""

import math
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from operator import is_
from types import GeneratorType
from typing import Any

from botalk.report.bounded import Tables
from botalk.report.excerpts import content, title
from botalk.report.places import Places
from botalk.runtime import Agent, Belief, Module
from botalk.runtime.agent import PlanState
from botalk.runtime.stage import Stage
from botalk.runtime.values import UNCHANGING

MAX_AGENTS = 1000
_MAX_PLANS = 100
_MAX_REMEMBERED = 20_000
# For the beliefs of one snapshot, in bytes, and what a row takes beside its text.
_ROOM = 2_000_000
_ROW_SIZE = 20

# A belief's title, row and size.
_Written = tuple[str, tuple[str, int, int | None], int]


class Minds:
    def __init__(self, stage: Stage, places: Places) -> None:
        self.followed: dict[int, Agent] = {}
        self.most_agents = 0
        self._stage = stage
        self._places = places
        self._population: tuple[int, Agent | None] = (0, None)
        # The kinds of those who were followed, since beliefs and letters outlive their senders.
        self._remembered: dict[int, int] = {}
        # Beliefs that hold nothing changeable, with what they held when they were written out.
        self._written: dict[Belief, tuple[tuple[object, ...], _Written]] = {}

    def kind_of(self, agent_id: int) -> int | None:
        agent = self._stage.agents.get(agent_id)
        return self._remembered.get(agent_id) if agent is None else self._places.kind(agent.module)

    def follow(self) -> None:
        """Of too many agents, it takes the oldest of each module in turn."""
        agents = self._stage.agents
        population = len(agents), next(reversed(agents.values()), None)
        if population == self._population:
            return
        self._population = population
        self.most_agents = max(self.most_agents, len(agents))
        by_module: dict[Module, list[Agent]] = {}
        for agent in agents.values():
            by_module.setdefault(agent.module, []).append(agent)
        in_turn = filter(None, chain.from_iterable(zip_longest(*by_module.values())))
        self.followed = {agent.id: agent for agent in islice(in_turn, MAX_AGENTS)}
        if len(self._remembered) > _MAX_REMEMBERED:
            self._remembered = dict(islice(self._remembered.items(), _MAX_REMEMBERED // 2, None))
        self._remembered |= {each.id: self._places.kind(each.module) for each in self.followed.values()}

    def snapshot(self) -> Tables:
        tables: Tables = {"agents": {}}
        earlier, self._written = self._written, {}
        counts = {agent: sum(map(len, agent.beliefs.values())) for agent in self.followed.values()}
        room = _ROOM
        # The smallest first, so that the room they leave goes to the larger.
        for done, agent in enumerate(sorted(counts, key=counts.__getitem__)):
            rows = tables[f"beliefs {agent.id}"] = {}
            share = room // (len(counts) - done)
            for belief in _names_in_turn(agent):
                name, row, size = self._write(belief, earlier)
                if size > share:
                    break
                rows[name] = row
                share -= size
                room -= size
            tables[f"plans {agent.id}"] = {
                name: self._plan(state) for name, state in islice(agent.plans.items(), _MAX_PLANS)
            }
            left_out = counts[agent] - len(rows), max(0, len(agent.plans) - _MAX_PLANS)
            tables["agents"][str(agent.id)] = self._places.kind(agent.module), *left_out
        return tables

    def _write(self, belief: Belief, earlier: dict[Belief, tuple[tuple[object, ...], _Written]]) -> _Written:
        data = belief.data
        parts = (belief.believe_true, *data, *data.values()) if len(data) < 50 else None
        known = earlier.get(belief)
        if known and parts and len(parts) == len(known[0]) and all(map(is_, parts, known[0])):
            self._written[belief] = known
            return known[1]
        name, text = title(belief.name, belief.key), content(belief)
        size = _ROW_SIZE + len(ascii(name + text))
        written = name, (text, belief.source, self.kind_of(belief.source)), size
        if parts and UNCHANGING.issuperset(map(type, parts)):
            self._written[belief] = parts, written
        return written

    def _plan(self, state: PlanState) -> tuple[Any, ...]:
        """Its state, a remark, and its file and line: that of the wait, if it is waiting."""
        run = state.run
        plan = state.plan if run is None else run.plan
        line, remark = plan.line, ""
        if run is not None:
            word = "waiting"
            ends = ["a condition"] * (run.until is not None)
            ends += [] if run.due == math.inf else [f"turn {run.due:.0f}"]
            remark = f"for {' or '.join(ends)}" if ends else "for ever"
            if isinstance(run.steps, GeneratorType) and run.steps.gi_frame is not None:
                line = plan.module.source_line(run.steps.gi_frame.f_lineno)
        elif state.mark:
            word, remark = "triggered", "" if plan.conditions is None else "runs when its conditions hold"
        elif plan.on:
            word, remark = "listening", f"for {', '.join(plan.on)}"
        else:
            word = "dormant"
        if state.queue:
            remark += f"; {len(state.queue)} queued"
        return word, remark, self._places.file(plan.module.source), line


def _names_in_turn(agent: Agent) -> Iterator[Belief]:
    """So that a large group cannot crowd out the small ones."""
    groups = [group.values() for group in agent.beliefs.values()]
    return (each for each in chain.from_iterable(zip_longest(*groups)) if each is not None)
