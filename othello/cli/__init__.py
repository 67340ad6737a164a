"""The `othello` command: it parses, calls and prints."""
