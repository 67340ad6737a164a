"""The statistics behind Multi-ProbCut: how far a shallow search strays from a deep one.

If a shallow search, the *probe*, lands several standard errors outside the window, the
deep search would very probably do so too, and is skipped. Training measures the errors;
this module turns its few fitted numbers into the table that the search reads.
"""

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.patterns import DISC

STANDARD_ERRORS = (1.0, 1.5, 2.0, 2.6)
"""By level of confidence: how far outside the window a probe must land."""
CERTAIN = len(STANDARD_ERRORS)
"""The level at which nothing is skipped."""

# The table's last axis.
PROBE_DEPTH, PROBE_ERROR, STATIC_ERROR, COLUMNS = 0, 1, 2, 4

TERMS = 7
_LARGEST_ERROR = 64 * DISC  # a fit to few positions can run wild where it saw none

Grid = NDArray[np.int64]


def probe_depth(empties: Grid, depth: Grid) -> Grid:
    """Choose the probe. It has the deep search's parity, as the last mover is flattered."""
    pairs = np.where(depth >= empties, depth // 6, depth // 4)
    return np.asarray(2 * pairs + depth % 2)


def terms(empties: Grid, depth: Grid, probe: Grid) -> NDArray[np.float64]:
    """Return the quantities whose weighted sum is the logarithm of the standard error."""
    stage, to_the_end = empties / 30, depth >= empties
    gap, seen = np.log1p(np.maximum(depth - probe, 0)), np.log1p(probe)
    in_midgame = [np.ones_like(stage), stage, stage**2, gap, seen]
    in_endgame = [np.ones_like(stage), probe / np.maximum(depth, 1)]
    columns = [term * ~to_the_end for term in in_midgame]
    return np.stack(columns + [term * to_the_end for term in in_endgame], axis=-1)


def table(coefficients: NDArray[np.float64], squares: int) -> NDArray[np.int16]:
    """Tabulate the probe's depth and the errors, by empty squares and depth."""
    empties, depth = np.indices((squares + 1, squares + 1))
    probe = probe_depth(empties, depth)
    rows = np.zeros((*depth.shape, COLUMNS), np.int16)
    rows[..., PROBE_DEPTH] = probe
    for column, looked in ((PROBE_ERROR, probe), (STATIC_ERROR, 0 * probe)):
        logarithm = terms(empties, depth, looked) @ coefficients
        rows[..., column] = np.exp(np.minimum(logarithm, np.log(_LARGEST_ERROR)))
    return rows
