"""The shipped puzzles, the puzzle rating, the daily streak, and mistakes that return."""

import random
from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest

from othello.coach.causes.faults import ErrorTheme
from othello.coach.engine import Effort, evaluate_moves, has_master
from othello.coach.progress.player import PlayerProgress
from othello.coach.progress.training import DAY, INTERVALS
from othello.coach.review.verdict import Verdict
from othello.coach.training.course import lessons
from othello.coach.training.exercise import ExerciseState
from othello.coach.training.practice import DailyPuzzle, LessonRun, Puzzles
from othello.coach.training.puzzle_bank import BankRow, daily_puzzle, next_puzzle, rows
from othello.coach.training.puzzles import CLEAR_GAP
from othello.tools import puzzles as builder
from tests.coach.support import go_to_a_midgame_daily, verdict
from tests.support import FakeTime, after

needs_master = pytest.mark.skipif(not has_master(), reason="needs the master engine")
MISTAKE = verdict(after("f5"), "f4", "d6", (-8, 0))


@pytest.fixture
def clock():
    clock = FakeTime()
    clock.now = datetime(2031, 3, 1, 12).timestamp()
    return clock


@pytest.fixture
def services(clock):
    """With no analyst: neither a lesson nor a shipped puzzle's first move may need one."""
    progress = PlayerProgress()
    progress.training.now = clock
    return SimpleNamespace(progress=progress, analyst=None)


@pytest.fixture
def training(services):
    return services.progress.training


def to_a_midgame(run):
    run.advance()
    while run.puzzle.is_ending:
        run.advance()


def wrong_move(run):
    return run.puzzle.lines[-1].moves[0]


def test_every_shipped_puzzle_has_one_clear_answer_and_a_line_for_each_move():
    assert len({row.board for row in rows()}) == len(rows())
    for row in rows():
        puzzle = row.puzzle
        best, second = (line.score.value for line in puzzle.lines[:2])
        assert sorted(line.moves[0] for line in puzzle.lines) == puzzle.position.legal_moves()
        assert Verdict(puzzle.position, puzzle.lines[1], puzzle.lines[0]).sure
        assert best > 0 > second if puzzle.is_ending else best - second >= CLEAR_GAP - 0.1


@needs_master
def test_a_fresh_search_agrees_with_a_sample_of_them():
    for row in rows()[:12]:
        assert evaluate_moves(row.puzzle.position, Effort(10, 18))[0].moves[0] == row.puzzle.answer


@needs_master
def test_the_builder_makes_rows_that_read_back():
    made = next(builder.candidates(1, set(ErrorTheme), set(ErrorTheme)))
    rating, *rest = builder.bank([made]).rstrip("\n").split("\t")
    read = BankRow(int(rating), *rest).puzzle
    assert (read.position, read.theme) == (made.position, made.theme)
    assert [line.moves for line in read.lines] == [line.moves for line in made.lines]


@pytest.mark.parametrize("theme", ErrorTheme)
def test_every_theme_has_forty_puzzles_on_its_idea_and_begins_with_easy_ones(theme):
    listed = [row.puzzle for row in rows() if row.theme == theme.value]
    assert len(listed) >= 40 and {puzzle.theme for puzzle in listed} == {theme}
    seen = set()
    for _ in range(5):
        puzzle = next_puzzle(2000, seen, random.Random(1), theme)
        assert puzzle.is_easy and puzzle.theme is theme
        seen.add(str(puzzle.position))
    assert len(seen) == 5


@pytest.mark.parametrize("rating", [300, 1000, 1800])
def test_the_next_puzzle_is_new_and_near_the_rating(rating):
    seen, dice = set(), random.Random(1)
    for _ in range(10):
        puzzle = next_puzzle(rating, seen, dice)
        assert str(puzzle.position) not in seen and abs(puzzle.rating - rating) < 300
        seen.add(str(puzzle.position))
    assert next_puzzle(rating, {row.board for row in rows()}, dice).rating is not None


