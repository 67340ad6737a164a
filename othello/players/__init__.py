"""A name such as `hard` or `alphabeta:depth=6` becomes something that moves."""

from othello.players.player import EnginePlayer, Player, PlayerError, TimeLeft, Turn
from othello.players.spec import parse_player

__all__ = ["EnginePlayer", "Player", "PlayerError", "TimeLeft", "Turn", "parse_player"]
