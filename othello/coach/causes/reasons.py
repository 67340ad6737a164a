"""Why a move was worse than the best, or why the best works: the weightiest finding that stands.

A rule compares the two lines, so a fault that the better move shares is never a reason.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from othello.coach.causes import access, corners, edges, endgame, mobility
from othello.coach.causes.comparison import Comparison, Finding
from othello.coach.causes.faults import Fault, Reason
from othello.coach.causes.wording import worded
from othello.coach.review.verdict import Grade, Verdict
from othello.engines.events import Variation
from othello.model import Color, Position, move_name

SHOWN_PLIES: Final = 6  # as much of a line as is worth playing out with no point to make
RIVALS: Final = 3  # how many worse moves a hint compares the best with


def suspects(case: Comparison) -> list[Finding]:
    """All that the rules find, the weightiest first."""
    rules = [endgame.wipe_outs, endgame.early_passes, *corners.RULES, *edges.RULES]
    if case.is_midgame:
        rules += [*mobility.RULES, *access.RULES]
    if case.solved and case.loss > 0:
        rules += endgame.ACCOUNTS
    return sorted((each for rule in rules for each in rule(case)), key=lambda each: -each.weight)


def reasons(verdict: Verdict, you: Color | None = None) -> Iterator[Reason]:
    """The findings that no search has ruled out, in words."""
    if verdict.move == verdict.best_move:
        return
    case = Comparison(verdict)
    for finding in suspects(case):
        if finding.trial is None or verdict.causes is None or finding.act in verdict.causes:
            yield worded(finding, case, you)


@lru_cache(maxsize=256)  # a window asks again for every frame
def explain(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The weightiest reason, or only the two lines if none stands. `None` for a best move."""
    if verdict.move == verdict.best_move:
        return None
    return next(reasons(verdict, you), None) or Reason(
        Fault.UNNAMED,
        "No simple reason",
        "The coach cannot trace this loss to one cause.",
        f"Compare how play goes on after {move_name(verdict.best_move, verdict.position.size)}.",
        line=verdict.played.moves[1:SHOWN_PLIES],
        better_line=verdict.best.moves[1:SHOWN_PLIES],
    )


def explain_without_answer(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The weightiest reason, unless its `fault` would give the better square away."""
    reason = next(reasons(verdict, you), None)
    answer = move_name(verdict.best_move, verdict.position.size)
    return reason if reason and answer not in reason.fault else None


def why_it_works(
    position: Position, lines: Sequence[Variation], you: Color | None = None
) -> Reason | None:
    """What the best move has that one of the nearest worse ones lacks: see `remedy` and `idea`.

    `lines` are those of `analyse`, best first. A move without one is taken to be worse. No search
    has tested this reason.
    """
    best, rated = lines[0], {line.moves[0] for line in lines}
    against = (Verdict(position, line, best) for line in lines[1:])
    worse = [each for each in against if each.grade_by_loss >= Grade.GOOD][:RIVALS] or [
        Verdict(position, Variation((move,), best.score), best)
        for move in position.legal_moves()
        if move not in rated
    ]
    return next((reason for verdict in worse for reason in reasons(verdict, you)), None)
