"""The trained numbers: their files, and the tables that the search reads."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines.master import probcut
from othello.engines.master.alignment import aligned_copy
from othello.engines.master.errors import MasterError
from othello.engines.master.geometry import grid_side
from othello.engines.master.patterns import DISC, Layout
from othello.engines.master.shipped import weights_file

VERSION = 3
_CAUTION = DISC // 2


class Weights(NamedTuple):
    """All that training finds for one size of board. `patterns` explains the first two."""

    rows: NDArray[np.int8]  # by row and neuron
    heads: NDArray[np.int16]  # by empty squares, part and neuron
    error_model: NDArray[np.float64]  # the coefficients of `probcut.terms`


class LoadedWeights:
    """Weights laid out for the kernels, which hold only the addresses of these arrays."""

    def __init__(self, weights: Weights, caution: int = 0) -> None:
        """`caution` weighs the risk of a wipe-out on a wide board. Training has none."""
        self.caution = caution
        network = aligned_copy(weights.rows), aligned_copy(weights.heads)
        self.arrays = *network, probcut.table(weights.error_model, len(weights.heads) - 1)
        self.addresses = [array.ctypes.data for array in self.arrays]


@cache
def shipped(size: int) -> LoadedWeights:
    """Return the weights for a board. 4x4 is always solved, so it borrows those of 6x6."""
    return shipped(6) if size == 4 else LoadedWeights(read(weights_file(size), size), _CAUTION)


def write(file: BinaryIO, by_size: Mapping[int, Weights]) -> None:
    """Write a NumPy archive. Equal weights give equal bytes, as it holds no dates."""
    arrays: dict[str, NDArray[np.generic]] = {"version": np.array(VERSION)}
    for size, weights in by_size.items():
        arrays |= {f"{name}_{size}": array for name, array in weights._asdict().items()}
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
            weights = Weights(*(_read_array(archive, f"{n}_{size}") for n in Weights._fields))
        layout = Layout(grid_side(size))
        if (weights.rows.shape, weights.heads.shape) != (layout.rows_shape, layout.heads_shape):
            raise ValueError("they were made for other patterns")
        if weights.error_model.shape != (probcut.TERMS,):
            raise ValueError("they were made for another ProbCut")
    except _DAMAGE as error:
        raise MasterError(f"cannot use master's weights in {path}: {error}. {advice}") from error
    return weights


# What `zipfile` and NumPy raise for a file that is missing, cut short or altered.
_DAMAGE = (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    checked = io.BytesIO(archive.read(f"{name}.npy"))
    return np.asarray(np.load(checked, allow_pickle=False))
