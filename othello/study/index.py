"""The archive's index: for every position, the games that reached it and the move made there.

A row for each of millions of positions would be slow to write and to count. So games are indexed
in batches. A batch packs its entries into pages by key, and a position is looked up by reading one
page of each batch. Adding or removing games thus rewrites only the batches that they are in.

Every page has a checksum, and so has the list of batches: damage cannot pass for an answer.
"""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.model import PASS, Move, Position
from othello.model.geometry import symmetries
from othello.model.notation import moves_by_name
from othello.study.database import require
from othello.study.importing import ArchivedGame
from othello.study.keys import hashes
from othello.study.names import folded

BATCH: Final = 2048  # games
END: Final = -2  # in place of a move, where a game stops
NO_RESULT: Final = 2  # in place of a winner

_PAGE: Final = 48  # entries, on average
_HASHED_AT_ONCE: Final = 64  # games; few enough to stay in the processor's cache
# `game` is a place in the batch, and `move` is for the board turned so that it gives the key.
_ENTRY: Final = np.dtype([("key", "<i8"), ("game", "<u2"), ("move", "<i2")])
# What filters and counts need of a game. `black` and `white` are the ids of players.
_SUMMARY: Final = np.dtype(
    [("id", "<u4"), ("black", "<u4"), ("white", "<u4"), ("year", "<u2"), ("winner", "i1")]
)


class Catalog(IntEnum):
    """The pages that hold a JSON object."""

    BATCHES = -1  # the fields of each, by its first page
    PLAYERS = -2  # an id and a name, by the folded name
    SAVES = -3  # the id of a game or 0, by its save's stamp


class _Batch(NamedTuple):
    first: int  # the page of its summaries, which its entries follow
    pages: int  # of entries
    games: int


def catalog(database: sqlite3.Connection, which: Catalog) -> Mapping[str, Any]:
    return _parsed(_read(database, which))


def set_catalog(database: sqlite3.Connection, which: Catalog, items: Mapping[str, Any]) -> None:
    _write(database, which, [json.dumps(items).encode()])


def count(database: sqlite3.Connection) -> int:
    return sum(batch.games for batch in _batches(database))


def ids(database: sqlite3.Connection) -> NDArray[Any]:
    """Of all the games that are indexed."""
    return _summaries(database, *_batches(database))["id"]


def add_batch(database: sqlite3.Connection, games: dict[int, ArchivedGame]) -> None:
    """Index up to `BATCH` games, by their ids. They join the last batch if it has room."""
    if not games:
        return
    summaries = _summarise(database, games)
    entries = np.concatenate(list(_entries(list(games.values()))))
    if (batches := _batches(database)) and batches[-1].games + len(games) <= BATCH:
        earlier_summaries, earlier_entries = _take_out(database, batches[-1])
        entries["game"] += len(earlier_summaries)
        summaries = np.concatenate([earlier_summaries, summaries])
        entries = np.concatenate([earlier_entries, entries])
    _put_in(database, summaries, entries)


def remove(database: sqlite3.Connection, unwanted: Collection[int]) -> None:
    """Forget the games with these ids, and the players who then have none."""
    if not unwanted:
        return
    numbers = np.array(list(unwanted))
    for batch in _batches(database):
        kept = ~np.isin(_summaries(database, batch)["id"], numbers, assume_unique=True)
        if not kept.all():
            summaries, entries = _take_out(database, batch)
            entries = entries[kept[entries["game"]]]
            entries["game"] = (kept.cumsum() - 1)[entries["game"]]
            _put_in(database, summaries[kept], entries)
    left = _summaries(database, *_batches(database))
    playing = {*left["black"].tolist(), *left["white"].tolist()}
    players = catalog(database, Catalog.PLAYERS).items()
    remaining = {key: each for key, each in players if each[0] in playing}
    set_catalog(database, Catalog.PLAYERS, remaining)


def look_up(database: sqlite3.Connection, position: Position) -> tuple[NDArray[Any], NDArray[Any]]:
    """The summaries of the games that reached it, and the move in each, on the board as it lies."""
    turned = hashes([position])[0]
    key = int(turned.min())
    games, moves = [b""], [np.empty(0, np.int16)]
    for batch in _batches(database):
        entries = np.frombuffer(_read(database, batch.first + 1 + key % batch.pages), _ENTRY)
        if len(places := entries["game"][found := entries["key"] == key]):
            games.append(_summaries(database, batch).take(places).tobytes())
            moves.append(entries["move"][found])
    turn_back = np.append(np.argsort(symmetries(position.size)[turned.argmin()]), (END, PASS))
    return np.frombuffer(b"".join(games), _SUMMARY), turn_back[np.concatenate(moves)]


