"""The archive: the main lines of many games in one SQLite file, with an index of their positions.

Each file keeps its own rows, so that adding it again can replace them. A game that several files
have is indexed once, and only what is indexed is counted. Games are added a batch to a
transaction, so an import that is stopped keeps all that it had finished.
"""

from __future__ import annotations

import os
import sqlite3
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

import numpy as np

from othello.formats.game_record import Record
from othello.formats.text import safe_text
from othello.formats.wording import counted
from othello.study import index
from othello.study.database import VERSION, ArchiveError, Database, require
from othello.study.importing import ArchivedGame, ImportReport, games_in
from othello.study.index import Catalog
from othello.study.salvage import OWN, Salvage

WHERE_TO_GET_GAMES: Final = (
    "The French Othello federation offers WTHOR, its database of tournament games, free at "
    "ffothello.org/informatique/la-base-wthor. Keep WTHOR.JOU and WTHOR.TRN, which hold the "
    "names, beside its .wtb files."
)

# A file's `source` is what the user added: the file itself, or a folder that it is in.
_TABLES: Final = (
    "TABLE files (id INTEGER PRIMARY KEY, path UNIQUE, source, UNIQUE (source, path))",
    "TABLE games (id INTEGER PRIMARY KEY, file, checksum, digest, "
    "black, white, year, event, date, result, start, moves, site, round)",
    "INDEX by_file ON games (file, checksum)",
    "INDEX by_digest ON games (digest)",
    "TABLE pages (id INTEGER PRIMARY KEY, checksum, entries)",
)
_AMONG: Final = "IN (SELECT value FROM json_each(?))"  # of a list, given as its text
T = TypeVar("T")


class _Row(NamedTuple):
    id: int
    file: int
    digest: int
    game: ArchivedGame


