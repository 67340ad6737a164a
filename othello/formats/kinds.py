"""The formats, and the file suffixes that ask for them."""

from enum import StrEnum
from os import PathLike
from pathlib import PurePath
from typing import Final

from othello.formats.errors import FormatError
from othello.formats.text import safe_text


class Format(StrEnum):
    TRANSCRIPT = "transcript"
    GGF = "ggf"
    PGN = "pgn"
    SGF = "sgf"
    OBF = "obf"
    JSON = "json"
    SVG = "svg"
    PNG = "png"
    WTHOR = "wthor"  # read, never written


PICTURE_FORMATS: Final = (Format.SVG, Format.PNG)
TEXT_FORMATS: Final = tuple(each for each in Format if each not in (*PICTURE_FORMATS, Format.WTHOR))
SUFFIXES: Final = {
    ".txt": Format.TRANSCRIPT,
    ".ggf": Format.GGF,
    ".pgn": Format.PGN,
    ".sgf": Format.SGF,
    ".obf": Format.OBF,
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".svg": Format.SVG,
    ".png": Format.PNG,
}


def format_for(path: str | PathLike[str]) -> Format:
    """The format to write to a file of this name."""
    name = PurePath(path)
    if name.suffix.lower() not in SUFFIXES:
        raise FormatError(
            f"cannot tell how to write {safe_text(name.name)!r}: "
            f"end the name with one of {' '.join(SUFFIXES)}"
        )
    return SUFFIXES[name.suffix.lower()]
