import pytest

from othello.model import Color, TimeControl
from othello.ui.window.lab import LabScreen


def test_the_tree_is_the_search_that_chose_the_move_and_watching_is_free(lab):
    controller = lab.open_game(white="alphabeta:depth=3", time=TimeControl(60))
    lab.play("f5")
    lab.wait(lambda: controller.move_in_hand)
    assert lab.tree is controller.thinking.tree
    move, remaining = controller.thinking.result.move, controller.clock.remaining(Color.WHITE)
    lab.let_pass(2.5)
    lab.press("space")
    lab.let_pass(10)
    assert len(controller.game.moves) == 1 and lab.shows("choosing White’s move")
    lab.press("space")
    lab.let_pass(1.2)
    assert controller.game.moves[1:] == [move]
    assert controller.clock.remaining(Color.WHITE) == remaining
    assert lab.tree is controller.last_search.tree and lab.shows("Your move")

    yours = controller.clock.remaining(Color.BLACK)
    lab.press("home")
    lab.let_pass(2)
    assert controller.clock.remaining(Color.BLACK) == yours
    lab.press("end")
    lab.let_pass(2)
    assert controller.clock.remaining(Color.BLACK) == pytest.approx(yours - 2)


def test_a_key_skips_to_the_move_and_leaving_lets_the_game_go_on(lab):
    controller = lab.open_game("f5", white="hard")
    lab.wait(lambda: controller.move_in_hand)
    lab.press("end")
    assert len(controller.game.moves) == 2
    lab.press("enter", "enter", "a")
    assert not isinstance(lab.screen, LabScreen)
    lab.wait(lambda: len(controller.game.moves) == 4)


def test_d_switches_the_games_engine_and_other_settings_only_ask_what_if(lab):
    controller = lab.open_game("f5", white="alphabeta:depth=3")
    lab.press("d")
    lab.wait(lambda: controller.move_in_hand)
    assert controller.setup.white == "dp:depth=3" == str(lab.session.main.spec)
    lab.press(">")
    lab.searched()
    lab.let_pass(4)
    assert lab.shows("what if") and controller.setup.white == "dp:depth=3"
    assert len(controller.game.moves) == 1
    lab.click("Play its move")
    assert len(controller.game.moves) == 2
    lab.press("d")
    assert controller.setup.white == "alphabeta:depth=3" == str(lab.session.main.spec)


def test_undo_while_a_move_is_held_lands_nothing(lab):
    controller = lab.open_game(white="greedy")
    lab.play("f5")
    lab.wait(lambda: controller.move_in_hand)
    lab.press("u")
    lab.searched()
    lab.let_pass(5)
    assert controller.game.moves == [] and lab.tree.root == controller.game.position


def test_two_engines_play_on_by_themselves(lab):
    controller = lab.open_game(black="greedy", white="regional")
    lab.wait(lambda: lab.let_pass(0.5) or len(controller.game.moves) >= 3)
    assert controller.last_search.tree.finished


def test_a_lesson_leaves_the_game_waiting(lab):
    controller = lab.open_game("f5d6", white="greedy", time=TimeControl(60))
    lab.press("l", "6")
    remaining = controller.clock.remaining(Color.BLACK)
    lab.let_pass(2)
    assert lab.tree.root.size == 4 and controller.clock.remaining(Color.BLACK) == remaining
    lab.press("escape")
    assert lab.session.controller is controller and controller.game.transcript() == "f5d6"


def test_dp_says_when_it_changes_how_far_the_engine_looks(lab):
    lab.open_game(white="easy")
    lab.press("d")
    assert "a search to depth 4 that remembers positions stands in for Easy" in lab.app.message
