"""Plays a match, and prints as CSV, for each game minute: the bot's income and losses, and its agents.

    python examples/census/census.py examples/starter --against baseline --minutes 10 > census.csv

A result has only totals. This shows when an economy stalls, or how late an army comes.
"""

import argparse
import csv
import sys
from collections import Counter

import botalk


def totals(match: botalk.Match) -> Counter[str]:
    ours = match.result()["players"][0]
    return Counter({**ours["gathered"], "kills": ours["kills"], "lost": ours["units_lost"]})


def agents_by_module(society: botalk.Society) -> Counter[str]:
    return Counter(society.mind(agent)["module"] for agent in society.agents)


def census(match: botalk.Match) -> list[dict[str, float]]:
    rows: list[dict[str, float]] = []
    before = totals(match)
    while not match.over:
        match.step()
        if match.over or match.time >= 60 * (len(rows) + 1):
            now = totals(match)
            gains = {name: now[name] - before[name] for name in now}
            rows.append({"minute": round(match.time / 60, 1), **gains, **agents_by_module(match.society)})
            before = now
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a match's figures for each minute, as CSV.")
    parser.add_argument("bot", nargs="?", help="ABot if left out")
    parser.add_argument("--world", default="arena")
    parser.add_argument("--against", default="idle")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=10)
    try:
        with botalk.Match(**vars(parser.parse_args()), quiet=True) as match:
            rows = census(match)
    except (botalk.SetupError, botalk.CompileError, botalk.GameError) as error:
        sys.exit(str(error))
    # A module may first appear late, as soldiers do.
    columns = dict.fromkeys(name for row in rows for name in row)
    table = csv.DictWriter(sys.stdout, list(columns), restval=0, lineterminator="\n")
    table.writeheader()
    table.writerows(rows)


if __name__ == "__main__":
    main()
