from itertools import pairwise

import pytest

from othello.players.adaptive import LEVELS, adaptive_spec, ladder_rating
from othello.players.parser import parse_player
from othello.players.player import PlayerError, Turn
from tests.support import random_game


def test_its_strength_rises_with_its_rating_and_has_no_gap():
    places = {level.spec: place for place, level in enumerate(LEVELS)}
    players = [parse_player(adaptive_spec(elo)) for elo in range(0, LEVELS[-1].elo + 10, 10)]
    heights = [places[player.weaker.spec] + player.share for player in players]
    assert (heights[0], heights[-1]) == (0, len(LEVELS) - 1)
    assert all(0 < higher - lower < 0.1 for lower, higher in pairwise(heights))


def test_each_move_is_one_of_its_two_levels_and_repeats_with_the_seed():
    player, chosen = parse_player("adaptive:rating=900"), set()
    for seed in range(30):
        game = random_game(seed, plies=20)
        turn = Turn(game.root.position, tuple(game.moves), seed=seed)
        moves = [each.choose(turn).move for each in (player.weaker, player.stronger)]
        assert player.choose(turn).move == player.choose(turn).move in moves
        if moves[0] != moves[1]:
            chosen.add(moves.index(player.choose(turn).move))
    assert (player.weaker.spec, player.stronger.spec, chosen) == ("level4", "level5", {0, 1})
    assert not player.needs_master(8)


def test_a_rating_beyond_the_ladder():
    assert ladder_rating(adaptive_spec(9000)) == LEVELS[-1].elo
    with pytest.raises(PlayerError, match="rating must be a whole number from 0 to"):
        parse_player("adaptive:rating=9000")
