"""Whole games, and everything round them, through the real event loop."""

import re

import psutil
import pygame
import pytest

from othello.app.setup import Aid
from othello.model import Color
from othello.model.clock import TimeControl
from othello.model.outcome import Termination
from othello.ui.window.screens.game import screen as game_screen
from othello.ui.window.screens.game.screen import GameScreen
from tests.support import PASS8, THIRTEEN_PASSES, WIPE9, FakeTime, random_game

pytestmark = pytest.mark.usefixtures("shared_workers")


def test_a_whole_game_by_clicks_between_two_players(window):
    window.click("Play a friend")
    window.click("Play")
    window.play(THIRTEEN_PASSES[:-2])
    assert window.shows("Black has no move and passes.")
    window.play(THIRTEEN_PASSES[-2:])
    window.press("enter")
    assert window.shows("White wins")
    assert {"64-0", "59"} < set(window.texts())


def test_a_whole_game_by_keyboard_against_the_computer_then_a_rematch(window):
    window.configure(size=4, animation=False)
    window.press("enter")
    controller = window.screen.controller
    game = controller.game
    window.press("down")
    cursor = game.position.legal_moves()[0]
    while not game.outcome:
        target = game.position.legal_moves()[-1]
        window.press(*["down"] * ((target // 4 - cursor // 4) % 4))
        window.press(*["right"] * ((target - cursor) % 4), "enter")
        cursor = target
        assert target in game.moves
        window.wait(lambda: controller.human_to_move or game.outcome)
    assert re.search("You win|Level 1 wins|Draw", " ".join(window.texts()))
    window.press("n")
    assert window.screen.controller.setup.you is Color.WHITE
    window.wait(lambda: window.game.moves)


def test_two_engines_play_to_the_end(window):
    window.configure(size=4, animation=False)
    window.press("n")
    window.click("mode", "watch")
    window.click("Watch")
    window.wait(lambda: window.game.outcome)
    assert window.shows(" wins") or window.shows("Draw")


def test_an_illegal_click_says_why(window):
    window.start()
    window.play("a1")
    assert window.shows("a1 flips no white disc.")
    assert window.game.moves == []


def test_the_move_list_goes_back_and_a_move_there_branches(window):
    window.start("f5d6c3d3c4")
    window.click_at(window.screen._moves.rect_of(window.game.line()[0]).center)
    window.play("f6")
    window.press("ctrl+c")
    assert pygame.scrap.get_text() == "f5f6"
    window.press("b", "end")
    assert window.game.transcript() == "f5d6c3d3c4"


def test_resigning_asks_first(window):
    window.start("f5d6", white="easy")
    window.press("x", "escape")
    assert window.game.outcome is None
    window.press("x", "x")
    assert window.game.outcome.termination is Termination.RESIGNATION
    assert window.shows("You resigned.")


def test_a_new_game_in_the_middle_of_one_asks_first(window):
    window.start("f5d6")
    window.press("n", "escape")
    assert window.game.transcript() == "f5d6"
    window.press("n", "enter")
    assert window.game.moves == []


def test_space_goes_round_the_legal_moves(window):
    window.start(size=10, time=TimeControl(60))
    window.press("space", "space", "enter")
    assert window.game.transcript() == "d5"
    window.press("space", "space", "enter")  # d6, and round to the top
    assert window.game.transcript() == "d5d4"


def test_a_win_leads_to_the_next_opponent(window):
    window.configure(animation=False)
    window.start(WIPE9[:-2], white="level2", rated=True)
    window.play("f4")
    assert window.shows("Against Level 2: 1 won")
    assert window.primary() == ["Play Level 3"]
    window.press("l")
    setup = window.screen.controller.setup
    assert (setup.white, setup.rated, window.game.moves) == ("level3", True, [])
    assert window.app.settings.opponent == "level3"


def test_a_loss_leads_to_the_review(window):
    window.start(WIPE9, black="level5")
    assert window.primary() == ["Review"]


def test_whether_a_game_counts_is_always_in_view(window):
    window.configure(analyst="classic")
    window.press("enter")
    assert window.shows("Rated game")
    window.press("d")
    assert window.screen.subtitle == "Not rated: the opponent’s depth was changed"
    window.press("n", "h")
    assert window.shows("Not rated: the heatmap was shown")
    window.press("n")
    assert window.shows("Rated game")
    window.start(size=6, white="level1")
    assert window.shows("Not rated: the board is not 8×8")


def test_a_quick_engine_waits_so_that_the_last_move_is_seen(window, monkeypatch):
    monkeypatch.setattr(game_screen, "PACE", 1)
    window.app.now = time = FakeTime()
    window.start(white="level1")
    window.play("f5")
    window.wait(lambda: window.screen.controller.seat.move_in_hand)
    window.app.frame()
    assert window.game.transcript() == "f5"
    time.now += 1
    window.app.frame()
    assert len(window.game.moves) == 2


def test_a_turned_board_takes_clicks_and_arrows_as_they_look(window):
    window.start()
    window.choose("Overlays", "Turn the board round")
    window.play("c4")  # where f5 now is
    window.press("down", "up", "up", "enter")  # from f4
    assert window.game.transcript() == "f5f6"


def test_help_lists_numbered_keys_once_and_borrowed_keys_too(window):
    window.press("?")
    window.click("tabs", "All keys")
    window.click("group", "Search lab")
    top = window.texts()
    window.wheel((600, 400), -99)
    assert {"1 to 9", "Evaluation bar"} < {*top, *window.texts()}


def test_a_long_search_holds_nothing_up_and_leaves_nothing_behind(window):
    window.start(white="minimax:depth=10")
    controller, worker = window.screen.controller, window.app.services.player
    for act in (
        lambda: window.resize(900, 700),
        lambda: window.press("u"),
        lambda: window.press("n", "n"),
    ):
        if controller.human_to_move:
            window.play("f5")
        window.wait(lambda: controller.thinking and controller.thinking.started)
        act()
    assert window.screen.controller is not controller
    assert controller.game.transcript() == "f5"
    window.wait(lambda: window.screen.controller.thinking.started)
    pid = worker.pid
    window.post(pygame.QUIT)
    window.app.services.close()
    assert not window.app.running
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("key", "hm")
def test_the_heatmap_and_bar_show_exact_values(window, key):
    window.configure(analyst="classic", seconds=60)
    window.start(size=4)
    window.press(key, "e")
    window.wait(lambda: window.screen.aids.analysis.finished)
    assert window.texts().count("−10") == 4
    assert window.shows("White wins by 10")
    window.press("w")
    assert window.texts().count("1000") == 4


def test_a_pass_is_told_beside_the_search_too(window):
    window.start(PASS8[:-2], black="level1", aids=frozenset({Aid.PANEL}))
    window.play(PASS8[-2:])
    window.wait(lambda: window.screen.controller.notice)
    assert window.shows("Level 1 has no move and passes.")


def test_a_hint_comes_in_three_steps(window):
    window.start(WIPE9[:-2])
    window.press("i")
    aids = window.screen.aids
    window.wait(lambda: aids.hint)
    assert "f4" not in aids.hint.text
    assert window.widget("hint").label == "Tell more"
    window.press("i", "i")
    assert window.shows("f4")
    assert window.widget("hint").label == "Hint"
    window.press("enter")
    assert window.screen.controller.game.outcome


def test_a_blunder_is_held_back_once(window):
    window.configure(blunder_warning=True, seconds=1)
    window.start(WIPE9[:-4])
    window.wait(lambda: window.screen.aids.analysis.finished)
    window.play("e3")
    assert window.shows("Play it again to confirm.")
    window.press("escape")  # takes the move back, and does not leave the game
    assert not window.shows("to confirm")
    window.play("e3")
    assert window.game.transcript() == WIPE9[:-4]
    window.play("e3")
    assert window.game.transcript() == WIPE9[:-2]


def test_d_switches_to_dp_and_back(window):
    window.start(white="alphabeta:depth=3")
    window.press("d")
    assert window.screen.controller.setup.searcher(Color.WHITE) == "dp:depth=3"
    window.choose("Overlays", "Dynamic programming")
    assert window.screen.controller.setup.searcher(Color.WHITE) == "alphabeta:depth=3"


def test_a_rebound_key_works_and_is_shown(window):
    window.app.services.settings_file.override(keys={**window.app.settings.keys, "undo": ("f9",)})
    window.start("f5")
    window.press("u")
    assert window.game.transcript() == "f5"
    window.app.now = time = FakeTime()
    window.move(window.widget("undo").rect.center)
    time.now += 1
    window.app.frame()
    assert window.shows("(F9)")
    window.press("f9")
    assert window.game.moves == []


def test_help_has_the_rules_and_stops_the_clock(window):
    window.start(time=TimeControl(60))
    window.play("f5d6")
    clock = window.screen.controller.clock
    window.press("?")
    assert window.shows("Undo") and len(window.texts()) < 25
    window.click("tabs", "Rules")
    assert window.shows("Trap a line")
    assert clock.running is None
    window.press("escape")
    assert isinstance(window.screen, GameScreen)
    assert clock.running is Color.BLACK


def test_without_a_sound_device_play_is_silent(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonexistent")
    window.configure(sound=True)
    window.start()
    window.play("f5d6")
    assert (window.game.transcript(), pygame.mixer.get_init()) == ("f5d6", None)


def test_with_one_a_move_is_heard(window):
    window.configure(sound=True)
    window.start()
    window.play("f5")
    assert pygame.mixer.get_init() is not None


def test_the_move_list_scrolls_by_its_bar_and_by_the_wheel(window):
    window.start(random_game(3, 8).transcript())
    (moves,) = window.screen.scrollers()
    end, bar = window.game.node, moves.rect.right - 4
    assert moves.row_at(moves.rect.topleft) > 3
    window.drag((bar, moves.rect.centery), (bar, moves.rect.top - 50))
    assert moves.row_at(moves.rect.topleft) == 0
    window.wheel(moves.rect.center, -1)
    assert (moves.row_at(moves.rect.topleft), window.game.node) == (3, end)
