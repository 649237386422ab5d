"""The files near a program that may belong to it: agents that work together need not use each other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from cachetools import LRUCache, cached

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.locks import fork_safe_lock
from botalk.compiler.modules import Finder, Module, identity
from botalk.compiler.parsed_file import word_pattern
from botalk.compiler.source import Source
from botalk.project import FILE_NAME, Project, ProjectError
from botalk.runtime.version import is_generated

# How much of the files nearby is taken in. Of the rest, only the words are known.
_MOST_NEIGHBOURS = 500
MOST_NEIGHBOUR_TEXT = 200_000
_MOST_CACHED_WORDS = 50_000
# A file with none of these words sends nothing, and runs no module that could.
WORDS_OF_CONTACT = frozenset({"SendMessage", "Achieve", "Attempt", "Intend", "Agents", "Spawn", "Uses"})


def read_nearby(
    files: Sequence[tuple[Path, Project | ProjectError | None]], finder: Finder
) -> Iterator[tuple[Source, list[Diagnostic]]]:
    """The first few of `Finder.neighbours`, as far as they can be read."""
    for path in islice(finder.neighbours(files), _MOST_NEIGHBOURS):
        with suppress(OSError):
            yield finder.read(path)


def partners(
    modules: Sequence[Module], paths: Sequence[Path], project: Project | None, finder: Finder
) -> tuple[list[Path], set[str]]:
    """The files nearby that may work with these modules, and the words of those that cannot be taken in."""
    places = [(path, project) for path in paths]
    places += [(user.path, user) for user in ([] if project else _projects_beside(paths, finder))]
    waiting = {source.path: source.text for source, _ in read_nearby(places, finder)}
    taken: list[Path] = []
    unread = {word for text in _compiled_only(paths, modules, waiting) for word in words_of(text)}
    allowance = MOST_NEIGHBOUR_TEXT
    while modules:
        names = {name for module in modules for name in module.file.summary.shared_names}
        in_contact = any(WORDS_OF_CONTACT & words_of(module.source.text) for module in modules)
        fresh = []
        for path, text in list(waiting.items()):
            words = words_of(text)
            if names & words and (in_contact or WORDS_OF_CONTACT & words):
                del waiting[path]
                if len(text) <= allowance:
                    allowance -= len(text)
                    fresh.append(path)
                else:
                    unread |= words
        taken += fresh
        modules = finder.graph(fresh, project).modules
    return taken, unread


def _projects_beside(paths: Sequence[Path], finder: Finder) -> Iterator[Project]:
    """Those that have these files' folder on their `paths`, and lie next to it: a library's users."""
    for folder in dict.fromkeys(identity(path.parent) for path in paths):
        with suppress(OSError):
            for file in sorted(islice(folder.parent.glob(f"*/{FILE_NAME}"), _MOST_NEIGHBOURS)):
                project = finder.project_in(file)
                if isinstance(project, Project) and folder in map(identity, project.folders):
                    yield project


def _compiled_only(paths: Sequence[Path], modules: Sequence[Module], others: Iterable[Path]) -> Iterator[str]:
    """The text of each compiled module beside these files whose source is not at hand."""
    sources = {path.stem for path in (*others, *(module.source.path for module in modules))}
    for folder in dict.fromkeys(path.parent for path in paths):
        for path in islice(sorted(folder.glob("*.py")), _MOST_NEIGHBOURS):
            with suppress(OSError, UnicodeDecodeError):
                if path.stem not in sources and is_generated(path):
                    with path.open(encoding="utf-8") as file:
                        yield file.read(MOST_NEIGHBOUR_TEXT)


# An editor asks for the same neighbours at each check.
@cached(
    LRUCache(_MOST_CACHED_WORDS, lambda words: min(len(words) + 100, _MOST_CACHED_WORDS)),
    lock=fork_safe_lock(),
)
def words_of(text: str) -> frozenset[str]:
    return frozenset(word_pattern(text).findall(text))
