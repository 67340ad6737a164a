"""What a game record says about a game, besides its moves."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class GameInfo:
    """Names, place and date, each as text and empty when unknown."""

    black: str = ""
    white: str = ""
    event: str = ""
    site: str = ""
    date: str = ""
    tags: dict[str, str] = field(default_factory=dict)
