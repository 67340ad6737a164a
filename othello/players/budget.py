"""How much of a clock to spend on one move."""

# What a move costs besides thinking: the request and the answer each wait for a polling loop.
OVERHEAD = 0.04
# Never spent, so that one stall of a busy machine does not lose the game.
CUSHION, CUSHION_SHARE = 0.15, 0.05
# Even with nothing to spare, a glance plays far better than no look at all, and costs little.
GLANCE, GLANCE_SHARE = 0.004, 0.1
FORCED_MOVE_SECONDS = 0.1  # with nothing to choose, a search only supplies a value to show


def seconds_for_move(remaining: float, increment: float, empties: int) -> float:
    """An even share of the time that is left once the overhead of every later move is set aside."""
    moves_left = empties // 2 + 2  # the opponent may have to pass
    usable = remaining * (1 - CUSHION_SHARE) - CUSHION
    share = usable / moves_left + increment - OVERHEAD
    glance = min(GLANCE, GLANCE_SHARE * remaining / moves_left)
    # The increment comes only after the move, so no move may count on more than is there now.
    return max(glance, min(share, usable / 3 - OVERHEAD))
