"""What was played from a position, by the games of an archive."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines import master
from othello.engines.score import Score
from othello.model import PASS, Color, Game, Move, Position
from othello.model.geometry import moved, symmetries
from othello.study import index
from othello.study.archive import Archive
from othello.study.importing import ArchivedGame
from othello.study.keys import alike_moves
from othello.study.names import best_fits

MOST_LISTED: Final = 500  # games
FEW_GAMES: Final = 10


@dataclass(frozen=True, slots=True)
class GameFilter:
    """Which games count. `color` is the side that `player` had, and means nothing without one."""

    player: str = ""  # a whole name, or else words that are in it, whatever their case or accents
    color: Color | None = None
    years: range | None = None


class MoveCount(NamedTuple):
    """Results are the mover's. A game with no result counts in `games` alone."""

    move: Move
    games: int
    wins: int
    draws: int
    losses: int
    alike: tuple[Move, ...]  # counted with it, since the board is symmetric


class Exploration(NamedTuple):
    games: int  # that reached the position, some of which may have stopped there
    moves: list[MoveCount]  # the most played first
    newest: list[int]  # the ids of up to `MOST_LISTED` of the games
    players: list[str]  # everyone whom the filter matches


def explore(archive: Archive, position: Position, wanted: GameFilter | None = None) -> Exploration:
    """Games count however they reached `position`, and whichever way round their board was."""
    wanted = wanted or GameFilter()
    with archive.reading() as database:
        everyone = index.catalog(database, index.Catalog.PLAYERS) if wanted.player.strip() else {}
        games, moves = index.look_up(database, position)
    players = dict(everyone[name] for name in sorted(best_fits(wanted.player, everyone)))
    kept = _accepted(games, wanted, list(players))
    years, ids, winners = (games[column][kept] for column in ("year", "id", "winner"))
    counts = _count(position, moves[kept], winners)
    return Exploration(len(ids), counts, _newest(years, ids), list(players.values()))


@lru_cache(maxsize=4096)
def book_moves(position: Position) -> Mapping[Move, Score]:
    """The opening book's moves with their values for the mover, best first; none if it has left."""
    known = master.book_values(position)
    return {line.moves[0]: line.score for line in known.lines} if known else {}


def with_book_moves(position: Position, found: Exploration) -> list[MoveCount]:
    """The moves that were played and, if there are few games, the book's others."""
    if found.games >= FEW_GAMES:
        return found.moves
    played = {count.move for count in found.moves}
    groups = {move: tuple(alike) for move, *alike in alike_moves(position) if move not in played}
    unplayed = (move for move in book_moves(position) if move in groups)
    return [*found.moves, *(MoveCount(move, 0, 0, 0, 0, groups[move]) for move in unplayed)]


def opened_at(archived: ArchivedGame, position: Position) -> Game:
    """The game at `position`, turned so that the board lies the same way."""
    game = archived.game()
    start, size = game.root.position, game.size
    for node in (game.root, *game.line()):
        if node.position.empties != position.empties:
            continue
        # Where there is a choice, a symmetry that keeps the start is better.
        for each in sorted(symmetries(size), key=lambda each: moved(start.own, each) != start.own):
            if node.position.transformed(each) == position:
                turned = Game(start.transformed(each), game.info)
                turned.replay(PASS if move == PASS else each[move] for move in game.moves)
                turned.node = [turned.root, *turned.line()][len(node.path())]
                return turned
    return game


def _accepted(games: NDArray[Any], wanted: GameFilter, players: Sequence[int]) -> NDArray[np.bool_]:
    kept = np.ones(len(games), np.bool_)
    if wanted.player.strip():
        sides = [wanted.color] if wanted.color else list(Color)
        kept &= np.any([np.isin(games[side.name.lower()], players) for side in sides], axis=0)
    if wanted.years:
        kept &= (games["year"] >= wanted.years[0]) & (games["year"] <= wanted.years[-1])
    return kept


def _count(position: Position, moves: NDArray[np.intp], winners: NDArray[Any]) -> list[MoveCount]:
    # A row for each move and a column for each winner. Negative ones count from the end.
    rows, columns = position.size**2 + 2, 4
    table = np.bincount(moves % rows * columns + winners % columns, minlength=rows * columns)
    counts = []
    for move, *alike in alike_moves(position):
        row = table.reshape(rows, columns)[[move, *alike]].sum(axis=0).tolist()
        if games := sum(row):
            wins, draws, losses = row[position.turn], row[0], row[position.turn.other]
            counts.append(MoveCount(move, games, wins, draws, losses, tuple(alike)))
    return sorted(counts, key=lambda count: (-count.games, count.move))


def _newest(years: NDArray[Any], ids: NDArray[Any]) -> list[int]:
    order = years.astype(np.int64) << 32 | ids
    if len(order) > MOST_LISTED:
        order = np.partition(order, -MOST_LISTED)[-MOST_LISTED:]
    return list((np.sort(order)[::-1] & 0xFFFFFFFF).tolist())
