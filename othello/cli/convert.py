"""`othello convert`."""

import argparse
import io
import sys
from collections.abc import Iterable
from typing import TextIO

from othello.cli.inputs import records_in, source_of, with_notes
from othello.cli.options import add_encoding, add_out, add_size
from othello.cli.startup import say
from othello.files.saving import check_output, save_file
from othello.formats import Format, RecordError, file_content
from othello.formats.errors import FormatError
from othello.formats.game_record import Record
from othello.formats.kinds import PICTURE_FORMATS, SUFFIXES, TEXT_FORMATS
from othello.formats.losses import loss_notice
from othello.formats.wording import counted
from othello.formats.writing import convert_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="games in any format; - reads standard input")
    parser.add_argument(
        "--to",
        required=True,
        type=_format_name,
        choices=[kind.value for kind in (*TEXT_FORMATS, *PICTURE_FORMATS)],
        help="obf writes each game's last position; svg and png draw one game's last position",
    )
    parser.add_argument("--game", type=int, metavar="N", help="only this game, counting from 1")
    add_size(parser, "the board size, for transcripts that do not state one (default: 8)")
    add_encoding(parser)
    add_out(parser)


def run(args: argparse.Namespace) -> int:
    if args.out is None:
        return _write(args, sys.stdout)
    check_output(args.out, [source_of(args.file)])
    with io.TextIOWrapper(held := io.BytesIO(), newline="", write_through=True) as stream:
        status = _write(args, stream)
        if held.tell():
            say(save_file(args.out, held.getvalue()).notice)
    return status


def _format_name(text: str) -> str:
    """A format may be named by its suffix too, as in `txt` or `.pgn`."""
    name = text.lower().removeprefix(".")
    return str(SUFFIXES.get(f".{name}", name))


def _write(args: argparse.Namespace, stream: TextIO) -> int:
    kind = Format(args.to)
    records: Iterable[Record] = records_in(args.file, args)
    if args.game is not None or kind in PICTURE_FORMATS:
        records = [_only(records, args.game)]
    if kind in PICTURE_FORMATS:
        (record,) = with_notes(records)
        stream.buffer.write(file_content(record.game(), kind))
        return 0
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8")  # a file, whatever the terminal speaks
    return _convert(with_notes(records), kind, stream)


def _convert(records: Iterable[Record], kind: Format, stream: TextIO) -> int:
    """Write each game that replays, and explain each that does not. Returns the exit status."""
    total = skipped = 0
    lost: dict[str, None] = {}  # in the order met
    for record in records:
        total += 1
        try:
            text, losses = convert_record(record, kind)
        except RecordError as error:
            say(error)
            skipped += 1
        else:
            stream.write(text)
            lost |= dict.fromkeys(losses)
    say(loss_notice(lost, kind))
    if skipped:
        say(f"skipped {skipped:,} of {counted(total, 'game')}")
    return 1 if skipped else 0


def _only(records: Iterable[Record], number: int | None) -> Record:
    """The game with this number, or else the only one that there is."""
    for record in records:
        if record.number == number:
            return record
        if number is None and record.number > 1:
            raise FormatError("a picture shows one game, and there are more: choose with --game N")
    if number is not None:
        raise FormatError(f"there is no game {number}: the last is game {record.number}")
    return record
