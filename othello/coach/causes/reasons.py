"""Why a move was worse than the best, or why the best works: the weightiest finding that stands.

A rule compares the two lines, so a fault that the better move shares is never a reason.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final, TypeAlias

from othello.coach.causes import (
    access,
    corners,
    edges,
    endgame,
    frontier,
    mobility,
    sacrifices,
    tempo,
)
from othello.coach.causes.comparison import Comparison, Finding
from othello.coach.causes.faults import Fault, Reason
from othello.coach.causes.wording import worded
from othello.coach.review.verdict import Grade, Verdict
from othello.engines.events import Variation
from othello.model import Color, Position, move_name

Rule: TypeAlias = Callable[[Comparison], Iterator[Finding]]

SLIGHT: Final = 1 / 5  # of the loss: what explains less is no reason
LATE_WEIGHT: Final = 3 / 4  # of a rule about having moves, near the end
SHOWN_PLIES: Final = 6  # as much of a line as is worth playing out with no point to make


def suspects(case: Comparison) -> list[Finding]:
    """What the rules find that sets the lines apart, and explains enough. The weightiest first."""
    weighed = [
        (weight * finding.plain * share, finding)
        for rule, weight in _rules(case).items()
        for finding in rule(case)
        if (share := case.share(finding.contrast)) >= SLIGHT
    ]
    return [finding for _, finding in sorted(weighed, key=lambda pair: -pair[0])]


def _rules(case: Comparison) -> dict[Rule, float]:
    """The rules that can explain this error, each with its weight at this stage of the game."""
    rules: list[Rule] = [endgame.wipe_outs, endgame.early_passes]
    rules += [*sacrifices.MISSED, *corners.RULES]
    is_counted = case.solved and case.loss > 0
    if sacrifices.has_a_price(case):  # only a rule about corners can say why it is worth paying
        return dict.fromkeys(rules + [endgame.corners] * is_counted, 1)
    rules += [*edges.RULES, *sacrifices.ALLOWED, tempo.takes_corner_that_keeps]
    if is_counted:
        rules += endgame.ACCOUNTS
    weights = dict.fromkeys(rules, 1.0)
    if case.is_midgame or (case.solved and case.turns_lost > 0 and not case.is_last_few):
        counts = (*frontier.RULES, *mobility.RULES) if case.is_midgame else ()
        about_moves = (*counts, *access.RULES, *tempo.RULES)
        weights |= dict.fromkeys(about_moves, LATE_WEIGHT if case.is_late else 1)
    return weights


def as_suspected(verdict: Verdict) -> Verdict:
    """`verdict`, as if every suspect had passed its trial: a cheap guess, never to be shown."""
    return replace(verdict, causes=frozenset(each.act for each in suspects(Comparison(verdict))))


def reasons(verdict: Verdict, you: Color | None = None) -> Iterator[Reason]:
    """The findings that stand, in words. One with trials must be among the verdict's `causes`."""
    if verdict.move == verdict.best_move:
        return
    case = Comparison(verdict)
    for finding in suspects(case):
        if not finding.trials or finding.act in (verdict.causes or ()):
            yield worded(finding, case, you)


@lru_cache(maxsize=256)  # a window asks again for every frame
def explain(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The weightiest reason, or only the two lines if none stands. `None` for a best move."""
    if verdict.move == verdict.best_move:
        return None
    return next(reasons(verdict, you), None) or Reason(
        Fault.UNNAMED,
        "No simple reason",
        "The coach cannot trace the lost discs to one cause.",
        f"Compare how play goes on after {move_name(verdict.best_move, verdict.position.size)}.",
        line=verdict.played.moves[1:SHOWN_PLIES],
        better_line=verdict.best.moves[1:SHOWN_PLIES],
    )


def explain_without_answer(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The weightiest reason, unless its `fault` would give the better square away."""
    reason = next(reasons(verdict, you), None)
    answer = move_name(verdict.best_move, verdict.position.size)
    return reason if reason and answer not in reason.fault else None


def worse_moves(position: Position, lines: Sequence[Variation]) -> list[Verdict]:
    """The verdicts on the moves that lose something, the nearest first.

    `lines` are those of a search, best first. A move without one is taken to be worse.
    """
    best, searched = lines[0], {line.moves[0] for line in lines}
    against = (Verdict(position, line, best) for line in lines[1:])
    return [each for each in against if each.grade_by_loss >= Grade.GOOD] or [
        Verdict(position, Variation((move,), best.score), best)
        for move in position.legal_moves()
        if move not in searched
    ]


def with_causes(verdict: Verdict, tested: Sequence[Verdict]) -> Verdict:
    """`verdict`, with the `causes` of one that was tested on the same two moves, if any was."""
    moves = verdict.move, verdict.best_move
    same = (each.causes for each in tested if (each.move, each.best_move) == moves)
    return replace(verdict, causes=next(same, verdict.causes))
