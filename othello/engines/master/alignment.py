"""Arrays that start on a cache line, so that a bucket or a row takes no more lines than it must."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64


def aligned_bytes(length: int) -> NDArray[np.uint8]:
    """Return this many zeros."""
    spare = np.zeros(length + CACHE_LINE, np.uint8)
    return spare[-spare.ctypes.data % CACHE_LINE :][:length]


def aligned_copy(array: NDArray[Any]) -> NDArray[Any]:
    """Return the same numbers."""
    copy = aligned_bytes(array.nbytes).view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
