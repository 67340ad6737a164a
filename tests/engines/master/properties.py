"""What the compiled code must agree with the plain Python on.

Run as a module, it checks them all in a new process, with whatever cache that finds.
"""

import functools
import sys

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from othello.engines import ENGINES, Limits, master, run
from othello.engines.master import compiler
from othello.engines.master.geometry import grid_side, playable, to_grid
from othello.model import Position
from tests.support import positions, random_game

SMALL = (4, 6, 8)
steady = settings(
    deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def scattered(draw, most_empties=256, sizes=SMALL):
    """Discs thrown on the board anyhow, which reaches shapes that games seldom do."""
    size = draw(st.sampled_from(sizes))
    area = size * size
    squares = draw(st.randoms(use_true_random=True))
    black_share = draw(st.sampled_from((0.1, 0.3, 0.5, 0.7, 0.9)))
    empty = set(squares.sample(range(area), draw(st.integers(0, min(area, most_empties)))))
    marks = ("-" if s in empty else "XO"[squares.random() > black_share] for s in range(area))
    return Position.from_text("".join(marks) + " X")


@st.composite
def endgames(draw, most_empties, sizes=SMALL):
    size = draw(st.sampled_from(sizes))
    plies = size * size - 4 - draw(st.integers(0, most_empties))
    position = random_game(draw(st.integers(0, 2**32)), size, plies).position
    while position.empties > most_empties and not position.is_over:  # passes used up plies
        position = position.play(position.legal_moves()[0])
    return position


@functools.cache
def rules(side):
    """Kernels that check an answer. Only the rules are compiled for them, and not the search."""
    jit, bitboard = (compiler._import(side, name) for name in ("jit", "bitboard"))
    legal_moves, flips = bitboard.legal_moves, bitboard.flips

    @jit.kernel
    def has_moves(own: jit.Bits, opponent: jit.Bits, board: jit.Bits, moves: jit.Bits) -> jit.Int:
        return not legal_moves(own, opponent, board) ^ moves

    @jit.kernel
    def has_flips(own: jit.Bits, opponent: jit.Bits, square: jit.Int, discs: jit.Bits) -> jit.Int:
        return not flips(own, opponent, square) ^ discs

    return jit.bits, has_moves, has_flips


def check_rules(position):
    size = position.size
    bits, has_moves, has_flips = rules(grid_side(size))
    own, opponent, moves = (
        bits(to_grid(squares, size))
        for squares in (position.own, position.opponent, position.legal_squares())
    )
    assert has_moves(own, opponent, bits(playable(size)), moves)
    for square in range(size * size):
        if position.at(square) is None:
            on_grid = to_grid(1 << square, size).bit_length() - 1
            assert has_flips(own, opponent, on_grid, bits(to_grid(position.flips(square), size)))


def check_solver(position):
    to_the_end = Limits(depth=2 * position.empties + 1)  # there, a pass uses a ply
    expected = run(ENGINES["alphabeta"], position, to_the_end).score
    found = run(ENGINES["master"], position, to_the_end)
    assert found.score == expected
    assert found.score.is_exact
    if found.move is not None:
        assert -run(ENGINES["alphabeta"], position.play(found.move), to_the_end).score == expected


@settings(steady, max_examples=200)
@given(positions(sizes=SMALL) | scattered())
def moves_and_flips_match_the_model(position):
    check_rules(position)


@settings(steady, max_examples=80)
@given(endgames(8) | scattered(7))
def the_solver_matches_alphabeta(position):
    check_solver(position)


if __name__ == "__main__":
    was_compiled = master.is_compiled()
    master.prepare()
    moves_and_flips_match_the_model()
    the_solver_matches_alphabeta()
    kernel = sys.modules["othello.engines.master.kernels.pvs"].search
    print("warm" if was_compiled else "cold", "loaded" if kernel.stats.cache_hits else "compiled")
