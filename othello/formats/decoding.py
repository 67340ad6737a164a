"""Bytes to plain text, and text to lines, without holding the whole file."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from othello.files.encoding import COMMON_ENCODINGS, DEFAULT_ENCODING, encoding_named, encoding_of
from othello.formats.limits import MAX_GAME
from othello.formats.text import FULL_WIDTH

# An SGF file may declare its old encoding.
_DECLARED = re.compile(
    rb"CA\s*\[\s*((?:big5|cp|euc|gb|iso|koi8|latin|shift|sjis|tis|windows)[\w-]*)\s*\]", re.I
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in what a console printed
_BLANKS = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_INVISIBLE = "\x1a\xad\u200b\u200e\u200f\u2060\ufeff"
_ODD = re.compile(f"[{_BLANKS}{_INVISIBLE}\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]")


class Decoder:
    """A reader of one file's bytes as text. `note` is set once the user should know how it went."""

    def __init__(self, old_encoding: str = DEFAULT_ENCODING) -> None:
        self.note = ""
        self._old, self._is_assumed = old_encoding, old_encoding == DEFAULT_ENCODING

    def decode(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """The text, with `\\n` for every kind of line end."""
        lines = io.IncrementalNewlineDecoder(None, translate=True)
        for text in self._texts(blocks):
            yield plain(lines.decode(text))
        yield lines.decode("", final=True)

    def _texts(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """ASCII reads alike in every encoding, so the choice waits for a block that is not."""
        for number, block in enumerate(blocks):
            if number == 0 and (declared := _DECLARED.search(block)):
                with suppress(ValueError):
                    self._old, self._is_assumed = encoding_named(declared[1].decode()), False
            if not block.isascii() or b"\0" in block:
                break
            yield block.decode("ascii")
        else:
            return
        following = next(blocks, b"")
        encoding = encoding_of(block + _whole_characters(block, following), self._old)
        for text in codecs.iterdecode(chain([block, following], blocks), encoding, "replace"):
            is_old = encoding == self._old
            if (is_old and self._is_assumed) or "\N{REPLACEMENT CHARACTER}" in text:
                self.note = (
                    f"text was read as {encoding}; if names look wrong, use --encoding or the "
                    f"setting of that name: {COMMON_ENCODINGS}"
                )
            yield text


def plain(text: str) -> str:
    """`text` with ordinary blanks, letters and digits in place of look-alikes, and no colours."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if text.isascii():
        return text.replace("\x1a", "")
    return _ODD.sub(_ordinary, text)


def read_more(chunks: Iterator[str], held: str) -> str:
    """More text than is already `held`, so that searching it all again stays linear overall."""
    more, wanted = "", max(0, min(len(held), MAX_GAME - len(held)))
    while len(more) <= wanted and (chunk := next(chunks, None)) is not None:
        more += chunk
    return more


def lines_of(chunks: Iterable[str]) -> Iterator[str]:
    """Each line, without its end. One longer than `MAX_GAME` is cut off past that length."""
    held = ""
    for chunk in chunks:
        lines = chunk.split("\n")
        lines[0] = held if len(held) > MAX_GAME else held + lines[0]
        held = lines.pop()
        yield from lines
    yield held


def _whole_characters(block: bytes, following: bytes) -> bytes:
    """Enough of what follows a block to end on a whole character, in any Unicode encoding."""
    ends = range(4 - len(block) % 4, len(following), 4)
    return following[: next((end for end in ends if following[end - 1] < 0x80), None)]


def _ordinary(match: re.Match[str]) -> str:
    if match[0] in _INVISIBLE:
        return ""
    return " " if match[0] in _BLANKS else chr(ord(match[0]) - FULL_WIDTH)
