"""Reviews the games of a file as independent jobs."""

from dataclasses import replace
from typing import Any

from othello.coach import Review, explain
from othello.coach.engine import Effort, has_master
from othello.coach.openings import opening_name
from othello.coach.review.praise import praise
from othello.coach.review.summary import MoveTotals
from othello.coach.review.tournament import ReviewedGame
from othello.coach.review.verdict import Grade
from othello.formats import RecordError
from othello.formats.game_record import Record
from othello.formats.results import result_of
from othello.model import Color, Game, OthelloError, Position, move_name

LIMITS = {True: (32, 30), False: (16, 12)}  # of `exact` and `depth`, with the master and without


def review_game(
    game: Game, exact: int | None, depth: int | None, number: int = 1, *, quick: bool = False
) -> ReviewedGame:
    usual = (Effort.usual if quick else Effort.thorough)(game.size)
    effort = replace(
        usual, depth=depth or usual.depth, exact=usual.exact if exact is None else exact
    )
    _check_reach(game.root.position, exact, depth)
    review = Review.of(game)
    for _ in review.fill(effort):
        pass
    return ReviewedGame(number, review, game.info, result_of(game))


def _check_reach(start: Position, exact: int | None, depth: int | None) -> None:
    """Neither flag asks for more than the start has empty squares."""
    limits = LIMITS[has_master()]
    for flag, asked, most in zip(("--exact", "--depth"), (exact, depth), limits, strict=True):
        if asked and min(asked, start.empties) > most:
            where = "" if has_master() else " without the master engine"
            raise OthelloError(f"the limit of {flag} is {most}{where}: more could take days")


def review_record(
    record: Record, exact: int | None, depth: int | None, *, quick: bool = False
) -> ReviewedGame | str:
    """A game that cannot be read gives its message, so that it costs only that game."""
    try:
        return review_game(record.game(), exact, depth, record.number, quick=quick)
    except RecordError as error:
        return str(error)


def as_data(game: ReviewedGame) -> dict[str, Any]:
    review = game.review
    size, losing = review.size, review.losing_move
    moves = []
    for ply, verdict in review.evaluated():
        praised = praise(review, ply)
        reason = explain(verdict) if verdict.grade >= Grade.INACCURACY else None
        moves.append(
            {
                "move": move_name(verdict.move, size),
                "color": verdict.color.name.lower(),
                "best": move_name(verdict.best_move, size),
                "score": _rounded(verdict.best.score.value),
                "loss": None if verdict.loss is None else _rounded(verdict.loss),
                "exact": verdict.exact,
                "grade": str(verdict.grade),
                "unit": verdict.unit.value,
                "reason": reason.text if reason else "",
                "cause": reason.kind.name.lower() if reason and reason.kind.theme else None,
                "sure": verdict.sure,
                "headline": reason.headline if reason else None,
                "praise": praised.text if praised else None,
            }
        )
    return {
        "game": game.number,
        "black": game.info.black,
        "white": game.info.white,
        "result": game.result,
        "opening": opening_name(review.positions),
        "losing_move": None if losing is None else review.number(losing),
        "accuracy": {color.name.lower(): _accuracy(review, color) for color in Color},
        "moves": moves,
    }


def _accuracy(review: Review, color: Color) -> float | None:
    accuracy = MoveTotals.of(review, color).accuracy
    return None if accuracy is None else round(accuracy, 1)


def _rounded(value: float) -> float:
    return int(value) if value == int(value) else round(value, 2)
