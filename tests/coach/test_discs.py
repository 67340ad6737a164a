import random

from hypothesis import given

from othello.coach.causes.discs import frontier_discs, regions, stable_discs
from othello.model import Position
from othello.model.geometry import SIZES
from tests.coach.support import names, squares
from tests.support import positions


@given(positions(sizes=(4, 6, 8, 10)))
def test_a_stable_disc_never_flips(position):
    stable, dice = stable_discs(position), random.Random(0)
    while moves := position.legal_moves():
        for side in (position, position.with_turn(position.turn.other)):
            assert not any(side.flips(move) & stable for move in side.legal_moves())
        position = position.play(dice.choice(moves))


def test_stability_spreads_from_a_corner_and_stops_at_the_other_colour():
    position = Position.from_discs(8, squares("a1 b1 c1 a2 b2 c2 h4"), squares("d1"))
    assert names(stable_discs(position)) == "a1 b1 c1 a2 b2"


def test_a_full_edge_is_stable_for_both_sides():
    position = Position.from_discs(6, squares("a1 c1 e1", 6), squares("b1 d1 f1 b2", 6))
    assert names(stable_discs(position), 6) == "a1 b1 c1 d1 e1 f1"


def test_at_the_start_every_disc_is_on_the_frontier_and_none_is_stable():
    for start in map(Position.start, SIZES):
        assert (stable_discs(start), frontier_discs(start)) == (0, start.own | start.opponent)


def test_regions_and_frontier_do_not_wrap_round_the_edge():
    position = Position.from_text("XXX--XXXXXXXXX-- X")
    assert [names(region, 4) for region in regions(position)] == ["d1", "a2", "c4 d4"]
    assert names(frontier_discs(position), 4) == "a1 b1 c1 b2 c2 d2 a3 b3 c3 d3 b4"
