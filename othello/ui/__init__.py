"""The two interfaces. Neither holds a rule of the game or of turn-taking."""

__all__: list[str] = []
