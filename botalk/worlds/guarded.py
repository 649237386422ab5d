"""Stands between a society and the world that the user chose, and makes that world's mistakes readable."""

import inspect
import io
import sys
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from botalk.runtime import Agent, Command, Fault, FaultReport, World
from botalk.runtime.values.freezing import freeze_from
from botalk.worlds.pictures import Picture, PictureChecker, checked_figures
from botalk.worlds.rts.game import SetupError

Result = TypeVar("Result")


class WorldError(SetupError):
    """The user's world raised an exception, or gave what it may not. The message has its file and line."""


class Origin(Protocol):
    """The user's files that a world came from."""

    # The exceptions that already tell the user all that they need.
    passing: tuple[type[Exception], ...]

    def call(self, function: Callable[..., Result], *arguments: object) -> Result: ...

    def explained(self, error: BaseException) -> str: ...


class Silent(World):
    """Prints nothing. Put between a world and `World`, it keeps `super().speak` from printing twice."""

    def log(self, agent: Agent, text: str) -> None:
        pass

    def speak(self, agent: Agent, text: str) -> None:
        pass

    def fault(self, report: FaultReport) -> None:
        pass


class GuardedWorld(World):
    """It does not print what agents log or say, or their faults. Any method may raise WorldError.

    A world with no `origin` is built in, so its exceptions pass as they are. `on_print` gets what any other
    prints.
    """

    def __init__(
        self,
        make: Callable[[], World],
        origin: Origin | None = None,
        on_print: Callable[[str], None] | None = None,
    ) -> None:
        self._origin, self._on_print, self._printed = origin, on_print, io.StringIO()
        self._check_picture = PictureChecker()
        self.inner = self._run("__init__", make)
        self.senses = self.inner.senses
        if isinstance(self.senses, str) or not isinstance(self.senses, list | tuple | set | frozenset | dict):
            raise self._mistake("senses", f"it must be a list of the names of commands, not {self.senses!r}")

    @property
    def over(self) -> bool:  # type: ignore[override]
        over = self._run("over", getattr, self.inner, "over")
        if callable(over):
            raise self._mistake("over", "it must be true or false, and it is a method; add @property")
        return self._run("over", bool, over)

    def join(self, society: Any) -> None:
        self._run("join", self.inner.join, society)

    def state(self, agent: Agent, name: str) -> object:
        return self._value("state", self._run("state", self.inner.state, agent, name), "!Gamestate:", name)

    def call(self, command: Command) -> object:
        answer = self._run("call", self.inner.call, command)
        return self._value("call", answer, "the result of !", command.name)

    def end_turn(self, orders: list[Command]) -> None:
        self._run("end_turn", self.inner.end_turn, orders)

    def log(self, agent: Agent, text: str) -> None:
        self._tell("log", agent, text)

    def speak(self, agent: Agent, text: str) -> None:
        self._tell("speak", agent, text)

    def fault(self, report: FaultReport) -> None:
        self._tell("fault", report)

    def figures(self) -> dict[str, float]:
        return self._checked("figures", checked_figures, self._run("figures", self.inner.figures))

    def picture(self) -> Any:
        return self._run("picture", self.inner.picture)

    def checked_picture(self) -> Picture | None:
        return self._checked("picture", self._check_picture, self.picture())

    def save_state(self) -> object:
        return self._run("save_state", self.inner.save_state)

    def restore_state(self, state: Any) -> None:
        self._run("restore_state", self.inner.restore_state, state)

    def obstacle_to_saving(self) -> str | None:
        """Why a saved run would not go on as this one does."""
        if missing := [name for name in ("save_state", "restore_state") if not self._overrides(name)]:
            return f"{type(self.inner).__name__} has no {' or '.join(missing)}, so its state would be lost"
        return None

    def _overrides(self, name: str) -> bool:
        return getattr(type(self.inner), name) not in (getattr(World, name), getattr(Silent, name))

    def _tell(self, name: str, *arguments: object) -> None:
        if self._overrides(name):
            self._run(name, getattr(self.inner, name), *arguments)

    def _run(self, name: str, function: Callable[..., Result], *arguments: object) -> Result:
        if self._origin is None:
            return function(*arguments)
        stdout = sys.stdout
        if self._on_print is not None:
            sys.stdout = self._printed
        try:
            return self._origin.call(function, *arguments)
        except (Exception, SystemExit) as error:
            is_agents = isinstance(error, Fault) and name in ("state", "call", "log", "speak")
            # A signal ends a worker process with a subclass of SystemExit.
            is_signal = isinstance(error, SystemExit) and type(error) is not SystemExit
            if (
                is_agents
                or is_signal
                or isinstance(error, (BrokenPipeError, WorldError, *self._origin.passing))
            ):
                raise
            raise WorldError(f"the world failed in `{name}`, at {self._origin.explained(error)}") from error
        finally:
            sys.stdout = stdout
            if self._on_print is not None and self._printed.tell():
                text = self._printed.getvalue()
                self._printed.seek(0)
                self._printed.truncate()
                self._on_print(text)

    def _value(self, name: str, given: object, *source: str) -> object:
        if given is None or self._origin is None:
            return given
        return self._checked(name, lambda value: freeze_from(value, *source), given)

    def _checked(self, name: str, check: Callable[[object], Result], given: object) -> Result:
        try:
            return check(given)
        except RecursionError:
            raise self._mistake(name, "what it gives is nested too deeply") from None
        except Fault:
            raise
        except Exception as error:
            # Converting a value calls its methods, which may raise anything.
            raise self._mistake(name, str(error)) from error

    def _mistake(self, name: str, cause: str) -> WorldError:
        code = getattr(inspect.unwrap(getattr(type(self.inner), name)), "__code__", None)
        place = f", at {code.co_filename}:{code.co_firstlineno}" if code else ""
        return WorldError(f"the world's `{name}` is wrong{place}: {cause}")
