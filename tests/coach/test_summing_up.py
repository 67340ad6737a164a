"""Accuracy, habits, dealt openings, and what the coach will and will not say of an estimate."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from othello.coach import Review, explain
from othello.coach.engine import Effort, has_master
from othello.coach.progress.facts import Fact
from othello.coach.progress.habits import Habit, habits
from othello.coach.progress.player import PlayerProgress
from othello.coach.review import game_review as review_module
from othello.coach.review.accuracy import Losses, losses
from othello.coach.review.graph import LeadGraph
from othello.coach.review.praise import best_moment, praise
from othello.coach.review.summary import (
    MoveTotals,
    caveat,
    comment,
    move_label,
    overview,
    story,
    turning_point,
)
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import standing
from othello.engines.score import Kind, Score, Unit
from othello.formats import read_path
from othello.formats.shapes import Circle
from othello.model import Color, Game, Position, move_name
from othello.model.notation import parse_moves
from tests.coach.support import line, lost_ending, verdict
from tests.support import after, random_game

needs_master = pytest.mark.skipif(not has_master(), reason="needs the master engine")
DRAWN = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7g8b3e3d2g5h6h4g4g3h2c2b5b4e2b6c1f1a4f2e1h3h5g2a5d1a7"
GRABBED = (
    "f5f6d3g5h5h4h3c3e7e3c2f4f3g4c4g3f2f1e1b4a4c6g1d2c1d1e2h1c5b1c7e6d6d7d8e8f8b5a5f7g8b6b3a3a2c8b8"
    "a6a7h6h7h2g6h8g2a8b7a1b2g7"
)
CORNER_LOST = "d3c5b6b5d6e3f2c6f5g5b4a5e6a3b3a4h5f7f6f3f4c4a6a7c7a2c3g4g3h4h3h6h7d7d8b8c8e8e7f8g8"


def judged(moves, *numbers):
    """The verdicts on some moves of a game, as a review of that one game finds them."""
    review = Review.of(Game.from_moves(moves[: 2 * max(numbers)]))
    plies = [ply for ply in range(len(review.moves)) if review.number(ply) in numbers]
    return [review.evaluate(ply, Effort.thorough(8)) for ply in reversed(plies)][::-1]


@needs_master
def test_a_move_that_loses_at_22_empty_squares_is_found(sample_data):
    game = next(iter(read_path(sample_data / "wthor" / "WTH_2025.wtb"))).game()
    review = Review.of(game)
    for ply in review.fill():
        if review.number(ply) == 39:
            break
    lost = review.verdicts[review.losing_move]
    assert (lost.best.score.value, lost.played.score.value) == (4, -4)
    assert "lost the game at move 39: the coach has proved that f7" in story(review)


@needs_master
def test_moves_that_hold_a_draw_are_not_errors():
    for held in judged(DRAWN, 36, 37):
        assert (held.grade, held.best_move, held.played.score.value) == (Grade.BEST, held.move, 0)


@needs_master
def test_the_corner_that_falls_at_once_is_the_one_named():
    (error,) = judged(CORNER_LOST, 41)
    assert explain(error).fault.endswith("lets White jump over it into the h8 corner.")
    assert (error.grade, error.loss) == (Grade.MISTAKE, 46)
    assert caveat(error) == "White wins either way, so this counts as a mistake, not a blunder."
    assert caveat(error, Color.BLACK).startswith("You lose either way")
    assert caveat(error, Color.WHITE).startswith("You win either way")


def test_a_forecast_reads_as_one():
    behind = standing(Score(-25, Unit.DISCS, Kind.ESTIMATE), Color.BLACK, Color.BLACK)
    assert behind == "the forecast is that you lose by about 25 discs"


@pytest.mark.parametrize(("variant", "dealt"), [("xot", 8), ("XOT", 8), ("", 0)])
def test_a_dealt_opening_is_charged_to_nobody(variant, dealt):
    game = Game.from_moves("f5d6c3f3c5e6d3g5d7c7")
    game.info.tags["Variant"] = variant
    review = Review.of(game)
    list(review.fill(Effort(2, 0)))
    assert [v.grade is Grade.DEALT for v in review.verdicts] == [ply < dealt for ply in range(10)]
    assert sum(MoveTotals.of(review, color).choices for color in Color) == 10 - dealt
    assert ("dealt" in comment(review.verdicts[0])) is bool(dealt)


def test_what_seems_an_error_is_searched_deeper_and_may_be_cleared(monkeypatch):
    def best_line(position, effort, cancelled):
        return line("d6", 9) if effort.depth < 6 else line("f4", 1)

    monkeypatch.setattr(review_module, "best_line", best_line)
    monkeypatch.setattr(review_module, "line_after", lambda *arguments: line("f4", 0))
    review = Review(after("f5"), parse_moves("f4"))
    assert review.evaluate(0, Effort(2, 0)).grade is Grade.MISTAKE
    assert review.pending(Effort(2, 0, recheck=4)) == [0]
    cleared = review.evaluate(0, Effort(2, 0, recheck=4))
    assert (cleared.grade, cleared.depth) == (Grade.BEST, 6)


def test_a_small_estimated_loss_is_called_an_estimate_and_a_proved_one_is_not():
    small = (after("f5"), "f4", "d6", (-3.5, 0))
    assert "is an estimate" in caveat(verdict(*small))
    assert not verdict(*small).sure
    assert verdict(*small, Kind.EXACT).sure
    assert verdict(after("f5"), "f4", "d6", (-11, 0)).sure


@cache
def sample():
    review = Review.of(random_game(3, 6))
    list(review.fill(Effort(2, 6)))
    return review


@needs_master
@pytest.mark.parametrize("engine", ["master 00000000", None], ids=["other weights", "not recorded"])
def test_another_engines_estimates_are_shown_until_redone_and_its_proofs_stand(engine):
    data = json.loads(json.dumps(sample().to_data()))
    assert Review.from_data(data).pending(Effort(2, 6)) == []
    old = Review.from_data(data | {"engine": engine})
    assert old.complete
    estimates = [ply for ply, each in enumerate(old.verdicts) if not each.exact]
    assert old.pending(Effort(2, 6)) == estimates


def test_another_releases_causes_are_tested_again():
    review = sample()
    data = json.loads(json.dumps(review.to_data())) | {"release": "0.9.0"}
    for stored in data["verdicts"]:
        stored["causes"] = ["an_act_that_is_gone"]
    old = Review.from_data(data)
    assert old.complete
    list(old.fill(Effort(2, 6)))
    assert any(each.causes for each in old.verdicts)
    assert [each.causes for each in old.verdicts] == [each.causes for each in review.verdicts]


@pytest.mark.parametrize(("discs", "accuracy"), [(0, 100), (120, 50), (240, 25)])
def test_accuracy_halves_with_every_four_discs_a_move(discs, accuracy):
    assert Losses(discs, 30).accuracy == accuracy


@needs_master
def test_the_losses_add_up_to_the_result():
    review = grabbing()
    black, white = (losses(review)[color].discs for color in Color)
    assert black - white == pytest.approx(48 - 16) and min(black, white) >= 0


@cache
def grabbing():
    review = Review.of(Game.from_moves(GRABBED))
    list(review.fill(Effort(6, 12)))
    return review


@needs_master
def test_the_winner_is_the_more_accurate_and_the_habit_is_the_grabbing():
    summed = overview(grabbing(), Color.BLACK)
    assert summed.totals[Color.BLACK].accuracy < summed.totals[Color.WHITE].accuracy - 5
    assert summed.habit.kind is Habit.GRABBING
    assert re.match(r"You flipped the most discs on \d+ of \d+ turns", summed.habit.evidence)
    assert "level" not in " ".join(summed.paragraphs().values())
    plies = habits(grabbing(), Color.BLACK)[Habit.GRABBING]
    worst = max(grabbing().verdicts[ply].whole_loss for ply in plies)  # as its own page shows it
    assert summed.habit.evidence.endswith(f"The worst one cost about {worst} discs.")


@needs_master
def test_a_win_opens_on_its_best_moment_and_a_loss_on_the_deciding_one():
    review = grabbing()
    won, lost = (overview(review, you).moment for you in (Color.WHITE, Color.BLACK))
    assert (won.caption, lost.caption) == ("Your best moment", "Deciding moment")
    praised = praise(review, won.ply, Color.WHITE)
    assert praised.has_cause and won.text.startswith(move_name(review.moves[won.ply]))
    assert praised.against.loss >= 3
    stored = Review.from_data(json.loads(json.dumps(review.to_data())))
    assert praise(stored, won.ply, Color.WHITE) == praised


@needs_master
def test_the_graph_has_a_dot_for_each_of_your_errors_over_the_opponents_rings():
    review = grabbing()
    marks = LeadGraph(review, 0, 0, 400, 100).marks(Color.WHITE)
    tips = [mark.tooltip for mark in marks if isinstance(mark, Circle)]
    yours, theirs = (
        [
            f"{move_label(review, ply)}: {each.grade}"
            for ply, each in review.evaluated(color)
            if each.grade >= least
        ]
        for color, least in ((Color.WHITE, Grade.INACCURACY), (Color.BLACK, Grade.MISTAKE))
    )
    assert any(tip.endswith("inaccuracy") for tip in yours)
    assert tips[: len(theirs)] == theirs and set(yours) <= set(tips[len(theirs) :])


def test_a_known_opening_move_is_not_the_best_moment_beside_a_later_one():
    review = Review.of(Game.from_moves("f5f6e6f4e3c5c4"))
    for ply, rival, values in (2, "d3 g5", (-9, 1)), (6, "g4 g3", (-6, 1)):
        position, move = review.positions[ply], move_name(review.moves[ply])
        worse = verdict(position, rival, move, values)
        review.verdicts[ply] = Verdict(
            position, worse.best, worse.best, rival=worse.played, causes=worse.causes
        )
    assert praise(review, 2) and best_moment(review, Color.BLACK) == 6


def praised(position, best, rival, values, kind=Kind.ESTIMATE, before=None):
    review = Review(position, parse_moves(best)[:1])
    worse = verdict(position, rival, best, values, kind)
    review.verdicts[0] = Verdict(
        position, worse.best, worse.best, rival=worse.played, causes=worse.causes
    )
    if before:
        review.verdicts.insert(0, before)
    return praise(review, bool(before), position.turn)


def test_the_praise_of_a_move_that_takes_a_corner_begins_with_the_corner():
    board = Position.from_text("--OOO-----OOO-XO--OOOXXXOOOOOXXXXXXOOXXX-XOOXXXOOOXX-X--OO-X---- O")
    assert praised(board, "h1 b2 c8 e7", "e8 c8 h1 a6", (-8, 0)).reason == (
        "h1 takes a corner, and keeps the quiet square c8 closed to Black."
    )


def test_an_only_move_a_sacrifice_and_a_punished_error_are_praised_with_the_reason():
    risky = after("e6d6c7f3d3c6f5f6g7b8d7e8")
    assert praised(risky, "b6", "b7 a8", (-8, 0)).text == (
        "The only good move. b6 keeps the a8 corner out of reach."
    )
    assert praised(risky, "b6", "b7 a8", (-4, 0)) is None
    assert praised(risky, "b6", "b7 a8", (-2, 2), Kind.EXACT).headline == "The only winning move"
    error = verdict(risky, "b7 a8", "b6", (-20, 0))
    punished = praised(risky.play("b7"), "a8 c5", "c5 b6", (4, 20), before=error)
    assert punished.text.startswith("Punishes Black's blunder. a8 takes a corner")
    unexplained = praised(risky.play("b7"), "a8 c5", "c5 b6 a8", (4, 20), before=error)
    assert unexplained.reason.startswith("Look back at b7. This disc on the X-square lets you")
    board = Position.from_text("-OOO-XX---OOOX-O--XXXOOO-XXXOXXOXXXOOXXO-OOOOXOO--OOOX-O--XXXXX- X")
    sacrifice = praised(board, "e1 h1 g2", "b8 g2 a6", (-6, 1))
    assert sacrifice.text.startswith("A sacrifice that works. e1 offers the h1 corner")


@needs_master
def test_the_deciding_moment_is_never_a_move_that_the_solver_says_changed_nothing(sample_data):
    games = read_path(sample_data / "wthor" / "WTH_2025.wtb")
    game = next(
        game
        for record in games
        if "Shaman" in record.black and "Borassi" in record.white
        if (game := record.game()).position.count(Color.BLACK) == 26
    )
    review = Review.of(game)
    list(review.fill(Effort(8, 24)))
    ply = turning_point(review)
    assert ply is None or not review.verdicts[ply].decided
    assert "move 37" not in story(review)


def test_a_habit_shows_more_than_once_and_a_doubtful_error_is_no_part_of_it():
    risky = after("e6d6c7f3d3c6f5f6g7b8d7e8")
    review = Review(risky, parse_moves("b7"))
    review.verdicts[0] = verdict(risky, "b7 a8", "b6", (-8, 0))
    assert habits(review, Color.BLACK) == {Habit.X_AND_C_SQUARES: {0: 8}}
    assert overview(review, Color.BLACK).habit is None
    review.verdicts[0] = replace(review.verdicts[0], played=line("b7 a8", -3.5))
    assert habits(review, Color.BLACK) == {}


def history(*games):
    progress = PlayerProgress()
    for number, (accuracy, costs) in enumerate(games):
        details = {"accuracy": accuracy, "costs": costs}
        progress.facts.add(Fact("review", str(number), details, time=number))
    return PlayerProgress().habits.report()


def test_across_games_the_later_half_is_set_against_the_earlier():
    report = history(
        *[(50, {"corners": 20, "tempo": 8})] * 3, *[(70, {"corners": 4, "tempo": 9})] * 3
    )
    assert (report.games, report.accuracy) == (3, (70, 50))
    assert list(report.costs.items()) == [(Habit.TEMPO, (9, 8)), (Habit.CORNERS, (4, 20))]
    assert [trend.direction for trend in report.costs.values()] == [0, -1]


def test_a_few_games_show_no_trend_and_none_no_report():
    assert history() is None
    assert history((50, {"corners": 20}), (60, {})).costs == {Habit.CORNERS: (10, None)}


@pytest.mark.parametrize("costs", [{"luck": 3}, {"corners": "3"}, [], {"corners": float("nan")}])
def test_a_damaged_record_of_a_review_is_left_out(costs):
    assert history((50, costs)) is None


def test_an_empty_review_has_no_accuracy():
    assert overview(Review(Position.start(), ())).totals[Color.BLACK].accuracy is None


def test_an_unfinished_game_is_not_called_lost():
    whole = Review.of(lost_ending())
    unfinished = Review(whole.positions[0], whole.moves[:-1])
    for review in (whole, unfinished):
        list(review.fill(Effort(2, 12)))
    assert story(whole).startswith("White lost the game at move")
    assert story(unfinished).startswith("The game turned against White at move")


def test_a_game_that_is_solved_throughout_has_no_estimate_in_its_story():
    review = Review.of(lost_ending(plies=12, seed=7))
    list(review.fill(Effort(2, 12)))
    assert review.losing_move is None
    assert story(review).startswith("Against best play, Black could never have won or drawn.")
