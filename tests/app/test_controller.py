from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from othello.app import messages, new_game
from othello.app.controller import Controller
from othello.app.settings import Settings
from othello.app.setup import Aid, Setup
from othello.model import PASS, Color, Game, Position
from othello.model.clock import AwakeTime, TimeControl
from othello.model.errors import IllegalMoveError
from othello.model.notation import parse_move
from othello.model.outcome import Termination
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import PASS8, WIPE9, FakeTime, after, discs, names, random_game, wait_until

BLACK, WHITE = Color
ENDLESS = "minimax:depth=10"


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def start(services, time):
    def start(moves="", size=8, **setup):
        game = Game.from_moves(moves, Position.start(size))
        controller = Controller(services, game, Setup(**{"seed": 1, **setup}), time)
        controller.update()
        return controller

    return start


def play(controller, *moves):
    for move in moves:
        controller.play(parse_move(move, controller.game.size))


def run_until(controller, condition):
    wait_until(condition, lambda: (controller.services.poll(), controller.update()))


def until_thinking(controller):
    run_until(controller, lambda: controller.thinking and controller.thinking.started)


def test_two_players_undo_one_move(start):
    controller = start()
    play(controller, "f5")
    assert controller.undo()
    assert names(controller.game.position.legal_moves()) == ["d3", "c4", "f5", "e6"]
    assert not controller.undo()


def test_two_players_undo_and_redo_after_a_pass(start):
    controller = start(PASS8)
    assert controller.notice == "Black has no move and passes."
    play(controller, "e3")
    controller.undo()
    controller.update()
    assert (controller.game.position.turn, discs(controller.game.position)) == (WHITE, (8, 4))
    controller.redo()
    assert controller.game.transcript() == PASS8 + "e3"


def test_a_human_s_pass_is_announced_and_undo_goes_back_to_their_last_move(start):
    controller = start(PASS8, white="greedy")
    assert controller.notice == "You have no move, so you pass."
    run_until(controller, lambda: controller.human_to_move)
    assert controller.notice == "You have no move, so you pass."
    assert len(controller.game.transcript()) == len(PASS8) + 2
    controller.undo()
    assert controller.game.transcript() == PASS8.removesuffix("a1c1")


def test_an_engine_passes_and_places_nothing(start):
    controller = start(PASS8, black="hard")
    assert controller.game.moves[-1] == PASS
    assert controller.human_to_move
    assert discs(controller.game.position) == (8, 4)


def test_a_move_out_of_turn_or_against_the_rules_changes_nothing(start):
    controller = start(white=ENDLESS)
    with pytest.raises(IllegalMoveError, match="flips no"):
        play(controller, "a1")
    play(controller, "f5")
    with pytest.raises(IllegalMoveError, match="Minimax's turn"):
        play(controller, "d6")
    assert controller.game.transcript() == "f5"


def test_the_end_of_a_wipe_out_is_told_with_both_counts(start):
    controller = start(WIPE9, white="easy")
    assert (messages.verdict(controller), controller.game.outcome.score) == ("You win", "64-0")
    assert "Black has 13; empty squares go" in messages.how_it_ended(controller)
    assert messages.verdict(start(WIPE9, black="easy")) == "Easy wins"
    assert messages.verdict(start(WIPE9)) == "Black wins"


def test_a_resignation_stops_the_clock_and_stands(start, time):
    controller = start(time=TimeControl(60))
    play(controller, "f5", "d6")
    time.now += 5
    controller.resign()
    time.now += 120
    controller.update()
    assert controller.clock.remaining(BLACK) == 55
    assert controller.game.outcome.termination is Termination.RESIGNATION


def test_undo_takes_back_a_resignation_alone(start):
    controller = start("f5d6")
    controller.resign()
    controller.undo()
    assert (controller.game.outcome, controller.game.transcript()) == (None, "f5d6")


def test_after_a_pass_the_other_clock_runs(start, time):
    controller = start(PASS8, time=TimeControl(60))
    time.now += 7
    assert [controller.clock.remaining(color) for color in Color] == [60, 53]


def test_a_move_after_the_flag_has_fallen_is_too_late(start, time):
    controller = start("f5", time=TimeControl(60, 5))
    play(controller, "d6")
    time.now += 60.5
    with pytest.raises(IllegalMoveError, match="over"):
        play(controller, "c3")
    assert (controller.game.outcome.termination, controller.game.outcome.winner) == (
        Termination.TIME,
        WHITE,
    )
    controller.undo()
    controller.update()
    assert (controller.game.outcome, controller.clock) == (None, None)


def test_a_paused_game_continues_paused(start, services, time):
    controller = start(time=TimeControl(600))
    play(controller, "f5", "d6")
    time.now += 7
    controller.pause()
    controller.suspend()
    time.now += 3600
    again = Controller.resume(services, services.saves.latest(), time)
    again.update()
    time.now += 60
    assert again.paused
    assert messages.clock_text(again.clock.remaining(BLACK)) == "9:53"
    again.carry_on()
    time.now += 3
    assert again.clock.remaining(BLACK) == 590


def test_watching_and_a_stalled_window_cost_an_engine_nothing(start, time):
    controller = start(black="alphabeta:depth=2", time=TimeControl(60))
    controller.viewer.ready_for_move = lambda seconds: False
    controller.assistance.toggle(Aid.PANEL)
    run_until(controller, lambda: controller.seat.move_in_hand)
    search = controller.thinking
    assert search.tree.totals.nodes == search.result.nodes
    time.now += 500
    controller.update()
    assert controller.game.moves == []
    controller.land()
    assert controller.game.moves == [search.result.move]
    assert controller.clock.remaining(BLACK) == pytest.approx(60 - search.seconds)


