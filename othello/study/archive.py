"""The archive: the main lines of many games in one SQLite file, with an index of their positions.

Games are added a batch to a transaction, so an import that is stopped keeps all that it had
finished, and can be run again. Others may read the file meanwhile.
"""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple, Self, TypeVar

from othello.formats import RecordError
from othello.formats.checked import CheckedGame, current_line
from othello.formats.game_record import Record, check_record
from othello.formats.results import main_end, margin_of
from othello.formats.text import fold, safe_text
from othello.formats.wording import counted
from othello.model import Game, OthelloError, Position
from othello.model.game import GameInfo
from othello.model.notation import moves_by_name
from othello.study import index

VERSION: Final = 1
WHERE_TO_GET_GAMES: Final = (
    "The French Othello federation offers WTHOR, its database of tournament games, free at "
    "ffothello.org/informatique/la-base-wthor. Keep WTHOR.JOU and WTHOR.TRN, which hold the "
    "names, beside its .wtb files."
)
MOST_PROBLEMS: Final = 20  # that are worded; the rest are only counted
_PATIENCE: Final = 60  # seconds to wait for another writer
_NAME_FILES: Final = (".jou", ".trn")  # read along with the WTHOR games beside them

# A game is the same game if its `digest` is. One that a file has twice is kept twice, as two
# `copy` numbers. The user's own games have no digest: they are replaced whenever they change.
# A source is a file or a folder that was added. A game stays while one of its sources does.
_TABLES: Final = f"""
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS players (id INTEGER PRIMARY KEY, name, folded UNIQUE);
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, black, white, year, event, date, result, start, moves,
    digest, copy, UNIQUE (digest, copy)
);
CREATE TABLE IF NOT EXISTS sources (id INTEGER PRIMARY KEY, path UNIQUE);
CREATE TABLE IF NOT EXISTS origins (game, source, PRIMARY KEY (game, source)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (name PRIMARY KEY, value);
{index.TABLES}
PRAGMA user_version = {VERSION};
COMMIT;
"""
T = TypeVar("T")
_folded = lru_cache(maxsize=1 << 14)(lambda name: " ".join(fold(name).split()))


class ArchiveError(OthelloError):
    """An archive that cannot be read or written. Its file is left as it is."""


class ArchivedGame(NamedTuple):
    """A game as the archive keeps it: no variations, comments or times."""

    black: str
    white: str
    year: int  # 0 if unknown
    event: str
    date: str
    result: str
    start: str  # a board's size, or the board itself if it is not the usual start
    moves: str  # with blanks between them, and with the passes

    @classmethod
    def of(cls, checked: CheckedGame, year: int | None) -> ArchivedGame:
        start, info = checked.parsed.start, checked.parsed.info
        board = str(start.size if start == Position.start(start.size) else start)
        black, white, event, date = map(safe_text, (info.black, info.white, info.event, info.date))
        moves = " ".join(checked.parsed.moves)
        return cls(black, white, year or 0, event, date, checked.result, board, moves)

    @classmethod
    def of_record(cls, record: Record) -> ArchivedGame:
        """Raises `RecordError` if it cannot be played."""
        if (checked := check_record(record)) is None:
            game = record.game()
            game.go_to(main_end(game))
            checked = current_line(game)
        return cls.of(checked, record.year)

    @property
    def digest(self) -> bytes:
        """Of what stays the same when a game is written in another format."""
        parts = _folded(self.black), _folded(self.white), str(self.year), self.start, self.moves
        return hashlib.blake2b("\n".join(parts).encode(), digest_size=12).digest()

    def game(self) -> Game:
        info = GameInfo(self.black, self.white, self.event, date=self.date)
        game = Game(_position(self.start), info)
        game.replay(self.moves.split())
        info.result = "" if game.outcome else self.result
        return game


@dataclass(slots=True)
class ImportReport:
    """How an import stands."""

    files: int = 0  # begun so far
    added: int = 0
    known: int = 0  # they were there already
    positions: int = 0  # with no move, so not games
    skipped: int = 0  # games and files that cannot be read
    problems: list[str] = field(default_factory=list)

    @property
    def read(self) -> int:
        return self.added + self.known

    def skip(self, problem: str) -> None:
        self.skipped += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(problem)

    def __str__(self) -> str:
        parts = [
            f"Added {counted(self.added, 'game')}",
            f"{self.known:,} already in the archive" * bool(self.known),
            f"{self.positions:,} left out for having no moves" * bool(self.positions),
            f"{self.skipped:,} could not be read" * bool(self.skipped),
        ]
        return "; ".join(filter(None, parts)) + "."


