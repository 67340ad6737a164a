"""What the compiled code must agree with the plain Python on.

Run as a module, it checks them all in a new process, with whatever cache that finds.
"""

import sys

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from othello.engines import ENGINES, Limits, master, run
from othello.engines.master.geometry import playable, to_grid
from othello.model import Position
from tests.support import positions, random_game

steady = settings(
    deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def scattered(draw, most_empties=64):
    """Discs thrown on the board anyhow, which reaches shapes that games seldom do."""
    size = draw(st.sampled_from((4, 6, 8)))
    area = size * size
    squares = draw(st.randoms(use_true_random=True))
    black_share = draw(st.sampled_from((0.1, 0.3, 0.5, 0.7, 0.9)))
    empty = set(squares.sample(range(area), draw(st.integers(0, min(area, most_empties)))))
    marks = ("-" if s in empty else "XO"[squares.random() > black_share] for s in range(area))
    return Position.from_text("".join(marks) + " X")


@st.composite
def endgames(draw, most_empties):
    size = draw(st.sampled_from((4, 6, 8)))
    plies = size * size - 4 - draw(st.integers(0, most_empties))
    position = random_game(draw(st.integers(0, 2**32)), size, plies).position
    while position.empties > most_empties and not position.is_over:  # passes used up plies
        position = position.play(position.legal_moves()[0])
    return position


@settings(steady, max_examples=200)
@given(positions() | scattered())
def moves_and_flips_match_the_model(position):
    from othello.engines.master.kernels.entry import flips_of, moves_of

    size = position.size
    own, opponent = to_grid(position.own, size), to_grid(position.opponent, size)
    assert moves_of(own, opponent, playable(size)) == to_grid(position.legal_squares(), size)
    for square in range(size * size):
        if position.at(square) is None:
            on_grid = to_grid(1 << square, size).bit_length() - 1
            assert flips_of(own, opponent, on_grid) == to_grid(position.flips(square), size)


@settings(steady, max_examples=80)
@given(endgames(8) | scattered(7))
def the_solver_matches_alphabeta(position):
    to_the_end = Limits(depth=2 * position.empties + 1)  # there, a pass uses a ply
    expected = run(ENGINES["alphabeta"], position, to_the_end).score
    found = run(ENGINES["master"], position, to_the_end)
    assert found.score == expected
    assert found.score.is_exact
    if found.move is not None:
        assert -run(ENGINES["alphabeta"], position.play(found.move), to_the_end).score == expected


if __name__ == "__main__":
    was_compiled = master.is_compiled()
    master.prepare()
    moves_and_flips_match_the_model()
    the_solver_matches_alphabeta()
    kernel = sys.modules["othello.engines.master.kernels.pvs"].search
    print("warm" if was_compiled else "cold", "loaded" if kernel.stats.cache_hits else "compiled")