@lru_cache(maxsize=len(Catalog))
def _parsed(content: bytes) -> Mapping[str, Any]:
    return dict(json.loads(content))


def _batches(database: sqlite3.Connection) -> list[_Batch]:
    return [_Batch(*each) for each in catalog(database, Catalog.BATCHES).values()]


def _set_batches(database: sqlite3.Connection, batches: list[_Batch]) -> None:
    set_catalog(database, Catalog.BATCHES, {str(each.first): each for each in batches})


def _summaries(database: sqlite3.Connection, *batches: _Batch) -> NDArray[Any]:
    return np.frombuffer(b"".join(_read(database, batch.first) for batch in batches), _SUMMARY)


def _put_in(database: sqlite3.Connection, summaries: NDArray[Any], entries: NDArray[Any]) -> None:
    if not len(summaries):
        return
    batches, pages = _batches(database), len(entries) // _PAGE + 1
    first = batches[-1].first + batches[-1].pages + 1 if batches else 1
    page_of = entries["key"] % pages
    packed = entries[np.argsort(page_of)].tobytes()
    edges = [0, *(np.bincount(page_of, minlength=pages).cumsum() * _ENTRY.itemsize).tolist()]
    contents = [packed[edges[page] : edges[page + 1]] for page in range(pages)]
    _write(database, first, [summaries.tobytes(), *contents])
    _set_batches(database, [*batches, _Batch(first, pages, len(summaries))])


def _take_out(database: sqlite3.Connection, batch: _Batch) -> tuple[NDArray[Any], NDArray[Any]]:
    """Its summaries and its entries."""
    first, last = batch.first, batch.first + batch.pages
    summaries, *pages = (_read(database, page) for page in range(first, last + 1))
    database.execute("DELETE FROM pages WHERE id BETWEEN ? AND ?", (first, last))
    _set_batches(database, [each for each in _batches(database) if each != batch])
    return np.frombuffer(summaries, _SUMMARY), np.frombuffer(b"".join(pages), _ENTRY)


def _read(database: sqlite3.Connection, page: int) -> bytes:
    row = database.execute("SELECT checksum, entries FROM pages WHERE id = ?", (page,)).fetchone()
    require(row and isinstance(row[1], bytes) and row[0] == zlib.crc32(row[1], page))
    return bytes(row[1])


def _write(database: sqlite3.Connection, first: int, contents: list[bytes]) -> None:
    rows = ((page, zlib.crc32(each, page), each) for page, each in enumerate(contents, first))
    database.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", rows)


def _summarise(database: sqlite3.Connection, games: dict[int, ArchivedGame]) -> NDArray[Any]:
    players = dict(catalog(database, Catalog.PLAYERS))
    skipped = max((number for number, _ in players.values()), default=0) - len(players)  # ids

    def player(name: str) -> int:
        return int(players.setdefault(folded(name), (skipped + len(players) + 1, name))[0])

    winners = (NO_RESULT if game.winner is None else game.winner for game in games.values())
    summaries = [
        (number, player(game.black), player(game.white), game.year, winner)
        for (number, game), winner in zip(games.items(), winners, strict=True)
    ]
    set_catalog(database, Catalog.PLAYERS, players)
    return np.array(summaries, _SUMMARY)


def _entries(games: Sequence[ArchivedGame]) -> Iterator[NDArray[Any]]:
    starts = [game.position for game in games]
    for size in {start.size for start in starts}:
        # The two negative moves index these rows from their ends, and so stay as they are.
        turn = np.array([(*symmetry, END, PASS) for symmetry in symmetries(size)])
        places = [place for place, start in enumerate(starts) if start.size == size]
        for first in range(0, len(places), _HASHED_AT_ONCE):
            positions, moves, owners = list[Position](), list[Move](), list[int]()
            for place in places[first : first + _HASHED_AT_ONCE]:
                plies = list(map(moves_by_name(size).__getitem__, games[place].moves.split()))
                positions += accumulate(plies, Position.play, initial=starts[place])
                moves += (*plies, END)
                owners += [place] * (len(plies) + 1)
            turned = hashes(positions)
            entries = np.empty(len(positions), _ENTRY)
            entries["key"], entries["game"] = turned.min(axis=1), owners
            entries["move"] = turn[turned.argmin(axis=1), moves]
            yield entries
