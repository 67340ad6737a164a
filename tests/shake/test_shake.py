"""Short, seeded runs of the tools beside this file."""

from tests.shake import kills, monkey


def test_the_monkey_breaks_nothing():
    visits = monkey.shake(events=1500, seed=1)
    assert len(visits) >= 6
    main_uses = [visits[each] for each in ("GameScreen", "thinking", "ReviewScreen", "LabScreen")]
    assert all(main_uses) and sum(main_uses) > visits.total() / 2


def test_nor_in_the_terminal():
    assert {"GameView", "PageView"} <= set(monkey.shake(events=200, seed=1, terminal=True))


def test_no_shown_move_is_lost_to_a_kill():
    assert kills.shake(kills=6, seed=1) > 0
