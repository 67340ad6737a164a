"""Versioned JSON files: how saves, reviews, progress and the repertoire are checked and written.

Each store describes its file as a dataclass. A file that does not fit is reported and left alone.
"""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cattrs import Converter

from othello.model import OthelloError, Position

T = TypeVar("T")


class StoredFileError(OthelloError):
    """A stored file that cannot be read, is damaged, or is from a newer version."""


class _NewerVersionError(Exception): ...


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Turn any fault of the file called `name` into a `StoredFileError`.

    A store's own checks need only raise a `ValueError`.
    """
    try:
        yield
    except StoredFileError:
        raise
    except _NewerVersionError:
        raise StoredFileError(f"{name} is from a newer version of this program") from None
    except OSError as error:
        raise StoredFileError(f"{name} cannot be read ({error.strerror})") from error
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        OthelloError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise StoredFileError(f"{name} is damaged") from error


def structure(data: Any, schema: type[T], version: int | None = None) -> T:
    """Parsed JSON as a `schema`. Keys that it does not have are ignored. Call it in `reading`."""
    if version is not None and data["version"] > version:
        raise _NewerVersionError
    return _converter.structure(data, schema)


def unstructure(value: object, version: int) -> dict[str, Any]:
    """The reverse of `structure`."""
    return {"version": version, **_converter.unstructure(value)}


def to_json(value: object, version: int) -> bytes:
    return json.dumps(unstructure(value, version), indent=1).encode()


def _exactly(value: object, kind: type) -> object:
    """Left to itself, cattrs would read 7 as a name, and "no" as true."""
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _finite(value: float, _: type) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return value


_converter = Converter(detailed_validation=False)
for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly)
_converter.register_structure_hook(float, _finite)
_converter.register_structure_hook(Position, lambda text, _: Position.from_text(text))
_converter.register_unstructure_hook(Position, str)
