import json
from functools import cache

import pytest

from othello.coach import Review
from othello.coach.engine import Effort
from othello.coach.review.accuracy import losses
from othello.coach.review.summary import MoveTotals, Phase, consequence, curve, height, story
from othello.coach.review.verdict import Grade, in_discs
from othello.coach.words import cost
from othello.engines.driver import CancelledError
from othello.engines.score import Unit
from othello.files.versioned import StoredFileError
from othello.model import PASS, Color, Game, Position
from tests.coach.support import solve, verdict
from tests.support import THIRTEEN_PASSES, WIPE9, after, random_game

QUICK = Effort(depth=2, exact=7)


def filled(game, effort=QUICK):
    review = Review.of(game)
    list(review.fill(effort))
    return review


@cache
def sample(seed, size):
    return filled(random_game(seed, size))


@pytest.mark.parametrize("size", [4, 6, 8])
def test_exact_losses_add_up_to_the_result_across_passes(size):
    passes = 0
    for seed in range(12):
        review = sample(seed, size)
        first, end = review.solved_from, review.positions[-1]
        swing = sum(v.loss * v.color for ply, v in review.evaluated() if ply >= first)
        assert review.score(first).value - swing == end.margin * end.turn
        assert review.positions[first].empties >= min(QUICK.exact, end.empties)
        passes += PASS in review.moves[first:]
    assert passes


@pytest.mark.parametrize("size", [4, 8])
def test_the_losing_move_is_the_last_that_let_a_draw_or_a_win_go(size):
    proved = 0
    for seed in range(12 if size == 4 else 30):
        review = sample(seed, size) if size == 4 else filled(ending(seed))
        values = [
            solve(position) * position.turn for position in review.positions[review.solved_from :]
        ]
        changes = [i for i, value in enumerate(values) if value * values[-1] <= 0]
        expected = review.solved_from + changes[-1] if changes and values[-1] else None
        assert review.losing_move == expected
        if expected is not None:
            proved += 1
            assert review.verdicts[expected].grade >= Grade.MISTAKE
            assert "has proved" in story(review)
        else:
            assert "has proved" not in story(review)
    assert proved


def ending(seed):
    nodes = random_game(seed).line()[-7:]
    game = Game(nodes[0].position)
    game.replay(node.move for node in nodes[1:])
    return game


def test_a_review_fills_in_from_the_last_move():
    review = Review.of(random_game(1, 6))
    filling = review.fill(QUICK)
    assert next(filling) == len(review.moves) - 1
    assert (review.complete, review.score(0)) == (False, None)
    assert list(filling) == list(reversed(range(len(review.moves) - 1)))
    assert review.complete


def test_solving_deeper_redoes_only_what_it_can_now_prove():
    review = filled(random_game(1, 6), Effort(2, 4))
    redone = list(review.fill(Effort(2, 7)))
    assert {review.positions[ply].empties for ply in redone} == {5, 6, 7}
    assert review.positions[review.solved_from].empties == 7


def test_a_review_can_be_cancelled():
    with pytest.raises(CancelledError):
        list(Review.of(random_game(1, 10, 20)).fill(cancelled=lambda: True))


def test_thirteen_passes_are_plies_but_not_moves_and_the_graph_stays_in_its_frame():
    review = filled(Game.from_moves(THIRTEEN_PASSES), Effort(2, 10))
    assert [review.number(ply) for ply, _ in review.evaluated()] == list(range(1, 56))
    for ply, _ in review.evaluated()[50:]:
        assert review.score(ply + 1).value == -64
        assert height(review.score(ply + 1), 8) == -1


def test_a_game_with_no_moves_has_an_empty_review():
    review = filled(Game())
    assert (review.complete, review.score(0), review.losing_move, story(review)) == (
        True,
        None,
        None,
        "",
    )


def test_a_wipe_out_is_exact_however_many_squares_are_empty():
    review = filled(Game.from_moves(WIPE9))
    assert review.score(9).value == 64
    assert review.score(9).is_exact


