"""The places at which a translation for tracing calls its society's `on_site`. See prolog/lower/sites.pl."""

from dataclasses import dataclass

from botalk.runtime.values.code import Module, Place


@dataclass(slots=True, eq=False)
class Site:
    """Just before a statement, a further pass of a loop, an `else if` or a condition. Rules have none."""

    module: Module
    # The Python name of its function, and the clause or section that this is: "Execute". Else "Command".
    function: str
    clause: str
    line: int
    # In characters, from the start of the source.
    offset: int
    # The site whose scope this one extends, and the Python name of each variable that is new since.
    earlier: "Site | None"
    declared: dict[str, str]
    # Its function may have waited since its last site.
    follows_wait: bool = False
    # Only arithmetic on variables has run since the last site, which stands earlier in the source.
    is_minor: bool = False
    # A tool may clear this in a minor site, which then does not call `on_site`, in any society.
    is_on: bool = True

    def then(self, line: int, offset: int, declared: dict[str, str], **sort: bool) -> "Site":
        return Site(self.module, self.function, self.clause, line, offset, self, declared, **sort)

    @property
    def place(self) -> Place:
        return Place(self.module.source, self.line)

    @property
    def title(self) -> str:
        """As in a fault's calls: "plan Walk", "!Distance", "InitPlans"."""
        return self.module.titles[self.function]

    @property
    def is_first(self) -> bool:
        """Whether its function begins here."""
        return self.earlier is None

    def scope(self) -> dict[str, str]:
        """The Python name of each visible variable, by its name in the source, oldest first."""
        chain: list[Site] = []
        site: Site | None = self
        while site is not None:
            chain.append(site)
            site = site.earlier
        return {name: python for site in reversed(chain) for name, python in site.declared.items()}
