"""Where the engine's data is. Asking needs neither Numba nor NumPy."""

import functools
import zlib
from pathlib import Path

DATA = Path(__file__).parent / "data"


def weights_file(size: int) -> Path:
    """Return the shipped file that has the weights for a board."""
    return DATA / ("weights.npz" if size <= 8 else f"weights-{size}x{size}.npz")


@functools.cache
def weights_checksum(size: int) -> str:
    """Return a short name for the shipped weights, without loading them."""
    try:
        return f"{zlib.crc32(weights_file(size).read_bytes()):08x}"
    except OSError:  # a search will report it
        return "missing"
