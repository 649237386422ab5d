"""A whole society between two turns, without its world."""

from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.exclusive import Exclusive
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.errors import SaveError
from botalk.runtime.reloading.reload import Reload
from botalk.runtime.saving.agents import restore_agent, save_agent
from botalk.runtime.saving.mail import restore_mail, save_mail
from botalk.runtime.saving.modules import check_resumable, describe_modules, load_modules, oldest_first
from botalk.runtime.saving.values import Data, Reader, Writer
from botalk.runtime.values.code import Module


@dataclass(frozen=True)
class Snapshot:
    """Any number of societies can be made from one. Nothing changes it."""

    # What JSON can hold. It refers to modules by their positions in the list.
    data: dict[str, Data]
    modules: list[Module]

    def __deepcopy__(self, _memo: object) -> "Snapshot":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (oldest_first(self.modules), self.data, self.modules)


def _unpickled(_loaded_in_order: list[Module], data: dict[str, Data], modules: list[Module]) -> Snapshot:
    return Snapshot(data, modules)


class Parts(NamedTuple):
    """What a `Society` is made of."""

    state: SocietyState
    seed: int
    highest_id: int
    newcomers: dict[int, Agent]
    reload: Reload | None


def take_snapshot(parts: Parts) -> Snapshot:
    state, out = parts.state, Writer()
    with Exclusive(state):
        # A counter cannot be read without moving it on.
        state.sequence = count(sequence := next(state.sequence))
        everyone = (*state.agents.values(), *parts.newcomers.values())
        check_resumable({me.module for me in everyone})
        data = {
            "turn": state.turn,
            "seed": parts.seed,
            "highest_id": parts.highest_id,
            "stopped": state.stopped,
            "sequence": sequence,
            "reloaded": [out.module(module) for module in state.reloaded.values()],
            "will_reload": parts.reload and [out.module(module) for module in parts.reload.by_file.values()],
            "agents": [save_agent(out, me) for me in state.agents.values()],
            "newcomers": [save_agent(out, me) for me in parts.newcomers.values()],
            "dying": sorted(state.dead),
            "awake": sorted(state.awake),
            "mail": save_mail(out, state.outbox),
        }
        data["values"] = out.table()
    return Snapshot(data, list(out.modules))


def restore_snapshot(snapshot: Snapshot, state: SocietyState) -> Parts:
    """Fills a state that is new."""
    data, modules = snapshot.data, snapshot.modules
    with Exclusive(state):
        read = Reader(data["values"], modules)
        state.turn, state.stopped, state.sequence = data["turn"], data["stopped"], count(data["sequence"])
        state.next_perceive = state.turn + 1
        state.reloaded = _by_file(modules, data["reloaded"])
        for saved in data["agents"]:
            me = state.agents[saved["id"]] = restore_agent(read, state, saved)
            state.register(me.id, me.module)
        newcomers = {saved["id"]: restore_agent(read, state, saved) for saved in data["newcomers"]}
        state.dead, state.awake = set(data["dying"]), set(data["awake"])
        state.outbox = restore_mail(read, data["mail"])
    reload = None
    if data["will_reload"] is not None:
        reload = Reload(state, (), None)
        reload.by_file |= _by_file(modules, data["will_reload"])
    return Parts(state, data["seed"], data["highest_id"], newcomers, reload)


def society_content(snapshot: Snapshot, world_state: object = None) -> dict[str, Data]:
    """What the file of a society without a game holds."""
    out = Writer(snapshot.modules)
    world = {"state": out.value(world_state), "values": out.table()}
    modules = describe_modules(list(out.modules))
    return {"kind": "society", "modules": modules, "society": snapshot.data, "world": world}


def society_and_world(content: dict[str, Data], *, traced: bool = False) -> tuple[Snapshot, object]:
    """The reverse. Call it within `reading_save`."""
    if content["kind"] != "society":
        raise SaveError(f"it holds a {content['kind']}, which `botalk play --resume` goes on with")
    modules, world = load_modules(content["modules"], traced=traced), content["world"]
    return Snapshot(content["society"], modules), Reader(world["values"], modules).value(world["state"])


def _by_file(modules: list[Module], numbers: list[int]) -> dict[str, Module]:
    return {modules[number].file: modules[number] for number in numbers}
