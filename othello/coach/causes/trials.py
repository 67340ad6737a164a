"""The searches behind a reason: a suspected cause is taken off the board, to see if the loss stays.

A best move is set against the next best in the same way, to see why it works.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Final

from othello.coach.causes.comparison import Comparison, Finding, Trial
from othello.coach.causes.discs import passed
from othello.coach.causes.reasons import suspects, worse_moves
from othello.coach.engine import Cancelled, Effort, completed, preceded_by, search
from othello.coach.review.verdict import GRADE_FROM, Grade, Verdict, in_discs
from othello.engines.events import Variation
from othello.model import Position

DEPTH: Final = 8  # what takes longer to show is no simple reason
EXACT: Final = 16
LEAST_RELIEF: Final = 1 / 4  # of the loss: so much must go with the cause
SHALLOW_DEPTH: Final = 4
RIVAL_DEPTH, RIVAL_EXACT = 10, 16
EQUALS: Final = 3  # lines: more moves than this are seldom equally good


def examined(verdict: Verdict, effort: Effort, cancelled: Cancelled = None) -> Verdict:
    """The verdict with its `causes` and, if no other move comes near it, its `rival`.

    If an error's two lines show no cause, one of them may give way to an equally good line.
    """
    if verdict.grade >= Grade.INACCURACY:
        verdict = tested(verdict, effort, cancelled)
        if verdict.causes or effort.solves_slowly(verdict.position):
            return verdict
        others = _equivalents(verdict, effort.second_look, cancelled)
        tried = (tested(each, effort, cancelled) for each in others if each.grade is verdict.grade)
        return next((each for each in tried if each.causes), verdict)
    if verdict.grade is Grade.BEST:
        verdict = replace(verdict, rival=_clear_rival(verdict, effort, cancelled))
    against = verdict.against_rival
    causes = tested(against, effort, cancelled).causes if against else frozenset()
    return replace(verdict, causes=causes)


def _equivalents(verdict: Verdict, effort: Effort, cancelled: Cancelled) -> Iterator[Verdict]:
    """The verdict with another best move, or else with another best reply."""

    def equals(board: Position, known: Variation, effort: Effort) -> Iterator[Variation]:
        for line in search(board, effort.limits(board, EQUALS), cancelled).lines:
            is_comparable = line.score.kind is known.score.kind and line.moves[0] != known.moves[0]
            if is_comparable and Verdict(board, line, known).as_good:
                yield completed(board, line, cancelled)

    position, (moves, score) = verdict.position, verdict.played
    for line in equals(position, verdict.best, effort):
        if line.moves[0] != verdict.move:
            yield replace(verdict, best=line)
    if len(moves) > 1:
        after, reply = position.play(verdict.move), Variation(moves[1:], -score)
        for line in equals(after, reply, effort.one_ply_on(position)):
            yield replace(verdict, played=preceded_by(verdict.move, line))


def _clear_rival(verdict: Verdict, effort: Effort, cancelled: Cancelled) -> Variation | None:
    """The next best move, if it would be an error. A shallow search spares most longer ones."""
    position, played = verdict.position, verdict.played
    shallow = Effort(min(SHALLOW_DEPTH, effort.depth - 1), 0)
    look = Effort(min(RIVAL_DEPTH, effort.depth - 1), min(RIVAL_EXACT, effort.exact))

    def best_two(effort: Effort) -> Sequence[Variation]:
        return search(position, effort.limits(position, 2), cancelled).lines

    def lead(best: Variation, rival: Variation) -> float:
        loss = Verdict(position, rival, best).loss if best.moves[0] == verdict.move else None
        return in_discs(loss or 0, best.score.unit)

    least = GRADE_FROM[Grade.INACCURACY]
    if position.empties > look.exact and lead(*best_two(shallow)[:2]) < least / 2:
        return None
    best, rival = best_two(look)[:2]
    if min(lead(best, rival), lead(played, rival)) < least:
        return None
    # The review has looked further. Of the two searches' gaps, the smaller is the one to claim.
    value = rival.score.value + max(0, played.score.value - best.score.value)
    return completed(position, rival._replace(score=replace(rival.score, value=value)), cancelled)


def tested_moves(
    position: Position, lines: Sequence[Variation], cancelled: Cancelled = None
) -> tuple[Verdict, ...]:
    """Each of the `worse_moves`, tested as a review would test it."""
    effort = Effort.usual(position.size)
    return tuple(tested(each, effort, cancelled) for each in worse_moves(position, lines))


def tested(verdict: Verdict, effort: Effort, cancelled: Cancelled = None) -> Verdict:
    """The verdict, with the weightiest act that stands as its `causes`."""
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
        return value(passed(board))

    def relief(trial: Trial) -> float:
        """How much of the gap between the lines closes. Each is set against its own real board."""
        closed = 0.0
        for line, changed, sign in (case.played, trial.played, 1), (case.best, trial.best, -1):
            if changed:
                closed += sign * (value(changed, trial.barred) - value(line.boards[trial.plies]))
        return closed

    def stands(finding: Finding) -> bool:
        if not finding.trials:
            return True
        loss = in_discs(verdict.loss, verdict.unit) if verdict.loss else GRADE_FROM[Grade.BLUNDER]
        # The trials are short searches, so they are set against the loss that such a search sees.
        seen = min(loss, max(loss / 2, value(case.best.after) - value(case.played.after)))
        return any(relief(trial) >= LEAST_RELIEF * seen for trial in finding.trials)

    first = islice(filter(stands, suspects(case)), 1)
    return replace(verdict, causes=frozenset(each.act for each in first))
