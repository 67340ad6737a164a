"""What the review opens on, how it explains an error, and the habits across games."""

import pytest
from pygame import FRect

from othello.coach.progress.habits import Habit, HabitReport, Trend
from othello.coach.review.demonstration import final_boards
from othello.coach.training.course import lesson_for
from othello.model import Color, Game
from othello.ui.window.screen import Screen
from othello.ui.window.screens.analysis.screen import ReviewScreen
from othello.ui.window.views.habits import draw_habits, habit_rows
from tests.coach.support import InlineWorker, lost_ending

GRABBING = "f5f6d3g5h5h4h3c3e7e3c2f4f3g4c4g3f2f1e1b4a4"  # Black flips the most that it can


def open_review(window, game, you=Color.WHITE):
    window.app.services.analyst = InlineWorker()
    window.app.push(screen := ReviewScreen(window.app, game, you))
    window.wait(lambda: screen.coach.session.finished and not screen.coach.session.working)
    return screen


def primary(window):
    (button,) = (w for w in window.app.controls.widgets() if getattr(w, "kind", "") == "primary")
    return button.label


def test_it_opens_on_accuracy_the_deciding_moment_and_a_habit(window):
    screen = open_review(window, lost_ending())
    summed = screen.coach.page.overview
    expected = {summed.totals[Color.WHITE].accuracy_text}
    assert {"Accuracy", "Deciding moment", "Habit to work on"} <= set(window.texts())
    assert expected <= set(window.texts())
    assert screen.coach.session.game.node is screen.coach.session.turning_point


def test_an_error_plays_out_from_the_position_before_it_and_shows_both_ends(window):
    screen = open_review(window, lost_ending())
    node = screen.coach.session.turning_point
    window.click("Show me the moment")
    assert screen.board.position == node.parent.position
    assert window.shows(final_boards(screen.coach.page.verdict).text)
    window.press("right")
    assert screen.board.position == node.position
    window.click("better")
    window.press("right")
    assert screen.board.position == node.parent.position.play(screen.coach.page.verdict.best_move)
    window.press("escape")
    assert (window.screen, screen.board.position) == (screen, node.position)


def test_the_one_primary_action_leads_through_every_error_to_the_retries(window):
    session = open_review(window, lost_ending(plies=12)).coach.session
    visited, errors = [], session.error_nodes()
    while primary(window) != "Retry mistakes":
        label = primary(window)
        assert not visited or label == f"Next error ({len(errors) - len(visited)} left)"
        window.press("space")
        visited.append(session.game.node)
    assert visited[0] is session.turning_point
    assert visited[1:] == [each for each in errors if each is not visited[0]]


def test_the_summary_calls_each_player_by_one_name(window):
    game = lost_ending()
    game.info.black = "Level 1"
    summed = open_review(window, game).coach.page.overview
    assert "Level 1" in summed.discs_lost and "Black" not in summed.paragraphs()["Accuracy"]


def test_the_summary_of_two_friends_names_no_colour(window):
    game = lost_ending(plies=12)
    game.info.black, game.info.white = "Ann", "Ben"
    open_review(window, game, you=None)
    assert window.shows("Habit to work on") and window.shows("Ann") and window.shows("Ben")
    text = " ".join(window.screen.coach.page.overview.paragraphs().values())
    assert "Black" not in text and "White" not in text


def test_one_click_on_back_leaves_while_a_line_is_played(window):
    screen = open_review(window, lost_ending())
    window.click("Show me the moment")
    window.click("Back")
    assert window.screen is not screen


@pytest.mark.parametrize("size", [(683, 768), (800, 600), (1366, 768)])
def test_no_tab_cuts_anything_short(window, size):
    window.resize(*size)
    session = open_review(window, lost_ending(plies=12)).coach.session
    for _ in range(3):
        assert window.cut_short() == []
        window.press("m")
    for node in session.error_nodes():
        session.go_to(node)
        window.app.frame()
        assert window.cut_short() == []


def test_habits_across_games_say_what_is_improving_and_lead_to_lessons(window):
    costs = {Habit.TEMPO: Trend(9, 4), Habit.CORNERS: Trend(4, 20)}
    report, rect, opened = HabitReport(3, Trend(70, 50), costs), FRect(40, 80, 600, 400), []
    screen = Screen(window.app)
    screen.draw = lambda canvas: draw_habits(canvas, rect, report)
    screen.widgets = lambda: habit_rows(rect, report, opened.append)
    window.app.push(screen)
    assert {"70%", "getting worse, was 4.0", "improving, was 20.0"} <= set(window.texts())
    window.click("corners")
    assert opened == [Habit.CORNERS]


def test_the_habit_leads_to_its_lesson(window):
    theme = open_review(
        window, Game.from_moves(GRABBING), Color.BLACK
    ).coach.page.overview.habit.kind.theme
    window.click("Take the lesson")
    assert window.shows(lesson_for(theme).title)
