"""Suggestions for a misspelt name, where Prolog is not at hand."""

from collections.abc import Iterable


def closest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spellings = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), spellings, 1)
    return spellings[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    close = closest(word, choices)
    return close and f"did you mean `{close}`?"