class Archive(AbstractContextManager["Archive"]):
    """The archive in `path`, which is made if need be. With no path it lasts until it is closed.

    One that is `outdated`, or opened `even_if_damaged`, is to be rebuilt before anything else.
    """

    def __init__(self, path: Path | None = None, *, even_if_damaged: bool = False) -> None:
        self.loss = ""  # what `rebuild` found, if it could not save everything
        self._database = Database(path)
        try:
            with self._database.despite_damage() if even_if_damaged else self._database.errors():
                self._database.read_version()
                if self._database.version == 0:
                    self._create()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.connection.close()

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def outdated(self) -> bool:
        return self._database.version < VERSION

    @property
    def read_only(self) -> bool:
        """If so, it takes the user's latest games only until it is closed, and no files."""
        return self._database.read_only

    def require_writable(self) -> None:
        if self.read_only:
            raise ArchiveError(f"{self._database.name} cannot be changed: it is read-only")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        if self.outdated:
            raise ArchiveError("the archive is being brought up to date, which happens once")
        return self._database.reading()

    @property
    def count(self) -> int:
        with self.reading() as database:
            return index.count(database)

    @property
    def sources(self) -> list[Path]:
        """The files and folders that were added, the latest first."""
        with self.reading() as database:
            query = "SELECT source FROM files GROUP BY source ORDER BY max(id) DESC"
            paths = [path for (path,) in database.execute(query)]
            require(all(isinstance(path, bytes) for path in paths))
        return [Path(os.fsdecode(path)) for path in paths]

    def games(self, ids: Sequence[int]) -> list[ArchivedGame]:
        """Those that another process has removed meanwhile are left out."""
        with self.reading() as database:
            found = {row.id: row.game for row in self._rows("id", list(ids))}
            if missing := [each for each in ids if each not in found]:
                require(not np.isin(missing, index.ids(database)).any())
        return [found[each] for each in ids if each in found]

    def add(
        self,
        files: Sequence[Path],
        read: Callable[[Path], Iterable[Record]],
        folders: Sequence[Path] = (),
    ) -> Iterator[ImportReport]:
        """Add the games that `read` finds in each file. Yields after each batch, and at the end.

        A file that was added before replaces what it brought, and so does each of `folders`.
        """
        self._check_for_changing()
        report = ImportReport()
        with self._database.writing() as database:
            database.execute("DROP TABLE IF EXISTS temp.seen")
            database.execute(
                "CREATE TEMP TABLE seen (file, checksum, last, PRIMARY KEY (file, checksum))"
                "WITHOUT ROWID"
            )
        for batch in _batches(games_in(list(dict.fromkeys(files)), read, report)):
            with self._database.writing():
                self._add_batch(batch, folders, report)
            yield report
        with self._database.writing() as database:
            for folder in filter(os.path.isdir, folders):
                query = "SELECT id, path FROM files WHERE source = ?"
                for file, path in database.execute(query, (_absolute(folder),)).fetchall():
                    if _is_gone(path):
                        report.replaced += self._delete("file = ?", file)
            database.execute("DELETE FROM files WHERE id NOT IN (SELECT file FROM games)")
        yield report

    def remove(self, source: Path) -> None:
        """Take out a file or a folder. A game that another file has stays."""
        self._check_for_changing()
        chosen = "FROM files WHERE source = ? OR path = ?"
        paths = _absolute(source), _real(source)
        with self._database.writing() as database:
            self._delete(f"file IN (SELECT id {chosen})", *paths)
            if not database.execute(f"DELETE {chosen}", paths).rowcount:
                raise ArchiveError(f"{safe_text(str(source))} was not added to the archive")

    def has_own(self, stamps: Collection[str]) -> bool:
        """Whether `update_own` was last given just these."""
        with self.reading() as database:
            return index.catalog(database, Catalog.SAVES).keys() == set(stamps)

    def update_own(
        self, stamps: Collection[str], load: Callable[[str], ArchivedGame | None]
    ) -> None:
        """Make these the user's own games. Only those whose stamp is new are loaded."""
        with self._database.writing() as database:
            saves = dict(index.catalog(database, Catalog.SAVES))
            stale = [saves.pop(stamp) for stamp in saves.keys() - set(stamps)]
            self._delete(f"id {_AMONG}", str(stale))
            for batch in _batches(stamp for stamp in stamps if stamp not in saves):
                games = {stamp: game for stamp in batch if (game := load(stamp)) and game.moves}
                saves |= {s: self._insert(OWN, games[s]) if s in games else 0 for s in batch}
                self._reindex(game.digest for game in games.values())
            index.set_catalog(database, Catalog.SAVES, saves)

    def rebuild(self) -> Iterator[int]:
        """Make it afresh from the games that are whole. Yields how many are done.

        It is all or nothing. If it was damaged, a copy is kept and `loss` says so.
        """
        old, done, own = self._database, 0, []
        stamp, salvage = old.stamp, Salvage(old)
        with Archive() as new, old.errors():
            for batch in _batches(salvage):
                with new._database.writing():
                    for number, file, game in batch:
                        new._insert(new._file(*file) if file else OWN, game, number)
                    new._reindex(each.game.digest for each in batch)
                own += [(f"rebuilt {each.id}", each.id) for each in batch if not each.file]
                yield (done := done + len(batch))
            with new._database.writing() as database:
                index.set_catalog(database, Catalog.SAVES, dict(own))
            if old.stamp != stamp:
                raise ArchiveError(f"{old.name} was changed while it was being rebuilt: try again")
            if salvage.lost or not old.is_sound():
                self.loss = _loss(old.name, new.count, new.sources, old.set_aside())
            old.replace_with(new._database)

    def _create(self) -> None:
        self._database.connection.execute("PRAGMA page_size = 8192")  # less of each is left empty
        with self._database.writing() as database:
            if database.execute("PRAGMA user_version").fetchone() == (0,):  # or another was quicker
                for table in _TABLES:
                    database.execute(f"CREATE {table}")
                for catalog in Catalog:
                    index.set_catalog(database, catalog, {})
                database.execute(f"PRAGMA user_version = {VERSION}")
        self._database.version = VERSION

    def _check_for_changing(self) -> None:
        self.require_writable()
        with self.reading():
            require(self._database.is_sound())

    def _add_batch(
        self,
        batch: list[tuple[Path, ArchivedGame | None]],
        folders: Sequence[Path],
        report: ImportReport,
    ) -> None:
        files, new = dict[Path, int](), dict[int, ArchivedGame]()
        for path in dict(batch):
            source = next(filter(folders.__contains__, path.parents), path)
            files[path] = self._file(_real(path), _absolute(source))
        for path, game in batch:
            if game and (number := self._insert_if_new(files[path], game)):
                new[number] = game
        report.added += len(self._reindex(game.digest for game in new.values()) & new.keys())
        for path, game in batch:
            if not game and path.is_file():  # a pipe brings other games each time
                last = "SELECT last FROM seen WHERE file = games.file AND checksum = games.checksum"
                unseen = f"file = ? AND id > coalesce(({last}), 0)"
                report.replaced += self._delete(unseen, files[path])

    def _file(self, path: bytes, source: bytes) -> int:
        """One that came in a folder stays in it, though it is added again alone."""
        execute = self._database.connection.execute
        execute("INSERT OR IGNORE INTO files VALUES (NULL, ?, ?)", (path, source))
        if os.path.isdir(source):  # noqa: PTH112 - unlike Path's, it never raises
            execute("UPDATE files SET source = ? WHERE path = ?", (source, path))
        return int(execute("SELECT id FROM files WHERE path = ?", (path,)).fetchone()[0])

    def _insert_if_new(self, file: int, game: ArchivedGame) -> int | None:
        """A file may have a game twice, so `seen` has the last of its rows that was met again."""
        execute, key = self._database.connection.execute, (file, game.checksum)
        query = """SELECT min(id) FROM games WHERE file = ? AND checksum = ?
            AND id > coalesce((SELECT last FROM seen WHERE file = ? AND checksum = ?), 0)"""
        (known,) = execute(query, key * 2).fetchone()
        number = known or self._insert(file, game)
        execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", (*key, number))
        return None if known else number

    def _insert(self, file: int, game: ArchivedGame, number: int | None = None) -> int:
        row = number, file, game.checksum, game.digest, *game
        query = f"INSERT INTO games VALUES (?{', ?' * (len(row) - 1)})"
        return self._database.connection.execute(query, row).lastrowid or 0

    def _delete(self, condition: str, *values: object) -> int:
        """Returns by how many the count of games has fallen."""
        database = self._database.connection
        query = f"SELECT id, digest FROM games WHERE {condition}"
        if not (digests := dict(database.execute(query, values))):
            return 0
        before = index.count(database)
        database.execute(f"DELETE FROM games WHERE {condition}", values)
        index.remove(database, digests)
        for batch in _batches(digests.values()):
            self._reindex(batch)
        return before - index.count(database)

    def _reindex(self, digests: Iterable[int]) -> set[int]:
        """Index one row for each of the games with these digests. Returns the ids that are new."""
        database, rows = self._database.connection, self._rows("digest", list(digests))
        games, ids = {row.id: row.game for row in rows}, index.ids(database)
        groups = (list(alike) for _, alike in groupby(rows, attrgetter("digest")))
        wanted = {number for alike in groups for number in _distinct(alike)}
        indexed = set(ids[np.isin(ids, list(games), assume_unique=True)].tolist())
        index.remove(database, indexed - wanted)
        for batch in _batches(sorted(wanted - indexed)):
            index.add_batch(database, {number: games[number] for number in batch})
        return wanted - indexed

    def _rows(self, column: str, values: list[int]) -> list[_Row]:
        query = f"SELECT * FROM games WHERE {column} {_AMONG} ORDER BY {column}, id"
        rows = []
        for row in self._database.connection.execute(query, (str(values),)):
            number, file, checksum, digest, *fields = row
            require(len(fields) == len(ArchivedGame._fields))
            rows.append(_Row(number, file, digest, game := ArchivedGame._make(fields)))
            require(game.checksum == checksum)
        return rows


