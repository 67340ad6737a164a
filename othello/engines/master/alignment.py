"""Arrays placed so that a bucket or a row takes no more cache lines or pages than it must."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64
_HUGE_PAGE = 2 << 20  # where the system has such pages, NumPy asks for them


def aligned_bytes(length: int) -> NDArray[np.uint8]:
    """Return this many zeros."""
    unit = _HUGE_PAGE if length > _HUGE_PAGE else CACHE_LINE
    spare = np.zeros(length + 2 * unit, np.uint8)
    return spare[-spare.ctypes.data % unit :][:length]


def aligned_copy(array: NDArray[Any]) -> NDArray[Any]:
    """Return the same numbers."""
    copy = aligned_bytes(array.nbytes).view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
