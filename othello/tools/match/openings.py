"""Where the games of a match begin."""

import random
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from othello.engines import master
from othello.formats import RecordError
from othello.formats.errors import FormatError
from othello.formats.game_record import Record
from othello.model import Game, Move, Position

MOST_RANDOM_PLIES = 6


class Opening(NamedTuple):
    """The start of a game: a position, and the moves that are made from it before play begins."""

    start: Position
    moves: tuple[Move, ...] = ()


def default_openings(size: int, count: int, seed: int) -> list[Opening]:
    """Up to `count` balanced openings on 8x8. Elsewhere they are random, and pairing evens them."""
    rng = random.Random(seed)
    start = Position.start(size)
    if size != 8:
        return [_random_opening(start, rng) for _ in range(count)]
    transcripts = list(master.balanced_openings())
    rng.shuffle(transcripts)
    return [Opening(start, tuple(Game.from_moves(moves).moves)) for moves in transcripts[:count]]


def read_openings(
    path: Path, size: int | None, count: int, records: Iterable[Record]
) -> list[Opening]:
    """The first `count` of the `records` of a file of games or positions."""
    openings = []
    for record in islice(records, count):
        try:
            game = record.game()
        except RecordError as error:
            raise FormatError(f"{path}: {error}") from None
        where = f"{path}: opening {record.number}"
        if game.position.is_over:
            raise FormatError(f"{where} is a finished game, so there is nothing left to play")
        if size not in (None, game.size):
            raise FormatError(f"{where} is {game.size}x{game.size}, but --size is {size}")
        openings.append(Opening(game.root.position, tuple(game.moves)))
    return openings


def _random_opening(start: Position, rng: random.Random) -> Opening:
    """Two plies on 4x4, four on 6x6 and six beyond: too few for a game to end."""
    game = Game(start)
    for _ in range(min(start.size - 2, MOST_RANDOM_PLIES)):
        game.play(rng.choice(game.position.legal_moves()))
    return Opening(start, tuple(game.moves))
