"""Names and comments from other people's files, made safe to show and to write."""

import re
import unicodedata

from othello.model.errors import NotationError

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
# Controls, marks that reverse the text after them, lone surrogates, and what XML forbids.
_UNSAFE = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_YEARS = re.compile(r"([0-9]{4})? *(?:(-|–|\.\.|to) *([0-9]{4})?)?")
FULL_WIDTH = 0xFEE0  # from an ASCII character to its full-width twin


def safe_text(text: str, *, multiline: bool = False) -> str:
    """`text` with nothing that could steer a terminal, break a font or fail to encode."""
    if text.isprintable():
        return text
    text = _BREAK.sub("\n" if multiline else " ", _ESCAPE_SEQUENCE.sub("", text))
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", text.replace("\t", " ").replace("\0", ""))


def fold(text: str) -> str:
    """Without case or accents, for comparing names."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def to_full_width(text: str, marks: str) -> str:
    """For a format with no escapes: swap its own `marks` for full-width ones that look alike."""
    for mark in marks:
        text = text.replace(mark, chr(ord(mark) + FULL_WIDTH))
    return text


def from_full_width(text: str, marks: str) -> str:
    """The reverse of `to_full_width`."""
    if not text.isascii():
        for mark in marks:
            text = text.replace(chr(ord(mark) + FULL_WIDTH), mark)
    return text


def known(value: str) -> str:
    """A name or a date, or nothing if it is only a placeholder such as `?` or `????.??.??`."""
    return value.strip() if value.strip("?.- ") else ""


def excerpt(text: str) -> str:
    """Enough of some bad input to find it by, safe to put in a message."""
    return safe_text(text if len(text) <= 20 else text[:20] + "...")


def parse_years(text: str) -> range | None:
    """`2001`, `1990-2001`, `2020-` or `-1999`. No text means any year, or none."""
    if not text.strip():
        return None
    found = _YEARS.fullmatch(text.strip())
    if found and (found[1] or found[3]):
        last = found[3] or (9999 if found[2] else found[1])
        if years := range(int(found[1] or 1), int(last) + 1):
            return years
    raise NotationError(f"{excerpt(text)!r} is not a span of years: write 2001, 1990-2001 or 2020-")
