"""The reasons that show at once, where each holds and where it nearly does."""

import pytest

from othello.coach import explain
from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import reasons
from othello.coach.review.verdict import Verdict
from othello.engines.score import Kind
from othello.model import Position
from othello.model.notation import parse_move, parse_moves
from tests.coach.support import names, solved_lines, squares, verdict
from tests.support import after, random_game

RISKY = after("e6d6c7f3d3c6f5f6g7b8d7e8")  # b7 opens a8, and g2 opens h1
CORNER = after("d3c3b3e3f3b2c5g3")  # a1 can be taken
POCKETS = Position.from_text("XOOOO-OXXOOO-OX-XOOOOXOXXXXXXOO-XXOXXOXXOOXOXOXOOXXXOXOOOX-XXXXO O")


def found(position, played, best, kind=Kind.ESTIMATE):
    return {reason.kind: reason for reason in reasons(verdict(position, played, best, kind=kind))}


def test_missing_a_wipe_out():
    position = after("d3c3b3d2e1d6d7e3")
    reason = explain(verdict(position, "f2", "f4"))
    assert reason.text == "f2 misses a wipe-out. f4 flips every white disc, which ends the game."
    assert Fault.MISSES_WIPE_OUT not in found(position, "f2", "f3")


def test_a_longer_wipe_out_counts_only_when_it_is_proved():
    position = after("d3c3b3d2e1d6")
    assert Fault.MISSES_WIPE_OUT in found(position, "c2", "d7 e3 f4", Kind.EXACT)
    assert Fault.MISSES_WIPE_OUT not in found(position, "c2", "d7 e3 f4", Kind.ESTIMATE)


def test_allowing_a_wipe_out():
    position = after("d3c3b3d2e1d6d7")
    assert found(position, "e3 f4", "c5")[Fault.ALLOWS_WIPE_OUT].line == (parse_move("f4"),)
    assert Fault.ALLOWS_WIPE_OUT not in found(position, "e3 f3", "c5")


def test_giving_up_a_corner():
    reason = explain(verdict(RISKY, "b7 a8", "b6"))
    assert reason.kind is Fault.GIVES_CORNER
    assert reason.fault.startswith("b7 lets White take the a8 corner at once.")
    assert names(reason.squares) == "a8"


def test_a_corner_that_falls_later_is_given_with_the_moves_that_lead_there():
    reason = found(RISKY, "b7 c5 b6 a8", "d8")[Fault.GIVES_CORNER]
    assert reason.fault.startswith(
        "b7 loses the a8 corner later on: even if Black plays well, "
        "it falls after White's c5 and Black's b6."
    )
    assert reason.line == tuple(parse_moves("c5 b6 a8"))


def test_a_corner_that_was_open_already_is_not_blamed_on_the_move():
    position = Position.from_discs(8, squares("b1 a3 h5"), squares("c1 a2 h4"))
    reason = explain(verdict(position, "h3 a1", "a1"))
    assert reason.fault.startswith("h3 leaves the a1 corner open to White.")
    assert reason.remedy == "a1 takes the corner first."


def test_no_corner_is_given_up_if_the_engine_would_not_take_it():
    assert Fault.GIVES_CORNER not in found(RISKY, "b7 c5", "b6")


def test_a_corner_for_a_corner_is_a_trade_and_not_a_gift():
    position = Position.from_discs(8, squares("b1 c8 f8"), squares("c1 b8 g8 f7"))
    assert Fault.GIVES_CORNER in found(position, "f6 a1", "d1")
    assert Fault.GIVES_CORNER not in found(position, "a8 a1", "d1")


def test_no_corner_is_given_up_if_the_best_move_loses_it_too():
    position = after("e6d6c7f3d3c6f5f6g7b8d7e8b7c5")  # a8 is White's whatever Black does
    assert Fault.GIVES_CORNER not in found(position, "b6 a8", "g2")


def test_passing_up_a_corner():
    assert names(found(CORNER, "h3", "a1")[Fault.MISSES_CORNER].squares) == "a1"
    assert Fault.MISSES_CORNER not in found(CORNER, "h3", "f5")
    assert Fault.MISSES_CORNER not in found(CORNER, "h3 b4 a1", "a1")


