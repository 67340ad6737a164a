"""Plays in the terminal, as `othello play` does."""

from othello.__main__ import start

if __name__ == "__main__":
    raise SystemExit(start("play"))
