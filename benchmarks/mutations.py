"""How many mistakes `botalk check` reports, when they are put into working programs one at a time.

A mistake is caught if a diagnostic that the unchanged program lacks starts on the changed line. It is fixed
if a quick fix of that diagnostic gives back the original text. mutating/operators.py makes the mistakes.
The programs are ABot, the starter bot, the examples, and a model-written bot with what those hardly use:
technologies, formations and goals for other agents.
"""

import argparse
import os
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from measuring import within
from mutating.operators import KINDS, Mutant, mutants
from mutating.programs import ABOT, ROOT, STDLIB, Program

from botalk.cli.commands import check
from botalk.compiler.analysis import Workspace
from botalk.project import FILE_NAME

AIM = 90


@dataclass(frozen=True)
class Finding:
    path: Path
    line: int
    code: str
    message: str
    # The file's text after each quick fix.
    fixed: tuple[str, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{os.path.relpath(self.path)}:{self.line}: {self.code}: {self.message}"


@dataclass(frozen=True)
class Outcome:
    mutant: Mutant
    new: list[Finding]

    @property
    def on_its_line(self) -> list[Finding]:
        return [
            each for each in self.new if (each.path, each.line) == (self.mutant.source.path, self.mutant.line)
        ]

    @property
    def fixed(self) -> bool:
        return any(self.mutant.source.text in each.fixed for each in self.on_its_line)


def own_folders() -> list[Path]:
    examples = sorted({path.parent for path in (ROOT / "examples").rglob("*.bt")})
    starter = ROOT / "botalk/templates/starter"
    others = [folder for folder in examples if folder.resolve() != starter]
    return [ABOT, starter, *others, ROOT / "benchmarks/programs/phalanx"]


def check_folder(folder: Path, overlay: dict[Path, str]) -> list[Finding]:
    """What `botalk check FOLDER` reports."""
    found = []
    for report in Workspace(overlay).check(*check.files_to_check([str(folder)])):
        path, text = report.source.path.resolve(), report.source.text
        for each in report.diagnostics:
            fixed = tuple(text[: fix.start] + fix.text + text[fix.end :] for fix in each.fixes)
            found.append(Finding(path, report.source.position(each.start)[0], each.code, each.message, fixed))
    return found


def check_with_project(folder: Path, text: str) -> list[Finding]:
    """The same for a copy of the folder that has this as its botalk.toml."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        # The standard modules are found from any folder, and copies of them would hide them.
        if not folder.is_relative_to(STDLIB):
            shutil.copytree(folder, copy, dirs_exist_ok=True)
        (copy / FILE_NAME).write_text(text, encoding="utf-8")
        found = check_folder(copy, {})
    return [
        replace(each, path=folder / each.path.relative_to(copy)) if each.path.is_relative_to(copy) else each
        for each in found
    ]


@cache
def unchanged(program: Program) -> list[Finding]:
    of_copy = check_with_project(program.folder, program.project.text) if program.is_bot else []
    return list(dict.fromkeys(check_folder(program.folder, {}) + of_copy))


def outcome(mutant: Mutant) -> Outcome:
    if mutant.in_project_file:
        found = check_with_project(mutant.program.folder, mutant.text)
    else:
        found = check_folder(mutant.program.folder, {mutant.source.path: mutant.text})
    return Outcome(mutant, [each for each in found if each not in unchanged(mutant.program)])


def percent_caught(outcomes: list[Outcome]) -> float:
    return 100 * sum(bool(each.on_its_line) for each in outcomes) / len(outcomes)


def print_heading(subject: str) -> None:
    print(f"\n{subject:36}{'mutants':>8}{'caught':>8}{'rate':>8}{'fixed':>8}")


def print_row(name: str, outcomes: list[Outcome]) -> None:
    caught, fixed = sum(bool(each.on_its_line) for each in outcomes), sum(each.fixed for each in outcomes)
    rate = f"{percent_caught(outcomes):.0f}%" if outcomes else "-"
    print(f"{name:36}{len(outcomes):8}{caught:8}{rate:>8}{fixed:8}", flush=True)


def print_misses(outcomes: list[Outcome]) -> None:
    misses = [each for each in outcomes if not each.on_its_line]
    for miss in sorted(misses, key=lambda each: (each.mutant.source.path, each.mutant.start)):
        mutant, source = miss.mutant, miss.mutant.source
        change = f"{source.text[mutant.start : mutant.end]} -> {mutant.new or '(dropped)'}"
        print(f"    {os.path.relpath(source.path)}:{mutant.line}, {change}")
        print(f"        {source.line_text(mutant.line).strip()}")
        if miss.new:
            print(f"        reported elsewhere: {miss.new[0]}")


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="programs to measure in place of our own")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=40, metavar="N", help="the most mutants of a kind")
    parser.add_argument("--kind", action="append", choices=KINDS, help="only this kind; may be repeated")
    parser.add_argument("--misses", action="store_true", help="list the mutants that were not caught")
    chosen = parser.parse_args()
    if chosen.each < 1:
        parser.error("--each must be at least 1")
    for folder in chosen.folders:
        if not (any(folder.rglob("*.bt")) or (folder / FILE_NAME).exists()):
            parser.error(f"{folder} is not a folder with a program")
    return chosen


def main() -> bool:
    chosen = options()
    programs = [Program(folder.resolve()) for folder in chosen.folders or own_folders()]
    noise = [finding for program in programs for finding in unchanged(program)]
    print(f"Diagnostics of the unchanged programs: {len(noise)}", *noise, sep="\n    ")

    print_heading("kind")
    outcomes: list[Outcome] = []
    for kind in chosen.kind or KINDS:
        of_kind = [outcome(mutant) for mutant in mutants(kind, programs, chosen.seed, chosen.each)]
        print_row(kind, of_kind)
        if chosen.misses:
            print_misses(of_kind)
        outcomes += of_kind
    if not outcomes:
        raise SystemExit("these programs have no place for such a mistake")
    print_row("all", outcomes)

    print_heading("program")
    by_program = defaultdict(list)
    for each in outcomes:
        by_program[os.path.relpath(each.mutant.program.folder)].append(each)
    for name, of_program in sorted(by_program.items()):
        print_row(name, of_program)
    print()
    return within(
        "percent of the mistakes reported on their line", percent_caught(outcomes), AIM, at_least=True
    )


if __name__ == "__main__":
    raise SystemExit(not main())
