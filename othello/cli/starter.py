"""`othello starter`."""

import argparse
import random
from pathlib import Path

from othello.files.saving import SaveError, make_folder, save_file
from othello.tools.check.assignment import starter_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="the folder to write to; created if needed"
    )


def run(args: argparse.Namespace) -> None:
    files = {args.folder / name: text for name, text in starter_files().items()}
    make_folder(args.folder)
    for path in filter(Path.exists, files):
        raise SaveError(f"{path} exists already, and may have been edited: name another folder")
    for path, text in files.items():
        save_file(path, text)
    *others, last = (path.name for path in files)
    print(f"Wrote {', '.join(others)} and {last} in {args.folder}. They are ready to hand out.")
    print("To mark the students' files, put them in a folder such as class/, and run:")
    seed = random.Random(args.seed).randrange(1000, 10_000)
    print(f"  othello check class/ --assignment {args.folder / last} --csv marks.csv --seed {seed}")
    print("The seed picks test positions that the students have not seen. Keep it to yourself.")