def test_the_move_that_allowed_a_wipe_out_is_blamed_although_its_own_search_missed_it():
    allowed = filled(Game.from_moves(WIPE9), Effort(depth=1, exact=0)).verdicts[-2]
    assert allowed.played.score.value == -64
    assert allowed.grade >= Grade.MISTAKE
    assert allowed.best_move != allowed.move


def test_without_the_master_estimates_are_called_points(without_master):
    review = filled(random_game(1, 10, 6))
    assert {each.unit for each in review.verdicts} == {Unit.POINTS}
    assert MoveTotals.of(review, Color.BLACK).loss_text().endswith(" pts")
    assert "disc" not in consequence(review.verdicts[-1])


@pytest.mark.parametrize("seed", range(3))
def test_accuracy_follows_from_the_average_loss_that_is_shown(seed, without_master):
    review = filled(random_game(seed, 8, 16))
    for color in Color:
        totals = MoveTotals.of(review, color)
        discs = in_discs(float(totals.loss_text().removesuffix(" pts")), Unit.POINTS)
        assert totals.accuracy == pytest.approx(100 * 0.5 ** (discs / 4), abs=0.5)
        assert totals.losses == pytest.approx(losses(review)[color])
        assert [totals.loss_text(phase) for phase in Phase] == [totals.loss_text(), "-", "-"]


def test_a_cost_is_the_gap_between_the_two_rounded_values():
    assert cost(verdict(after("f5"), "f4", "d6", (9.6, 18.4))).endswith(" 8 discs")


def test_the_phases_are_thirds_of_the_game():
    assert Phase.of(random_game(1, 8, 19).position) is Phase.OPENING
    assert Phase.of(random_game(1, 8, 20).position) is Phase.MIDDLE
    assert Phase.of(random_game(1, 8, 40).position) is Phase.ENDGAME


def test_a_half_done_review_survives_json():
    review = Review.of(random_game(2, 6))
    for _ in zip(range(15), review.fill(QUICK), strict=False):
        pass
    restored = Review.from_data(json.loads(json.dumps(review.to_data())))
    assert (restored.positions, restored.verdicts) == (review.positions, review.verdicts)


def test_only_verdicts_on_the_same_moves_are_adopted():
    other = Review.of(Game.from_moves("f5d6c4"))
    other.adopt(filled(Game.from_moves("f5d6c3d3")))
    assert [each is not None for each in other.verdicts] == [True, True, False]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"line": "f5', '"line": "a1', "damaged"),
        ('"line": "f5', '"line": "d3", "x": "', "damaged"),
        ('"score": ', '"score": NaN, "x": ', "damaged"),
        ('"score": ', '"score": "3", "x": ', "damaged"),
        ('"verdicts": [', '"verdicts": [null, ', "damaged"),
        ('"start": ', '"start": 5, "x": ', "damaged"),
    ],
)
def test_a_bad_stored_review_is_refused(old, new, words):
    review = Review(Position.start(), Game.from_moves("f5").moves)
    review.verdicts[0] = verdict(Position.start(), "f5 d6", "f5 d6")
    with pytest.raises(StoredFileError, match=words):
        Review.from_data(json.loads(json.dumps(review.to_data()).replace(old, new)))


def test_the_estimates_error_is_an_upright_step_where_the_solved_part_begins():
    review = filled(random_game(3, 10), Effort(depth=2, exact=5))
    first = review.solved_from
    points = list(curve(review))
    assert [index for index, _ in points] == sorted([*range(len(review.positions)), first])
    estimated, proved = (score for index, score in points if index == first)
    last = review.verdicts[first - 1]
    assert estimated.value == last.played.score.value * last.color
    assert (estimated.is_exact, proved) == (False, review.score(first))


def test_the_last_move_gives_the_result_and_no_forecast():
    last = filled(Game.from_moves(WIPE9)).verdicts[-1]
    assert consequence(last) == "Black wins, 64-0."
    assert consequence(last, Color.WHITE) == "You lose, 0-64."
