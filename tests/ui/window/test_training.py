"""The course and the puzzles, by clicks and keys."""

import pytest
from pygame import FRect

from othello.coach.causes.faults import ErrorTheme
from othello.coach.progress.player import PlayerProgress
from othello.coach.training.course import lessons
from othello.coach.training.exercise import ExerciseState
from othello.coach.training.puzzle_bank import rows
from othello.model import PASS
from othello.ui.window.destinations import ToCourse, ToLesson, ToPuzzles
from tests.coach.support import go_to_a_midgame_daily, solved_lines, verdict
from tests.support import FakeTime, after

pytestmark = pytest.mark.usefixtures("shared_workers")

SIZES = [(683, 768), (800, 600)]


def go(window, destination):
    window.app.go(destination)
    window.app.frame()
    return window.screen


def play(window, move):
    if move == PASS:
        window.click("Pass")
    else:
        window.click_square(window.screen.layout.board, 8, move)


def assert_fits(window, *sentences):
    """Each sentence is there in full, and the controls are inside the window and apart."""
    drawn = " ".join(window.texts())
    assert [each for each in sentences if each not in drawn] == []
    assert window.cut_short() == []
    places = [widget.rect.inflate(-1, -1) for widget in window.app.controls.widgets()]
    assert all(FRect((0, 0), window.app.size).contains(place) for place in places)
    assert all(len(place.collidelistall(places)) == 1 for place in places)


@pytest.mark.parametrize("size", SIZES)
def test_the_whole_course_can_be_taken_in_a_small_window(window, size):
    window.resize(*size)
    go(window, ToCourse())
    assert_fits(window)
    window.press("enter")
    for lesson in lessons().values():
        for step in lesson.steps:
            assert_fits(window, step.text, step.task)
            play(window, step.answers[0])
            assert_fits(window, window.screen.practice.exercise.message)
            window.press("enter")
        assert_fits(
            window, f"{lesson.number} of 14 lessons", *(m[1:] for m in lesson.terms.values())
        )
        window.press("enter")
    assert window.shows("Level 1") and window.shows("Your move")
    assert PlayerProgress().training.course == (14, 14)


def test_the_longest_list_of_words_keeps_its_heading(window):
    window.resize(1088, 680)
    *_, last = lessons().values()
    go(window, ToLesson(last.key))
    for _ in last.steps:
        window.press("s", "n")
    assert_fits(window, "Words to remember", *(meaning[1:] for meaning in last.terms.values()))


def test_a_wrong_move_is_punished_and_a_click_takes_it_back(window):
    window.app.now = time = FakeTime()
    screen = go(window, ToLesson("corners"))
    play(window, "b2")
    assert window.shows("Now White takes the a1 corner.")
    time.now += 5
    window.app.frame()
    assert screen.board.position.at(0) is not None
    play(window, "h1")
    assert screen.board.position == lessons()["corners"].steps[0].position


def test_the_first_lesson_leads_to_a_game_against_level_one(window):
    go(window, ToLesson("rules"))
    for _ in lessons()["rules"].steps:
        window.press("s", "n")
    window.click("Play a game")
    assert window.screen.controller.setup.white == "level1"


def test_a_solved_daily_puzzle_is_a_moment_and_then_a_replay(window):
    go_to_a_midgame_daily(window.app.services.progress.training)
    screen = go(window, ToPuzzles("daily"))
    play(window, screen.practice.puzzle.answer)
    assert screen.moment and window.shows("Streak: 1 day")
    window.press("right")
    assert not screen.moment and window.shows(screen.practice.exercise.shown.title)
    window.press("l")
    assert window.screen.practice.taught is screen.practice.lesson
    window.press("escape", "enter")
    assert window.shows("Puzzles at your level")


@pytest.mark.parametrize("size", SIZES)
def test_what_the_coach_says_of_a_puzzle_fits_a_small_window(window, size):
    window.resize(*size)
    window.app.seed = 1
    for theme in ErrorTheme:
        run = go(window, ToPuzzles(theme)).practice
        while run.puzzle.is_ending:
            window.press("n")
        for move in run.puzzle.lines[-1].moves[0], run.puzzle.answer:
            window.press("u")
            play(window, move)
            assert_fits(window, run.exercise.message)
        window.press("escape")


def test_an_ending_is_played_to_the_last_square(window):
    window.app.now = time = FakeTime()
    screen = go(window, ToPuzzles())
    run = screen.practice
    run._set(next(row.puzzle for row in rows() if row.board.count("-") == 5))

    def is_players_turn():
        time.now += 1
        return run.exercise.state is not ExerciseState.ANSWERING and not run.busy

    while run.exercise.state is not ExerciseState.SOLVED:
        play(window, solved_lines(run.exercise.position)[0].moves[0])
        window.wait(is_players_turn)
    assert window.shows("You win")
    assert run.exercise.shown.positions[-1].is_over
    assert PlayerProgress().training.puzzles_solved() == 1


def test_the_menu_offers_endings_made_on_the_spot(window):
    screen = go(window, ToPuzzles())
    window.press("d")
    window.click("Easy endings")
    assert window.shows("Making a puzzle")
    window.wait(lambda: screen.practice.exercise)
    assert window.shows("to play and win")


def test_puzzles_open_on_the_players_own_mistakes_while_they_are_due(window):
    mistake = verdict(after("f5"), "f4", "d6", (-8, 0))
    window.app.services.progress.training.remember_mistake(mistake, "Move 2 against Level 3")
    screen = go(window, ToPuzzles())
    assert screen.subtitle == "1 of 1: Move 2 against Level 3"
    play(window, "d6")
    window.wait(lambda: screen.state is ExerciseState.SOLVED)
    assert window.shows("This comes back among your puzzles in 1 day")
    window.press("n")
    assert window.shows("1 of 1 at the first try")
    window.press("escape")
    assert go(window, ToPuzzles()).topic == "rated"
