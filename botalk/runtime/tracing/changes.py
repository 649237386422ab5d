"""Belief changes and mail: stand-ins for the functions that generated code calls, and the Mail step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from botalk.runtime import access, beliefs, data, mail
from botalk.runtime.agent import Agent
from botalk.runtime.meter import meter
from botalk.runtime.text import brief, reference
from botalk.runtime.tracing.events import Place, here
from botalk.runtime.tracing.holdings import Holdings, holds
from botalk.runtime.values import LISTS, Belief, Clause, Key, Plan, Value, as_key

# By the name that generated code calls: the message's type, and the function that opens it.
_MESSAGES: dict[str, tuple[str, Clause | None]] = {
    "tell": ("Tell", None),
    "send_forget": ("Forget", mail._open_forget),
    "ask": ("Ask", mail._open_ask),
    "achieve": ("Achieve", mail._open_achieve),
    "abandon": ("Abandon", mail._open_abandon),
    "tell_how": ("TellHow", mail._open_tell_how),
    "forget_how": ("ForgetHow", mail._open_forget_how),
}
_TYPES = {opener: kind for kind, opener in _MESSAGES.values()}


class Emit(Protocol):
    def __call__(self, me: Agent, kind: str, text: str, place: Place | None, /, **fields: object) -> None: ...


def _content(content: Value) -> str:
    if type(content) is mail.Reference:
        return content.name if content.key is None else reference(content.name, content.key)
    return content.name if type(content) is Plan else content if type(content) is str else brief(content)


class Changes:
    def __init__(self, emit: Emit, follows: Callable[[Agent], bool]) -> None:
        self._emit = emit
        self._follows = follows
        self._holdings = Holdings()

    def stand_ins(self) -> dict[str, Clause]:
        senders = {
            name: partial(self._send, kind, getattr(mail, name)) for name, (kind, _) in _MESSAGES.items()
        }
        return {
            **senders,
            "tell_new": lambda me, receiver, *parts, **named: senders["tell"](
                me, receiver, beliefs.new_belief(me, *parts, **named)
            ),
            "believe": self._believe,
            "forget": self._forget,
            "forget_all": self._forget_all,
            "put": self._put,
            "update": self._update,
            "append": self._append,
            "remove": self._remove,
        }

    def _believe(self, me: Agent, *parts: Value, **named: Value) -> Belief:
        made = beliefs.believe(me, *parts, **named)
        self._stored(me, made)
        return made

    def _stored(self, me: Agent, belief: Belief) -> None:
        if self._follows(me):
            for entry, value in belief.data.items():
                self._holdings.add(me, belief, entry, value)
            shown = brief(belief)
            self._emit(me, "store", shown, here(), belief=belief.name, key=belief.key, value=shown)

    def _forget(self, me: Agent, name: str, key: Value) -> None:
        held = beliefs.belief(me, name, key)
        beliefs.forget(me, name, key)
        self._removed(me, [] if held is None else [held])

    def _forget_all(self, me: Agent, name: str) -> None:
        held = list(me.beliefs.get(name, {}).values())
        beliefs.forget_all(me, name)
        self._removed(me, held)

    def _removed(self, me: Agent, gone: list[Belief]) -> None:
        for belief in gone if self._follows(me) else ():
            shown = reference(belief.name, belief.key)
            self._emit(me, "remove", shown, here(), belief=belief.name, key=belief.key)

    def _put(self, value: Value, holder: Value, at: Value) -> None:
        access.put(value, holder, at)
        self._changed(holder, at, access.item(holder, at))

    def _update(self, operator: Clause, value: Value, holder: Value, at: Value) -> None:
        access.update(operator, value, holder, at)
        self._changed(holder, at, access.item(holder, at))

    def _append(self, items: Value, value: Value) -> None:
        data.append(items, value)
        self._changed(items, None, value)

    def _remove(self, holder: Value, at: Value) -> Value:
        size = len(holder.data if type(holder) is Belief else holder) if _has_parts(holder) else 0
        removed = data.remove(holder, at)
        if access.length(holder) < size:
            self._changed(holder, at, None)
        return removed

    def _changed(self, holder: Value, at: Value, added: Value) -> None:
        me = meter.agent
        if me is None or not self._follows(me):
            return
        owner: tuple[Belief, Key] | None = (
            (holder, as_key(at))
            if type(holder) is Belief and holds(me, holder)
            else self._holdings.owner(holder)
        )
        if owner is not None:
            belief, entry = owner
            self._holdings.add(me, belief, entry, added)
            value = brief(belief.data.get(entry))
            shown = f"{reference(reference(belief.name, belief.key), entry)} = {value}"
            self._emit(
                me, "assign", shown, here(), belief=belief.name, key=belief.key, entry=entry, value=value
            )

    def _send(self, kind: str, send: Clause, me: Agent, receiver: Value, content: Value) -> None:
        send(me, receiver, content)
        if self._follows(me):
            self._sent(me, kind, receiver, _content(content))

    def _sent(self, me: Agent, kind: str, receiver: Value, content: str) -> None:
        living = me.stage.agents
        if receiver is mail.BROADCAST:
            whom, ids = "all", [other for other in living if other != me.id]
        else:
            named = receiver if type(receiver) in LISTS else [receiver]
            whom, ids = brief(receiver), [int(other) for other in named if other in living]
        shown = f"{kind} to {whom}{'' if ids else ', which reaches nobody'}: {content}"
        self._emit(me, "send", shown, here(), type=kind, to=ids, content=content)

    def opening(self, me: Agent, letters: list[Any]) -> Iterator[Any]:
        """Hands the Mail step one letter at a time, and sees what each has done."""
        for letter in letters:
            told = type(letter) is Belief
            opener, sender, about = (None, letter.source, letter) if told else letter
            kind, content = _TYPES[opener], _content(about)
            self._emit(
                me,
                "open",
                f"{kind} from {sender}: {content}",
                None,
                type=kind,
                sender=sender,
                content=content,
            )
            concerned = _held(me, about) if type(about) is mail.Reference else []
            yield letter
            if told and holds(me, letter):
                self._stored(me, letter)
            elif kind == "Forget":
                self._removed(me, concerned)
            elif kind == "Ask":
                for answer in concerned:
                    self._sent(me, "Tell", sender, brief(answer))


def _has_parts(value: Value) -> bool:
    return type(value) in (list, dict, Belief)


def _held(me: Agent, about: mail.Reference) -> list[Belief]:
    group = me.beliefs.get(about.name, {})
    if about.key is None:
        return list(group.values())
    return [group[about.key]] if about.key in group else []
