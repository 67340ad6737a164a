"""What each square is worth, by the region of the board that it lies in."""

from functools import cache

_UPPER_HALF = (
    (1000, -10, 10, 10, 10, 10, -10, 1000),
    (-10, -15, -15, -15, -15, -15, -15, -10),
    (10, -15, 2, 0, 1, 2, -15, 10),
    (10, -15, 0, 0, 0, 1, -15, 10),
)
_STANDARD = _UPPER_HALF + tuple(row[::-1] for row in reversed(_UPPER_HALF))


@cache
def square_weights(size: int) -> tuple[int, ...]:
    """The weights in row-major order. Other sizes keep the 8x8 rings and stretch its centre."""
    half = [min(distance, 3) for distance in range(size // 2)]
    like_standard = half + [7 - index for index in reversed(half)]
    return tuple(_STANDARD[row][column] for row in like_standard for column in like_standard)


@cache
def weight_regions(size: int) -> tuple[tuple[int, int], ...]:
    """Each weight but zero with the set of squares that have it, heaviest first."""
    weights = square_weights(size)
    return tuple(
        (weight, sum(1 << square for square, own in enumerate(weights) if own == weight))
        for weight in sorted(set(weights) - {0}, reverse=True)
    )
