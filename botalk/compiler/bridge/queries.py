"""Every question that Python asks of Prolog, as a typed function.

A query is a term that answer/2 of one rule file takes, and the answer is JSON. An answer depends on the
query alone, so any of them may come from a cache. To add a query, write a function here and a clause there.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NewType

from botalk.compiler.bridge import answer_cache, engine
from botalk.compiler.bridge.terms import Compound, Opaque, term
from botalk.compiler.diagnostic import Diagnostic, Fix, Label
from botalk.compiler.tree import UNBOUND, Node, String

# Terms that one query gives and another takes. prolog/summary.pl describes the first four.
Interface = NewType("Interface", Opaque)
Supplies = NewType("Supplies", Opaque)
Needs = NewType("Needs", Opaque)
SpawnNodes = NewType("SpawnNodes", Opaque)
# What a module must know of those that it uses. prolog/checks/modules.pl describes it.
Context = NewType("Context", Opaque)

_CHECKING = "bridge/checking"
_MOST_SUGGESTED_MODULES = 200


# One module


class Syntax(NamedTuple):
    """What the parser made of a file."""

    tree: Opaque
    errors: list[Diagnostic]
    # After an error, the words of the text that did not reach the tree.
    unread_words: list[str]

    @classmethod
    def of(cls, tree: Node | None, errors: list[Diagnostic], unread_words: list[str]) -> "Syntax":
        return cls(Opaque(term(tree or Node("module", 0, 0, 1, (None, [], [])))), errors, unread_words)


class Tree:
    """A file, as queries take it. `syntax` is called only if Prolog has to be asked."""

    def __init__(self, digest: str, syntax: Callable[[], Syntax]) -> None:
        self.key = digest
        self._syntax = syntax
        # By the name of a query, its latest text and answer: an editor asks the same of every unchanged file.
        self._latest: dict[str, tuple[str, Any]] = {}

    def _ask(self, rules: str, name: str, *arguments: object) -> Any:
        query = term(Compound(name, self.key, *arguments))
        asked, latest = self._latest.get(name, ("", None))
        answer = answer_cache.cached(
            query, lambda: latest if query == asked else engine.ask(rules, query, self.stored())
        )
        self._latest[name] = query, answer
        return answer

    def stored(self) -> engine.StoredTree:
        tree, errors, unread_words = self._syntax()
        syntax = Compound("invalid", errors[0].start, unread_words) if errors else "valid"
        return engine.StoredTree(self.key, tree, syntax)


class Summary(NamedTuple):
    name: str
    uses: list[str]
    spawns: list[str]
    # Those by which another agent could deal with it: of modules, beliefs, plans and goals.
    shared_names: list[str]
    valid_syntax: bool
    interface: Interface
    supplies: Supplies
    needs: Needs
    spawn_nodes: SpawnNodes


def summarise(tree: Tree) -> Summary:
    """What the checks across modules need to know of this one."""
    *plain, interface, supplies, needs, nodes = tree._ask(_CHECKING, "summarise")
    return Summary._make([*plain, *map(Opaque, (interface, supplies, needs, nodes))])


def check(tree: Tree, context: Context) -> list[Diagnostic]:
    """The errors and warnings within one module, but for those of its syntax."""
    return _diagnostics(tree._ask(_CHECKING, "check", context))


def translate(
    tree: Tree,
    context: Context,
    *,
    file_name: str,
    indent: int,
    interface: int,
    uses: list[str],
    portable: list[str],
    traced_text: str | None,
    spawns: Mapping[str, str] | None,
) -> str:
    """The Python for a module without errors. prolog/bridge/translating.pl describes the keywords."""
    facts = {
        "source": String(file_name),
        "indent": indent,
        "interface": interface,
        "uses": uses,
        "portable": portable,
        "traced": None if traced_text is None else String(traced_text),
        "spawns": None if spawns is None else list(spawns.items()),
    }
    given = [Compound(name, value) for name, value in facts.items() if value is not None]
    return str(tree._ask("bridge/translating", "translate", context, given))


# Modules together


class Missing(NamedTuple):
    """A module that was not found: the files that could have held it, and the modules that do exist."""

    file_names: list[str]
    other_modules: list[str]


class Unreadable(NamedTuple):
    why: str


class Linkable(NamedTuple):
    """A module of a program. `uses` has the link name of each module on its Uses line that was found."""

    link: str
    interface: Interface
    uses: list[str | Missing | Unreadable]


class Linked(NamedTuple):
    context: Context
    # Whether every module that it uses, directly or not, was found and parsed.
    complete: bool
    errors: list[Diagnostic]


class Unmet(NamedTuple):
    # A file that could meet the need would spell one of these.
    names: list[str]
    warning: Diagnostic


def link(modules: Sequence[Linkable]) -> list[Linked]:
    """Checks the Uses lines. A module must come after those that it uses, unless they form a cycle."""
    answer = ask(_CHECKING, "link", _graph(modules))
    return [Linked(Context(Opaque(text)), complete, _diagnostics(found)) for text, complete, found in answer]


def clashes(
    modules: Sequence[Linkable], groups: Sequence[tuple[str, ...]]
) -> dict[tuple[str, ...], Diagnostic]:
    """Those groups of link names that one agent cannot use together, each with a reason."""
    answer = ask(_CHECKING, "clashes", _graph(modules), groups)
    return {tuple(group): diagnostic_of(problem) for group, problem in answer}


def spawn_errors(
    nodes: SpawnNodes, children: Iterable[str | Missing | Unreadable], context: Context
) -> list[Diagnostic]:
    """`children` has one entry for each of the summary's `spawns`."""
    outcomes = [Compound("found", UNBOUND) if isinstance(each, str) else _failure(each) for each in children]
    return _diagnostics(ask(_CHECKING, "spawn_errors", nodes, outcomes, context))


