import pytest

from othello.coach.lesson import LESSON, why_not
from othello.model import Color, move_name, parse_move

ANSWERS = {
    "Flipping": "d3 c4 f5 e6",
    "Every direction": "c4",
    "Passing": "pass",
    "Corners": "a1",
    "Next to a corner": "b6 c8 d8",
    "Mobility": "a4",
    "Winning": "a1",
}


@pytest.mark.parametrize("step", LESSON, ids=lambda step: step.title)
def test_each_step_accepts_just_the_moves_that_it_asks_for(step):
    assert step.position.turn is Color.BLACK
    assert " ".join(map(move_name, step.answers)) == ANSWERS[step.title]


def test_the_last_step_really_turns_the_game_round():
    before = LESSON[-1].position
    end = before.play(*LESSON[-1].answers)
    assert end.is_over
    assert before.count(Color.BLACK) < before.count(Color.WHITE)
    assert end.count(Color.BLACK) > end.count(Color.WHITE)


def test_a_square_that_cannot_be_played_is_explained():
    assert "taken" in why_not(LESSON[0].position, parse_move("d4"))
    assert "must flip" in why_not(LESSON[0].position, parse_move("a1"))
    assert "have to pass" in why_not(LESSON[2].position, parse_move("h8"))
