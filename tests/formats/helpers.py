"""Short ways to read, and a game with everything in it."""

import io
import random
from pathlib import Path

import pytest

from othello.formats import RecordError, read_stream
from othello.model import Game, Position
from tests.support import random_game

CASES = Path(__file__).parents[1] / "fixtures" / "files"
START = "---------------------------OX------XO---------------------------"


def records(content, size=8):
    data = content.encode("utf-8") if isinstance(content, str) else content
    return list(read_stream(io.BytesIO(data), size))


def only_game(content, size=8):
    (record,) = records(content, size)
    return record.game()


def transcripts(content, size=8):
    """Each game's moves, or `None` where it is refused."""
    found = []
    for record in records(content, size):
        try:
            found.append(record.game().transcript())
        except RecordError:
            found.append(None)
    return found


def refusal(content):
    (record,) = records(content)
    with pytest.raises(RecordError) as caught:
        record.game()
    return caught.value


def tree(node):
    return (node.move, node.position, node.comment, node.seconds, [tree(c) for c in node.children])


def wandering_game(seed, size):
    """It may start from any position, and has variations, comments and times."""
    rng = random.Random(seed)
    start = random_game(seed, size, rng.choice([0, 0, 3, size * size - 12])).position
    game = Game(Position.start(size) if start.is_over else start)
    for _ in range(rng.randrange(50)):
        if rng.random() < 0.15 or game.position.is_over:
            game.undo()
            continue
        node = game.play(rng.choice(game.position.legal_moves()))
        if rng.random() < 0.3:
            node.seconds = rng.randrange(4_000_000) / 1000
        if rng.random() < 0.1:
            node.comment = 'a {hard} one;\n[Event "x"]\n(;GM[2]FF[4]B[aa]) \\ 1-0 é'
    return game
