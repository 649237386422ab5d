"""Brief tournaments, and reading what they save and report."""

import json
from pathlib import Path

RESULTS = Path("tournament.jsonl")
BRIEF = ("--minutes", "0.05", "--jobs", "1")


def saved():
    return [json.loads(line) for line in RESULTS.read_text().splitlines()]


def counts(summary):
    return summary["resumed"], summary["played"]
