"""The rules that find why one move is worse than another, by reading along both lines.

A rule compares the two, so a fault that the better move shares is never a reason. No rule searches,
and none looks at the scores: `othello bench causes` swaps the two moves to see that each rule
tells an error from a good move by the board alone.
"""

from collections.abc import Callable
from typing import Final

from othello.coach.causes import access, corners, edges, endgame, mobility
from othello.coach.causes.comparison import Comparison
from othello.coach.causes.faults import Reason

WELL_REPAID: Final = 4  # of ground: a move that gains more has broken a rule of thumb to advantage

RULES_OF_THUMB: Final[tuple[Callable[[Comparison], Reason | None], ...]] = (
    *corners.RULES,
    *edges.RULES,
    *mobility.RULES,
    *access.RULES,
)


def causes(case: Comparison) -> list[Reason]:
    """Every reason that holds, the weightiest first."""
    rules = (*(RULES_OF_THUMB if case.ground_lost >= -WELL_REPAID else ()), *endgame.RULES)
    found = filter(None, (rule(case) for rule in rules))
    return sorted(found, key=lambda reason: -reason.weight)
