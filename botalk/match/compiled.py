"""A compiled bot as plain data, which a process without the compiler can make a `Bot` of."""

from dataclasses import dataclass

from botalk.project import Role
from botalk.project.helper_files import HelperFile


@dataclass(frozen=True)
class CompiledModule:
    path: str
    source: str
    python: str


@dataclass(frozen=True)
class CompiledBot:
    """It can be pickled. Modules go by their link names throughout."""

    name: str
    # Its botalk.toml, or its only file.
    path: str
    modules: dict[str, CompiledModule]
    services: tuple[str, ...]
    roles: tuple[Role, ...]
    # Why two modules cannot be in one agent.
    clashes: dict[frozenset[str], str]
    everyone: tuple[str, ...] = ()
    helpers: tuple[HelperFile, ...] = ()
