"""Checking never raises on a mutated program, and what checks clean becomes Python."""

import json
import random
import re
from pathlib import Path

import pytest

from botalk.compiler.errors import CompileError
from botalk.compiler.program import compile_program

CASES = sorted((Path(__file__).parents[2] / "conformance").rglob("*.bt"))
PIECE = re.compile(r"'[^'\n]*'|\w+|\s+|.")
STATEMENT = re.compile(r"(?<=[{;]\s)[^{};]+;|\*\w+: (?:\{[^{}]*\}|[\w-]+)")
TEXTS = [re.sub("//.*", "", case.read_text(encoding="utf-8")) for case in CASES]
STATEMENTS = [found for text in TEXTS for found in STATEMENT.findall(text)]
PIECES = sorted({piece for text in TEXTS for piece in PIECE.findall(text)})


def mutated(text, chance):
    """Moving whole statements and names keeps the syntax right, so that the later stages are reached."""
    kind = chance.choice(["statement", "statement", "name", "piece", "cut"])
    if kind == "cut":
        return text[: chance.randrange(len(text) + 1)]
    pattern, choices = {
        "statement": (STATEMENT, STATEMENTS),
        "name": (re.compile(r"\w+"), re.findall(r"\w+", text)),
        "piece": (PIECE, PIECES),
    }[kind]
    places = list(pattern.finditer(text))
    if not places:
        return text
    place, new = chance.choice(places), chance.choice(choices)
    return text[: place.start()] + chance.choice(["", new, new, f"{place[0]} {new}"]) + text[place.end() :]


@pytest.mark.parametrize("seed", range(4))
def test_mutated_programs(seed, tmp_path):
    chance = random.Random(seed)
    path = tmp_path / "mutant.bt"
    compiled = 0
    for _ in range(150):
        case, text = chance.choice(list(zip(CASES, TEXTS, strict=True)))
        for _ in range(chance.randint(1, 3)):
            text = mutated(text, chance)
        path.write_text(text, encoding="utf-8")
        (tmp_path / "botalk.toml").write_text(f"paths = [{json.dumps(str(case.parent))}]")
        try:
            program = compile_program([path])
        except CompileError as error:
            reports = error.reports
        else:
            reports = program.reports
            compiled += 1
            for link, unit in program.units.items():
                compile(unit.python, link, "exec")
        for report in reports:
            for found in report.diagnostics:
                for part in (found, *found.labels, *found.fixes):
                    assert 0 <= part.start <= part.end <= len(report.source.text), text
    assert 10 < compiled < 140
