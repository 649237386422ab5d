"""Finding the function for a command, and calling it with values."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from botalk.helpers.importing import HelperFailed, PrivateImport
from botalk.project import did_you_mean
from botalk.runtime import Fault
from botalk.runtime.values.freezing import freeze_from
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.text import quoted
from botalk.worlds.rts.game import SetupError


@dataclass(frozen=True)
class Function:
    name: str
    home: PrivateImport
    body: Callable[..., object]

    def call(self, arguments: Sequence[object]) -> Value:
        """Raises Fault."""
        try:
            result = self.home.run(self.body, *arguments)
        except HelperFailed as failure:
            raise Fault(f"`!{self.name}` failed at {failure}") from None
        try:
            return freeze_from(result, "the result of !", self.name)
        except RecursionError:
            raise Fault(f"{self.place}: the result of !{self.name} is nested too deeply") from None
        except Exception as error:
            # Converting a result calls its methods, which may raise anything.
            raise Fault(f"{self.place}: {error}") from None

    @property
    def place(self) -> str:
        code = getattr(inspect.unwrap(self.body), "__code__", None)
        if code and any(code.co_filename == each.path for each in self.home.file.sources.values()):
            return f"{code.co_filename}:{code.co_firstlineno}"
        return self.home.file.path


def find_function(
    imports: Sequence[PrivateImport], name: str, labels: Sequence[str], declared_in: str
) -> Function:
    """In the first file that has the name. Raises SetupError."""
    home = next((each for each in imports if name in each.namespace), None)
    if home is None:
        files = " or ".join(each.file.path for each in imports)
        known = [key for each in imports for key, value in each.namespace.items() if callable(value)]
        hint = did_you_mean(name, known) or "write one, or give the command a body"
        raise SetupError(
            f"{declared_in} declares `!{name}`, but there is no function `{name}` in {files}; {hint}"
        )
    found = Function(name, home, home.namespace[name])
    if misfit := _misfit(found.body, labels):
        command = f"!{name}{quoted(list(labels)) if labels else ''}"
        raise SetupError(f"{found.place}: `{name}` cannot supply `{command}` of {declared_in}: {misfit}")
    return found


def _misfit(body: object, labels: Sequence[str]) -> str | None:
    if not callable(body):
        return f"it is a value of type {type(body).__name__}, and no function"
    if inspect.iscoroutinefunction(body) or inspect.isgeneratorfunction(body):
        return "a helper returns its result, with no `async` or `yield`"
    try:
        signature = inspect.signature(body)
    except (TypeError, ValueError):
        # Some functions in C do not tell.
        return None
    try:
        signature.bind(*labels)
    except TypeError as error:
        return f"{error}; it is given one argument for each label, in order"
    return None
