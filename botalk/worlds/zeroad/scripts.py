"""The JavaScript that Botalk puts into the game."""

from importlib.resources import files


def script(name: str) -> str:
    return files("botalk.worlds.zeroad").joinpath(name).read_text(encoding="utf-8")
