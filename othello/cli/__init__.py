"""The `othello` command: it parses, calls and prints."""

__all__: list[str] = []