def test_no_stale_move_lands_after_an_undo(start, services):
    controller = start(white=ENDLESS)
    play(controller, "f5")
    until_thinking(controller)
    pid = services.player.pid
    controller.undo()
    run_until(controller, lambda: services.player.idle)
    assert (controller.game.moves, services.player.pid) == ([], pid)


def test_engines_wait_while_an_earlier_position_is_looked_at(start):
    controller = start("f5d6c3d3", white="greedy")
    controller.go_to(controller.game.line()[0])
    controller.update()
    assert controller.browsing
    assert controller.thinking is None
    controller.carry_on()
    run_until(controller, lambda: controller.human_to_move)
    assert len(controller.game.moves) == 2


def test_a_worker_killed_mid_search_is_replaced(start, services):
    controller = start(black=ENDLESS)
    until_thinking(controller)
    first = services.player.pid
    psutil.Process(first).kill()
    run_until(controller, lambda: services.player.pid not in (first, None))
    until_thinking(controller)
    assert (controller.error, controller.paused) == ("", False)


def test_a_worker_that_ignores_a_cancel_is_replaced(start, services):
    controller = start(black=ENDLESS)
    until_thinking(controller)
    frozen = services.player.pid
    psutil.Process(frozen).suspend()
    controller.set_player(BLACK, "greedy")
    run_until(controller, lambda: controller.game.moves)
    assert not psutil.pid_exists(frozen)


def test_a_broken_engine_file_pauses_the_game_until_it_is_mended(start, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def search(position, limits):\n    return 1 / 0\n")
    controller = start("f5", white=str(path))
    run_until(controller, lambda: controller.error)
    assert "mine.py" in controller.error
    assert (controller.paused, controller.game.transcript()) == (True, "f5")
    path.write_text("def search(position, limits):\n    return position.legal_moves()[0]\n")
    controller.carry_on()
    run_until(controller, lambda: controller.human_to_move)
    assert controller.game.transcript() == "f5f4"


@pytest.mark.parametrize("opponent", ["level3", "level6", "hard", "minimax:depth=3", "easy", "dp"])
def test_dp_changes_no_move(opponent):
    for seed in range(6):
        game = random_game(seed, plies=8 * seed)
        turn = Turn(game.root.position, tuple(game.moves), seed=seed)
        specs = {Setup(white=opponent, dp=dp).searcher(WHITE) for dp in (None, True, False)}
        assert len(specs) == (1 if opponent == "easy" else 2)
        assert len({parse_player(spec).choose(turn).move for spec in specs}) == 1


def test_a_search_is_credited_to_what_ran_it(start):
    controller = start("f5d6c3d3c4f4", white="hard", dp=True)
    play(controller, "f6")
    run_until(controller, lambda: controller.human_to_move)
    controller.amend(replace(controller.setup, dp=False))
    assert controller.last_search.spec == "dp:depth=4,heuristic=regional"
    assert "Dynamic programming looked at" in messages.last_search(controller)


def test_no_clock_runs_before_the_first_move_or_under_a_question(start, time):
    controller = start(time=TimeControl(60))
    time.now += 100
    play(controller, "f5")
    time.now += 5
    controller.viewer = SimpleNamespace(board_covered=True)
    controller.update()
    time.now += 100
    controller.update()
    controller.viewer.board_covered = False
    controller.update()
    time.now += 2
    assert [controller.clock.remaining(color) for color in Color] == [60, 53]


def test_looking_back_while_the_engine_is_to_move_is_on_your_own_time(start, time):
    controller = start(white=ENDLESS, time=TimeControl(60))
    play(controller, "f5")
    controller.step(-1)
    time.now += 7
    controller.update()
    controller.step(1)
    time.now += 5  # the engine has yet to start again
    assert [controller.clock.remaining(color) for color in Color] == [53, 60]


def test_a_suspended_program_pauses(services, time):
    controller = Controller(services, Game(), Setup(time=TimeControl(15)), AwakeTime(time))
    play(controller, "f5")
    for gap in (0.5, 15, 0.5):
        time.now += gap
        controller.update()
    assert (controller.game.outcome, controller.clock.remaining(WHITE)) == (None, 14)


def test_only_an_unaided_game_counts_in_the_record(start, services):
    start(white="level3", rated=True).resign()
    helped = start("f5d6", white="level3", rated=True)
    helped.undo()
    helped.resign()
    assert tuple(services.progress.games.results("level3")) == (0, 0, 1)


def test_a_handicap_follows_its_player_into_the_rematch(services):
    settings = Settings(handicap=2)
    game, setup = new_game.fresh_game(settings, new_game.setup_from(settings))
    again, swapped = new_game.play_again(Controller(services, game, setup), swap=True)
    assert (setup.you, discs(game.position)) == (BLACK, (4, 2))
    assert (swapped.you, discs(again.position)) == (WHITE, (2, 4))
    assert not swapped.rated


@pytest.mark.parametrize("size", [6, 8, 12])
def test_a_balanced_start_differs_from_game_to_game(size):
    settings = Settings(size=size, opening="balanced")
    starts = {new_game.fresh_game(settings, Setup(seed=seed))[0].transcript() for seed in range(3)}
    assert len(starts) == 3


def test_a_set_up_position_is_rematched_as_it_was(services):
    game = Game(after("f5d6"))
    again, _ = new_game.play_again(Controller(services, game, Setup()), swap=True)
    assert again.position == game.position
