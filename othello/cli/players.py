"""Turns a player named on the command line into one that is ready to move."""

import sys

from othello.players import Player, parse_player


def make_player(spec: str, size: int) -> Player:
    player = parse_player(spec)
    if notice := player.notice(size):
        print(notice, file=sys.stderr)
    player.prepare(size)
    return player
