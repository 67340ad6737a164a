from functools import cache

import pytest

from othello.coach.engine import has_master
from othello.coach.review.verdict import Verdict
from othello.coach.training.exercise import ExerciseState, PlayOut, Retry
from othello.coach.training.puzzles import Difficulty, Puzzle, make_puzzle
from othello.engines import ENGINES, Limits, run
from othello.model import PASS, Position
from othello.model.errors import IllegalMoveError
from othello.model.notation import parse_move
from tests.coach.support import line, solve, solved_lines, verdict
from tests.support import after

# White wins by 10 with h4 or c8, by 6 with h2, and by 4 with e2.
POCKETS = Position.from_text("XOOOO-OXXOOO-OX-XOOOOXOXXXXXXOO-XXOXXOXXOOXOXOXOOXXXOXOOOX-XXXXO O")
puzzle = cache(make_puzzle)


def retry():
    lines = solved_lines(POCKETS)
    exercise = Retry(Verdict(POCKETS, lines[-1], lines[0]))
    assert exercise.wanted == POCKETS
    exercise.supply(lines)
    return exercise


@pytest.mark.parametrize("move", ["h4", "c8"])
def test_any_move_as_good_as_the_best_is_accepted(move):
    exercise = retry()
    assert move not in exercise.task
    exercise.attempt(parse_move(move))
    assert (exercise.state, exercise.clean) == (ExerciseState.SOLVED, True)


def test_a_wrong_move_is_refuted_and_can_be_taken_back():
    exercise = retry()
    exercise.attempt(parse_move("e2"))
    assert exercise.state is ExerciseState.REFUTED
    assert exercise.message.endswith("You win by 4 with best play.")
    assert exercise.shown.moves[1] == parse_move("f1")
    exercise.try_again()
    assert (exercise.position, exercise.shown, exercise.wanted) == (POCKETS, None, None)
    exercise.attempt(parse_move("h4"))
    assert (exercise.state, exercise.clean) == (ExerciseState.SOLVED, False)


def test_an_illegal_move_costs_nothing():
    exercise = retry()
    with pytest.raises(IllegalMoveError, match="a1 is taken"):
        exercise.attempt(0)
    assert (exercise.state, exercise.clean) == (ExerciseState.ASKING, True)


def test_only_the_last_step_of_a_hint_spoils_a_solution():
    exercise = retry()
    assert [(exercise.hint().move is None, exercise.clean) for _ in range(3)] == [
        (True, True),
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize(("move", "right"), [("d6", True), ("f6", True), ("f4", False)])
def test_a_second_search_cannot_overrule_the_review(move, right):
    exercise = Retry(verdict(after("f5"), "f4", "d6", (-8, 0)))
    exercise.supply([line("f4", 1), line("f6", -0.5), line("d6", -3)])
    exercise.attempt(parse_move(move))
    assert (exercise.state is ExerciseState.SOLVED) is right


@pytest.mark.parametrize(
    ("difficulty", "seed"),
    [(Difficulty.EASY, seed) for seed in range(6)] + [(Difficulty.MEDIUM, s) for s in range(3)],
)
def test_every_puzzle_has_one_winning_move(difficulty, seed):
    made = puzzle(difficulty, seed)
    values = {move: -solve(made.position.play(move)) for move in made.position.legal_moves()}
    assert [move for move, value in values.items() if value >= 0] == [made.answer]
    assert values[made.answer] > 0
    assert len(values) >= 3
    assert made.difficulty is difficulty


def test_a_seed_repeats_a_puzzle_and_another_seed_does_not():
    assert make_puzzle(Difficulty.EASY, 0).position == puzzle(Difficulty.EASY, 0).position
    assert puzzle(Difficulty.EASY, 1).position != puzzle(Difficulty.EASY, 0).position


def play_out(exercise):
    plies = []
    while exercise.state is not ExerciseState.SOLVED:
        before = exercise.position
        if exercise.state is ExerciseState.ANSWERING:
            exercise.answer()
            assert solve(exercise.position) == -solve(before), "the defence must be perfect"
            plies.append(PASS if before.must_pass else exercise.last_move)
        else:
            exercise.supply(solved_lines(before))
            exercise.attempt(solved_lines(before)[0].moves[0])
    return plies


@pytest.mark.parametrize("seed", range(6))
def test_a_puzzle_is_played_to_the_end_against_perfect_defence(seed):
    made = puzzle(Difficulty.EASY, seed)
    exercise = PlayOut(made)
    play_out(exercise)
    assert exercise.position.with_turn(made.position.turn).margin == made.lines[0].score.value
    assert exercise.message.startswith("You win")
    assert exercise.clean


def test_a_losing_move_in_a_puzzle_is_refuted():
    made = puzzle(Difficulty.EASY, 0)
    exercise = PlayOut(made)
    exercise.attempt(made.lines[1].moves[0])
    assert (exercise.state, exercise.clean) == (ExerciseState.REFUTED, False)
    assert f"You lose by {-made.lines[1].score.value:.0f}" in exercise.message


def test_passes_in_a_puzzle_are_played_for_both_sides():
    position = Position.from_text(
        "-OOO-XOOXXXXXOOOOXOXOXOOOOXOOXOOOXOOOXOOOOXOOOOOO-XXXOOO--XXXOOO O"
    )
    assert PASS in play_out(PlayOut(Puzzle(position, tuple(solved_lines(position)))))


@pytest.mark.skipif(not has_master(), reason="needs the master engine")
@pytest.mark.parametrize("difficulty", [Difficulty.HARD, Difficulty.EXPERT])
def test_a_hard_puzzles_answer_is_unique_by_a_search_of_each_move(difficulty):
    for seed in range(2):
        made = make_puzzle(difficulty, seed)
        for move in made.position.legal_moves():
            child = made.position.play(move)
            score = run(ENGINES["master"], child, Limits(depth=child.empties)).score
            assert score.is_exact
            assert score.value < 0 if move == made.answer else score.value > 0
