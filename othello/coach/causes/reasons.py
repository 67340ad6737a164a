"""Why a move was worse than the best, or why the best works: the weightiest cause that holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from othello.coach.causes.comparison import ENDING_SHARE, Comparison
from othello.coach.causes.discs import empty_corner_beside, is_anchored, is_corner
from othello.coach.causes.faults import ErrorTheme, Fault, Reason
from othello.coach.causes.rules import causes
from othello.coach.review.verdict import GRADE_FROM, Grade, Verdict, in_discs
from othello.coach.words import line_text
from othello.engines.events import Variation
from othello.model import Color, Move, Position, move_name

SHOWN_PLIES: Final = 6  # as much of a line as is worth printing
RIVALS: Final = 3  # how many worse moves a right one is compared with


@lru_cache(maxsize=256)  # a window asks again for every frame
def explain(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The weightiest reason, or only the better line if none holds. `None` for a best move."""
    if verdict.move == verdict.best_move:
        return None
    return _with_remark(next(reasons(verdict, you), None) or _unnamed(verdict), verdict)


def _unnamed(verdict: Verdict) -> Reason:
    size, rest = verdict.position.size, verdict.best.moves[1:SHOWN_PLIES]
    going_on = f", and play could go on {line_text(rest, size)}" if rest else ""
    return Reason(
        Fault.UNNAMED,
        "",
        f"{move_name(verdict.best_move, size)} was better{going_on}.",
        line=verdict.played.moves[1:SHOWN_PLIES],
        better_line=rest,
    )


def _with_remark(reason: Reason, verdict: Verdict) -> Reason:
    """Where the better move goes against what a beginner is taught, the remedy says so."""
    position, move, remark = verdict.position, verdict.move, ""
    if is_corner(move, position.size) and move in verdict.best.moves[2::2]:
        remark = f"The {move_name(move, position.size)} corner can wait: it is still there later."
    elif reason.kind is not Fault.SACRIFICE and (corner := _corner_given(verdict)):
        remark = f"It gives up the {corner} corner, and is still the better move."
    elif (
        position.empties > position.size**2 * ENDING_SHARE
        and empty_corner_beside(verdict.best_move, position) is not None
        and empty_corner_beside(move, position) is None
        and not is_anchored(position.play(verdict.best_move), verdict.best_move)
        and reason.kind not in (Fault.SACRIFICE, Fault.DIAGONAL)
    ):
        remark = "A move next to an empty corner is usually risky; this is an exception."
    return replace(reason, remedy=f"{reason.remedy} {remark}".strip())


def _corner_given(verdict: Verdict) -> str:
    """The corner that answers the better move, if the line played does not soon lose it too."""
    size, losses = verdict.position.size, verdict.played.moves[1:SHOWN_PLIES:2]
    given = (move for move in verdict.best.moves[1:2] if is_corner(move, size))
    return next((move_name(move, size) for move in given if move not in losses), "")


def reasons(verdict: Verdict, you: Color | None = None) -> Iterator[Reason]:
    """Every reason that holds, the weightiest first."""
    if verdict.move != verdict.best_move:
        yield from causes(Comparison(verdict, you))


def explain_without_answer(
    verdict: Verdict, you: Color | None = None, theme: ErrorTheme | None = None
) -> Reason | None:
    """The weightiest reason whose `fault` keeps the better square secret; on `theme` if one is."""
    answer = move_name(verdict.best_move, verdict.position.size)
    discreet = [each for each in reasons(verdict, you) if answer not in each.fault]
    on_theme = [each for each in discreet if each.kind.theme is theme]
    return next(iter(on_theme or discreet), None)


def why_it_works(
    position: Position,
    lines: Sequence[Variation],
    move: Move | None = None,
    you: Color | None = None,
) -> Reason | None:
    """What `move`, or else the best, has that its nearest rivals lack: see `remedy` and `idea`.

    `lines` are those of `analyse`, best first. `None` if no cause sets the move apart.
    """
    chosen = next((line for line in lines if move in (None, line.moves[0])), None)
    if chosen is None:
        return None
    found = [
        reason
        for rival in _rivals(position, lines, chosen)
        for reason in reasons(Verdict(position, rival, chosen), you)
    ]
    totals = {each.idea: sum(r.weight for r in found if r.idea == each.idea) for each in found}
    return max(found, key=lambda each: totals[each.idea], default=None)


def _rivals(position: Position, lines: Sequence[Variation], chosen: Variation) -> list[Variation]:
    """The best few of the moves that are really worse. One without a line is taken to be so."""

    def is_worse(line: Variation) -> bool:
        loss = Verdict(position, line, chosen).loss
        return loss is None or in_discs(loss, chosen.score.unit) >= GRADE_FROM[Grade.GOOD]

    rated = {line.moves[0] for line in lines}
    unrated = [Variation((move,), chosen.score) for move in position.legal_moves()]
    worse = list(filter(is_worse, lines))[:RIVALS]
    return worse or [line for line in unrated if line.moves[0] not in rated]
