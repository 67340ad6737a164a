"""Opens a file, a stream or a paste, tells its format from its content, and yields its games."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from pathlib import Path
from typing import BinaryIO, cast

from othello.files.encoding import DEFAULT_ENCODING
from othello.formats import ggf, json_files, pgn, sgf, transcript, wthor
from othello.formats.decoding import Decoder, read_more
from othello.formats.errors import FormatError
from othello.formats.game_record import Record, unreadable
from othello.formats.kinds import Format
from othello.formats.limits import MAX_GAME, MAX_PASTE, OVER_PASTE_LIMIT, check_file_size
from othello.formats.signatures import BRACKETS, JSON_OBJECT, NEXT_GAME, PGN_TAG
from othello.formats.text import safe_text

_NOT_GAMES = {
    b"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    b"\x1f\x8b": "a gzip archive: unpack it first",
    b"7z\xbc\xaf": "a 7-Zip archive: unpack it first",
    b"\x89PNG": "a picture, not a game file",
    b"\xff\xd8\xff": "a picture, not a game file",
    b"%PDF": "a PDF document, not a game file",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_BLOCK = 1 << 16
_LOOKAHEAD = 1 << 10  # text this near the end of what has been read may yet mean something else
_SIGNATURES = re.compile(rf"{PGN_TAG}|{BRACKETS}|{JSON_OBJECT}|;(?<=\];)\)")  # or a GGF game's end
# GGS counts the games of each match, at the start of a line.
_BETWEEN_GAMES = re.compile(r"(?:[\s,\[\]]|(?<![^\n])[12] )*+")
_NAMES_MOVES = re.compile(r'"(?:format|moves|position|transcript|kifu)"')
# GGF and SGF both open with `(;`. The first of these that appears tells them apart.
_DIALECT = re.compile(
    r"(?P<ggf>GM\[\s*[a-z]|(?<![a-z])(?:BO|TY)\[\s*s?[0-9]|\]\s*;\s*\))"
    r"|GM\[\s*[0-9]|(?<![a-z])(?:FF|SZ)\[[0-9]|;\s*[BW]\[|\]\s*\)",
    re.IGNORECASE,
)


def read_path(
    path: str | os.PathLike[str], size: int = 8, *, encoding: str = DEFAULT_ENCODING
) -> Iterator[Record]:
    """The games in a file.

    `size` is the board of transcripts, and `encoding` that of a file that is not Unicode.
    """
    path = Path(path)
    name = safe_text(str(path))
    if "\0" in str(path):
        raise FormatError(f"cannot read {name}: no file has such a name")
    try:
        with path.open("rb") as file:
            yield from _read(file, size, encoding, path)
    except FormatError as error:
        raise FormatError(f"{name}: {error}") from None
    except OSError as error:
        why = "it is a folder" if os.path.isdir(path) else error.strerror or error  # noqa: PTH112
        raise FormatError(f"cannot read {name}: {why}") from None


def read_stream(
    stream: BinaryIO, size: int = 8, *, encoding: str = DEFAULT_ENCODING
) -> Iterator[Record]:
    """The games in a binary stream, which is read only as far as they are asked for."""
    return _read(stream, size, encoding, None)


def read_text(text: str, size: int = 8) -> Iterator[Record]:
    """The games in pasted text."""
    data = text[: MAX_PASTE + 1].replace("\0", "").encode("utf-8", "replace")
    if max(len(text), len(data)) > MAX_PASTE:
        raise FormatError(f"the text is {OVER_PASTE_LIMIT}")
    yield from _numbered(_read_text(Decoder().decode(iter([data])), size))


def _read(stream: BinaryIO, size: int, encoding: str, path: Path | None) -> Iterator[Record]:
    with suppress(OSError, io.UnsupportedOperation, AttributeError):  # not every stream is a file
        check_file_size(os.fstat(stream.fileno()).st_size)
    blocks = _blocks(stream)
    head = next(blocks, b"")
    if not head:
        raise FormatError("there is no game: the file is empty")
    for magic, what in _NOT_GAMES.items():
        if head.startswith(magic):
            raise FormatError(f"this is {what}")
    if wthor.is_wthor(head):
        yield from _numbered(wthor.read(head, blocks, path))
    else:
        decoder = Decoder(encoding)
        texts = decoder.decode(chain([head], blocks))
        first = next(texts)
        if len(_CONTROLS.findall(sample := first[:1024])) > len(sample) // 32:
            raise FormatError("this is a binary file, but not a WTHOR game file (.wtb)")
        for record in _numbered(_read_text(chain([first], texts), size)):
            record.file_note = decoder.note
            yield record


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    total = 0
    while block := stream.read(_BLOCK):
        total += len(block)
        check_file_size(total)
        yield block


def _read_text(chunks: Iterator[str], size: int) -> Iterator[Record]:
    """The games in a text, which may be several files joined, each in a format of its own."""
    parts = _parts(chunks, size)
    head = list(islice(parts, 2))
    is_mixed = any(isinstance(part, Record) for part in head)
    for is_text, group in groupby(chain(head, parts), lambda part: isinstance(part, tuple)):
        if is_text:
            yield from transcript.read(cast(Iterator[tuple[int, str]], group), size, is_mixed)
        else:
            yield from cast(Iterator[Record], group)
            is_mixed = True


def _parts(chunks: Iterator[str], size: int) -> Iterator[Record | tuple[int, str]]:
    """A record for each game in tags or brackets, and the text between, with its first line."""
    text, line, ended, in_text = "", 1, False, False
    while not ended:
        more = read_more(chunks, text)
        text, ended = text + more, not more
        settled = len(text) if ended else len(text) - _LOOKAHEAD
        at = counted = 0  # how far the text has been given out, and its lines counted
        for begin, end, records in _games(text, settled, size, ended=ended):
            if begin > at and (in_text or not _BETWEEN_GAMES.fullmatch(text, at, begin)):
                line, counted, in_text = line + text.count("\n", counted, at), at, True
                yield line, text[at:begin]
            yield from records
            at, in_text = end, in_text and not records
        line, text = line + text.count("\n", counted, at), text[at:]


def _games(
    text: str, settled: int, size: int, *, ended: bool
) -> Iterator[tuple[int, int, list[Record]]]:
    """Where each whole game begins and ends. Last, with no record, how far there is no other."""
    at = searched = 0
    while (sign := _SIGNATURES.search(text, searched)) and (begin := sign.start()) < settled:
        is_all = ended or len(text) - begin > MAX_GAME
        mark = text[begin]
        if mark == "[":
            searched, records = pgn.take(text, begin)
        elif mark == "(":
            searched, records = (ggf.take if _is_ggf(text, begin) else sgf.take)(text, begin)
        elif mark == "{":
            searched, records = json_files.take(text, begin, size, is_all=is_all)
        else:
            searched, begin = sign.end(), max(at, text.rfind("\n", at, begin))
            records = [unreadable(Format.GGF, "its start is cut off: its opening (; is missing")]
        if searched > settled and not is_all:
            settled = begin
        elif mark != "{" or begin - at < 2 or not _is_aside(text, at, begin, searched):
            yield begin, (at := searched), records
    yield max(at, settled), max(at, settled), []


def _is_ggf(text: str, begin: int) -> bool:
    if text.startswith(("(;GM[O", "(;GM[2"), begin):
        return text[begin + 5] == "O"
    following = NEXT_GAME.search(text, begin + 1)
    dialect = _DIALECT.search(text, begin, following.start() if following else len(text))
    return dialect is None or bool(dialect["ggf"])


def _is_aside(text: str, at: int, begin: int, end: int) -> bool:
    """Whether some JSON is only a detail in a line of a log."""
    before = text[max(at, begin - _LOOKAHEAD) : begin].rpartition("\n")[2]
    return any(map(str.isalpha, before)) and not _NAMES_MOVES.search(text, begin, end)


def _numbered(records: Iterable[Record]) -> Iterator[Record]:
    number = 0
    for number, record in enumerate(records, 1):
        record.number = number
        yield record
    if not number:
        raise FormatError(
            "no game or position was found: expected moves such as f5d6c3, a board, "
            "or GGF, PGN, SGF, WTHOR or a saved game"
        )
