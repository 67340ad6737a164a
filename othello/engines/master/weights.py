"""The trained numbers: their file, and the tables that the search reads.

A pattern's worth changes as the board fills. So each weight is stored at a few *knots*,
numbers of empty squares, and lies on the straight line between them elsewhere.
"""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from othello.engines.master import probcut
from othello.engines.master.errors import MasterError
from othello.engines.master.patterns import shared_weights

SHIPPED = Path(__file__).parent / "data" / "weights.npz"
VERSION = 1
KNOTS = (3, 11, 19, 27, 35, 44, 54)
TRAINED_SIZES = (8, 6)
# This many numbers of empty squares share one table: finer, and they crowd the cache.
_PHASE_LENGTH = 4


@dataclass(frozen=True)
class Weights:
    """All that training finds for one size of board."""

    at_knots: NDArray[np.int16]  # by knot and weight, in `DISC` units
    error_model: NDArray[np.float64]  # the coefficients of `probcut.terms`


class Tables:
    """Weights spread out for the kernels, which hold only the addresses of these arrays."""

    def __init__(self, weights: Weights) -> None:
        shared = shared_weights()
        self._phases = np.empty((64 // _PHASE_LENGTH, len(shared)), np.int16)
        for phase, table in enumerate(self._phases):
            shares = knot_shares(_PHASE_LENGTH * phase + (_PHASE_LENGTH - 1) / 2)
            blend = sum(shares[knot] * weights.at_knots[knot] for knot in np.flatnonzero(shares))
            np.rint(blend).astype(np.int16).take(shared, out=table, mode="clip")
        self._errors = probcut.table(weights.error_model)
        phase_of = np.minimum(np.arange(65) // _PHASE_LENGTH, len(self._phases) - 1)
        self.weights_addresses = self._phases.ctypes.data + phase_of * self._phases.strides[0]
        self.errors_address = self._errors.ctypes.data


def knot_shares(empties: float) -> NDArray[np.float32]:
    """Return how much each knot counts for with this many empty squares."""
    return np.array([np.interp(empties, KNOTS, alone) for alone in np.eye(len(KNOTS))], np.float32)


@cache
def shipped_tables(size: int) -> Tables:
    """Return the tables for a board. 4x4 is always solved, so it borrows those of 6x6."""
    return Tables(read(SHIPPED, size)) if size in TRAINED_SIZES else shipped_tables(6)


def write(file: BinaryIO, by_size: Mapping[int, Weights]) -> None:
    """Write a NumPy archive. Equal weights give equal bytes, as it holds no dates."""
    arrays: dict[str, NDArray[np.generic]] = {"version": np.array(VERSION)}
    for size, weights in by_size.items():
        arrays[f"at_knots_{size}"] = weights.at_knots
        arrays[f"error_model_{size}"] = weights.error_model
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                np.save(member, array, allow_pickle=False)


def read(path: Path, size: int) -> Weights:
    """Read one board's weights, checking the version, the shapes and the archive's checksums."""
    advice = "Install the program again, or rebuild them with `othello train`."
    try:
        with zipfile.ZipFile(path) as archive:
            version = _read_array(archive, "version")
            if version.tolist() != VERSION:
                raise ValueError(f"they are version {version}, and this program reads {VERSION}")
            at_knots = _read_array(archive, f"at_knots_{size}")
            error_model = _read_array(archive, f"error_model_{size}")
        if at_knots.shape != (len(KNOTS), shared_weights().max() + 1):
            raise ValueError("they were made for other patterns")
        if error_model.shape != (probcut.TERMS,):
            raise ValueError("they were made for another ProbCut")
    except _DAMAGE as error:
        raise MasterError(f"cannot use master's weights in {path}: {error}. {advice}") from error
    return Weights(at_knots.astype(np.int16), error_model.astype(np.float64))


# What `zipfile` and NumPy raise for a file that is missing, cut short or altered.
_DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[np.generic]:
    checked = io.BytesIO(archive.read(f"{name}.npy"))
    return np.asarray(np.load(checked, allow_pickle=False))
