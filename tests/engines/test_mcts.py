import itertools

import pytest

from othello.engines import Limits, driver, run
from othello.model import Position
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft, Turn
from tests.support import after, random_game


def test_it_finds_a_corner_with_no_heuristic():
    result = run("mcts", after("e6f6c4c3g6e7c2b3e8b2"), Limits(playouts=200, seed=1))
    assert (result.move, result.leaves, result.nodes) == (0, 200, 201)
    assert 20 < result.score.value <= 100 and "of the 200 playouts" in result.reason


def test_near_the_end_it_keeps_every_win_for_either_side():
    winners = set()
    for seed in range(24):
        position = random_game(seed, 6, plies=27 + seed % 2).position
        if not position.is_over and run("alphabeta", position, Limits(depth=20)).score.value > 0:
            move = run("mcts", position, Limits(playouts=200, seed=seed)).move
            assert run("alphabeta", position.play(move), Limits(depth=20)).score.value < 0
            winners.add(position.turn)
    assert len(winners) == 2


def test_when_time_is_up_the_playouts_so_far_decide(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(driver, "perf_counter", lambda: next(ticks) / 100)
    turn = Turn(Position.start(6), seed=3)
    timed = parse_player("mcts:time=0.5").choose(turn)
    assert 40 < timed.leaves <= 50
    assert timed.lines == parse_player(f"mcts:playouts={timed.leaves}").choose(turn).lines


def test_a_long_clock_does_not_make_it_think_longer():
    assert parse_player("mcts").choose(Turn(Position.start(4), clock=TimeLeft(9e4))).leaves == 1000


@pytest.mark.parametrize(
    ("spec", "cause"), [("mcts:playouts=0", "from 1 to"), ("mcts:depth=3", "takes playouts, time")]
)
def test_bad_options(spec, cause):
    with pytest.raises(PlayerError, match=cause):
        parse_player(spec)
