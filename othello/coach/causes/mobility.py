"""Having moves: how many safe ones each side is left with.

A count is a reason only if the gap is wide, and it leaves out the moves that risk a corner.
"""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    GAP,
    LASTING,
    NEARLY_OUT,
    SOON,
    WIDE_GAP,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import can_take_corner, is_corner, needed_disc, passed, safe_squares
from othello.model import PASS

FEWER: Final = 0.6  # of the larger count: 5 moves against 8 is no reason, unless the gap lasts
SHORT: Final = 5  # safe moves: a side with more is not short of them
PLENTY: Final = 9


def _is_wide(case: Comparison, few: int, many: int) -> bool:
    """Whether one set of squares is far smaller than another. Less will do if the gap lasts."""
    fewer, more = few.bit_count(), many.bit_count()
    if case.mobility_lost >= LASTING and fewer < PLENTY:
        return more - fewer >= (GAP if fewer < SHORT else WIDE_GAP)
    return fewer <= FEWER * more and more - fewer >= (GAP if fewer <= 1 else WIDE_GAP)


def _cost(case: Comparison, few: int, many: int) -> float:
    """In discs, of a gap between two sets of safe moves."""
    return case.move_discs((many.bit_count() - few.bit_count()) / WIDE_GAP)


def frees_opponent(case: Comparison) -> Iterator[Finding]:
    """The opponent has far more safe moves than after the best move, and plays one of them."""
    played, best = case.played, case.best
    had, given, left = map(safe_squares, (passed(case.position), played.after, best.after))
    extra = given & ~left
    square = played.first_of(extra, 1, SOON)
    if square is None or not _is_wide(case, left, given):
        return
    if any(map(can_take_corner, (played.after, best.after))) or is_corner(played.move, case.size):
        return
    is_short, is_new = left.bit_count() <= NEARLY_OUT, not case.threats >> square & 1
    wall = played.after.flips(square) & played.flipped & ~best.flipped
    squares = {"square": square}
    if is_short and had.bit_count() <= NEARLY_OUT and is_new and wall:
        act, plain = "breaks_wall", 0.77
    elif left.bit_count() <= 1 and not best.after.must_pass:
        act, plain = "misses_squeeze" if left else "misses_last_squeeze", 0.7
    elif case.mobility_lost <= 0 or best.after.flips(square) or (is_new and square == best.at(3)):
        return
    elif square == best.move:
        act, plain = "leaves_square_and_moves", 0.55
    elif is_new:
        act, plain = "opens_moves", 0.55
    elif (disc := case.denying_disc(square)) is not None:
        act, plain, squares["disc"] = "leaves_moves", 0.55, disc
    else:
        return
    barred = Trial(played.after, barred=extra)
    trials = case.unless_plain(barred, *[case.spare_reply] * is_short, *[case.unflipped] * is_new)
    details = {"moves": given.bit_count(), "otherwise": left.bit_count()}
    contrast = Contrast(_cost(case, left, given), allowed=square)
    yield Finding(act, plain, contrast, Shown(given), Shown(left), trials, squares, details)


def _lasts(case: Comparison) -> bool:
    """Whether the mover's lead in safe moves is still clearly smaller a turn later."""
    here, there = (
        line.safe_at(4).bit_count() - line.safe_at(3).bit_count()
        for line in (case.played, case.best)
    )
    return there - here >= GAP


def runs_short(case: Comparison) -> Iterator[Finding]:
    """The mover is left with far fewer safe moves. The flips behind that are named or marked."""
    played, best, reply = case.played, case.best, case.played.reply
    if PASS in (reply, best.reply) or is_corner(reply, case.size):
        return
    board, waiting = played.boards[2], passed(played.after)
    few, many = case.left, best.safe_at(2)
    if not _is_wide(case, few, many) or can_take_corner(board) or not board.legal_squares():
        return
    missing, had = many & ~few, case.position.legal_squares()
    cut = missing & had & ~waiting.legal_squares() & ~(1 << played.move)
    before = safe_squares(waiting).bit_count()
    taken, enough = before - few.bit_count(), max(GAP, (many.bit_count() - few.bit_count()) / 2)
    trial, squares, flips = case.without_reply, {"reply": reply}, 0
    if few.bit_count() <= 1 or (few.bit_count() == GAP and many.bit_count() > GAP + WIDE_GAP):
        act, plain = "squeezed" if few else "squeezed_dry", 0.68
    elif case.mobility_lost <= 0 and not _lasts(case):
        return
    elif taken >= max(WIDE_GAP, cut.bit_count()) and few.bit_count() <= SHORT:
        act, plain, flips = "cramped", 0.56, played.after.flips(reply)
    elif (
        cut.bit_count() >= enough
        and (disc := needed_disc(case.position, played.flipped & ~best.flipped, cut)) is not None
    ):
        act, plain, trial, squares["disc"] = "cuts_own_moves", 0.56, case.unflipped, disc
        flips = played.flipped & ~best.flipped
    elif case.goes_outside and best.at(2) != played.move:
        act, plain, trial = "leaves_centre", 0.43, case.unplaced
    elif _lasts(case) and few.bit_count() <= SHORT and reply != best.reply:
        act, plain, flips = "keeps_few_moves", 0.4, played.after.flips(reply)
    else:
        return
    details = {"before": before, "moves": few.bit_count(), "otherwise": many.bit_count()}
    trials = case.unless_plain(trial, case.spare_move)
    shown = Shown(few | flips, 2), Shown(many, 2)
    yield Finding(act, plain, Contrast(_cost(case, few, many)), *shown, trials, squares, details)


RULES: Final = (frees_opponent, runs_short)
