"""A hosted world's SQLite file. Each method is one transaction, and is on the disk when it returns.

The commands that add members, pause and start rounds write here too, and the server reads what they wrote
each turn. So they need no password of their own, and work whether or not it is running.
"""

import hashlib
import secrets
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from botalk.hosting.limits import MOST_MEMBERS, MOST_NAME
from botalk.hosting.saved import SavedWorld
from botalk.hosting.upload import Upload
from botalk.worlds.grid.settings import Settings, settings_from

FILE_NAME = "world.db"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Btlk")
_MOST_JOURNAL_BYTES = 4_000_000
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS control (
        only INTEGER PRIMARY KEY CHECK (only = 1),
        paused INTEGER NOT NULL DEFAULT 0,
        round INTEGER NOT NULL DEFAULT 1,
        settings BLOB,
        url TEXT
    );
    INSERT OR IGNORE INTO control (only) VALUES (1);
    CREATE TABLE IF NOT EXISTS members (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        token_sha256 BLOB NOT NULL UNIQUE
    );
    CREATE TABLE IF NOT EXISTS uploads (
        member INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
        society TEXT NOT NULL,
        upload BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS minds (
        member INTEGER PRIMARY KEY REFERENCES uploads ON DELETE CASCADE,
        society TEXT NOT NULL,
        round INTEGER NOT NULL,
        data BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS world (only INTEGER PRIMARY KEY CHECK (only = 1), data BLOB NOT NULL);
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class StoreError(Exception):
    """The message is for the host's owner, and `cause`, which names no path, may go to a member."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


class Control(NamedTuple):
    paused: bool
    # The one that was last asked for.
    round: int
    # Where the server was last reached.
    url: str | None


class Entry(NamedTuple):
    """A member's upload, and a name for the society that runs it. A reload keeps that name."""

    upload: Upload
    society: str


class Store:
    """For one thread at a time. Every method may raise StoreError."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._errors("open"):
            # It holds everyone's source. SQLite gives its journal the same permissions.
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._database = sqlite3.connect(self.path, timeout=30, check_same_thread=False)
            self._prepare()

    def _prepare(self) -> None:
        run = self._database.execute
        found = run("PRAGMA application_id").fetchone()[0], run("PRAGMA user_version").fetchone()[0]
        is_new = found == (0, 0) and not run("SELECT 1 FROM sqlite_master").fetchone()
        if not is_new and found[0] != _APPLICATION_ID:
            raise StoreError(f"{self.path} is not the store of a hosted world")
        if found[1] > FORMAT:
            raise StoreError(
                f"{self.path} has format {found[1]}, and this release reads {FORMAT}; upgrade Botalk"
            )
        run("PRAGMA journal_mode = WAL")
        run(f"PRAGMA journal_size_limit = {_MOST_JOURNAL_BYTES}")
        run("PRAGMA synchronous = FULL")
        run("PRAGMA foreign_keys = ON")
        if is_new:
            self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
            raise StoreError(f"cannot {verb} {self.path}: {cause}", cause) from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._errors("write"), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield self._database

    def control(self) -> Control:
        with self._errors("read"):
            paused, *others = self._database.execute("SELECT paused, round, url FROM control").fetchone()
        return Control(bool(paused), *others)

    def set_paused(self, paused: bool) -> None:
        with self._writing() as database:
            database.execute("UPDATE control SET paused = ?", [paused])

    def set_url(self, url: str) -> None:
        with self._writing() as database:
            database.execute("UPDATE control SET url = ?", [url])

    def ask_for_round(self, settings: Settings) -> None:
        with self._writing() as database:
            database.execute(
                "UPDATE control SET round = round + 1, settings = ?", [msgspec.json.encode(settings)]
            )

    def settings_asked_for(self) -> Settings:
        with self._errors("read"):
            (data,) = self._database.execute("SELECT settings FROM control").fetchone()
            return settings_from(msgspec.json.decode(data))

    def members(self) -> dict[int, str]:
        """Their names, by id. No id is used twice."""
        with self._errors("read"):
            return dict(self._database.execute("SELECT id, name FROM members ORDER BY id"))

    def member_with(self, token: str) -> int | None:
        with self._errors("read"):
            row = self._database.execute(
                "SELECT id FROM members WHERE token_sha256 = ?", [_hashed(token)]
            ).fetchone()
        return None if row is None else int(row[0])

    def add(self, names: Sequence[str]) -> dict[str, str]:
        """Adds all or none. Gives their tokens, which are not kept."""
        tokens = {}
        with self._writing() as database:
            taken = {_folded(name) for name in self.members().values()}
            for name in map(str.strip, names):
                if not (0 < len(name) <= MOST_NAME and name.isprintable()):
                    raise StoreError(
                        f"a member's name is 1 to {MOST_NAME} printable characters, not {name!r}"
                    )
                if _folded(name) in taken:
                    raise StoreError(f"there is already a member {name}")
                taken.add(_folded(name))
                if len(taken) > MOST_MEMBERS:
                    raise StoreError(f"a world has {MOST_MEMBERS} members at most")
                tokens[name] = _new_token()
                database.execute(
                    "INSERT INTO members (name, token_sha256) VALUES (?, ?)", [name, _hashed(tokens[name])]
                )
        return tokens

    def renew_tokens(self, names: Sequence[str]) -> dict[str, str]:
        tokens = {}
        with self._writing() as database:
            for member, name in self._named(names).items():
                tokens[name] = _new_token()
                database.execute(
                    "UPDATE members SET token_sha256 = ? WHERE id = ?", [_hashed(tokens[name]), member]
                )
        return tokens

    def remove(self, names: Sequence[str]) -> None:
        with self._writing() as database:
            database.executemany("DELETE FROM members WHERE id = ?", [[each] for each in self._named(names)])

    def _named(self, names: Sequence[str]) -> dict[int, str]:
        known = {_folded(name): (member, name) for member, name in self.members().items()}
        for name in names:
            if _folded(name) not in known:
                raise StoreError(f"there is no member {name}")
        return dict(known[_folded(name)] for name in names)

    def entry(self, member: int) -> Entry | None:
        with self._errors("read"):
            row = self._database.execute(
                "SELECT upload, society FROM uploads WHERE member = ?", [member]
            ).fetchone()
            return None if row is None else Entry(msgspec.json.decode(row[0], type=Upload), row[1])

    def put_entry(self, member: int, entry: Entry | None) -> None:
        """It does nothing for a member who has been removed meanwhile."""
        with self._writing() as database:
            if entry is None:
                database.execute("DELETE FROM uploads WHERE member = ?", [member])
            else:
                database.execute(
                    "INSERT INTO uploads SELECT id, ?, ? FROM members WHERE id = ? "
                    "ON CONFLICT DO UPDATE SET society = excluded.society, upload = excluded.upload",
                    [entry.society, msgspec.json.encode(entry.upload), member],
                )

    def minds(self, member: int, society: str, round_number: int) -> bytes | None:
        with self._errors("read"):
            query = "SELECT data FROM minds WHERE member = ? AND society = ? AND round = ?"
            row = self._database.execute(query, [member, society, round_number]).fetchone()
        return None if row is None else bytes(row[0])

    def world(self) -> SavedWorld | None:
        with self._errors("read"):
            row = self._database.execute("SELECT data FROM world").fetchone()
            return None if row is None else msgspec.json.decode(row[0], type=SavedWorld)

    def put_turn(self, world: bytes, round_number: int, minds: Mapping[str, bytes]) -> None:
        """`world` is a `SavedWorld` as JSON. `minds` are by society; one that has ended is left out."""
        with self._writing() as database:
            database.execute("INSERT OR REPLACE INTO world VALUES (1, ?)", [world])
            database.executemany(
                "INSERT OR REPLACE INTO minds SELECT member, society, ?, ? FROM uploads WHERE society = ?",
                [(round_number, data, society) for society, data in minds.items()],
            )


def _new_token() -> str:
    return secrets.token_hex(20)


def _hashed(token: str) -> bytes:
    """A token is 160 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()
