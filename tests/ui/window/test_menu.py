"""The first screen."""

import pytest

from othello.app.services import Services
from othello.model import SIZES, Color, TimeControl
from othello.ui.window.screens.menu import MenuScreen
from tests.support import PASS8


def test_a_newcomer_is_offered_the_lesson_and_the_gentlest_opponent(window):
    assert window.shows("New to Othello?")
    window.press("enter")
    assert window.screen.controller.setup.white == "level1"


def test_a_click_on_a_marked_square_is_the_first_move(window):
    window.click_square(window.screen._places.board, 8, "a1")
    assert isinstance(window.screen, MenuScreen)
    window.click_square(window.screen._places.board, 8, "f5")
    assert window.game.transcript()[:2] == "f5"


def test_but_not_when_the_computer_moves_first(window):
    window.configure(color="white")
    window.click_square(window.screen._places.board, 8, "f5")
    assert window.game.moves == []


@pytest.mark.parametrize("downs", range(1, 8))
def test_enter_plays_whichever_choice_has_the_focus(window, downs):
    before = window.app.settings
    window.press(*["down"] * downs, "enter")
    assert (window.game.moves, window.app.settings) == ([], before)


def test_every_size_of_board_is_on_offer(window):
    assert tuple(window.widget("size").options) == SIZES


def test_the_menu_remembers_every_choice(window):
    window.click("by", False)
    window.click("opponent depth")
    window.click("color", "white")
    window.click("size", 12)
    window.click("clock")
    settings = Services().settings
    chosen = settings.opponent, settings.color, settings.size, settings.clock
    assert chosen == ("alphabeta:depth=5", "white", 12, "1m")


def test_the_menu_by_keyboard_alone(window):
    window.press("right", "right", "down", "right", "down", "down", "right", "right", "right")
    window.press("enter")
    setup = window.screen.controller.setup
    assert (len(setup.humans), window.game.size, str(setup.time)) == (2, 10, "5m")


def test_one_slider_holds_the_levels_and_the_three_classics(window):
    slider = window.widget("strength")
    assert set(slider.marks.values()) == {*map(str, range(1, 11)), "Easy", "Medium", "Hard"}
    window.drag(slider.point_of(0), slider.point_of(slider.most))
    assert window.app.settings.opponent == "level10"


def test_back_and_continue(window):
    window.start(PASS8[:-2])
    window.play("c1")
    window.press("escape")
    assert isinstance(window.screen, MenuScreen)
    window.press("c")
    assert (window.game.transcript(), window.game.position.turn) == (PASS8, Color.WHITE)


def test_continue_passes_over_a_game_that_was_only_opened(window):
    window.start("f5d6")
    window.start(time=TimeControl(60))
    window.press("escape", "c")
    assert window.game.transcript() == "f5d6"
