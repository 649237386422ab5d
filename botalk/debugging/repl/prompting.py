"""The REPL in a terminal: the prompt, with its keys, colours and history."""

import signal
from collections.abc import Iterator
from itertools import count

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.styles import Style

from botalk.debugging.repl.meta import COMMANDS, is_meta
from botalk.debugging.repl.reading import carry_out, needs_more
from botalk.debugging.repl.session import Session
from botalk.highlighting import BotalkLexer

# The terminal's own colours, which suit its background.
_STYLE = {
    "prompt": "bold",
    "pygments.keyword": "ansimagenta",
    "pygments.operator.word": "ansimagenta",
    "pygments.name.function": "ansiblue",
    "pygments.name.class": "ansicyan",
    "pygments.literal.string": "ansigreen",
    "pygments.literal.number": "ansiyellow",
    "pygments.comment": "ansibrightblack",
    "pygments.error": "ansired",
}


def converse(session: Session) -> None:
    prompt: PromptSession[str] = PromptSession(
        history=_history(),
        lexer=PygmentsLexer(BotalkLexer),
        style=Style.from_dict(_STYLE),
        include_default_pygments_style=False,
        completer=_Completer(session),
        complete_while_typing=False,
        multiline=True,
        key_bindings=_keys(),
        prompt_continuation=lambda width, *_: "… ".rjust(width),
    )
    numbers = count(1)
    # However often it is pressed, Ctrl-C lets the turn end, so that the society stays whole.
    earlier = signal.signal(signal.SIGINT, lambda *_: setattr(session, "interrupted", True))
    try:
        while not session.is_over:
            me = session.society.living.get(session.chosen, "no agent")
            try:
                text = prompt.prompt([("class:prompt", f"[{session.society.turn}] {me}> ")])
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            session.interrupted = False
            carry_out(session, (f"{line}\n" for line in text.split("\n")), numbers)
    finally:
        signal.signal(signal.SIGINT, earlier)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif needs_more(buffer.text):
            buffer.newline()
        else:
            buffer.validate_and_handle()

    return keys


def _history() -> History:
    """It lasts only for this session where no file can be written."""
    try:
        path = user_state_path("botalk", ensure_exists=True) / "repl_history"
        path.open("ab").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        if is_meta(before):
            typed = before.lstrip()
            fitting = ((name, meta) for name, meta in COMMANDS.items() if name.startswith(typed))
            yield from (Completion(name, -len(typed), display_meta=meta.help) for name, meta in fitting)
            return
        # Imported only now, since the language server's library is slow to load.
        from botalk.debugging.repl.completing import completions

        for offer, length in completions(self._session, before):
            yield Completion(offer.text or offer.label, -length, offer.label, offer.detail)
