"""`othello convert`."""

import argparse
import io
import sys
from collections.abc import Iterable
from typing import TextIO

from othello.formats import (
    TEXT_FORMATS,
    Format,
    FormatError,
    Record,
    RecordError,
    file_content,
    read_path,
    read_stream,
    write_record,
)
from othello.model import SIZES

_PICTURES = (Format.SVG, Format.PNG)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="games in any format; - reads standard input")
    parser.add_argument(
        "--to",
        required=True,
        type=str.lower,
        choices=[kind.value for kind in (*TEXT_FORMATS, *_PICTURES)],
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


def run(args: argparse.Namespace) -> int:
    kind = Format(args.to)
    records: Iterable[Record]
    if args.file == "-":
        records = read_stream(sys.stdin.buffer, args.size)
    else:
        records = read_path(args.file, args.size)
    if args.game is not None or kind in _PICTURES:
        records = [_only(records, args.game)]
    if kind in _PICTURES:
        sys.stdout.buffer.write(file_content(next(iter(records)).game(), kind))
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a file, whatever the terminal speaks
    written, skipped = convert(records, kind, sys.stdout, sys.stderr)
    if skipped:
        total = written + skipped
        games = "game" if total == 1 else "games"
        print(f"othello: skipped {skipped:,} of {total:,} {games}", file=sys.stderr)
    return 1 if skipped else 0


def convert(records: Iterable[Record], kind: Format, out: TextIO, log: TextIO) -> tuple[int, int]:
    """Write each game that replays, and explain each that does not. Returns the two counts."""
    written = skipped = 0
    noted = {""}
    for record in records:
        try:
            text = write_record(record, kind)
        except RecordError as error:
            print(f"othello: {error}", file=log)
            skipped += 1
            continue
        if record.note not in noted:
            noted.add(record.note)
            print(f"othello: game {record.number}: {record.note}", file=log)
        out.write(text)
        written += 1
    return written, skipped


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