def _distinct(rows: list[_Row]) -> list[int]:
    """The first id of each game among rows with one digest. Two rows of a file are two games."""
    if len({row.file for row in rows}) == 1:
        return [row.id for row in rows]
    games: dict[int, tuple[set[int], set[ArchivedGame]]] = {}
    for number, file, _, game in rows:
        same = (
            (files, versions)
            for files, versions in games.values()
            if file not in files and all(map(game.agrees_with, versions))
        )
        files, versions = next(same, None) or games.setdefault(number, (set(), set()))
        files.add(file)
        versions.add(game)
    return list(games)


def _loss(name: str, saved: int, sources: list[Path], copy: Path | None) -> str:
    named = ", ".join(safe_text(str(each)) for each in sources[:5]) + ", …" * (len(sources) > 5)
    kept = f" The damaged file is kept as {safe_text(copy.name)}." if copy else ""
    return (
        f"{name} was damaged. It now has the {counted(saved, 'game')} that could be saved.{kept} "
        f"For any that were lost, add your files again{named and f': {named}'}"
    )


def _absolute(path: Path) -> bytes:
    """As bytes, since a file's name need not be valid text."""
    return os.fsencode(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links


def _real(path: Path) -> bytes:
    return os.fsencode(os.path.realpath(path))


def _is_gone(file: bytes) -> bool:
    """Version 1 knew only a game's folder, which stands in for its file until it is added again."""
    try:
        return stat.S_ISDIR(Path(os.fsdecode(file)).stat().st_mode)
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, index.BATCH)):
        yield batch
