"""The bot that is being tuned: its tunable numbers, checked, and the bot that each candidate makes of it."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from botalk import stdlib
from botalk.compiler.modules import Finder, Missing, Unreadable
from botalk.match.bot import Bot
from botalk.match.compiled import CompiledBot
from botalk.match.compiling import compile_with
from botalk.project import FILE_NAME, ProjectError, Tunable, did_you_mean, read_project
from botalk.runtime import Module
from botalk.runtime.hooks import has_only_beliefs
from botalk.tuning.initial_beliefs import InitialBeliefs, NoNumber
from botalk.tuning.override import Numbers, free_name, override_file, override_text
from botalk.worlds.rts.game import SetupError


class TunableBot:
    def __init__(self, bot: CompiledBot, module: str | None, rivals: Collection[CompiledBot]) -> None:
        """`module` names the module to write. Raises ProjectError, CompileError or SetupError."""
        path = Path(bot.path)
        if path.name != FILE_NAME:
            raise SetupError(f"{path} is a single file; only a bot with a {FILE_NAME} has tunable numbers")
        self.compiled = bot
        self.project = project = read_project(path)
        self.standard = stdlib.contains(path)
        self._declared_in = project.tunables_source
        # Sorted, so that the order of the file's lines is no part of a study.
        self.tunables = sorted(self._declared_in.tunables, key=lambda each: each.entry)
        if not self.tunables:
            raise SetupError(
                f"{path} declares nothing tunable; add a table such as [tunable.Numbers], "
                'with lines such as "Name|Key|Entry" = [1, 10]'
            )
        taken = {link for each in (bot, *rivals) for link in each.modules}
        if module in taken:
            raise SetupError(
                f"{module} plays in this study, so it cannot be its result; choose another --module"
            )
        # The standard bot's result goes in the current folder, where another bot may use an earlier one.
        if self.standard and os.path.lexists(FILE_NAME):
            taken.update(read_project(Path(FILE_NAME)).everyone)
        # Nor is the result of tuning a bot that this one extends to be replaced.
        for folder in filter(project.ancestor_with, project.folders):
            taken.update(Finder().module_names(folder, None))
        self.module = module or free_name(taken)
        if self.standard:
            self.file = override_file(self.module, Path(), None)
        else:
            self.file = override_file(self.module, path.parent, project)
        self.numbers = self._current_numbers()
        self._check_overrides()

    def text(self, numbers: Numbers) -> str:
        return override_text(self.module, self.tunables, numbers)

    def with_numbers(self, numbers: Numbers) -> CompiledBot:
        place = self.project.path.with_name(self.file.name)
        bot = compile_with(self.project, self.module, place, self.text(numbers))
        # All candidates have the helpers that the study began with, even if their files change meanwhile.
        return replace(bot, helpers=self.compiled.helpers)

    def _current_numbers(self) -> Numbers:
        modules = _by_link(self.compiled)
        everyone = [modules[link] for link in self.compiled.everyone]
        shared = {used for module in everyone for used in module.lineage}
        numbers = {}
        for tunable in self.tunables:
            holder = modules[self._link(tunable.module)]
            for used in holder.lineage:
                if used not in shared and not has_only_beliefs(used):
                    raise self._declared_in.error(
                        ("tunable", tunable.module),
                        f"would give every agent the plans and perceptions of {used.name}",
                        "move the numbers to a module that has only beliefs and commands",
                    )
            try:
                InitialBeliefs([holder]).number(tunable.entry)
                numbers[tunable.entry] = InitialBeliefs([*everyone, holder]).number(tunable.entry)
            except NoNumber as missing:
                cause = f"cannot be tuned in {tunable.module}: {missing.cause}"
                raise self._error(tunable, cause, missing.hint) from None
        return numbers

    def _link(self, name: str) -> str:
        found = Finder().find(name, self.project.path.parent, self.project)
        if not isinstance(found, Missing | Unreadable):
            for link, module in self.compiled.modules.items():
                if os.path.realpath(module.path) == os.path.realpath(found.source.path):
                    return link
        hint = did_you_mean(name, self.compiled.modules.keys() - {name})
        raise self._declared_in.error(("tunable", name), "names a module that this bot does not run", hint)

    def _check_overrides(self) -> None:
        """Refuses a number that a later module sets again. It tries both bounds, as that may set either."""
        for numbers in (
            {each.entry: each.low for each in self.tunables},
            {each.entry: each.high for each in self.tunables},
        ):
            bot = self.with_numbers(numbers)
            modules = _by_link(bot)
            everyone = [modules[link] for link in bot.everyone]
            own = [*bot.services, *(link for role in bot.roles for link in role.modules)]
            own += [link for module in modules.values() for link in module.children.values()]
            for link in dict.fromkeys(own):
                self._check_kept(numbers, everyone, modules[link])

    def _check_kept(self, numbers: Numbers, everyone: list[Module], module: Module) -> None:
        agent = InitialBeliefs([*everyone, module])
        for tunable in self.tunables:
            wanted = tunable.entry, numbers[tunable.entry]
            if not agent.holds(*wanted):
                culprit = next(
                    used for used in module.lineage if not InitialBeliefs([*everyone, used]).holds(*wanted)
                )
                cause = f"is set again by {culprit.name}, which would undo the tuned value"
                raise self._error(tunable, cause, "set it in a module that is in `everyone`")

    def _error(self, tunable: Tunable, cause: str, hint: str | None) -> ProjectError:
        if self._declared_in is not self.project:
            hint = f"{hint + ', or ' if hint else ''}declare your own tunable numbers in {self.project.path}"
        return self._declared_in.error(("tunable", tunable.module, tunable.entry), cause, hint)


def _by_link(bot: CompiledBot) -> dict[str, Module]:
    return {module.link: module for module in Bot(bot).modules}
