"""`othello worksheet`."""

import argparse
import random
from pathlib import Path

from othello.cli.options import add_number
from othello.cli.startup import say
from othello.files.saving import make_folder, save_file
from othello.formats.wording import counted
from othello.lab.export.worksheet import make_worksheets, worksheets_html

MOST_COPIES = 999


def configure(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--copies", "how many different sheets to write", 1, MOST_COPIES, default=1)
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the folder to write to; created if needed",
    )
    parser.add_argument("--title", default="Game trees", help="the heading of each sheet")
    add_number(parser, "--depth", "the alpha-beta tree's depth, in plies", 2, default=3)
    add_number(parser, "--width", "moves at each node of the alpha-beta tree", 2, default=3)


def run(args: argparse.Namespace) -> None:
    seed = random.randrange(1_000, 10_000) if args.seed is None else args.seed
    sheets = make_worksheets(args.copies, seed, args.depth, args.width)
    make_folder(args.out)
    saved, digits = [], max(2, len(str(args.copies)))
    for kind, key in ("worksheet", False), ("key", True):
        pages = {f"{kind}-{copy:0{digits}}": [sheet] for copy, sheet in enumerate(sheets, start=1)}
        if len(sheets) > 1:
            pages[f"all-{kind}s"] = sheets
        for name, part in pages.items():
            page = worksheets_html(part, args.title, key=key)
            saved.append(save_file(args.out / f"{name}.html", page))
    if notices := [file.notice for file in saved if file.kept]:
        more = f", and so are {len(notices) - 1} more files" * (len(notices) > 1)
        say(f"{notices[0]}{more}")
    first = args.out / ("all-worksheets.html" if len(sheets) > 1 else "worksheet-01.html")
    print(f"Wrote {counted(len(sheets), 'worksheet')} and {counted(len(sheets), 'key')}.")
    print(f"Print {first} from a browser. --seed {seed} makes this set again.")
