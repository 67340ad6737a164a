"""Four sets of squares that are worked on at once, one for each line through a square.

A set may be several words long, and no processor has lanes that wide. So the four are kept as one
`Vector` for each word, and the operators here carry bits between those. On 8x8 there is one word.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .machine import as_words
from .vector import I64, Vector
from .wide import SET, WORDS

LANES = 4


def lanes_table(sets: Sequence[Sequence[int]]) -> NDArray[np.uint64]:
    """Lay out four sets for each square, for `Lanes.look_up`."""
    return np.concatenate([as_words(four).T for four in sets])


class Lanes:
    """As with `Vector`, each operator writes instructions and computes nothing."""

    def __init__(self, words: Iterable[Vector]) -> None:
        self.words = list(words)  # the lowest first
        self.builder = self.words[0].builder

    @classmethod
    def repeat(cls, builder: Any, squares: Any) -> "Lanes":
        """Copy a set into every lane."""
        words = (builder.lshr(squares, SET(64 * word)) for word in range(WORDS))
        return cls(Vector.repeat(builder, builder.trunc(word, I64), LANES) for word in words)

    @classmethod
    def look_up(cls, builder: Any, name: str, table: NDArray[np.uint64], square: Any) -> "Lanes":
        """Read a square's sets from a `lanes_table`."""
        rows = (builder.add(builder.mul(square, I64(WORDS)), I64(word)) for word in range(WORDS))
        return cls(Vector.look_up(builder, name, table, row) for row in rows)

    def minus_one(self) -> "Lanes":
        """Subtract 1 from each set, read as a number."""
        words, lower = [self.words[0] - 1], self.words[0]
        for word in self.words[1:]:
            words.append(word + lower.mask("==", 0))  # a word borrows if all below it are zero
            lower |= word
        return Lanes(words)

    def where_any(self, other: "Lanes") -> "Lanes":
        """Keep the lanes in which `other` is not empty."""
        keep = reduce(Vector.__or__, other.words).mask("!=", 0)
        return Lanes(word & keep for word in self.words)

    def where_higher(self, one: "Lanes", other: "Lanes") -> "Lanes":
        """Keep the lanes in which `one` has the highest square. Neither has the grid's last."""
        keep = None
        for left, right in zip(one.words, other.words, strict=True):
            flip = 0 if left is one.words[-1] else -(2**63)  # comparisons are signed
            is_higher = (left ^ flip).mask(">", right ^ flip)
            keep = is_higher | (keep & left.mask("==", right)) if keep else is_higher
        return Lanes(word & (keep or 0) for word in self.words)

    def union(self) -> Any:
        """Return the squares that are in any lane."""
        return self._joined("or")

    def intersection(self) -> Any:
        """Return the squares that are in every lane."""
        return self._joined("and")

    def __and__(self, other: "Lanes | Sequence[int]") -> "Lanes":
        words = other.words if isinstance(other, Lanes) else as_words(other).T.tolist()
        return Lanes(map(Vector.__and__, self.words, words))

    def __or__(self, other: "Lanes") -> "Lanes":
        return Lanes(map(Vector.__or__, self.words, other.words))

    def __invert__(self) -> "Lanes":
        return Lanes(~word for word in self.words)

    def __lshift__(self, steps: Sequence[int]) -> "Lanes":
        return Lanes(self._shifted_word(index, steps) for index in range(WORDS))

    def __rshift__(self, steps: Sequence[int]) -> "Lanes":
        return self << [-step for step in steps]

    def _shifted_word(self, index: int, steps: Sequence[int]) -> Vector:
        """Gather what each word contributes to one word of a shift."""
        parts = []
        for source, word in enumerate(self.words):
            up = [step + 64 * (source - index) for step in steps]
            if any(reached := [-(0 <= n < 64) for n in up]):
                parts.append((word << [n % 64 for n in up]) & reached)
            if any(reached := [-(-64 < n < 0) for n in up]):
                parts.append((word >> [-n % 64 for n in up]) & reached)
        return reduce(Vector.__or__, parts)

    def _joined(self, operation: str) -> Any:
        words = (self.builder.zext(word.reduce(operation), SET) for word in self.words)
        placed = (self.builder.shl(word, SET(64 * index)) for index, word in enumerate(words))
        return reduce(self.builder.or_, placed)
