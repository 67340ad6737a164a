"""A name such as `hard` or `alphabeta:depth=6` becomes something that moves."""

from othello.players.levels import STRENGTHS, Strength
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import EnginePlayer, Player, PlayerError, TimeLeft, Turn
from othello.players.plugins import engine_files, heuristic_files
from othello.players.spec import Spec

__all__ = [
    "STRENGTHS",
    "EnginePlayer",
    "Player",
    "PlayerDefaults",
    "PlayerError",
    "Spec",
    "Strength",
    "TimeLeft",
    "Turn",
    "engine_files",
    "heuristic_files",
    "parse_player",
]
