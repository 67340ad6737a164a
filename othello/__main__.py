"""`python -m othello`, and the start of the two entry files."""

import os
import sys


def start(*command: str) -> int:
    """Run the `othello` command, once no stray file can be imported in place of a library."""
    if not (sys.flags.safe_path or getattr(sys, "frozen", False)):
        _drop_first_folder()
    from othello.cli.main import main

    sys.argv[1:1] = command
    return main()


def _drop_first_folder() -> None:
    """Python puts the working folder, or the script's, first on the import path.

    Workers must still find this package. So if it is in that folder, the folder goes last, or just
    ahead of another installed copy. Nothing can be imported yet, not even `pathlib`.
    """
    folder = sys.path.pop(0)
    if folder == os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH120
        copies = (os.path.isdir(f"{entry}/othello") for entry in sys.path)  # noqa: PTH112
        sys.path.insert([*copies, True].index(True), folder)


if __name__ == "__main__":
    raise SystemExit(start())
