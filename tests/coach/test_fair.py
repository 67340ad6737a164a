from functools import reduce

import pytest

from othello.coach.engine import Effort, best_line
from othello.coach.fair_starts import balanced_opening, handicap_start
from othello.model import Color, OthelloError, Position
from tests.coach.support import names


def test_handicap_corners_go_to_the_weaker_side_and_black_still_starts():
    start = handicap_start(6, Color.WHITE, 2)
    assert names(start.discs(Color.WHITE), 6) == "a1 c3 d4 f6"
    assert start.turn is Color.BLACK
    assert names(handicap_start(8, Color.BLACK, 4).own) == "a1 h1 e4 d5 a8 h8"
    assert handicap_start(8, Color.BLACK, 0) == Position.start()


def test_there_are_only_four_corners():
    with pytest.raises(OthelloError, match="0 to 4"):
        handicap_start(8, Color.BLACK, 5)


@pytest.mark.parametrize("size", [4, 6, 10])
def test_a_balanced_opening_is_level_and_leaves_black_to_move(without_master, size):
    moves = balanced_opening(size, seed=1)
    position = reduce(Position.play, moves, Position.start(size))
    assert moves
    assert position.turn is Color.BLACK
    assert abs(best_line(position, Effort(3, 0)).score.value) <= 2


def test_the_seed_decides_the_opening(without_master):
    assert len(balanced_opening(seed=1)) == 8
    assert balanced_opening(seed=1) == balanced_opening(seed=1) != balanced_opening(seed=2)
