import pytest
from hypothesis import assume, given

from othello.engines import ENGINES, run
from othello.engines.line_scores import score_lines
from othello.engines.weights import square_weights
from othello.model import PASS, Position
from othello.model.geometry import SIZES, geometry
from othello.model.notation import parse_move
from tests.support import WIPE9, after, names, positions, random_game

UPPER_HALF = """1000 -10 10 10 10 10 -10 1000  -10 -15 -15 -15 -15 -15 -15 -10
                10 -15 2 0 1 2 -15 10  10 -15 0 0 0 1 -15 10"""


def test_the_8x8_weights():
    upper = tuple(map(int, UPPER_HALF.split()))
    assert square_weights(8) == upper + upper[::-1]


@pytest.mark.parametrize("size", SIZES)
def test_every_size_has_the_same_regions(size):
    weights = square_weights(size)
    assert weights == weights[::-1]
    assert weights[:size] == (1000, -10, *[10] * (size - 4), -10, 1000)
    assert weights[size : 2 * size] == (-10, *[-15] * (size - 2), -10)


@given(positions())
def test_greedy_and_regional_take_the_first_best_move(position):
    moves = position.legal_moves()
    assume(moves and moves != [PASS])
    flips = {move: position.flips(move).bit_count() for move in moves}
    weights = square_weights(position.size)
    assert run(ENGINES["greedy"], position).move == max(moves, key=flips.get)
    best = max(moves, key=lambda move: weights[move] + flips[move])
    assert run(ENGINES["regional"], position).move == best


def corners_for(position):
    return (position.legal_squares() & geometry(position.size).corners).bit_count()


def replies(position):
    return [position.play(move) for move in position.legal_moves()]


def is_lost(position):
    return position.is_over and position.margin < 0


def threatens_two(position):
    """Whether the side that has just moved could take either of two corners."""
    return corners_for(position.with_turn(position.turn.other)) >= 2


TRUE_OF_THE_MOVE = {
    "it wins at once": lambda before, now: is_lost(now),
    "it allows no immediate win": lambda before, now: not any(map(is_lost, replies(now))),
    "it takes a corner": lambda before, now: (before.empty ^ now.empty) & geometry(6).corners,
    "it gives no corner away": lambda before, now: not corners_for(now),
    "it threatens two corners at once": lambda before, now: threatens_two(now),
    "it prevents a double corner threat": lambda _, now: not any(map(threatens_two, replies(now))),
    "the lines through it score best": lambda before, now: len(before.legal_moves()) > 1,
    "it is the only move": lambda before, now: len(before.legal_moves()) == 1,
}


def test_each_of_the_tactician_s_reasons_occurs_and_is_true():
    seen = set()
    for seed in range(60):
        for node in random_game(seed, 6).line():
            before = node.parent.position
            result = run(ENGINES["tactician"], before)
            now = before.play(result.move)
            assert TRUE_OF_THE_MOVE[result.reason](before, now), (before, result.reason)
            if any(map(is_lost, replies(before))):
                assert is_lost(now)
            seen.add(result.reason)
    assert seen == set(TRUE_OF_THE_MOVE)


def test_the_tactician_finishes_a_wipe_out():
    result = run(ENGINES["tactician"], after(WIPE9[:-2]))
    assert (names(result.pv), result.reason) == (["f4"], "it wins at once")


def test_an_anchored_edge_rates_above_an_open_one_and_that_above_a_spoiled_one():
    def rating(corner):
        rows = f"{corner}-------O-----X---" + "-" * 18
        return score_lines(Position.from_text(f"{rows} X"), parse_move("c1", 6))[0]

    assert rating("X") > rating("-") > rating("O")
