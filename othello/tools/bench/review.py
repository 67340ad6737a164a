"""How long the review of a whole game takes, once the engine is loaded."""

import random
from collections.abc import Iterator
from time import perf_counter

from othello.coach import Review
from othello.coach.engine import Effort, evaluate_moves, has_master
from othello.engines import master
from othello.model import Game
from othello.tools.bench.figure import Figure

GAMES = 3
NOISE = 0.3  # how often the players take the second-best move, as people do


def measure() -> Iterator[Figure]:
    """The slowest of a few seeded games, by the clock, as the window reviews them."""
    if not has_master():
        return
    master.prepare()
    firsts, totals, solved = [], [], []
    for seed in range(GAMES):
        review = Review.of(_plausible_game(seed))
        started = perf_counter()
        times = [perf_counter() - started for _ in review.fill()]
        firsts.append(times[0])
        totals.append(times[-1])
        solved.append(review.positions[review.solved_from].empties)
    yield Figure("review of a game", max(totals), "s", at_most=10)
    yield Figure("review's first result", max(firsts), "s", at_most=1)
    yield Figure("review is exact from", min(solved), "empties", at_least=24)


def _plausible_game(seed: int) -> Game:
    rng, game = random.Random(seed), Game()
    while not game.outcome:
        lines = evaluate_moves(game.position, Effort(depth=4, exact=6))
        game.play(lines[len(lines) > 1 and rng.random() < NOISE].moves[0])
    return game
