"""What marks a pass and the end of a game, for the eye and the ear."""

from array import array

import pytest

from othello.app.match import BestOf
from othello.app.summary import summarize
from othello.model import Color
from othello.ui.window import sound
from othello.ui.window.screens.game import moments
from othello.ui.window.views import live_board
from tests.support import PASS8, WIPE9, FakeTime

pytestmark = pytest.mark.usefixtures("shared_workers")


@pytest.fixture
def heard(window):
    window.app.now, cues = FakeTime(), []
    window.app.sound.play = cues.append
    return cues


def let_pass(window, seconds):
    window.app.now.now += seconds
    window.app.frame()


def win(window):
    window.start(WIPE9[:-2], white="level1", rated=True)
    window.play("f4")


def test_the_banner_and_the_review_give_the_score_in_one_order(window, heard):
    window.configure(animation=False)
    window.start(WIPE9[:-2], black="human", white="level1")
    window.screen.controller.resign(Color.BLACK)
    window.app.frame()
    score = summarize(window.screen.controller).score
    assert score != window.game.outcome.score
    window.press("v")
    assert window.screen.title.endswith(f"Level 1 won {score}")


def test_a_pass_lies_over_the_board_for_a_while(window, heard):
    window.start(PASS8[:-2])
    window.play("c1")
    assert window.shows("Black passes")
    assert heard == ["move", "pass"]
    let_pass(window, moments.PASS_SECONDS + 0.1)
    assert not window.shows("Black passes")


def test_the_discs_are_counted_out_before_the_result_is_told(window, heard):
    win(window)
    let_pass(window, moments.BEFORE_COUNTING + moments.COUNTING_SECONDS / 2)
    assert window.screen.moments.laid_out.discs(Color.BLACK) in (0b111111, 0b1111111)
    assert not window.shows("You win")
    let_pass(window, moments.COUNTING_SECONDS)
    assert window.shows("Your first win over Level 1")
    assert heard[-1] == "triumph"
    assert window.screen.moments.laid_out is None
    let_pass(window, 60)
    assert not window.app.frame()


def test_a_second_win_is_plainer_and_a_loss_plainer_still(window, heard):
    window.configure(animation=False)
    confetti = []
    for finish in (win, win, lambda window: (window.start(white="level1"), window.press("x", "x"))):
        finish(window)
        confetti.append(window.screen.moments.moment.banner.confetti)
    assert [cue for cue in heard if cue != "move"] == ["triumph", "win", "loss"]
    assert confetti[0] > confetti[1] > confetti[2] == 0


@pytest.mark.parametrize("key", ["escape", "enter", "q"])
def test_any_input_ends_the_moment_and_does_not_leave_the_game(window, heard, key):
    win(window)
    screen = window.screen
    window.press(key)
    assert (window.screen, screen.moments.ending, heard[-1]) == (screen, False, "triumph")
    assert window.primary() == ["Play Easy"]


def test_enter_presses_the_highlighted_button_under_the_result(window, heard):
    window.configure(animation=False)
    win(window)
    assert window.screen.moments.moment and window.primary() == ["Play Easy"]
    window.press("enter")
    assert window.screen.controller.setup.opponent == "easy"


def test_a_win_with_the_search_shown_earns_no_star_but_offers_a_rated_rematch(window, heard):
    window.configure(animation=False)
    window.start(white="level1", rated=True)
    window.press("a")
    window.screen.controller.resign(Color.WHITE)
    window.press("q")
    assert window.shows("a win without help earns a star") and window.cut_short() == []
    window.press("enter")
    assert window.screen.controller.assistance.counts
    usual = window.app.services.usual_game(record_is_read=True)
    assert usual.opponent == window.screen.controller.setup.opponent == "level1"
    assert window.app.services.progress.games.games() == []


def test_the_cursor_is_not_drawn_over_the_search(window, heard, monkeypatch):
    window.start(white="level1")
    window.press("a", "space", "enter")
    window.wait(lambda: window.screen.thinking.has_board)
    drawn = []
    monkeypatch.setattr(live_board, "draw_board", lambda *given: drawn.append(given[3].cursor))
    window.texts()
    assert drawn == [None]


def test_a_finished_game_that_is_opened_is_not_celebrated_again(window, heard):
    window.start(WIPE9)
    assert (window.screen.moments.ending, heard) == (False, [])


def test_the_mute_is_in_view(window):
    assert window.widget("sound").icon == "sound"
    window.click("sound")
    assert (window.app.settings.sound, window.widget("sound").icon) == (False, "muted")


@pytest.mark.parametrize("cue", sound.TUNES)
def test_a_sound_is_gentle_and_ends_without_a_click(cue):
    levels = [abs(level) / 32767 for level in array("h", sound.wave(cue))]
    assert 0.02 < max(levels) < 0.5
    assert max(levels[-20:]) < 0.002


def test_a_level_that_looks_one_move_ahead_counts_moves_and_not_positions(window):
    window.start("f5", white="level1")
    window.wait(lambda: window.shows("after trying 3 moves"))


@pytest.mark.parametrize(("margins", "headline"), [((0, -2), "is drawn"), ((2, -2), "Ann wins")])
def test_the_end_of_a_match_says_that_the_score_is_only_its_last_games(window, margins, headline):
    window.configure(animation=False)
    window.start(black="human", white="human", match=BestOf(("Ann", "Ben"), 3, margins))
    window.play(WIPE9)
    window.wait(lambda: window.shows(headline))
    assert window.shows("Last game: 64-0")
