from functools import reduce

import pytest

from othello.coach.engine import Effort, evaluate_moves, has_master, search
from othello.coach.training.puzzles import Difficulty, make_puzzle
from othello.engines.limits import ALL_MOVES, Limits
from othello.engines.score import Unit
from othello.model import Position
from tests.coach.support import solved_lines
from tests.support import WIPE9, after, random_game

EVERY_MOVE = Limits(depth=2, lines=ALL_MOVES)


@pytest.mark.parametrize("size", [6, 8, 10])
def test_every_move_gets_a_value_in_an_honest_unit(size):
    position = random_game(1, size, 6).position
    lines = search(position, EVERY_MOVE).lines
    assert sorted(line.moves[0] for line in lines) == position.legal_moves()
    assert {line.score.unit for line in lines} == {Unit.DISCS if has_master() else Unit.POINTS}
    assert lines[0].score.value == max(line.score.value for line in lines)


def test_without_numba_the_usual_board_is_judged_in_points(without_master):
    assert search(after("f5"), EVERY_MOVE).score.unit is Unit.POINTS
    assert make_puzzle(Difficulty.EASY, 3).difficulty is Difficulty.EASY


def test_a_finished_game_has_its_result_and_no_move():
    result = search(after(WIPE9), EVERY_MOVE)
    assert (result.move, result.score.value, result.score.is_exact) == (None, -64, True)


@pytest.mark.parametrize("size", [6, 8, 10])
def test_an_exact_line_runs_to_the_end_and_gives_its_score(size):
    for seed in range(4):
        position = random_game(seed, size, size * size - 10).position
        lines = evaluate_moves(position, Effort(2, 12))
        assert {line.moves[0]: line.score for line in lines} == {
            line.moves[0]: line.score for line in solved_lines(position)
        }
        for line in lines:
            end = reduce(Position.play, line.moves, position)
            assert end.is_over
            assert end.with_turn(position.turn).margin == line.score.value
