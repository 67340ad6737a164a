"""Other programs as players, over GTP or the NBoard protocol."""

from othello.players.outside.gtp import GtpPlayer
from othello.players.outside.nboard import NBoardPlayer
from othello.players.outside.player import OutsidePlayer, ResignedError

__all__ = ["GtpPlayer", "NBoardPlayer", "OutsidePlayer", "ResignedError"]
