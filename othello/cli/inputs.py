"""The file of games that a command reads: its flags, its records, and what was assumed."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

from othello.cli.options import stored_settings
from othello.cli.startup import say
from othello.files.encoding import DEFAULT_ENCODING
from othello.files.saving import Source, is_same_file
from othello.formats import read_path, read_stream
from othello.formats.boards import NO_SIDE, NO_SIDE_ADVICE
from othello.formats.game_record import OWN_FAULTS, Record
from othello.model import OthelloError


def records_in(file: str, args: argparse.Namespace) -> Iterator[Record]:
    """The games in a file, or for `-` in standard input, by the flags `--size` and `--encoding`."""
    if is_same_file(source_of(file), _descriptor(sys.stdout)):
        raise OthelloError(
            f"{'standard input' if file == '-' else file} is both the input and the output: "
            "send the output to another file"
        )
    size, encoding = args.size or 8, encoding_from(args)
    if file == "-":
        return read_stream(sys.stdin.buffer, size, encoding=encoding)
    return read_path(file, size, encoding=encoding)


def with_notes(records: Iterable[Record], *, advise: bool = False) -> Iterator[Record]:
    """The same records. Whatever had to be assumed, or is doubtful, is said.

    An assumption is said the first time, and a game's own fault every time. A record's note is
    asked for last, since by then its game has usually been played through.
    """
    said = {""}
    for record in records:
        yield record
        if record.file_note not in said:
            said.add(record.file_note)
            say(record.file_note)
        for note in record.notes:
            if note not in said or note.startswith(OWN_FAULTS):
                said.add(note)
                words = NO_SIDE_ADVICE if advise and note == NO_SIDE else note
                say(f"game {record.number}: {words}")


def encoding_from(args: argparse.Namespace) -> str:
    """The old encoding: that of the flag, or else that of the settings."""
    if args.encoding:
        return str(args.encoding)
    settings = stored_settings()
    return settings.encoding if settings else DEFAULT_ENCODING


def source_of(file: str | None) -> Source:
    """What `check_output` needs to know of an input."""
    return _descriptor(sys.stdin) if file == "-" else file


def _descriptor(stream: IO[Any]) -> int | None:
    with suppress(OSError, ValueError, AttributeError):  # not every stream is a file
        return stream.fileno()
    return None
