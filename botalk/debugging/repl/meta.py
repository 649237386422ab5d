"""The commands that start with `:`, one row each."""

import os
import re
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from botalk.debugging.repl.minds import mind_lines
from botalk.debugging.repl.session import MOST_TURNS, Refused, Session
from botalk.runtime import SaveError
from botalk.worlds.guarded import WorldError
from botalk.worlds.pictures import figure_lines

_MOST_UNDONE_SHOWN = 10


class Meta(NamedTuple):
    # In brackets if it may be left out.
    argument: str
    help: str
    action: Callable[[Session, str], None]


def is_meta(text: str) -> bool:
    return text.lstrip().startswith(":")


def run_meta(session: Session, line: str) -> None:
    """Raises Refused."""
    name, argument, *_ = *line.split(maxsplit=1), ""
    name, argument = name.removesuffix(";"), argument.strip()
    meta = COMMANDS.get(name.lower())
    if meta is None:
        raise Refused(f"there is no command `{name}`; `:help` lists them")
    if meta.argument != "FILE":
        argument = argument.partition("//")[0].strip().removesuffix(";")
    if not meta.argument.startswith("[") and bool(argument) != bool(meta.argument):
        raise Refused(f"write `{f'{name} {meta.argument}'.strip()}`")
    meta.action(session, argument)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Refused(f"expected a whole number, 0 or more, not `{text}`")
    return int(text)


def _id(text: str) -> int:
    """It may be written as it is shown: `Guard#2`."""
    return _number(text.rpartition("#")[2])


def _agents(session: Session, _: str) -> None:
    living = session.society.living
    # Consecutive ids of one module share a line.
    runs = groupby(
        enumerate(sorted(living)),
        lambda each: (each[1] - each[0], living[each[1]].name, each[1] == session.chosen),
    )
    for (_offset, _name, is_chosen), members in runs:
        first, *others = (agent_id for _position, agent_id in members)
        rest = f" to #{others[-1]}" if others else ""
        session.screen.show(f"{'*' if is_chosen else ' '} {living[first]}{rest}")


def _agent(session: Session, text: str) -> None:
    session.chosen = session.agent(_id(text)).id


def _mind(session: Session, text: str) -> None:
    me = session.agent(_id(text) if text else None)
    session.screen.show(f"{me} after turn {me.turn}")
    for line in mind_lines(session.society.own_mind(me.id), session.variables(me)):
        session.screen.show(line)


def _figures(session: Session, _: str) -> None:
    if (world := session.screen.chosen) is None:
        raise Refused("only a world has figures, and --world gives one")
    try:
        lines = figure_lines(world.figures())
    except WorldError as error:
        raise Refused(str(error)) from None
    for line in lines or ["This world has no figures."]:
        session.screen.show(line)


def _step(session: Session, text: str) -> None:
    last = session.society.turn + _number(text or "1")
    _note(session, session.step_until(lambda: session.society.turn == last, is_bounded=True))


def _run(session: Session, _: str) -> None:
    _note(session, session.step_until(lambda: False))


def _note(session: Session, obstacle: str | None) -> None:
    if obstacle:
        session.screen.note(f"{obstacle[0].upper()}{obstacle[1:]}.")


def _back(session: Session, text: str) -> None:
    count, timeline = _number(text or "1"), session.timeline
    wanted = session.society.turn - count
    turn = max(wanted, timeline.first_turn)
    try:
        undone = timeline.go_back(turn, keep_typed=count > 0)
    except SaveError as error:
        raise Refused(f"cannot go back: {error}") from None
    session.screen.note(f"Back after turn {turn}{', where this session began' * (wanted < turn)}.")
    for typed in undone[:_MOST_UNDONE_SHOWN]:
        first, *others = typed.split("\n")
        session.screen.note(f"  undone: {first}{' …' * bool(others)}")
    if undone[_MOST_UNDONE_SHOWN:]:
        session.screen.note(f"  and {len(undone) - _MOST_UNDONE_SHOWN} more")


def _save(session: Session, text: str) -> None:
    name = text[1:-1] if re.fullmatch(r"""'.+'|".+\"""", text) else text
    try:
        path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's can raise
        session.screen.save(session.society, path)
    except (OSError, SaveError, ValueError) as error:
        raise Refused(f"cannot save {name}: {getattr(error, 'strerror', None) or error}") from None
    session.screen.note(f"Saved turn {session.society.turn} in {name}.")


def _help(session: Session, _: str) -> None:
    session.screen.show("Type Botalk expressions, statements, plans, perceptions, rules and commands; or:")
    for name, meta in COMMANDS.items():
        session.screen.show(f"  {f'{name} {meta.argument}':<12} {meta.help}")


def _quit(session: Session, _: str) -> None:
    session.is_over = True


COMMANDS = {
    ":agents": Meta("", "List the agents.", _agents),
    ":agent": Meta("ID", "Choose the agent in which typed Botalk runs.", _agent),
    ":mind": Meta("[ID]", "Show an agent's variables, beliefs, plans, intentions and mail.", _mind),
    ":figures": Meta("", "Show the world's figures, such as scores.", _figures),
    ":step": Meta("[N]", "Run one turn, or N.", _step),
    ":run": Meta("", f"Run until nothing more can happen, for {MOST_TURNS} turns at most.", _run),
    ":back": Meta("[N]", "Go back one turn, or N. With 0, undo what was typed since the last turn.", _back),
    ":save": Meta("FILE", "Save the society, for --resume.", _save),
    ":help": Meta("", "Show this.", _help),
    ":quit": Meta("", "Leave, as Ctrl-D does.", _quit),
}
