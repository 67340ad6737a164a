import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello.model import PASS, Color, Position, move_name, perft
from othello.model.bitboards import legal_squares_of_both
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.geometry import SIZES
from othello.model.notation import parse_move
from othello.tools.bench import naive
from tests.support import PASS8, WIPE9, after, grid_of, positions

PERFT = {
    4: [4, 12, 44, 128, 424, 1256, 3624, 9116],
    6: [4, 12, 56, 244, 1364, 7604, 47740, 308716],
    8: [4, 12, 56, 244, 1396, 8200, 55092, 390216],
    10: [4, 12, 56, 244, 1396, 8200, 55180],
}


@st.composite
def scattered(draw):
    """Discs anywhere, as the editor allows: they reach edges and corners that games rarely do."""
    size = draw(st.sampled_from(SIZES))
    first, second, third = (draw(st.randoms()).getrandbits(size * size) for _ in range(3))
    filled = draw(st.sampled_from([second, second | third, second & third]))
    return Position.from_discs(size, first & filled, ~first & filled, draw(st.sampled_from(Color)))


@pytest.mark.parametrize("size", PERFT)
def test_perft(size):
    depths = range(1, len(PERFT[size]) + 1)
    assert [perft(Position.start(size), depth) for depth in depths] == PERFT[size]


@pytest.mark.parametrize("size", SIZES)
def test_the_start_is_the_reference_s(size):
    assert grid_of(Position.start(size)) == naive.start(size)


@settings(max_examples=200)
@given(positions(SIZES) | scattered())
def test_the_rules_agree_with_the_naive_reference(position):
    size, side, grid = position.size, int(position.turn), grid_of(position)
    squares = naive.moves(grid, side)
    over = not squares and not naive.moves(grid, -side)
    expected = [row * size + column for row, column in squares] or ([] if over else [PASS])
    assert position.legal_moves() == expected
    assert position.is_over == over
    assert position.margin == naive.margin(grid, side)
    for square in squares:
        played = position.play(square[0] * size + square[1])
        assert grid_of(played) == naive.play(grid, side, square)
        assert played.turn is position.turn.other


@given(scattered())
def test_both_sides_moves_at_once(position):
    other = position.with_turn(position.turn.other)
    both = legal_squares_of_both(position.own, position.opponent, position.size)
    assert both == (position.legal_squares(), other.legal_squares())


@given(scattered())
def test_text_repr_and_pickle_rebuild_a_position(position):
    assert Position.from_text(str(position)) == position
    assert eval(repr(position)) == position
    assert pickle.loads(pickle.dumps(position)) == position


def test_a_position_is_immutable_and_a_key():
    assert {after("d3c3c4"): 1}[after("c4c3d3")] == 1
    with pytest.raises(AttributeError):
        Position.start().own = 0


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "d4", "d4 is taken"),
        ("", "a1", "a1 flips no white disc"),
        ("", "pass", "Black has a move"),
        (PASS8, "e3", "e3 flips no white disc"),
        (WIPE9, "pass", "the game is over"),
    ],
)
def test_an_illegal_move_says_why(moves, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(moves).play(parse_move(move))


@pytest.mark.parametrize("move", [-2, 64, 10**6])
def test_a_square_off_the_board_is_refused(move):
    with pytest.raises(IllegalMoveError, match="no square"):
        Position.start().play(move)


@pytest.mark.parametrize("size", [0, 2, 5, 18, -8])
def test_impossible_sizes(size):
    with pytest.raises(NotationError, match="even size, 4 to 16"):
        Position.start(size)


@pytest.mark.parametrize("size", SIZES)
def test_square_names(size):
    for square in (PASS, *range(size * size)):
        assert parse_move(move_name(square, size).upper(), size) == square
    with pytest.raises(NotationError, match="from a1 to"):
        parse_move(f"a{size + 1}", size)
