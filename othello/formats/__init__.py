"""Game files, each text or bytes to and from model objects."""

__all__: list[str] = []
