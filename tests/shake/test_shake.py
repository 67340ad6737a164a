"""Short, seeded runs of the tools beside this file."""

from tests.shake import kills, monkey


def test_the_monkey_breaks_nothing():
    assert len(monkey.shake(events=1500, seed=1)) >= 6


def test_nor_in_the_terminal():
    assert {"GameView", "PageView"} <= set(monkey.shake(events=200, seed=1, terminal=True))


def test_no_shown_move_is_lost_to_a_kill():
    assert kills.shake(kills=6, seed=1) > 0
