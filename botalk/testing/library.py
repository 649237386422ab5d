"""The modules and bots that tests ask for while they run. Each is compiled once, however many ask."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from botalk.compiler.errors import CompileError
from botalk.compiler.modules import Finder, Missing, Unreadable
from botalk.compiler.program import compile_program
from botalk.loading import load_program
from botalk.match.bot import Bot, load_bot
from botalk.project import FILE_NAME, Project, did_you_mean, nearest_project_file
from botalk.project.helper_files import HelperFile, read_helper_files
from botalk.runtime import Fault, Module
from botalk.worlds.rts.game import SetupError

Made = TypeVar("Made")


class Library:
    def __init__(self, *, traced: bool = False) -> None:
        self._traced = traced
        # The text of every file compiled, by the path that its faults name.
        self.sources: dict[str, str] = {}
        self._finder = Finder()
        self._loaded: list[Module] = []
        # A string says why it could not be made.
        self._modules: dict[tuple[Path, ...], Module | str] = {}
        self._of_worlds: dict[Path, Module] = {}
        self._bots: dict[tuple[Path, ...], Bot | str] = {}
        self._helper_files: dict[tuple[Path, ...], tuple[HelperFile, ...]] = {}

    @property
    def modules(self) -> list[Module]:
        """Those that have been loaded so far. The debugger asks while another thread loads more."""
        bots = (bot for bot in list(self._bots.values()) if isinstance(bot, Bot))
        return [*self._loaded, *(module for bot in bots for module in bot.modules)]

    def load(self, path: Path, project: Project | None = None) -> Module:
        """Raises as `compile_program` does."""
        program = compile_program([path], project=project, traced=self._traced)
        self.sources |= {str(unit.path): unit.text for unit in program.units.values()}
        self._loaded += load_program(program)[:1]
        return self._loaded[-1]

    def load_once(self, path: Path) -> Module:
        """For a world, which each test makes anew. Raises as `load` does."""
        if path not in self._of_worlds:
            self._of_worlds[path] = self.load(path)
        return self._of_worlds[path]

    def helper_files(self, test_file: Path) -> tuple[HelperFile, ...]:
        """Those of its project. Raises OSError."""
        project = self._finder.project_of(test_file)
        paths = project.python if isinstance(project, Project) else ()
        if paths not in self._helper_files:
            self._helper_files[paths] = read_helper_files(paths)
        return self._helper_files[paths]

    def module(self, name: str, test_file: Path) -> Module:
        """Raises Fault."""
        if not name.isidentifier():
            raise Fault(f"`{name}` is not a module's name; name it as `Uses` does, with no folder and no .bt")
        project = self._finder.project_of(test_file)
        found = self._finder.find(name, test_file.parent, project)
        if isinstance(found, Missing):
            hint = did_you_mean(name, found.other_modules) or (
                f"there is no {' or '.join(found.file_names)} beside the test, on its project's paths "
                "or in the standard library"
            )
            raise Fault(f"the module `{name}` cannot be found; {hint}")
        if isinstance(found, Unreadable):
            raise Fault(f"the module `{name}` cannot be read: {found.why}")
        path = found.source.path
        if isinstance(project, Project):
            return _once(self._modules, (path, project.path), lambda: self.load(path, project))
        return _once(self._modules, (path,), lambda: self.load(path))

    def bot(self, path: str | None, test_file: Path) -> Bot:
        """By its path from the test's folder, or the nearest one. Raises Fault."""
        place = nearest_project_file(test_file.parent) if path is None else test_file.parent / path
        if place is None:
            raise Fault(f"there is no {FILE_NAME} in the test's folder or above it; `!PlayBot` takes a path")
        try:
            whole = place.resolve(strict=True)
        except (OSError, ValueError, RuntimeError):
            raise Fault(f"there is no bot at {place}") from None
        key = whole / FILE_NAME if whole.is_dir() else whole
        bot = _once(self._bots, (key,), lambda: load_bot(place, traced=self._traced))
        self.sources |= {each.path: each.source for each in bot.compiled.modules.values()}
        return bot


def _once(made: dict[tuple[Path, ...], Made | str], key: tuple[Path, ...], make: Callable[[], Made]) -> Made:
    if key not in made:
        try:
            made[key] = make()
        except (CompileError, SetupError) as error:
            made[key] = str(error)
        except OSError as error:
            made[key] = f"cannot read {error.filename}: {error.strerror}"
    result = made[key]
    if isinstance(result, str):
        raise Fault(result)
    return result
