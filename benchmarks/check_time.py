"""The CPU time of a whole `botalk check` with no cached answers: of ABot, and of ten times as much."""

import os
import re
import tempfile
from collections.abc import Container
from pathlib import Path

from compile_time import ROUNDS, whole_process
from measuring import within
from mutating.programs import ABOT, Module, Place, Program, word

from botalk.project import FILE_NAME

COPIES = 10
# In the second shape, these modules stand once and all the copies use them.
LIBRARY = ("Kit", "Tuning")
# The nodes whose `name` is not the program's own to choose, or is no module, belief, plan or command.
_KEEP_THEIR_NAME = ("section", "entry", "field", "property", "gamestate", "argument")


def defined(module: Module, *, beliefs: bool) -> set[str]:
    """The names of a module, its commands, perceptions, plans and goals; and perhaps of its beliefs."""
    names = [node.args[0] for node in module.nodes("definition", "new_perception")]
    if beliefs:
        names += [node.args[1] for node in module.nodes("new_belief")]
        names += [node.args[0] for node in module.nodes("new_rule")]
    return {module.name, *module.goals, *map(word, names)} - {"Dying"}


def may_be_renamed(place: Place, commands: Container[str]) -> bool:
    """Variables are renamed too, since a bare name can be a belief, a plan or a module."""
    if place.node.kind != "name":
        return place.node.kind in ("declare", "var", "option")
    holder = place.parent.node
    if holder.kind == "command":
        return word(place.node) in commands
    if holder.kind == "clause":
        return holder.args[0] is not place.node
    return holder.kind not in _KEEP_THEIR_NAME


def renamed(module: Module, names: dict[str, str], commands: Container[str]) -> str:
    text = module.source.text
    nodes = [
        each.node for each in module.places if may_be_renamed(each, commands) and word(each.node) in names
    ]
    for node in sorted(nodes, key=lambda node: -node.start):
        new = text[node.start : node.end].replace(word(node), names[word(node)])
        text = text[: node.start] + new + text[node.end :]
    return text


def write_bot(folder: Path, copies: int, *, shared: bool) -> Path:
    """One bot of several ABots, which have either nothing in common, or their beliefs and a library."""
    abot = Program(ABOT)
    library = [module for module in abot.own if shared and module.name in LIBRARY]
    own = {name for module in abot.own for name in defined(module, beliefs=not shared)}
    common = {name for module in library for name in defined(module, beliefs=False)}
    if shared:
        # A module or a command with a belief's name is still renamed, or the copies would clash.
        beliefs = {name for module in abot.own for name in module.beliefs_read}
        own -= beliefs - abot.findable.keys() - abot.parameters.keys()
    folder.mkdir()
    services, roles = [], ""
    for copy in range(copies):
        names = {name: f"{name}{0 if name in common else copy}" for name in own}
        for module in abot.own:
            if copy == 0 or module not in library:
                text = renamed(module, names, abot.parameters)
                (folder / f"{names[module.name]}.bt").write_text(text, encoding="utf-8")
        services += [names[name] for name in abot.project.services]
        for role in abot.project.roles:
            roles += f"[[roles]]\nclasses = {list(role.classes)}\nwithout = {list(role.without)}\n"
            roles += f"modules = {[names[name] for name in role.modules]}\n"
    (folder / FILE_NAME).write_text(f"services = {services}\n{roles}", encoding="utf-8")
    return folder


def check(scratch: Path, cache: Path, bot: Path) -> float:
    """Only the grammar's tables and the compiled rules are left in the cache beforehand."""
    for entry in cache.glob("*"):
        if not re.match("grammar-|rules-", entry.name):
            entry.unlink()
    # Python's bytecode is kept, as it is in an installed copy.
    environment = os.environ | {
        "BOTALK_CACHE_DIR": str(cache),
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    return whole_process(environment, "check", bot)


def main(scratch: Path) -> bool:
    prepared = scratch / "cache"
    check(scratch, prepared, ABOT)
    empty = min(check(scratch, Path(tempfile.mkdtemp(dir=scratch)), ABOT) for _ in range(ROUNDS))
    cold = min(check(scratch, prepared, ABOT) for _ in range(ROUNDS))
    met = [
        within("ABot, with an empty cache: seconds", empty, 3),
        within("ABot, with the grammar and rules prepared: seconds", cold, 3),
    ]

    nothing = scratch / "nothing.bt"
    nothing.write_text("Agent: Nothing\n", encoding="utf-8")
    for shape, shared in ("separate", False), ("sharing", True):
        bots = [write_bot(scratch / f"{shape}{copies}", copies, shared=shared) for copies in (1, COPIES)]
        rounds = [[check(scratch, prepared, bot) for bot in (nothing, *bots)] for _ in range(ROUNDS)]
        start, small, large = map(min, zip(*rounds, strict=True))
        print(f"{shape} ABots: 1 in {small:.2f} s, {COPIES} in {large:.2f} s; starting is {start:.2f} s")
        met.append(within("  times the cost", large / small, 12))
        met.append(within("  times the cost, without starting", (large - start) / (small - start), 12))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        raise SystemExit(not main(Path(folder)))
