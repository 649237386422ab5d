"""A bot: its services, and the module that each of its entities runs."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

from botalk.helpers import Helpers
from botalk.match.compiled import CompiledBot
from botalk.runtime import Module
from botalk.runtime.linking import Unit, link
from botalk.runtime.values.code import combined
from botalk.worlds.rts.game import SetupError

_NO_ROLE = "NoRole"


class Bot:
    """Making one needs neither the parser nor SWI-Prolog."""

    def __init__(
        self, compiled: CompiledBot, linked: dict[str, Module] | None = None, in_use: Iterable[Module] = ()
    ) -> None:
        """A restored bot is given its modules, and the combinations of them that its agents run."""
        self.compiled = compiled
        self.name = compiled.name
        self._modules = linked or link(
            {name: Unit(each.python, each.path, each.source) for name, each in compiled.modules.items()}
        )
        self._everyone = [self._modules[name] for name in compiled.everyone]
        self._by_parts = {tuple(module.used): module for module in in_use}
        self.services = [self.as_service(self._modules[name]) for name in compiled.services]
        self._combinations: dict[tuple[str, ...], Module] = {}
        # For each combination, the classes of the first entity that had it.
        self.classes_met: list[Sequence[str]] = []

    @property
    def modules(self) -> list[Module]:
        return list(self._modules.values())

    def import_helpers(self) -> Helpers:
        """Runs its Python anew, for one side of one match. Raises SetupError."""
        helpers = Helpers()
        helpers.supply(self.compiled.helpers, self.modules)
        return helpers

    def module_for(self, classes: Sequence[str]) -> Module:
        """Raises SetupError if the roles that these classes match clash."""
        # Each module, with the number of the first role that brings it.
        brought: dict[str, int] = {}
        for number, role in enumerate(self.compiled.roles, 1):
            for name in role.modules if role.matches(classes) else ():
                brought.setdefault(name, number)
        names = tuple(brought)
        if names not in self._combinations:
            self._refuse_clashes(brought, classes)
            self._combinations[names] = self._with_everyone([self._modules[name] for name in names])
            self.classes_met.append(classes)
        return self._combinations[names]

    def as_service(self, module: Module) -> Module:
        return self._with_everyone([module])

    def _with_everyone(self, own: list[Module]) -> Module:
        parts = (*self._everyone, *own)
        if parts not in self._by_parts:
            name, source = (own[-1].name, own[-1].source) if own else (_NO_ROLE, self.compiled.path)
            self._by_parts[parts] = combined(name, source, list(parts))
        return self._by_parts[parts]

    def _refuse_clashes(self, brought: dict[str, int], classes: Sequence[str]) -> None:
        for first, second in combinations(brought, 2):
            if clash := self.compiled.clashes.get(frozenset((first, second))):
                raise SetupError(
                    f"{self.compiled.path}: roles {brought[first]} and {brought[second]} both match "
                    f"an entity with the classes {', '.join(classes)}, but {clash}; "
                    "rename one, let one module use the other, or part the roles with `without`"
                )


def load_bot(path: Path, *, traced: bool = False) -> Bot:
    """From a folder, its botalk.toml or one .bt file. Raises as `compile_bot` does."""
    # Imported here, so that a worker which only plays does not load the compiler.
    from botalk.match.compiling import compile_bot

    return Bot(compile_bot(path, traced=traced))
