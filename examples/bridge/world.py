"""A harvester, a collector and an engineer bridge a river, to a foreman's plan."""

import argparse
from functools import cache
from math import isqrt
from pathlib import Path

from drawing import LEGEND, frame, timeline
from valley import Valley

import botalk

SMALLEST_BANK = 6


@cache
def module(name: str) -> botalk.Module:
    return botalk.load(Path(__file__).with_name(f"{name}.bt"))


def crew(valley: Valley, *, together: bool = True) -> botalk.Society:
    society = botalk.Society(valley)
    for id in valley.workers:
        society.add(module("worker"), id=id)
    foreman = society.add(module("foreman"))
    society.tell(foreman, "Crew", "Together", believe_true=together)
    for id, worker in valley.workers.items():
        society.tell(foreman, "Worker", id, {"Trade": worker.trade})
    return society


def valley_from(arguments: argparse.Namespace) -> Valley:
    trees = arguments.width + 2 if arguments.trees is None else arguments.trees
    size = arguments.size or max(11, 2 * isqrt(trees))
    return Valley(
        width=arguments.width, size=size, trees=trees, seed=arguments.seed, storm=not arguments.calm
    )


def watch(valley: Valley) -> None:
    """Prints the news, and the map after each thing that the foreman decides."""
    print(LEGEND)
    society = crew(valley)
    told = 0
    while not society.stopped:
        society.step()
        for turn, text in valley.news[told:]:
            print(f"[{turn}] {text}")
            if "a plan of" in text or society.stopped:
                print(frame(valley))
        told = len(valley.news)
    print(timeline(valley))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=6, help="of the river, in spans (default: 6)")
    parser.add_argument("--size", type=int, help="of the square bank, in tiles (default: 11, or to fit)")
    parser.add_argument("--trees", type=int, help="each gives one span (default: two to spare)")
    parser.add_argument("--seed", type=int, default=1, help="places the trees and rocks (default: 1)")
    parser.add_argument("--calm", action="store_true", help="no storm takes a tree")
    arguments = parser.parse_args()
    for name, least in ("width", 1), ("size", SMALLEST_BANK), ("trees", 0):
        if (given := getattr(arguments, name)) is not None and given < least:
            parser.error(f"--{name} must be at least {least}")
    try:
        valley = valley_from(arguments)
    except ValueError as error:
        parser.error(str(error))
    watch(valley)
    if not valley.gaps:
        society = crew(valley_from(arguments), together=False)
        while not society.stopped:
            society.step()
        print(f"{valley.turn} turns working together, against {society.turn} with one step after another.")


if __name__ == "__main__":
    main()
