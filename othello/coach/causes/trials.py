"""The test of a suspected cause: take it off the board, search again, and see if the loss stays."""

from dataclasses import replace
from functools import cache
from typing import Final

from othello.coach.causes.comparison import Comparison, Trial
from othello.coach.causes.reasons import suspects
from othello.coach.engine import Cancelled, Effort, search
from othello.coach.review.verdict import GRADE_FROM, Grade, Verdict, in_discs
from othello.model import Position

DEPTH: Final = 6  # what takes longer to show is no simple reason
EXACT: Final = 12
LEAST_RELIEF: Final = 1 / 3  # of the loss: so much must go with the cause


def tested(verdict: Verdict, effort: Effort, cancelled: Cancelled = None) -> Verdict:
    """The verdict, with the acts that a search bears out as its `causes`."""
    case = Comparison(verdict)
    effort = Effort(min(DEPTH, effort.depth - 1), min(EXACT, effort.exact))

    @cache
    def value(board: Position, barred: int = 0) -> float:
        """For the mover, in discs."""
        sign = 1 if board.turn is verdict.color else -1
        if board.is_over:
            return sign * board.margin
        lines = search(board, effort.limits(board, 1 + barred.bit_count()), cancelled).lines
        if allowed := [line.score for line in lines if not barred >> max(0, line.moves[0]) & 1]:
            return sign * in_discs(allowed[0].value, allowed[0].unit)
        return value(board.with_turn(board.turn.other))

    def relief(trial: Trial) -> float:
        """How much of the gap between the lines closes. Each is set against its own real board."""
        closed = 0.0
        for line, changed, sign in (case.played, trial.played, 1), (case.best, trial.best, -1):
            if changed:
                closed += sign * (value(changed, trial.barred) - value(line.boards[trial.plies]))
        return closed

    found = [each for each in suspects(case) if each.trial]
    if not found:
        return replace(verdict, causes=frozenset())
    loss = in_discs(verdict.loss, verdict.unit) if verdict.loss else GRADE_FROM[Grade.BLUNDER]
    # The trials are short searches, so they are set against the loss that such a search sees.
    seen = min(loss, max(loss / 2, value(case.best.after) - value(case.played.after)))
    borne_out = (each.act for each in found if each.trial and relief(each.trial) >= LEAST_RELIEF * seen)
    return replace(verdict, causes=frozenset(borne_out))
