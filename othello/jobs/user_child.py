"""The main module of a process that the user's code starts, where that cannot be a fork.

It loads the user's files, so that their functions can be sent to it.
"""

import os
from pathlib import Path

from othello.jobs.user_code import FILES_VARIABLE
from othello.players.plugins.loader import import_file

if __name__ == "__mp_main__":
    for file in os.environ[FILES_VARIABLE].split(os.pathsep):
        import_file(Path(file))
