import pytest

from othello.coach.review.verdict import Grade, Verdict
from othello.engines.score import Kind, Unit
from tests.coach.support import line, verdict
from tests.support import PASS8, after

POSITION = after("f5")


@pytest.mark.parametrize(
    ("best", "played", "grade"),
    [
        (10, 10, Grade.BEST),
        (10, 8, Grade.GOOD),
        (2, 0, Grade.MISTAKE),
        (0, -2, Grade.MISTAKE),
        (0, -12, Grade.BLUNDER),
        (2, -2, Grade.BLUNDER),
        (12, 6, Grade.INACCURACY),
        (40, 2, Grade.MISTAKE),
        (-2, -40, Grade.MISTAKE),
    ],
)
def test_an_exact_grade_weighs_whether_the_result_changed(best, played, grade):
    assert verdict(POSITION, "f4", "d6", (played, best), Kind.EXACT).grade is grade


@pytest.mark.parametrize(
    ("best", "played", "grade"),
    [
        (0.2, -0.2, Grade.BEST),
        (1, -1, Grade.GOOD),
        (2, -2, Grade.INACCURACY),
        (0, -7, Grade.MISTAKE),
        (4, -4, Grade.BLUNDER),
        (0, -13, Grade.BLUNDER),
        (-20, -33, Grade.MISTAKE),
    ],
)
def test_an_estimate_near_zero_is_not_taken_for_a_result(best, played, grade):
    assert verdict(POSITION, "f4", "d6", (played, best)).grade is grade


def test_an_only_move_is_forced():
    assert verdict(after(PASS8), "pass", "pass").grade is Grade.FORCED


def test_a_move_as_good_as_the_engines_is_the_best():
    assert Verdict.between(POSITION, line("f4", 3), line("d6", 3)).best == line("f4", 3)


def test_points_are_never_subtracted_from_discs():
    hopeful = line("d6", -30, unit=Unit.POINTS)
    lost = Verdict.between(POSITION, line("f4", -2, Kind.UPPER), hopeful)
    assert (lost.best, lost.loss, lost.exact) == (hopeful, None, False)
    assert lost.grade is Grade.INACCURACY
