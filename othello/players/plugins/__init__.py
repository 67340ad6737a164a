"""Engines and heuristics in the user's own `.py` files. They may be wrong in any way at all."""

from othello.players.plugins.files import engine_files, find_file, heuristic_files
from othello.players.plugins.player import PluginPlayer

__all__ = ["PluginPlayer", "engine_files", "find_file", "heuristic_files"]
