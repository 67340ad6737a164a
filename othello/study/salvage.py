"""Every game that can still be read from an archive, which may be damaged or of version 1."""

import hashlib
import os
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from othello.formats.dates import year_of
from othello.formats.results import parse_result
from othello.formats.text import safe_text
from othello.model import OthelloError
from othello.study.database import Database
from othello.study.importing import ArchivedGame
from othello.study.names import folded

OWN: Final = 0  # in place of a file's id, for the user's own games
_LONGEST_GAP: Final = 50_000  # ids that are tried in vain before a table is given up
_VERSION_1_COLUMNS: Final = 11
_UNKNOWN: Final = os.fsencode(os.path.abspath("/unknown files"))  # noqa: PTH100


class Salvaged(NamedTuple):
    id: int | None  # `None` if it needs a new one
    file: tuple[bytes, bytes] | None  # its path and its source, or `None` if it is the user's own
    game: ArchivedGame


class Salvage:
    """Iterate over it for the games. `lost` then says whether a row was found damaged."""

    def __init__(self, database: Database) -> None:
        self.lost = False
        self._database = database

    def __iter__(self) -> Iterator[Salvaged]:
        self._query("PRAGMA writable_schema = ON")  # or a file that was cut short is not read
        files = {row[0]: row[1:] for row in self._rows("files")}
        players, sources = ({r[0]: r[1] for r in self._rows(t)} for t in ("players", "sources"))
        copies = []  # version 1 kept a game once for all its sources
        for row in self._rows("games"):
            try:
                if len(row) == _VERSION_1_COLUMNS:
                    first, *others = self._version_1(row, players, sources)
                    copies += [each._replace(id=None) for each in others]
                else:
                    number, file, checksum, _, *fields = row
                    first = Salvaged(number, _file(file, files), ArchivedGame(*fields))
                    _check(first.game.checksum == checksum)
            except (OthelloError, AttributeError, KeyError, TypeError, ValueError):
                self.lost = True
            else:
                yield first
        yield from copies
        self._query("PRAGMA writable_schema = OFF")

    def _version_1(
        self, row: Any, players: dict[int, str], sources: dict[int, bytes]
    ) -> list[Salvaged]:
        number, black, white, year, event, date, result, start, moves, digest, _ = row
        black, white = players[black], players[white]
        game = ArchivedGame(black, white, year_of(date) or year, event, date, result, start, moves)
        _check(result == parse_result(result) and event + date == safe_text(event + date))
        if digest is None:
            game.game()  # the user's own had no digest, so only playing it tells
            return [Salvaged(number, None, game)]
        text = "\n".join((folded(black), folded(white), str(year), start, moves))
        _check(digest == hashlib.blake2b(text.encode(), digest_size=12).digest())
        origins = self._query("SELECT source FROM origins WHERE game = ?", number)
        paths = [sources.get(source, _UNKNOWN) for (source,) in origins] or [_UNKNOWN]
        return [Salvaged(number, (os.path.realpath(path), path), game) for path in paths]

    def _rows(self, table: str) -> Iterator[Any]:
        """A scan stops at a damaged page, so go on from each later id until one can be read."""
        exists = self._query("SELECT 1 FROM sqlite_master WHERE name = ?", table)
        self.lost |= table == "games" and not exists
        last = gap = 0
        while exists and gap < _LONGEST_GAP:
            with self._database.despite_damage() as connection:
                query = f"SELECT * FROM {table} WHERE id > ? ORDER BY id"
                for row in connection.execute(query, (last + gap,)):
                    if last < row[0] < last + _LONGEST_GAP + (1 << 24):
                        last, gap = row[0], 0
                        yield row
                return
            self.lost, gap = True, gap + 1

    def _query(self, query: str, *values: object) -> list[Any]:
        with self._database.despite_damage() as connection:
            return connection.execute(query, values).fetchall()
        return []


def _file(number: int, files: dict[int, Any]) -> tuple[bytes, bytes] | None:
    path, source = files.get(number, (None, None))
    is_whole = all(isinstance(each, bytes) and b"\0" not in each for each in (path, source))
    return None if number == OWN else (path, source) if is_whole else (_UNKNOWN, _UNKNOWN)


def _check(is_whole: bool) -> None:
    if not is_whole:
        raise ValueError("a damaged row")
