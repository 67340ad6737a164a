"""A comment stays a comment, even if it looks like the start of another game."""

import pytest

from othello.formats import Format, read_text, write_game
from othello.model import Game

LIKE_GAMES = [
    '"moves": f5 d6 c3',
    '"Tiger", said the book,\n"players": none',
    'As sent:\n{"moves": "f5d6c3"}',
    'From\n[Event "Club Cup"]\n1. f5 d6',
    "From\n(;GM[Othello]PB[Ann]B[f5];)",
]


@pytest.mark.parametrize("kind", [Format.PGN, Format.SGF, Format.JSON])
@pytest.mark.parametrize("comment", LIKE_GAMES)
def test_it_comes_back_as_it_was_written(kind, comment):
    game = Game.from_moves("f5d6")
    game.root.comment = game.node.comment = comment
    (record,) = read_text(write_game(game, kind))
    again = record.game()
    assert (again.root.comment, again.last.comment) == (comment, comment)
    assert again.last.position == game.position
