"""Accuracy, from the discs that each side lost. The two sides' losses add up to the result."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from othello.coach.review.game_review import Review
from othello.coach.review.verdict import Grade, Verdict, in_discs
from othello.model import Color, Position

HALVING_LOSS: Final = 4  # discs a move: a side that loses so many is 50% accurate


class Losses(NamedTuple):
    """What a side lost in a game. Each counts half of its moves, so passes tilt nothing."""

    discs: float = 0
    moves: float = 0

    @property
    def accuracy(self) -> float | None:
        """From 0 to 100. `None` if there was no move."""
        return 100 * float(0.5 ** (self.discs / self.moves / HALVING_LOSS)) if self.moves else None


def discs_lost(verdict: Verdict) -> float:
    """By one move, as far as that is known."""
    if verdict.grade <= Grade.FORCED or verdict.loss is None:
        return 0
    return min(in_discs(verdict.loss, verdict.unit), 2 * verdict.position.size**2)


def losses(review: Review) -> dict[Color, Losses]:
    """White's loss less Black's is what Black's lead has grown by, from the first move chosen.

    Solved losses add up to that by themselves. Estimates do not, so what is missing is shared out
    in proportion to each side's estimated losses.
    """
    verdicts = [each for _, each in review.evaluated() if not each.dealt]
    solved, estimated = (
        {
            color: sum(discs_lost(v) for v in verdicts if v.color is color and v.exact is exact)
            for color in Color
        }
        for exact in (True, False)
    )
    if review.complete and verdicts:
        grown = _lead(review, len(review.moves)) - _lead(review, review.dealt)
        needed = grown - (solved[Color.WHITE] - solved[Color.BLACK])
        missing = needed - (estimated[Color.WHITE] - estimated[Color.BLACK])
        share = estimated[Color.BLACK] / (sum(estimated.values()) or 1)
        black = max(0, -needed, estimated[Color.BLACK] - missing * share)
        estimated = {Color.BLACK: black, Color.WHITE: black + needed}
    moves = len(verdicts) / 2
    return {color: Losses(solved[color] + estimated[color], moves) for color in Color}


def scaled_losses(review: Review) -> Iterator[tuple[Verdict, float]]:
    """Each move that was not dealt, with its share of its side's `losses`."""
    for color, total in losses(review).items():
        verdicts = [each for _, each in review.evaluated(color) if not each.dealt]
        solved = sum(discs_lost(each) for each in verdicts if each.exact)
        estimates = [discs_lost(each) for each in verdicts if not each.exact]
        for verdict in verdicts:
            lost = discs_lost(verdict)
            if not verdict.exact:
                share = lost / sum(estimates) if any(estimates) else 1 / len(estimates)
                lost = share * (total.discs - solved)
            yield verdict, lost


def _lead(review: Review, index: int) -> float:
    """Black's, in discs."""
    score, area = review.score(index), review.size**2
    if score and not score.is_exact and review.positions[index] == Position.start(review.size):
        return 0  # an estimate so far from the end is only noise
    return max(-area, min(area, in_discs(score.value, score.unit))) if score else 0
