"""The world that `--world` names, as plain data. Only `make` runs any of the user's Python."""

import hashlib
import tomllib
import types
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from botalk.compiler.errors import CompileError, ToolMissing
from botalk.helpers.importing import HelperFailed, PrivateImport
from botalk.loading import Loader, current_loader
from botalk.project import did_you_mean
from botalk.project.helper_files import HelperFile, read_helper_files
from botalk.runtime import World
from botalk.world_classes import arguments_for, check_methods
from botalk.worlds.guarded import GuardedWorld, Silent, WorldError
from botalk.worlds.rts.game import SetupError

if TYPE_CHECKING:
    from botalk.worlds.grid.settings import Settings

Result = TypeVar("Result")
GRID = "grid"
GRID_FILE = "grid.toml"


@dataclass(frozen=True)
class WorldChoice:
    """The built-in grid, or else a class in a file. It can be pickled, and made where its files are not."""

    grid: "Settings | None" = None
    file: HelperFile | None = None
    # None for the only world that the file defines.
    class_name: str | None = None
    # Each is NAME=VALUE. A grid's are in its settings already.
    options: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        """Of its contents. Where its files are is no part of it."""
        import msgspec

        options = sorted(parse_options(self.options).items())
        parts = msgspec.to_builtins(self.grid), self.file and self.file.digest(), self.class_name, options
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def make(
        self, seed: int, *, loader: Loader | None = None, on_print: Callable[[str], None] | None = None
    ) -> GuardedWorld:
        """A new world, for the caller to `join`. Its file is imported anew, so no two share a variable.

        It does not print what agents log or say. It and its methods raise SetupError for the user's mistakes.
        `loader` gives the modules that it asks `botalk.load` for, and `on_print` gets what it prints.
        """
        if self.file is None:
            from botalk.worlds.grid.world import GridWorld

            return GuardedWorld(lambda: _silenced(GridWorld)(self.grid, seed))
        try:
            origin = _WorldImport(self.file, loader)
        except HelperFailed as failure:
            raise WorldError(f"cannot import the world: {failure}") from None
        kind = _find_class(origin, self.class_name)
        check_methods(kind)
        arguments = arguments_for(kind, parse_options(self.options), seed)
        return GuardedWorld(lambda: _silenced(kind)(**arguments), origin, on_print)


class _WorldImport(PrivateImport):
    _role = "a world"
    # The errors of agents that a world loads are shown as any others are.
    passing: tuple[type[Exception], ...] = (CompileError, ToolMissing)

    def __init__(self, file: HelperFile, loader: Loader | None) -> None:
        self._loader = loader
        super().__init__(file)

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        token = current_loader.set(self._loader)
        try:
            return super().call(function, *arguments)
        finally:
            current_loader.reset(token)


def choose_world(name: str, options: Sequence[str] = (), folder: Path = Path()) -> WorldChoice:
    """`name` is `grid`, FILE.toml or FILE.py:CLASS. A grid.toml is looked for in `folder`, then in this one.

    Raises SetupError or OSError.
    """
    values = parse_options(options)
    if name == GRID or name.lower().endswith(".toml"):
        from botalk.worlds.grid.settings import read_settings

        return WorldChoice(read_settings(_grid_file(folder) if name == GRID else Path(name), values))
    file, _, class_name = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    if not file.endswith(".py") or (file != name and not class_name.isidentifier()):
        raise SetupError(f"there is no world `{name}`; --world takes {GRID}, FILE.toml or FILE.py:CLASS")
    if not Path(file).is_file():
        raise SetupError(f"cannot read the world {file}: there is no such file")
    return WorldChoice(None, read_helper_files([Path(file)])[0], class_name or None, tuple(options))


def parse_options(options: Sequence[str]) -> dict[str, Any]:
    """Each value is read as TOML, or else is a string. Raises SetupError."""
    values = {}
    for option in options:
        name, has_value, text = option.partition("=")
        if not (name and has_value):
            raise SetupError(f"--world-option takes NAME=VALUE, not `{option}`")
        try:
            (values[name],) = tomllib.loads(f"value = {text}").values()
        except (ValueError, RecursionError):
            values[name] = text
    return values


def _grid_file(folder: Path) -> Path:
    places = list(dict.fromkeys([folder / GRID_FILE, Path(GRID_FILE)]))
    if found := next((path for path in places if path.exists()), None):
        return found
    raise SetupError(f"--world {GRID} needs a map, and there is no {' or '.join(map(str, places))}")


def _find_class(origin: PrivateImport, name: str | None) -> type[World]:
    path, namespace = origin.file.path, origin.namespace
    worlds = {
        key: value
        for key, value in namespace.items()
        if isinstance(value, type) and issubclass(value, World) and value is not World
    }
    if name in worlds:
        return worlds[name]
    # Its base class may have been imported.
    own = [each for each in worlds.values() if each.__module__ == origin.file.name]
    if name is None and len(own) == 1:
        return own[0]
    if name in namespace:
        raise WorldError(f"`{name}` in {path} is not a subclass of botalk.World")
    if not worlds:
        raise WorldError(f"{path} has no subclass of botalk.World")
    if name is None:
        raise WorldError(
            f"{path} needs the name of its world, as in {path}:{[*worlds][-1]}; it has {', '.join(worlds)}"
        )
    hint = did_you_mean(name, list(worlds)) or f"it has {', '.join(worlds)}"
    raise WorldError(f"{path} has no class `{name}`; {hint}")


def _silenced(kind: type[World]) -> Any:
    if all(getattr(kind, name) is getattr(World, name) for name in ("log", "speak", "fault")):
        return kind
    return types.new_class(kind.__name__, (kind, Silent))
