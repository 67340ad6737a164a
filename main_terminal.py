"""Plays in the terminal, as `othello play` does."""

import sys

from othello.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main(["play", *sys.argv[1:]]))
