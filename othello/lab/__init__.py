"""A search made visible."""

__all__: list[str] = []
