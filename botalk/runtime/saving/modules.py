"""The modules of a saved society.

A file holds their Botalk source, which is compiled again. It holds no Python, so a later release can run it.
A module that was loaded compiled has no source, so the file only names it.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path

from botalk.runtime.errors import LoadError, SaveError
from botalk.runtime.linking import load_compiled
from botalk.runtime.saving.values import Data
from botalk.runtime.values.code import Finder, Module, combined, with_dependencies


def check_resumable(modules: Iterable[Module]) -> None:
    for module in with_dependencies(modules):
        if module.interface == 1:
            raise SaveError(
                f"the module {module.name} was compiled by release 0.1, and cannot be saved or copied; "
                "compile it again, or load its source"
            )


def check_savable(modules: Iterable[Module]) -> None:
    """Raises SaveError unless agents that run these can be saved to a file."""
    check_resumable(modules := with_dependencies(modules))
    for module in modules:
        if module.text is None and module.compiled_file is None and (module.link or module.sections):
            raise SaveError(f"the module {module.name} has no source, and cannot be saved")


def oldest_first(modules: Iterable[Module]) -> list[Module]:
    """With their dependencies. Load them in this order, since a reload takes the later for the newer."""
    return sorted(with_dependencies(modules), key=lambda module: module.load_order)


def describe_modules(modules: Sequence[Module]) -> Data:
    """Raises SaveError."""
    check_savable(modules)
    everything = oldest_first(modules)
    # The modules that were compiled together.
    programs: dict[Finder, list[Module]] = {module.find: [] for module in everything}
    for module in dict.fromkeys(each for user in everything for each in user.lineage):
        programs[module.find].append(module)
    numbers = {module: at for at, module in enumerate(each for group in programs.values() for each in group)}
    return {
        "programs": [[_describe(module, numbers) for module in program] for program in programs.values()],
        "used": [numbers[module] for module in modules],
    }


def _describe(module: Module, numbers: dict[Module, int]) -> Data:
    if not module.link:
        return {
            "name": module.name,
            "path": module.source,
            "combines": [numbers[part] for part in module.used],
        }
    described = {"link": module.link, "path": module.source, "file": module.file}
    if module.text is None:
        return described | {"compiled": _ways_to(Path(str(module.compiled_file))), "sha256": _digest(module)}
    spawns = {name: numbers[other] for name, other in module.spawned().items()}
    return described | {
        "source": module.text,
        "uses": [numbers[each] for each in module.used],
        "spawns": spawns,
    }


def _ways_to(file: Path) -> list[str]:
    """The path from the current folder still leads to it once that folder has moved."""
    here = Path.cwd()
    return [str(file), file.relative_to(here).as_posix()] if file.is_relative_to(here) else [str(file)]


def compiled_files(described: Data) -> list[str]:
    """The Python files that `load_modules` would run."""
    return [_found(each[0]["compiled"]) for each in described["programs"] if "compiled" in each[0]]


def _found(paths: list[str]) -> str:
    return next(filter(os.path.isfile, paths), paths[0])


def load_modules(described: Data, *, traced: bool = False) -> list[Module]:
    """Those that were given to `describe_modules`. Raises SaveError or ToolMissing."""
    loaded: list[Module] = []
    for program in described["programs"]:
        first = program[0]
        if "combines" in first:
            loaded.append(
                combined(first["name"], first["path"], [loaded[part] for part in first["combines"]])
            )
        elif "compiled" in first:
            loaded += _load_again(_found(first["compiled"]), program)
        else:
            loaded += _compile(program, loaded, traced)
    saved = (each for program in described["programs"] for each in program)
    _identify({module: each["file"] for module, each in zip(loaded, saved, strict=True) if "file" in each})
    return [loaded[number] for number in described["used"]]


def _identify(files: dict[Module, str]) -> None:
    """Says which file each is a version of, given those of the time of saving. A reload goes by that.

    A relative path may now lead elsewhere. It is followed, since the folder may have been moved or copied,
    unless it leads to nothing while the file is still where it was.
    """
    here = {file: module.file for module, file in files.items()}
    claims = Counter(here.values())
    for module, file in files.items():
        is_lost = os.path.isfile(file) and not os.path.isfile(here[file])  # noqa: PTH113 - Path's can raise
        is_taken = claims[here[file]] > 1 or here[file] in here
        module.file = file if is_lost or is_taken else here[file]


def _compile(program: Data, earlier: list[Module], traced: bool) -> Iterable[Module]:
    # The one place where the runtime needs the compiler, which may not be installed.
    loading, errors = import_module("botalk.loading"), import_module("botalk.compiler.errors")
    known: list[Module | str] = [*earlier, *(each["link"] for each in program)]
    texts = {
        each["link"]: loading.Text(
            each["path"],
            each["source"],
            [known[at] for at in each["uses"]],
            {name: known[at] for name, at in each["spawns"].items()},
        )
        for each in program
    }
    try:
        modules: dict[str, Module] = loading.load_texts(texts, traced=traced)
    except errors.CompileError as error:
        raise SaveError(f"its source does not compile:\n{error}") from error
    return modules.values()


def _load_again(file: str, program: Data) -> list[Module]:
    advice = "a society of compiled modules needs them as they were when it was saved"
    try:
        root = load_compiled(file)
        modules = [root.find(each["link"]) for each in program]
    except LoadError as error:
        raise SaveError(f"{error}; {advice}") from error
    for module, saved in zip(modules, program, strict=True):
        if _digest(module) != saved["sha256"]:
            raise SaveError(f"the module {module.name}, of {file}, has changed; {advice}")
        module.source = saved["path"]
    return modules


def _digest(module: Module) -> str:
    return hashlib.sha256(module.python.encode()).hexdigest()
