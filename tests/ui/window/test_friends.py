"""Two friends at one window."""

import pytest

from othello.model import Color
from othello.model.clock import TimeControl
from othello.ui.window.kit.dialogs import Question
from tests.support import WIPE9


@pytest.fixture
def match(window):
    """The first game of a best of three."""
    window.click("Play a friend")
    for field, name in (("first_name", "Red fox"), ("second_name", "Owl")):
        window.click(field)
        window.type(name)
    window.click("best_of", 3)
    window.click("Play")
    return window


def test_the_status_names_the_last_move_and_the_menu_repeats_no_tool(match):
    match.play("f5d6")
    assert match.shows("Owl played d6.")
    match.press("o")
    assert match.texts().count("Undo") == 1


def test_a_match_swaps_colours_keeps_its_score_and_survives_leaving(match):
    match.play(WIPE9)
    match.press("escape")
    assert match.shows("Red fox leads 1-0")
    match.press("escape")
    assert match.shows("game 2 of 3")
    match.press("enter")
    assert {"Game 2 of 3", "Owl to move"} < set(match.texts())
    match.press("x", "x")
    assert match.shows("Red fox wins the match 2-0")
    assert match.screen.moments.moment.banner.icon == "trophy"
    match.press("escape")
    assert match.primary() == ["Scorecard"]
    left, right = match.screen.widgets()[:2]
    assert right.label == "Review" and left.rect.x < right.rect.x
    match.press("enter")
    assert {"Red fox won 64-0", "Red fox won by resignation"} < set(match.texts())
    match.click("game 1")
    assert match.screen.coach.session.game.transcript() == WIPE9
    match.press("escape", "n")
    assert match.shows("All-time score: Red fox 2, Owl 0")


def test_undo_asks_the_other_side(match):
    match.play("f5")
    match.press("u")
    assert match.shows("Owl, do you agree?")
    match.press("u", "escape")  # asking twice is not agreeing
    assert match.game.transcript() == "f5"
    match.press("u", "enter")
    assert match.game.moves == []


def test_so_does_a_move_from_an_earlier_position(match):
    match.play("f5d6")
    match.press("pageup")
    match.play("f6")
    assert isinstance(match.screen, Question)
    match.press("enter")
    assert match.game.transcript() == "f5f6"


def test_unequal_friends_have_their_own_clocks_and_corners_and_no_overlays(window):
    window.configure(heatmap=True, evaluation_bar=True)
    window.press("p")
    window.choose("clock", "1 min")
    window.choose("second_clock", "Own clock: 10 min")
    window.choose("opening", "2 corners for Player 2")
    window.click("Play")
    assert {"1:00", "10:00"} < set(window.texts())
    assert window.game.position.count(Color.WHITE) == 4
    assert not window.screen.aids.shows_values


def test_the_clock_stops_under_a_question_but_not_under_a_menu(window):
    window.start(time=TimeControl(60))
    window.play("f5")
    clock = window.screen.controller.clock
    window.press("o")
    assert clock.running is Color.WHITE
    window.press("x")
    assert clock.running is None
    window.press("escape")
    assert clock.running is Color.WHITE
