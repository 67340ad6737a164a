"""Opens the window, as the `othello` command does."""

from othello.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