def test_x_and_c_squares():
    reason = found(RISKY, "b7", "b6")[Fault.X_SQUARE]
    assert reason.fault.startswith("b7 is an X-square: diagonally next to the empty a8 corner.")
    assert names(found(CORNER, "b1", "h3")[Fault.C_SQUARE].squares) == "a1"


def test_a_square_by_a_corner_is_no_reason_if_the_corner_is_taken_or_the_best_is_one_too():
    assert Fault.X_SQUARE not in found(RISKY, "b7", "g2")
    taken = Position.from_discs(8, RISKY.own | 1 << parse_move("a8"), RISKY.opponent)
    assert Fault.X_SQUARE not in found(taken, "b7", "b6")


def test_a_square_by_a_corner_is_no_reason_if_the_mover_gets_that_corner():
    position = Position.from_discs(8, squares("c3 d1 h5"), squares("b2 c1 h4 g5"))
    assert Fault.C_SQUARE in found(position, "b1 h6", "h3")
    assert Fault.C_SQUARE not in found(position, "b1 h6 a1", "h3")


@pytest.mark.parametrize(
    ("moves", "played", "best"),
    [("c4c5b6d3c2a7d6e7d7e3b5d2f7b1b7c6", "f3", "e2"), ("e6d6c3f4d7", "c4", "c7")],
    ids=["three long", "the best exposes about as much"],
)
def test_nearly_building_a_wall(moves, played, best):
    assert Fault.WALL not in found(after(moves), played, best)


def test_freeing_the_opponent():
    reason = found(after("e6d6c3f4d7"), "c4", "c7")[Fault.FREEDOM]
    assert reason.fault == "c4 gives Black more moves: Black has 8 to choose from."
    assert reason.remedy == "c7 leaves Black fewer moves: Black has 5 moves."  # which is not few
    position = after("c4c5d6e7b5a5b6e3a6b4")
    assert Fault.FREEDOM not in found(position, "f5", "d3")  # nine against seven
    assert Fault.FREEDOM not in found(position, "f5", "a4")  # the mover gains nearly as many


def test_exposing_discs():
    position = after("c4c5d6e7b5a5b6e3a6b4")
    assert found(position, "f5", "a4")[Fault.FRONTIER].fault == (
        "f5 leaves Black more frontier discs, which touch empty squares: "
        "Black has 7 that White might jump over."
    )
    assert Fault.FRONTIER not in found(position, "f5", "d3")


def test_losing_parity():
    reason = found(POCKETS, "e2 f1 h4 h2 c8", "h4 f1 e2 h2 c8")[Fault.PARITY]
    assert reason.fault.startswith(
        "e2 loses parity: Black gets the last move in the empty region f1 and e2, at f1."
    )
    assert names(reason.squares) == "f1 e2"


def test_parity_is_not_lost_if_the_best_line_loses_it_too_or_the_line_stops_short():
    assert Fault.PARITY not in found(POCKETS, "e2 f1 h4 h2 c8", "c8 h2 e2 f1")
    assert Fault.PARITY not in found(POCKETS, "e2", "h4 f1 e2 h2 c8")


def test_with_no_reason_only_the_better_line_is_shown():
    reason = explain(verdict(after("f5"), "f4 e3", "d6 c3 d3"))
    assert (reason.kind, reason.fault, reason.squares) == (Fault.UNNAMED, "", 0)
    assert reason.text == "d6 was better, and play could go on c3 d3."


def test_a_best_move_needs_no_reason():
    assert explain(verdict(after("f5"), "d6", "d6")) is None


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_in_any_endgame_the_fault_can_be_drawn_and_keeps_the_answer_hidden(size):
    checked = 0
    for seed in range(25):
        position = random_game(seed, size, size * size - 9).position
        lines = solved_lines(position) if position.empties <= 7 else []
        for played in lines[1:]:
            case = Verdict(position, played, lines[0])
            for reason in reasons(case):
                assert reason.line == played.moves[1 : len(reason.line) + 1]
                if reason.kind not in (Fault.GIVES_CORNER, Fault.ALLOWS_WIPE_OUT):
                    better = names(1 << case.best_move, size)
                    assert not reason.fault.startswith(better + " ")
                    assert better in reason.remedy
                checked += 1
    assert checked > 10
