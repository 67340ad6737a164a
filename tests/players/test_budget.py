from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello.engines import ENGINES, driver
from othello.model.geometry import SIZES
from othello.players.parser import parse_player
from othello.players.player import TimeLeft, Turn, seconds_for_move
from tests.support import random_game

LATENCY = 0.035  # the most that the app's polling adds to a move


def time_left_after_a_game(size, remaining, increment, latency=LATENCY):
    """The least that the clock shows, for a player that uses every budget to the full."""
    least = remaining
    # Toward the end the opponent passes again and again, and the player makes every move.
    for empties in [*range(size * size - 4, 4, -2), 4, 3, 2, 1]:
        remaining -= seconds_for_move(remaining, increment, empties) + latency
        least = min(least, remaining)
        remaining += increment
    return least


@given(st.sampled_from(SIZES), st.floats(0, 3600), st.sampled_from([0, 0.01, 0.1, 3, 60]))
def test_a_clock_that_covers_the_latency_never_runs_out(size, spare, increment):
    assert time_left_after_a_game(size, 0.02 * size * size + 0.1 + spare, increment) > 0


@pytest.mark.parametrize("size", SIZES)
def test_even_a_tiny_clock_lasts_without_latency(size):
    assert time_left_after_a_game(size, 0.05, 0, latency=0) > 0


def test_most_of_a_long_clock_is_used():
    assert time_left_after_a_game(8, 300, 0) < 30


@pytest.mark.parametrize("size", [6, 16])
@pytest.mark.parametrize("name", [name for name in ENGINES if name != "master"])
def test_every_engine_stops_at_its_budget_with_a_legal_move(name, size, monkeypatch):
    ticks = count()  # each look at the time takes a millisecond, whatever the machine
    monkeypatch.setattr(driver, "perf_counter", lambda: next(ticks) / 1000)
    long = {"scan": "", "sampling": ":playouts=100000"}.get(ENGINES[name].style.value, ":depth=12")
    player = parse_player(name + long)
    position = random_game(1, size, plies=size * size // 3).position
    result = player.choose(Turn(position, clock=TimeLeft(10)))
    assert result.move in position.legal_moves()
    assert result.seconds <= seconds_for_move(10, 0, position.empties) + 0.01
