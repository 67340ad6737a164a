from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame
from othello.coach.engine import Effort, evaluate_moves
from othello.coach.training.exercise import ExerciseState
from othello.model import Color, Position
from othello.study import position_drill
from othello.ui.window.destinations import ToHistory
from tests.study.support import random_game
from tests.support import after


def test_a_set_lists_as_positions_and_is_judged_by_its_own_scores(window, tmp_path):
    scored = f"{after('f5')}; D6:+0; F6:+0; F4:-6;\n"
    (file := tmp_path / "set.obf").write_text(scored * 2 + f"{Position.from_discs(8, 1, 0)};\n")
    window.drop(file)
    assert window.shows("1. White to play") and window.shows("3 positions")
    window.click("drill")
    drill = window.screen.practice
    for tries in (["f4", "d6"], ["f6"]):
        window.wait(lambda: drill.exercise)
        for move in tries:
            assert drill.exercise.state is not ExerciseState.SOLVED
            drill.try_again()
            window.click_square(window.screen.layout.board, 8, move)
        assert drill.exercise.state is ExerciseState.SOLVED
        window.click("coach_next")
    window.wait(lambda: drill.over)
    assert window.shows("1 of 2 at the first try")


def test_the_endings_of_your_games_are_asked_from_your_side(window, monkeypatch):
    monkeypatch.setattr(position_drill, "ENDING", 5)  # solved without the compiled engine
    saves = window.app.services.saves
    for seed in range(12):
        slot = saves.new_slot(None)
        slot.write(SavedGame(random_game(seed, 4), Setup(black="greedy"), slot))
    window.app.go(ToHistory())
    window.wait(lambda: window.screen.count == 12)
    window.choose("More", "Drill the endings")
    drill = window.screen.practice
    window.wait(lambda: drill.exercise)
    position = drill.exercise.position
    assert position.turn is Color.WHITE
    best, *_, worst = evaluate_moves(position, Effort.to_the_end(position))
    window.click_square(window.screen.layout.board, 4, worst.moves[0])
    assert drill.exercise.state is ExerciseState.REFUTED
    drill.try_again()
    window.click_square(window.screen.layout.board, 4, best.moves[0])
    assert not drill.exercise.open
