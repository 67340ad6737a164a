"""The pygame window."""

__all__: list[str] = []