def unmet_needs(
    needs: list[Needs],
    contexts: list[Context],
    supplies: list[Supplies],
    host_beliefs: Iterable[str],
    unread_words: Iterable[str],
) -> list[list[Unmet]]:
    """For each module's needs and context, the names that nothing creates or triggers.

    A word of a file that was not parsed may be any name.
    """
    assumed = [Compound("belief", name) for name in host_beliefs]
    assumed += [Compound("unread", word) for word in unread_words]
    answer = ask(_CHECKING, "unmet_needs", needs, contexts, [*supplies, assumed])
    return [[Unmet(names, diagnostic_of(problem)) for names, problem in module] for module in answer]


def _graph(modules: Sequence[Linkable]) -> list[Compound]:
    indexes = {module.link: index for index, module in enumerate(modules, 1)}

    def outcome(use: str | Missing | Unreadable) -> Compound:
        return Compound("found", indexes[use]) if isinstance(use, str) else _failure(use)

    return [
        Compound("module", indexes[name], name, interface, [*map(outcome, uses)])
        for name, interface, uses in modules
    ]


def _failure(use: Missing | Unreadable) -> Compound:
    if isinstance(use, Unreadable):
        return Compound("unreadable", use.why)
    return Compound("missing", use.file_names, use.other_modules[:_MOST_SUGGESTED_MODULES])


# For editors


class Mention(NamedTuple):
    """A name in a file, and what it stands for. prolog/editor/names.pl describes the fields."""

    kind: str
    name: str
    owner: str
    home: str
    start: int
    end: int
    node: str
    extent: tuple[int, int] | None


class Builtin(NamedTuple):
    group: str
    labels: list[str]
    help: str


class Message(NamedTuple):
    label: str
    help: str


class Shape(NamedTuple):
    labels: list[str]
    help: str


class Field(NamedTuple):
    # "plain", the name of a shape, or "list of " and the name of a shape.
    type: str
    help: str


class Keyword(NamedTuple):
    usage: str
    help: str


class Catalogue(NamedTuple):
    """All that is built in. Help is Markdown."""

    commands: dict[str, Builtin]
    # By order, then by option.
    options: dict[str, dict[str, str]]
    messages: dict[str, Message]
    # The options of `!Draw`.
    shapes: dict[str, Shape]
    colours: list[str]
    gamestate: dict[str, str]
    properties: dict[str, str]
    # By shape, then by name.
    fields: dict[str, dict[str, Field]]
    # The type of each Gamestate name that has fields.
    gives: dict[str, str]
    sections: dict[str, str]
    clauses: dict[str, str]
    # By the word and the rule of the grammar that has it.
    keywords: dict[tuple[str, str], Keyword]
    # The commands that wait.
    waiting: frozenset[str]
    # Those that have an effect, other than on the random stream.
    acting: frozenset[str]
    # The beliefs that the runtime makes.
    innate: list[str]


def mentions(tree: Tree, context: Context) -> list[Mention]:
    rows = tree._ask("editor/names", "mentions", context)
    return [Mention._make((*row, tuple(extent) or None)) for *row, extent in rows]


def is_built_in(kind: str, name: str) -> bool:
    """Whether the language gives a meaning to a command, plan or belief of this name."""
    return bool(ask("editor/names", "built_in", kind, name))


def catalogue() -> Catalogue:
    tables = ask("catalogue", "tables")
    options: dict[str, dict[str, str]] = {}
    for order, option, text in tables["options"]:
        options.setdefault(order, {})[option] = text
    fields: dict[str, dict[str, Field]] = {}
    for shape, name, *field in tables["fields"]:
        fields.setdefault(shape, {})[name] = Field(*field)
    return Catalogue(
        commands={name: Builtin(*rest) for name, *rest in tables["commands"]},
        options=options,
        messages={name: Message(*rest) for name, *rest in tables["messages"]},
        shapes={name: Shape(*rest) for name, *rest in tables["shapes"]},
        colours=tables["colours"],
        gamestate=dict(tables["gamestate"]),
        properties=dict(tables["properties"]),
        fields=fields,
        gives=dict(tables["gives"]),
        sections=dict(tables["sections"]),
        clauses=dict(tables["clauses"]),
        keywords={(word, rule): Keyword(*rest) for word, rule, *rest in tables["keywords"]},
        waiting=frozenset(tables["waiting"]),
        acting=frozenset(tables["acting"]),
        innate=tables["innate"],
    )


def problems(rules: str, name: str, *arguments: object) -> list[Diagnostic]:
    """For the other files of queries: one whose answer is a list of errors and warnings."""
    return _diagnostics(ask(rules, name, *arguments))


def ask(rules: str, name: str, *arguments: object) -> Any:
    """For the files of queries in this folder."""
    query = term(Compound(name, *arguments) if arguments else name)
    return answer_cache.cached(query, lambda: engine.ask(rules, query))


def _diagnostics(problems: list[dict[str, Any]]) -> list[Diagnostic]:
    return [*map(diagnostic_of, problems)]


def diagnostic_of(problem: dict[str, Any]) -> Diagnostic:
    """From the form that prolog/bridge/json_text.pl writes."""
    return Diagnostic(
        problem["severity"],
        problem["code"],
        problem["message"],
        problem["start"],
        problem["end"],
        next(iter(problem["hints"]), None),
        tuple(Label(*label) for label in problem["labels"]),
        tuple(Fix(*fix) for fix in problem["fixes"]),
    )
