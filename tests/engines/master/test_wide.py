"""Boards above 8x8. Compiling is slow, so whole searches run on one of them only."""

import pytest
from hypothesis import given, settings

from othello.engines import ENGINES, Limits, master, run
from othello.engines.limits import ALL_MOVES
from othello.engines.master.geometry import symmetries
from othello.model import Game, Position
from othello.model.geometry import moved
from tests.engines.master.properties import check_rules, check_solver, endgames, scattered
from tests.engines.master.test_search import endgame, search, solve, values
from tests.support import random_game

WIDE, SEARCHED = (10, 12, 14, 16), (10,)


@settings(max_examples=120)
@given(scattered(sizes=WIDE))
def test_moves_and_flips_match_the_model(position):
    check_rules(position)


@pytest.mark.parametrize("size", WIDE)
def test_the_longest_runs_are_turned(size):
    """From an empty corner, across a board of one colour, to two far edges of the other."""
    rim = {0, size - 1}
    for corner in (0, size - 1, size * size - size, size * size - 1):
        row, column = divmod(corner, size)
        far = [y in rim - {row} or x in rim - {column} for y in range(size) for x in range(size)]
        marks = ["-" if s == corner else "OX"[is_far] for s, is_far in enumerate(far)]
        position = Position.from_text("".join(marks) + " X")
        assert position.flips(corner).bit_count() == 3 * (size - 2)
        check_rules(position)


@settings(max_examples=30)
@given(endgames(7, SEARCHED) | scattered(7, SEARCHED))
def test_the_solver_matches_alphabeta(position):
    check_solver(position)


@pytest.mark.parametrize("size", SEARCHED)
def test_a_long_solve_is_the_best_of_its_children_on_any_threads(size):
    position = endgame(1, 16, size)
    children = {move: -solve(position.play(move)).score.value for move in position.legal_moves()}
    assert values(solve(position, lines=ALL_MOVES)) == children
    assert solve(position, threads=2).score.value == max(children.values())


@pytest.mark.parametrize("size", SEARCHED)
def test_shallow_values_are_plain_minimax_from_every_side(size):
    position = random_game(2, size, 3 * size).position
    children = {m: -search(position.play(m), depth=2).score.value for m in position.legal_moves()}
    assert values(search(position, depth=3, lines=ALL_MOVES)) == children
    for image in symmetries(size):
        own, opponent = moved(position.own, image), moved(position.opponent, image)
        turned = position._replace(own=own, opponent=opponent)
        assert search(turned, depth=3).score.value == max(children.values())


@pytest.mark.parametrize("size", SEARCHED)
def test_a_short_search_beats_the_python_search(size):
    for master_moves_first in (True, False):
        position = Position.start(size)
        while not position.is_over:
            is_master = (position.turn > 0) == master_moves_first
            engine, depth = (ENGINES["master"], 3) if is_master else (ENGINES["alphabeta"], 1)
            position = position.play(run(engine, position, Limits(depth=depth, seed=1)).move)
        assert (position.margin * position.turn > 0) == master_moves_first


@pytest.mark.parametrize(
    ("moves", "fatal", "depth"),
    [
        ("g6g5f4g7f7e7d7f3h6c8e4i6g4e3", "h5", 12),
        ("f7g5d4e7f4g7g8d5d6d7c7", "g6", 10),
        ("g6g5e4g7h6d5f4f3e3h5g4g3h4e7e8f7h7d6c6d4f2", "c5", 10),
    ],
)
def test_a_deep_search_sees_the_wipe_out_that_a_shallow_one_sees(moves, fatal, depth):
    position = Game.from_moves(moves, Position.start(10)).position
    assert search(position.play(fatal), depth=3).score.value == 100
    assert position.move_name(search(position, depth=depth).move) != fatal


def test_every_size_has_weights_of_its_own():
    from othello.engines.master import weights

    for size in WIDE:
        assert weights.read(master.weights_file(size), size).rows.any()
    assert len({master.weights_checksum(size) for size in (8, *WIDE)}) == 5
