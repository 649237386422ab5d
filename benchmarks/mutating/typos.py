"""The slips that a typist makes in a word."""

from collections.abc import Container

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def typos(word: str, *taken: Container[str]) -> list[list[str]]:
    """A list for each sort of slip, so that the sorts can be equally likely. None is in `taken`."""
    letters = [(word[:at], letter, word[at + 1 :]) for at, letter in enumerate(word) if letter.isalpha()]
    if not letters:
        return []
    sorts = [
        [head + tail[0] + letter + tail[1:] for head, letter, tail in letters if tail[:1].isalpha()],
        [head + tail for head, _, tail in letters],
        [head + letter + letter.lower() + tail for head, letter, tail in letters],
        [head + key + tail for head, letter, tail in letters for key in _keys_beside(letter)],
        [head + letter.swapcase() + tail for head, letter, tail in letters if not head or letter.isupper()],
        [word.removesuffix("s") if word.endswith("s") else word + "s"],
    ]
    avoided = ({"", word}, *taken)
    fresh = ([typo for typo in sort if not any(typo in names for names in avoided)] for sort in sorts)
    return [sort for sort in fresh if sort]


def _keys_beside(letter: str) -> list[str]:
    keys = [
        row[at + step]
        for row in _KEYBOARD
        if (at := row.find(letter.lower())) >= 0
        for step in (-1, 1)
        if 0 <= at + step < len(row)
    ]
    return [key.upper() if letter.isupper() else key for key in keys]
