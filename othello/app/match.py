"""A match between two named players: one game, or the best of several with colours swapping."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Final

from othello.formats.text import safe_text
from othello.model import Color
from othello.model.errors import NotationError
from othello.model.outcome import Outcome

LONGEST_NAME: Final = 40
MOST_GAMES: Final = 99
_BEGAN = "%Y%m%d-%H%M%S"


def fresh_id() -> str:
    """A name for a saved game or a match: when it began, and a little noise."""
    return f"{time.strftime(_BEGAN)}-{secrets.token_hex(3)}"


def began_since(name: str, moment: float) -> bool:
    """Whether `name` starts with a `fresh_id` that was made at `moment` or later."""
    try:
        return time.mktime(time.strptime(name[:15], _BEGAN)) >= int(moment)
    except ValueError:  # a file that someone named
        return False


def tidy_name(name: str) -> str:
    """A player's name as it is kept. Raises an error if it is too long."""
    name = " ".join(safe_text(name).split())
    if len(name) > LONGEST_NAME:
        raise NotationError(f"a name has at most {LONGEST_NAME} characters")
    return name


@dataclass(frozen=True, slots=True)
class BestOf:
    """A match as it stood when one of its games began. Its first player had Black in game 1."""

    names: tuple[str, str] = ("", "")  # each empty if none was given
    games: int = 1
    margins: tuple[int, ...] = ()  # the first player's lead in each earlier game
    id: str = field(default_factory=fresh_id)

    @property
    def number(self) -> int:
        """The game being played, from 1."""
        return len(self.margins) + 1

    @property
    def first_color(self) -> Color:
        """The first player's side in this game."""
        return Color.BLACK if self.number % 2 else Color.WHITE

    def player(self, color: Color) -> int:
        """Who has that side in this game: 0 for the first player, 1 for the second."""
        return int(color is not self.first_color)

    def margin(self, outcome: Outcome) -> int:
        """The first player's lead in this game."""
        return (outcome.black - outcome.white) * self.first_color

    def points(self, color: Color, outcome: Outcome | None = None) -> float:
        """The match score of whoever has that side now, with this game's `outcome` if given."""
        margins = (*self.margins, self.margin(outcome)) if outcome else self.margins
        sign = 1 if color is self.first_color else -1
        return sum(0.5 if margin == 0 else float(margin * sign > 0) for margin in margins)

    def goes_on_after(self, outcome: Outcome) -> bool:
        """Whether another game is due: nobody has more than half of all the points."""
        most = max(self.points(color, outcome) for color in Color)
        return self.number < self.games and most <= self.games / 2

    def is_won_after(self, outcome: Outcome) -> bool:
        first, second = (self.points(color, outcome) for color in Color)
        return first != second and not self.goes_on_after(outcome)

    def after(self, outcome: Outcome) -> BestOf:
        return replace(self, margins=(*self.margins, self.margin(outcome)))

    def again(self, black: Color) -> BestOf:
        """A new match, in which whoever now has the side `black` begins with Black."""
        first = self.player(black)
        return BestOf((self.names[first], self.names[1 - first]), self.games)

    def file_name(self, number: int) -> str:
        """The save of one of its games. So each game can find the others, after any crash."""
        return f"{self.id}-{number}.json"
