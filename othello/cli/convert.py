"""`othello convert`."""

import argparse
import io
import sys
from collections.abc import Iterable

from othello.cli.inputs import records_in, with_notes
from othello.cli.options import add_encoding
from othello.cli.startup import say
from othello.formats import TEXT_FORMATS, Format, FormatError, Record, RecordError, file_content
from othello.formats.kinds import PICTURE_FORMATS
from othello.formats.losses import loss_notice
from othello.formats.wording import counted
from othello.formats.writing import convert_record
from othello.model import SIZES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="games in any format; - reads standard input")
    parser.add_argument(
        "--to",
        required=True,
        type=str.lower,
        choices=[kind.value for kind in (*TEXT_FORMATS, *PICTURE_FORMATS)],
        help="obf writes each game's last position; svg and png draw that of one game",
    )
    parser.add_argument("--game", type=int, metavar="N", help="only this game, counting from 1")
    parser.add_argument(
        "--size",
        type=int,
        choices=SIZES,
        default=8,
        metavar="N",
        help="the board of transcripts that do not give theirs (default 8)",
    )
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    kind = Format(args.to)
    records: Iterable[Record] = records_in(args.file, args)
    if args.game is not None or kind in PICTURE_FORMATS:
        records = [_only(records, args.game)]
    if kind in PICTURE_FORMATS:
        sys.stdout.buffer.write(file_content(next(with_notes(records)).game(), kind))
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a file, whatever the terminal speaks
    return _convert(with_notes(records), kind)


def _convert(records: Iterable[Record], kind: Format) -> int:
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
            sys.stdout.write(text)
            lost |= dict.fromkeys(losses)
    if lost:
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
