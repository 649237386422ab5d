"""study.json: the options that a study began with, and its candidates. It holds no data of Optuna's."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec

from botalk.batch.lines import plain_cause
from botalk.files import write_atomically
from botalk.match.budget import spelled
from botalk.match.compiled import CompiledBot
from botalk.match.setup import TEAM_JOINER
from botalk.tournament.spec import MatchSpec, release
from botalk.tuning.override import Numbers
from botalk.tuning.score import HIGHEST, LOWEST
from botalk.tuning.tunable_bot import TunableBot
from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import BEHAVIOURS, DEFAULT_CIV

FORMAT = 1
STUDY_FILE = "study.json"
MATCHES_FILE = "matches.jsonl"
_MOST_NAMED = 5
_TITLES = {
    "modules": "the bot's modules",
    "roles": "the bot's roles, services or `everyone`",
    "ranges": "the ranges",
    "against": "the opponents",
    "allies": "the allies",
    "world": "--world",
    "maps": "--map",
    "size": "--size",
    "behaviours": "--behaviour",
    "civs": "--civs",
    "rotation": "what --rotate gives each seed",
    "seeds": "--seeds",
    "minutes": "--minutes",
    "budget": "--budget",
    "module": "--module",
}
# For the options that a study of release 0.1 does not have.
_DEFAULTS = {"allies": {}, "behaviours": [BEHAVIOURS[0]], "civs": [DEFAULT_CIV]}


@dataclass
class Candidate:
    numbers: Mapping[str, int | float]
    # None until all its matches are played.
    score: Annotated[float, msgspec.Meta(ge=LOWEST, le=HIGHEST)] | None = None


@dataclass
class _Stored:
    format: int
    options: dict[str, Any]
    candidates: list[Candidate]
    botalk: str = ""
    game_version: str | None = None


class Study:
    """Open one only while its matches.jsonl is locked: that lock guards study.json too."""

    def __init__(self, folder: Path, bot: TunableBot, specs: Sequence[MatchSpec]) -> None:
        """Each candidate plays these matches. Raises SetupError if the folder has another study."""
        self._path = folder / STUDY_FILE
        self._bot = bot
        self._game = specs[0].game
        self._options = _options(bot, specs)
        try:
            self.candidates = self._read() if os.path.lexists(self._path) else []
        except (ValueError, RecursionError) as error:
            raise SetupError(
                f"{self._path} is damaged, or is not a study: {plain_cause(error)}; choose another --study"
            ) from error

    def save(self) -> None:
        candidates = [asdict(each) for each in self.candidates]
        versions = {"format": FORMAT, "botalk": release(), "game_version": self._game}
        content = {**versions, "options": self._options, "candidates": candidates}
        try:
            write_atomically(self._path, json.dumps(content, indent=2) + "\n")
        except OSError as error:
            raise SetupError(f"cannot write {self._path}: {error.strerror}") from error

    def _read(self) -> list[Candidate]:
        content = json.loads(self._path.read_bytes())
        match content:
            case {"format": other} if type(other) is int and other != FORMAT:
                raise SetupError(
                    f"{self._path} is in format {other}, and this Botalk reads format {FORMAT}; "
                    "upgrade Botalk, or choose another --study"
                )
        stored = msgspec.convert(content, _Stored)
        if changes := _changes(_DEFAULTS | stored.options, self._options):
            raise SetupError(
                f"{self._path} was begun otherwise. What differs: {'; '.join(changes)}. "
                "Undo that, or choose another --study"
            )
        for place, candidate in enumerate(stored.candidates, 1):
            self._check(place, candidate.numbers)
        if (stored.botalk, stored.game_version) != (release(), self._game):
            # Another release may have other rules, so its scores cannot stand beside ours.
            return [Candidate(each.numbers) for each in stored.candidates]
        return stored.candidates

    def _check(self, place: int, numbers: Numbers) -> None:
        """Raises ValueError unless the search could have chosen these numbers."""
        if odd := numbers.keys() ^ self._bot.numbers.keys():
            raise ValueError(f"candidate {place} and the ranges differ in {_listed(sorted(odd))}")
        for tunable in self._bot.tunables:
            number = numbers[tunable.entry]
            if place == 1:
                if number != self._bot.numbers[tunable.entry]:
                    raise ValueError(f"candidate 1's {tunable.entry} is not the bot's own")
            elif not tunable.low <= number <= tunable.high or (tunable.whole and number % 1):
                raise ValueError(f"candidate {place}'s {tunable.entry} is not in its range")


def best(candidates: Sequence[Candidate]) -> int | None:
    """The index of the earliest with the highest score, so a tie leaves the bot as it stands."""
    scores = {index: each.score for index, each in enumerate(candidates) if each.score is not None}
    return max(scores, key=scores.__getitem__, default=None)


def _options(bot: TunableBot, specs: Sequence[MatchSpec]) -> dict[str, Any]:
    """All that a candidate's score depends on, as JSON data. Where the bots' files are is no part of it."""
    return {
        "modules": _sources(bot.compiled),
        "roles": _roles(bot.compiled),
        "ranges": {
            each.entry: [each.module, "whole" if each.whole else "real", each.low, each.high]
            for each in bot.tunables
        },
        "against": dict(sorted(_team(each, 2) for each in specs)),
        "allies": dict(sorted(_team(each, 1) for each in specs if each.setup.allies)),
        "world": specs[0].setup.world,
        "maps": sorted({str(each.setup.map) for each in specs}),
        "size": specs[0].setup.size,
        "behaviours": sorted({each.setup.behaviour for each in specs}),
        "civs": sorted({",".join(each.setup.civs) for each in specs}),
        "rotation": _rotation(specs),
        "seeds": sorted({each.setup.seed for each in specs}),
        "minutes": specs[0].minutes,
        "module": bot.module,
        **({"budget": spelled(budget)} if (budget := specs[0].setup.budget) else {}),
    }


def _team(spec: MatchSpec, team: int) -> tuple[str, str]:
    """The names of its players but player 1, and the digests of the bots among them."""
    names, digests = [], ""
    for player, name in spec.setup.others.items():
        if spec.setup.team(player) == team:
            bot = spec.others.get(player)
            digest = _digest([_sources(bot), _roles(bot)]) if bot else ""
            # Two bots may have one name.
            names.append(f"{bot.name} {digest[:6]}" if bot else name)
            digests += digest
    return TEAM_JOINER.join(names), digests


def _rotation(specs: Sequence[MatchSpec]) -> str | None:
    """None if every seed plays the same maps, behaviours and civilisations."""
    played = {(each.setup.seed, each.setup.map, each.setup.behaviour, each.setup.civs) for each in specs}
    is_product = len(played) == len({each[0] for each in played}) * len({each[1:] for each in played})
    return None if is_product else _digest(sorted(played))


def _sources(bot: CompiledBot) -> dict[str, str]:
    modules = {link: _digest(module.source) for link, module in sorted(bot.modules.items())}
    helpers: dict[str, str] = {}
    for file in bot.helpers:
        # Two files may have one name.
        name = Path(file.path).name
        helpers[name] = helpers.get(name, "") + file.digest()
    return modules | helpers


def _roles(bot: CompiledBot) -> str:
    roles = [[r.classes, r.without, r.modules, *map(astuple, r.excluded)] for r in bot.roles]
    return _digest([bot.services, bot.everyone, roles])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def _changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    changes = []
    for key, title in _TITLES.items():
        was, now = old.get(key), new.get(key)
        if was == now:
            continue
        if key in ("roles", "rotation"):
            changes.append(title)
        elif isinstance(was, dict) and isinstance(now, dict):
            names = sorted(name for name in was | now if was.get(name) != now.get(name))
            changes.append(f"{title} ({_listed(names)})")
        else:
            changes.append(f"{title} (was {_listed(was) if isinstance(was, list) else was or 'not given'})")
    return changes


def _listed(items: list[Any]) -> str:
    more = f" and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return ", ".join(map(str, items[:_MOST_NAMED])) + more
