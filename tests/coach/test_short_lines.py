"""A book's line, or a shallow search's, may end after a move or two."""

import random

from othello.coach.causes.reasons import as_suspected, explain
from othello.coach.review.verdict import Verdict
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from tests.support import random_game


def line_from(position, move, plies, value, rng):
    moves, board = [move], position.play(move)
    while len(moves) < plies and not board.is_over:
        moves.append(rng.choice(board.legal_moves()))
        board = board.play(moves[-1])
    return Variation(tuple(moves), Score(value, Unit.DISCS, Kind.ESTIMATE))


def check(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        position = random_game(seed, 8, 2 + seed % 54).position
        for _ in range(8 * (len(position.legal_moves()) > 1)):
            played, best = (
                line_from(position, move, rng.choice([1, 1, 2, 3, 4, 5]), value, rng)
                for move, value in zip(rng.sample(position.legal_moves(), 2), (-8, 0), strict=True)
            )
            assert explain(as_suspected(Verdict(position, played, best))).text


def test_an_error_is_explained_however_short_its_lines():
    check(range(150))
