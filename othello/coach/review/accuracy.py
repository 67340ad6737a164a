"""Accuracy: one figure for how well a side chose its moves, and whom that figure resembles."""

from typing import Final

from othello.coach.review.verdict import Grade, Verdict, in_discs
from othello.coach.words import counted

HALVING_LOSS: Final = 4  # discs: so one disaster cannot outweigh a game of good moves
# Where nearly any move is as good as the best, a good one shows nothing. Counting those moves
# would flatter a side that is routed, and so make the figure depend on the opponent.
FIRST_MOVES: Final = 4
HOPELESS: Final = 5 / 8  # of the squares: with best play, a loss by 40 on the usual board

# On 8x8, from `othello bench accuracy`: the mean of each level, and the middle half of
# tournament players' games. Measure them again after changing the levels or the engine.
LEVELS: Final = {1: 33, 2: 38, 3: 40, 4: 51, 5: 64, 6: 67, 7: 77}
TOURNAMENT: Final = (74, 88)
MARGIN: Final = 5  # further below the lowest level, a game is like nobody's
FEWEST_SCORED: Final = 15  # moves: with fewer, a game is compared with nobody's


def move_accuracy(verdict: Verdict) -> float | None:
    """100 for a best move, halving as the loss grows. `None` if the move does not count."""
    if verdict.grade <= Grade.FORCED or verdict.loss is None:
        return None
    area = verdict.position.size**2
    if area - 4 - verdict.position.empties < FIRST_MOVES:
        return None
    if in_discs(verdict.best.score.value, verdict.unit) <= -HOPELESS * area:
        return None
    return 100 * float(0.5 ** (in_discs(verdict.loss, verdict.unit) / HALVING_LOSS))


def likeness(accuracy: float, moves: int) -> str:
    """Whose play a game of this accuracy over so many scored moves resembles, as a sentence."""
    if moves < FEWEST_SCORED:
        return f"Only {counted(moves, 'move')} counted: too few to compare."
    lowest, highest = TOURNAMENT
    if accuracy > highest:
        return "More accurate than a typical tournament game."
    if accuracy >= lowest:
        return "About as accurate as a typical tournament game."
    if accuracy < LEVELS[1] - MARGIN:
        return ""
    level = min(LEVELS, key=lambda level: abs(LEVELS[level] - accuracy))
    return f"About as accurate as level {level}."
