import re

import pytest

from othello.coach.causes.discs import (
    around,
    edges,
    frontier_discs,
    named_edges,
    regions,
    stable_discs,
)
from othello.coach.causes.faults import ErrorTheme, Fault
from othello.coach.engine import Effort, evaluate_moves, has_master
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.training.course import LessonExercise, lesson_for, lessons
from othello.coach.training.exercise import ExerciseState
from othello.model import PASS, Color, move_name
from othello.model.geometry import geometry, squares_of
from othello.model.notation import parse_move

STEPS = {
    f"{lesson.key} {number}": (lesson, step)
    for lesson in lessons().values()
    for number, step in enumerate(lesson.steps, start=1)
}
CORNERS = geometry(8).corners
# What each step that points at a square asks for, as the coach itself works it out.
POINTED = {
    "x-and-c-squares 1": lambda board: around(CORNERS & board.empty, 8) & ~edges(8),
    "x-and-c-squares 2": lambda board: around(CORNERS & board.empty, 8) & edges(8),
    "stability 1": lambda board: stable_discs(board) & board.own & ~CORNERS,
    "frontier 1": lambda board: board.own & ~frontier_discs(board),
    "edges 2": lambda board: board.opponent & named_edges(8)["right"],
    "parity 1": lambda board: sum(each for each in regions(board) if each.bit_count() % 2),
}
COACHS_WORDS = (
    "corner, X-square, C-square, mobility, frontier disc, wall, quiet move, loud move, safe move, "
    "tempo, access, key square, wedge, unbalanced edge, controlling a diagonal, sacrifice, "
    "cutting a diagonal, stable disc, region, parity, pass, wipe-out, forecast, solved, accuracy"
)


def tried(name, square):
    exercise = LessonExercise(*STEPS[name])
    exercise.attempt(parse_move(square) if isinstance(square, str) else square)
    return exercise


@pytest.mark.skipif(not has_master(), reason="needs the master engine")
@pytest.mark.parametrize("name", [name for name in STEPS if name not in POINTED])
def test_the_engine_rates_every_answer_above_every_other_move(name):
    step = STEPS[name][1]
    values = {
        line.moves[0]: line.score.value for line in evaluate_moves(step.position, Effort(10, 10))
    }
    worst_answer = min(values.pop(answer) for answer in step.answers)
    assert worst_answer >= max(values.values(), default=-99) + 3


@pytest.mark.parametrize("name", POINTED)
def test_a_step_that_points_accepts_just_what_the_coach_would_mark(name):
    step = STEPS[name][1]
    accepted = [each for each in range(64) if tried(name, each).state is ExerciseState.SOLVED]
    assert accepted == squares_of(POINTED[name](step.position))


@pytest.mark.parametrize("name", [name for name in STEPS if name not in POINTED])
def test_every_move_is_answered_with_a_sentence_and_a_line_that_can_be_played(name):
    step = STEPS[name][1]
    assert step.position.turn is Color.BLACK
    for move in step.position.legal_moves():
        exercise = tried(name, move)
        assert (exercise.state is ExerciseState.SOLVED) is (move in step.answers)
        assert re.fullmatch(r"\w[^{}]+\.", exercise.message) and "  " not in exercise.message
        assert exercise.shown.positions[1] == exercise.position == step.position.play(move)
        if exercise.shown.positions[-1].is_over and "win" in step.task.lower():
            assert ("You win" in exercise.message) is (move in step.answers)


@pytest.mark.parametrize("name", [name for name, (_, step) in STEPS.items() if step.threat])
def test_a_threat_is_real_and_the_answer_meets_it(name):
    step = STEPS[name][1]
    assert step.position.with_turn(Color.WHITE).flips(*step.threat)
    assert not step.position.play(*step.answers).flips(*step.threat)


@pytest.mark.parametrize(
    ("name", "square", "said"),
    [
        ("rules 1", "d4", "d4 is taken"),
        ("rules 1", "a1", "must flip at least one"),
        ("rules 1", PASS, "only when you have no move"),
        ("rules 3", "h8", "You have to pass"),
        ("parity 1", PASS, "Choose a square"),
    ],
)
def test_a_square_that_cannot_be_played_is_explained_and_costs_nothing(name, square, said):
    exercise = tried(name, square)
    assert said in exercise.message
    assert (exercise.state, exercise.position) == (ExerciseState.ASKING, STEPS[name][1].position)


def test_a_wrong_move_is_punished_on_the_board_and_can_be_taken_back():
    exercise = tried("x-and-c-squares 3", "b2")
    assert list(map(move_name, exercise.shown.moves)) == ["b2", "a1"]
    assert exercise.message.endswith("Now White takes the a1 corner.")
    assert exercise.hint().squares >> parse_move("c4") & 1
    assert (exercise.state, exercise.shown) == (ExerciseState.ASKING, None)


def test_the_figures_in_the_last_lesson_are_those_of_the_board():
    for square in ("a8", "b8"):
        exercise = tried("counting 1", square)
        boards, moves = exercise.shown.positions, exercise.shown.moves
        flips = [
            str(board.flips(move).bit_count()) for board, move in zip(boards, moves, strict=False)
        ]
        assert re.findall(r"flips (?:only |just )?(\d+)", exercise.message) == flips
    position = STEPS["counting 3"][1].position
    lines = evaluate_moves(position, Effort.to_the_end(position))
    assert Verdict.among(position, lines, parse_move("h8")).grade is Grade.BLUNDER


def test_every_cause_that_the_coach_names_has_a_lesson():
    assert [lesson_for(theme).theme for theme in ErrorTheme] == list(ErrorTheme)
    assert [fault for fault in Fault if fault.theme is None] == [Fault.UNNAMED]


def test_every_word_that_the_coach_uses_is_taught_on_the_board():
    grades = [str(grade) for grade in Grade if grade >= Grade.INACCURACY]
    taught = {term: lesson for lesson in lessons().values() for term in lesson.terms}
    assert [word for word in (*COACHS_WORDS.split(", "), *grades) if word not in taught] == []
    for term, lesson in taught.items():
        assert any(term in step.text for step in lesson.steps), term