class Archive:
    """The archive in `path`, which is made if need be. With no path it lasts until it is closed."""

    def __init__(self, path: Path | None = None) -> None:
        self._name = f"the archive {safe_text(str(path))}" if path else "the temporary archive"
        with self._errors():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path or "", _PATIENCE, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The database, which meanwhile stays as it is."""
        with self._errors(), self._database as database:
            database.execute("BEGIN")
            yield database

    @property
    def count(self) -> int:
        with self.reading() as database:
            return int(database.execute("SELECT count(*) FROM games").fetchone()[0])

    @property
    def has_files(self) -> bool:
        """Whether it has any games but the user's own."""
        with self.reading() as database:
            return bool(database.execute("SELECT 1 FROM batches WHERE NOT own").fetchone())

    def games(self, ids: Iterable[int]) -> list[ArchivedGame]:
        query = """SELECT b.name, w.name, year, event, date, result, start, moves
            FROM games JOIN players b ON b.id = black JOIN players w ON w.id = white
            WHERE games.id = ?"""
        with self.reading() as database:
            return [ArchivedGame(*row) for each in ids for row in database.execute(query, (each,))]

    def add(
        self,
        files: Sequence[Path],
        read: Callable[[Path], Iterable[Record]],
        folders: Sequence[Path] = (),
    ) -> Iterator[ImportReport]:
        """Add the games that `read` finds in each file. Yields after each batch, and at the end.

        Each file is a source, unless it is within one of `folders`, which then is.
        """
        report = ImportReport()
        sources = [next(filter(folders.__contains__, file.parents), file) for file in files]
        with self._writing() as database:
            database.execute("DROP TABLE IF EXISTS temp.seen")
            database.execute(
                "CREATE TEMP TABLE seen (file, digest, copies, PRIMARY KEY (file, digest))"
                "WITHOUT ROWID"
            )
        for batch in _batches(_games_in(files, read, report)):
            with self._writing() as database:
                ids = {file: self._source(sources[file - 1]) for file in dict(batch)}
                stored = (self._store_if_new(file, ids[file], game) for file, game in batch)
                new = [each for each in stored if each]
                index.add_batch(database, new, own=False)
            report.added += len(new)
            report.known += len(batch) - len(new)
            yield report
        yield report

    @property
    def sources(self) -> list[Path]:
        """The files and folders that were added, the latest first."""
        with self.reading() as database:
            rows = database.execute("SELECT path FROM sources ORDER BY id DESC")
            return [Path(os.fsdecode(path)) for (path,) in rows]

    def remove(self, source: Path) -> Iterator[int]:
        """Take out the games that came from nowhere else, and index the rest as `rebuild` does."""
        with self._writing() as database:
            query = "SELECT id FROM sources WHERE path = ?"
            if not (found := database.execute(query, (_stored(source),)).fetchone()):
                raise ArchiveError(f"{safe_text(str(source))} was not added to the archive")
            database.execute("DELETE FROM sources WHERE id = ?", found)
            database.execute("DELETE FROM origins WHERE source = ?", found)
            database.execute(
                "DELETE FROM games WHERE digest NOT NULL AND id NOT IN (SELECT game FROM origins)"
            )
            database.execute(
                "DELETE FROM players "
                "WHERE id NOT IN (SELECT black FROM games UNION SELECT white FROM games)"
            )
            yield from self._index_afresh()

    @property
    def own_stamp(self) -> str:
        """What `replace_own` was last given."""
        with self.reading() as database:
            row = database.execute("SELECT value FROM notes WHERE name = 'own'").fetchone()
        return str(row[0]) if row else ""

    def replace_own(self, games: Iterable[ArchivedGame], stamp: str) -> None:
        """Make these the user's own games. `stamp` tells later whether they have changed."""
        with self._writing() as database:
            database.execute("DELETE FROM games WHERE digest IS NULL")
            index.remove_own(database)
            for batch in _batches(game for game in games if game.moves):
                index.add_batch(database, [self._store(game) for game in batch], own=True)
            database.execute("INSERT OR REPLACE INTO notes VALUES ('own', ?)", (stamp,))

    def rebuild(self) -> Iterator[int]:
        """Make the index afresh from the games. Yields how many are done. It is all or nothing."""
        with self._writing():
            yield from self._index_afresh()

    def _index_afresh(self) -> Iterator[int]:
        query = """SELECT id, black, white, year, result, start, moves FROM games
            WHERE (digest IS NULL) = ? ORDER BY id"""
        database, done = self._database, 0
        index.clear(database)
        for own in (False, True):
            for rows in _batches(database.execute(query, (own,))):
                index.add_batch(database, [_indexed(*row) for row in rows], own=own)
                yield (done := done + len(rows))

    def _prepare(self) -> None:
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise ArchiveError(f"{self._name} is from a newer version of this program")
        if version == 0:
            self._database.executescript(_TABLES)
        self._database.execute("PRAGMA journal_size_limit = 8000000")

    def _source(self, path: Path) -> int:
        execute, stored = self._database.execute, (_stored(path),)
        execute("INSERT OR IGNORE INTO sources VALUES (NULL, ?)", stored)
        return int(execute("SELECT id FROM sources WHERE path = ?", stored).fetchone()[0])

    def _store_if_new(self, file: int, source: int, game: ArchivedGame) -> index.IndexedGame | None:
        execute, digest = self._database.execute, game.digest
        query = "SELECT copies FROM seen WHERE file = ? AND digest = ?"
        (copy,) = execute(query, (file, digest)).fetchone() or (0,)
        execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", (file, digest, copy + 1))
        query = "SELECT id FROM games WHERE digest = ? AND copy = ?"
        known = execute(query, (digest, copy)).fetchone()
        new = None if known else self._store(game, digest, copy)
        number = new.summary.id if new else known[0]
        execute("INSERT OR IGNORE INTO origins VALUES (?, ?)", (number, source))
        return new

    def _store(
        self, game: ArchivedGame, digest: bytes | None = None, copy: int = 0
    ) -> index.IndexedGame:
        black, white = self._player(game.black), self._player(game.white)
        row = self._database.execute(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (black, white, *game[2:], digest, copy),
        )
        assert row.lastrowid is not None
        return _indexed(row.lastrowid, black, white, game.year, game.result, game.start, game.moves)

    def _player(self, name: str) -> int:
        execute, folded = self._database.execute, _folded(name)
        if row := execute("SELECT id FROM players WHERE folded = ?", (folded,)).fetchone():
            return int(row[0])
        return execute("INSERT INTO players VALUES (NULL, ?, ?)", (name, folded)).lastrowid or 0

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._errors(), self._database as database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", error)
            raise ArchiveError(f"{self._name} cannot be used: {cause}") from None
        except sqlite3.DatabaseError as error:
            advice = "move it away, and add your files again"
            raise ArchiveError(f"{self._name} is damaged ({error}): {advice}") from None


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, and all that are not hidden in the folders named, at any depth."""
    files = []
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 - unlike Path's, it never raises
            files.append(path)
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            found = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
            files += filter(os.path.isfile, found)
    games = [file for file in files if file.suffix.lower() not in _NAME_FILES]
    return games or files


def _games_in(
    files: Sequence[Path], read: Callable[[Path], Iterable[Record]], report: ImportReport
) -> Iterator[tuple[int, ArchivedGame]]:
    """Each with the number of its file. Whatever is left out is told to `report`."""
    for report.files, path in enumerate(files, 1):
        try:
            for record in read(path):
                try:
                    game = ArchivedGame.of_record(record)
                except RecordError as error:
                    report.skip(f"{safe_text(path.name)}: {error}")
                    continue
                if game.moves:
                    yield report.files, game
                else:
                    report.positions += 1
        except OthelloError as error:
            report.skip(str(error))


def _stored(path: Path) -> bytes:
    """As bytes, since a file's name need not be valid text."""
    return os.fsencode(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, index.BATCH)):
        yield batch


def _indexed(
    number: int, black: int, white: int, year: int, result: str, start: str, moves: str
) -> index.IndexedGame:
    margin, position = margin_of(result, 1), _position(start)
    winner = index.NO_RESULT if margin is None else (margin > 0) - (margin < 0)
    plies = list(map(moves_by_name(position.size).__getitem__, moves.split()))
    return index.IndexedGame(index.Summary(number, black, white, year, winner), position, plies)


def _position(start: str) -> Position:
    return Position.start(int(start)) if start.isdigit() else Position.from_text(start)
