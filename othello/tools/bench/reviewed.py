"""The reviewed games that the coach is measured on."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from othello.coach import Review
from othello.coach.engine import has_master
from othello.coach.fair_starts import balanced_opening
from othello.formats import read_path
from othello.model import Game, OthelloError
from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.tools.review import review_game

FILE_GAMES: Final = 250
FIRST_SEED: Final = 80_000  # far from those of any game that was looked at in tuning
OPENING_PLIES: Final = 4  # given in advance, so that levels without noise do not repeat one game


def quick_review(game: Game) -> Review:
    if not has_master():
        raise OthelloError("the coach is measured with the master engine, which cannot run here")
    return review_game(game, None, None, quick=True).review


def level_game(black: str, white: str, seed: int, *, from_opening: bool = False) -> Game:
    game = Game()
    game.replay(balanced_opening(8, seed)[:OPENING_PLIES] if from_opening else ())
    with parse_player(black) as first, parse_player(white) as second:
        while not game.outcome:
            player = (first, second)[len(game.moves) % 2]
            move = player.choose(Turn.of(game, seed=seed)).move
            assert move is not None
            game.play(move).seconds = 0  # a move with no time counts as part of the opening
    return game


def beginners_reviews(count: int) -> Iterator[Review]:
    """Level 3 against level 5, with colours swapped each game."""
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        black, white = ("level3", "level5") if seed % 2 else ("level5", "level3")
        yield quick_review(level_game(black, white, seed))


def file_reviews(path: Path) -> Iterator[Review]:
    """The same random sample of a file's games every time."""
    records = list(read_path(path))
    random.Random(0).shuffle(records)
    return (quick_review(record.game()) for record in records[:FILE_GAMES])
