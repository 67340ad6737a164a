"""How much of a clock to spend on one move."""

# Held back for each move still to come: messages between processes take time too.
OVERHEAD = 0.03


def seconds_for_move(remaining: float, increment: float, empties: int) -> float:
    moves_left = empties // 2 + 2
    spare = max(0.0, remaining - OVERHEAD * moves_left)
    return min(spare / moves_left + 0.8 * increment, remaining / 3)