def test_only_the_first_try_moves_the_rating_and_a_hint_halves_it(services, training):
    run = Puzzles(services, ErrorTheme.FRONTIER, seed=1)
    to_a_midgame(run)
    start = run.rating.elo
    run.attempt(run.puzzle.answer)
    assert training.puzzle_rating.elo > start and "(+" in run.outcome
    to_a_midgame(run)
    before = run.rating.elo
    run.attempt(wrong_move(run))
    fallen = PlayerProgress().training.puzzle_rating  # at once, so that leaving does not undo it
    run.try_again()
    run.attempt(run.puzzle.answer)
    assert training.puzzle_rating == fallen and fallen.elo < before
    to_a_midgame(run)
    run.hint()
    run.attempt(run.puzzle.answer)
    assert run.rating == fallen.after(run.puzzle.rating, 0.5)
    assert training.puzzles_solved() == 3


def test_a_solution_is_played_out_with_its_reason_and_leads_to_its_lesson(services):
    run = Puzzles(services, ErrorTheme.CORNERS, seed=1)
    to_a_midgame(run)
    run.attempt(run.puzzle.answer)
    assert run.exercise.shown.moves[0] == run.puzzle.answer
    assert "corner" in run.exercise.message and run.lesson.key == "corners"


def test_the_daily_puzzle_depends_on_the_date_alone_and_does_not_repeat_within_a_year():
    days = [date(2031, 1, 1) + timedelta(number) for number in range(365)]
    assert len({daily_puzzle(day).position for day in days}) == 365
    assert daily_puzzle(days[0]) == daily_puzzle(date(2031, 1, 1))


def test_a_streak_lasts_until_a_whole_day_is_missed(training, clock):
    for streak in (1, 2, 3):
        assert (training.daily_solved(), training.streak()) == (False, streak - 1)
        training.solve_daily(training.today)
        assert (training.daily_solved(), training.streak()) == (True, streak)
        clock.now += DAY
    clock.now += DAY
    assert training.streak() == 0


def test_a_daily_puzzle_that_was_shown_counts_only_once_it_is_played(services, training):
    go_to_a_midgame_daily(training)
    run = DailyPuzzle(services)
    run.reveal()
    assert (run.exercise.state, run.done) == (ExerciseState.SOLVED, False)
    run.advance()
    run.attempt(run.puzzle.answer)
    assert (run.done, run.outcome) == (True, "Streak: 1 day")


def test_a_mistake_returns_at_growing_intervals_and_then_stays_away(training, clock):
    training.remember_mistake(MISTAKE, "Move 2")
    for days in INTERVALS:
        training.record_retry(MISTAKE, solved=True)
        training.record_retry(MISTAKE, solved=True)  # too soon to count again
        assert training.days_until_return(MISTAKE) == days
        clock.now += (days - 0.5) * DAY
        assert training.mistakes() == []
        clock.now += 0.5 * DAY
        assert training.mistakes() == [(MISTAKE, "Move 2")]
    training.record_retry(MISTAKE, solved=True)
    clock.now += 1000 * DAY
    assert (training.mistakes(), training.mistakes_solved) == ([], 1)


def test_getting_it_wrong_again_starts_the_intervals_afresh(training, clock):
    training.remember_mistake(MISTAKE, "Move 2")
    for solved, days in (True, 1), (True, 3), (False, None), (True, 1):
        training.record_retry(MISTAKE, solved)
        assert training.days_until_return() == days
        assert len(training.mistakes()) == (not solved)
        clock.now += 4 * DAY


def test_a_loss_within_the_error_of_an_estimate_is_never_a_puzzle(training):
    training.remember_mistake(verdict(after("f5"), "f4", "d6", (-3, 0)), "Move 2")
    assert training.mistakes() == []


def test_a_lesson_is_done_when_its_last_step_is_solved(services, training):
    run = LessonRun(services, lessons()["rules"])
    while run.exercise:
        assert training.course == (0, 14)
        run.attempt(run.exercise.step.answers[0])
        run.advance()
    stored = PlayerProgress().training
    assert (stored.course, stored.next_lesson.key, run.following.key) == ((1, 14), *["opening"] * 2)
