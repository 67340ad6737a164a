"""What a game record says about a game, besides its moves."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class GameInfo:
    """Names, place and date, each as text and empty when unknown.

    `result` is what the record says of a game whose moves stop before the end, with Black first:
    `44-20`, `1-0`, `0-1` or `1/2-1/2`. `tags` holds the rest, under the names that PGN uses.
    """

    black: str = ""
    white: str = ""
    event: str = ""
    site: str = ""
    date: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    result: str = ""
