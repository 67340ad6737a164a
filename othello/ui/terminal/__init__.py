"""The same game at a prompt."""

__all__: list[str] = []
