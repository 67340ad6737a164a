"""Who plays a game, and under what clock."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Final

from othello.app.match import BestOf
from othello.files.folders import engines_folder
from othello.model import Color
from othello.model.clock import TimeControl
from othello.players.adaptive import ADAPTIVE, adaptive_spec, ladder_rating
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Player, PlayerError
from othello.players.spec import Spec

HUMAN: Final = "human"
LEAST_DP_DEPTH: Final = 3  # no two move orders can meet in fewer plies
DP_DEPTH: Final = 4  # and from here a hit spares more than a leaf


class Aid(Enum):
    """Something that can be switched on for a game."""

    HEATMAP = "heatmap"
    BAR = "bar"
    PANEL = "panel"  # the search, shown beside the board
    WARNING = "warning"
    WEIGHTS = "weights"
    STABLE = "stable"
    FRONTIER = "frontier"

    @property
    def label(self) -> str:
        return _AID_LABELS[self]

    @property
    def action(self) -> str:
        """Its name in `keys`."""
        return {Aid.BAR: "evaluation", Aid.PANEL: "search"}.get(self, self.value)


_AID_LABELS: Final = {
    Aid.HEATMAP: "Value of each move",
    Aid.BAR: "Evaluation bar",
    Aid.PANEL: "Thinking",
    Aid.WARNING: "Blunder warning",
    Aid.WEIGHTS: "Square weights",
    Aid.STABLE: "Stable discs",
    Aid.FRONTIER: "Frontier discs",
}


class Help(Enum):
    """A reason that a game no longer counts in the record."""

    HINT = "hint"
    WARNING = "warning"
    HEATMAP = "heatmap"
    EVALUATION = "evaluation"
    SEARCH = "search"
    REVIEW = "review"
    UNDO = "undo"
    PLAYERS = "players"
    DEPTH = "depth"
    WATCHING = "watching"  # the game was begun in order to watch the search


def find_player(spec: str) -> Player:
    """The player that `spec` names, the user's own engines included. Nothing is run."""
    return parse_player(spec, PlayerDefaults(folder=engines_folder()))


def canonical(spec: str) -> str:
    """`spec` checked, and spelled so that it means the same from any working folder."""
    return HUMAN if spec.strip().lower() == HUMAN else find_player(spec).spec


@lru_cache(maxsize=64)
def player_name(spec: str) -> str:
    try:
        return find_player(spec).name
    except PlayerError:  # its file has gone, which is reported when it is asked to move
        return PureWindowsPath(spec.partition(".py")[0]).name  # a name is shared, and a path is not


def opponent_name(spec: str) -> str:
    """The name of a player that has been chosen for a game that has not begun."""
    return "Adaptive" if spec == ADAPTIVE else player_name(spec)


@lru_cache(maxsize=64)
def player_notice(spec: str, size: int) -> str:
    """What the user should know about a player on this board, such as a stand-in for master."""
    try:
        return "" if spec == HUMAN else find_player(spec).notice(size)
    except PlayerError:
        return ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Everything about a game but its moves. It is saved with them."""

    black: str = HUMAN
    white: str = HUMAN
    time: TimeControl | None = None
    white_time: TimeControl | None = None  # only if it differs from `time`
    seed: int = field(default_factory=lambda: random.randrange(2**31))
    rated: bool = False  # does the result count in the player's record?
    helped: Help | None = None  # what put an end to that
    aids: frozenset[Aid] = frozenset()  # those switched on in this game
    dp: bool | None = None  # the switch to DP, once it has been touched
    prune: bool | None = None  # likewise
    depth: int | None = None  # in place of a Python opponent's own
    deepened: bool = False  # DP has made a shallow opponent look far enough ahead to need it
    rating: int | None = None  # the player's when the game began, which `adaptive` matches
    match: BestOf | None = None
    study: bool = False  # someone else's game: new moves are only variations

    def spec(self, color: Color) -> str:
        spec = self.black if color is Color.BLACK else self.white
        return adaptive_spec(self.rating) if spec == ADAPTIVE and self.rating is not None else spec

    def searcher(self, color: Color) -> str:
        """What searches for that side: its player, with the depth and switches of this game."""
        own = spec = Spec.parse(self.spec(color))
        if depth := spec.depth and (self.depth or spec.depth):
            spec = spec.at_depth(DP_DEPTH if self.deepened and depth < LEAST_DP_DEPTH else depth)
        spec = spec.switched(prune=self.prune, dp=self.dp)
        return self.spec(color) if spec is own else str(spec)

    def is_human(self, color: Color) -> bool:
        return self.spec(color) == HUMAN

    @property
    def humans(self) -> list[Color]:
        return [color for color in Color if self.is_human(color)]

    @property
    def you(self) -> Color | None:
        """The human's side in a game against the computer."""
        return self.humans[0] if len(self.humans) == 1 else None

    @property
    def friends(self) -> bool:
        """Whether two people are playing each other, rather than one trying moves out."""
        return self.match is not None and len(self.humans) == 2

    @property
    def opponent(self) -> str | None:
        """The computer's player, in a game against one that is on the ladder."""
        spec = self.spec(self.you.other) if self.you else HUMAN
        return None if ladder_rating(spec) is None else spec

    def given_name(self, color: Color) -> str:
        return self.match.names[self.match.player(color)] if self.match else ""

    def name(self, color: Color) -> str:
        """In a match the two names always differ, since the colours do not stay put."""
        name, match = self._own_name(color), self.match
        if match and name.casefold() == self._own_name(color.other).casefold():
            return f"{name} {match.player(color) + 1}"
        return name

    def _own_name(self, color: Color) -> str:
        if given := self.given_name(color):
            return given
        if not self.is_human(color):
            return player_name(self.spec(color))
        if self.you:
            return "You"
        if self.match and (self.match.games > 1 or any(self.match.names)):
            return f"Player {self.match.player(color) + 1}"
        return str(color)

    def with_player(self, color: Color, spec: str) -> Setup:
        """Another player on that side, who does not inherit the last one's name."""
        match = self.match
        if match and spec != self.spec(color):
            first, second = match.names
            match = replace(match, names=(first, "") if match.player(color) else ("", second))
        black, white = (spec, self.white) if color is Color.BLACK else (self.black, spec)
        return replace(self, black=black, white=white, match=match)

    def swapped(self) -> Setup:
        """The players change sides, each with their own clock. A match swaps its own names."""
        other = replace(self, black=self.white, white=self.black)
        if self.white_time is None:
            return other
        return replace(other, time=self.white_time, white_time=self.time)
