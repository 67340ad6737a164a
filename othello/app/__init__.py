"""What both interfaces share: the controller, worker processes, settings and saved games."""

__all__: list[str] = []
