"""Bytes to plain text, however it was saved, and text to pieces, without holding the whole file."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from othello.formats.errors import FormatError
from othello.formats.limits import MAX_GAME
from othello.formats.names import FULL_WIDTH

_MARKS = (  # UTF-32's begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_GAMES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    b"\x1f\x8b": "a gzip archive: unpack it first",
    b"7z\xbc\xaf": "a 7-Zip archive: unpack it first",
    b"\x89PNG": "a picture, not a game file",
    b"\xff\xd8\xff": "a picture, not a game file",
    b"%PDF": "a PDF document, not a game file",
}
# The encodings that SGF files declare and that cannot be told from Latin-1 by looking.
_DECLARED = re.compile(
    rb"CA\[(shift[-_]jis|euc-(?:jp|kr)|gb(?:k|2312|18030)|big5|iso-8859-[2-9])\]", re.IGNORECASE
)
_BLANKS = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_INVISIBLE = "\x1a\xad\u200b\u200e\u200f\u2060\ufeff"
_ODD = re.compile(f"[{_BLANKS}{_INVISIBLE}\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def decode(head: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    """The text of a file that begins with `head`, with `\\n` for every kind of line end."""
    encoding = _encoding_of(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    for block in chain([head], rest):
        yield plain(lines.decode(block))
    yield plain(lines.decode(b"", final=True))


def plain(text: str) -> str:
    """`text` with ordinary blanks, letters and digits in place of their look-alikes."""
    if text.isascii():
        return text.replace("\x1a", "")
    return _ODD.sub(_ordinary, _NOT_UTF8.sub(_as_latin, text))


def read_more(chunks: Iterator[str], held: str) -> str:
    """More text than is already `held`, so that searching it all again stays linear overall."""
    more, wanted = "", max(0, min(len(held), MAX_GAME - len(held)))
    while len(more) <= wanted and (chunk := next(chunks, None)) is not None:
        more += chunk
    return more


def pieces(chunks: Iterable[str], start: re.Pattern[str]) -> Iterator[str]:
    """The text from each match of `start` up to the next. What precedes the first is dropped.

    A piece longer than `MAX_GAME` is cut off somewhere past that length.
    """
    held, begun = "", False
    chunks = iter(chunks)
    while chunk := read_more(chunks, held):
        held += chunk
        begin = 0 if begun else None
        for match in start.finditer(held):
            if begin is not None and match.start() > begin:
                yield held[begin : match.start()]
            begin = match.start()
        begun = begin is not None
        held = held[begin:]
        if begun and len(held) > MAX_GAME:
            yield held
            begun = False
        if not begun:
            held = held[-256:]  # a start may straddle two chunks
    if begun:
        yield held


def lines_of(chunks: Iterable[str]) -> Iterator[str]:
    """Each line, without its end. One longer than `MAX_GAME` is cut off past that length."""
    held = ""
    for chunk in chunks:
        lines = chunk.split("\n")
        lines[0] = held if len(held) > MAX_GAME else held + lines[0]
        held = lines.pop()
        yield from lines
    yield held


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    for magic, what in _NOT_GAMES.items():
        if head.startswith(magic):
            raise FormatError(f"this is {what}")
    sample = head[:1024]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) and max(even, odd) > len(sample) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample)) > len(sample) // 32:
        raise FormatError("this is a binary file, but not a WTHOR game file (.wtb)")
    declared = _DECLARED.search(sample)
    return declared[1].decode("ascii") if declared else "utf-8"


def _as_latin(match: re.Match[str]) -> str:
    """A byte that is not UTF-8 is read as on Windows, which agrees with Latin-1 on letters."""
    return bytes([ord(match[0]) & 0xFF]).decode("cp1252", "replace")


def _ordinary(match: re.Match[str]) -> str:
    if match[0] in _INVISIBLE:
        return ""
    return " " if match[0] in _BLANKS else chr(ord(match[0]) - FULL_WIDTH)
