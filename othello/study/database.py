"""The archive's SQLite file: opening it wherever it lies, transactions, and what errors mean.

It has a rollback journal, since SQLite's write-ahead log works neither on a network share nor in
a read-only folder.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote

from othello.formats.text import safe_text
from othello.model import OthelloError

VERSION: Final = 2
_BUSY_TIMEOUT: Final = 60  # seconds to wait for another writer
_NOT_DAMAGE: Final = ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "PROTOCOL", "READONLY")


class ArchiveError(OthelloError):
    """An archive that cannot be read or written. Its file is left as it is."""


class DamagedArchiveError(ArchiveError):
    """Rebuilding it saves what can be saved."""


class Database:
    """With no `path` it is temporary. In a read-only place, what is written goes to a copy."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = f"the archive {safe_text(str(path))}" if path else "the temporary archive"
        self.read_only = path is not None and not _is_writable(path)
        self.version = VERSION  # 0 for a new file
        self._must_copy = self.read_only
        with self.errors():
            is_missing = path is None or (self.read_only and not path.exists())
            self.connection = _connect("" if is_missing else str(path))

    def read_version(self) -> None:
        """Version 1 had a write-ahead log, which needs shared memory unless it is locked."""
        self._pragma("locking_mode = EXCLUSIVE")
        try:
            self.version = self._pragma("user_version")
        except sqlite3.OperationalError:
            if not (self.read_only and self.path):
                raise
            self._switch_to(_connect(f"file:{quote(bytes(self.path))}?immutable=1", uri=True))
            self.version = self._pragma("user_version")
        require(0 <= self.version < 100)
        if self.version > VERSION:
            raise ArchiveError(f"{self.name} is from a newer version of this program")
        if not self.read_only:
            self._pragma("journal_mode = DELETE")
        self._pragma("locking_mode = NORMAL")
        self._pragma("user_version")  # the next read lets go of the lock
        self._pragma("cache_spill = OFF")  # so that a writer keeps readers out only as it commits

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The database, which meanwhile stays as it is."""
        with self.errors(), self.connection as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.errors():
            if self._must_copy:
                self.connection.backup(copy := _connect(""))
                self._switch_to(copy)
                self._must_copy = False
            with self.connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def is_sound(self) -> bool:
        """Whether SQLite's own structures are whole. It reads the whole file."""
        with self.despite_damage():
            return bool(self._pragma("integrity_check(1)") == "ok")
        return False

    @property
    def stamp(self) -> object:
        """It changes when another process writes."""
        with self.despite_damage():
            return self._pragma("data_version")
        return None

    def set_aside(self) -> Path | None:
        """Empty the file, once a copy is kept. Windows cannot rename a file that is open."""
        if self.path is None or self.read_only:
            return None
        names = (self.path.with_suffix(f".damaged-{number}.sqlite") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.connection.close()
        shutil.copyfile(self.path, aside)
        os.truncate(self.path, 0)
        self.connection = _connect(str(self.path))
        return aside

    def replace_with(self, other: "Database") -> None:
        """All or nothing."""
        if self.read_only:
            self._switch_to(_connect(""))
        other.connection.backup(self.connection)
        self.version, self._must_copy = other.version, False

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError, UnicodeDecodeError) as error:
            kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if isinstance(error, OSError) or kind.startswith(_NOT_DAMAGE):
                cause = getattr(error, "strerror", error)
                raise ArchiveError(f"{self.name} cannot be used: {cause}") from None
            advice = "to save what can be saved, rebuild it (othello explore --rebuild)"
            raise DamagedArchiveError(f"{self.name} is damaged: {advice}") from None

    @contextmanager
    def despite_damage(self) -> Iterator[sqlite3.Connection]:
        """Damage ends the block quietly."""
        with suppress(DamagedArchiveError), self.errors():
            yield self.connection

    def _pragma(self, text: str) -> Any:
        rows = self.connection.execute(f"PRAGMA {text}").fetchall()
        return rows[0][0] if rows else None

    def _switch_to(self, connection: sqlite3.Connection) -> None:
        with closing(self.connection):
            self.connection = connection


def require(is_whole: object) -> None:
    """For damage that SQLite cannot see, as it keeps no checksums."""
    if not is_whole:
        raise sqlite3.DatabaseError("a check failed")


def _connect(name: str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(name, timeout=_BUSY_TIMEOUT, isolation_level=None, uri=uri)


def _is_writable(path: Path) -> bool:
    """The journal needs a file beside it. Only trying tells, on Windows or on a network."""
    probe = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return not path.exists() or os.access(path, os.W_OK)
