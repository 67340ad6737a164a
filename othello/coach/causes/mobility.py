"""Having moves: how many safe ones, and the frontier discs that they come from.

A count is a reason only if the gap is wide, and it leaves out the moves that risk a corner.
"""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import LASTING, Comparison, Finding, Shown, Trial
from othello.coach.causes.discs import around, frontier_flips, is_corner, passed, safe_squares
from othello.model import PASS, Position
from othello.model.geometry import geometry, squares_of

GAP: Final = 2  # moves or frontier discs: the least difference that counts
WIDE_GAP: Final = 3
FEWER: Final = 0.6  # of the larger count: 5 moves against 8 is no reason
NEARLY_OUT: Final = 3  # safe moves
LATE_SHARE: Final = 0.35  # of the squares: with so few empty, the frontier alone decides nothing
DISCS_A_MOVE: Final = 4  # about what a lasting lead of one move is worth


def _is_wide(few: int, many: int) -> bool:
    """Whether one set of squares is far smaller than another."""
    fewer, more = few.bit_count(), many.bit_count()
    return fewer <= FEWER * more and more - fewer >= (GAP if fewer <= 1 else WIDE_GAP)


def _has_corner(board: Position) -> bool:
    return bool(board.legal_squares() & geometry(board.size).corners)


def _is_late(case: Comparison) -> bool:
    return case.position.empties <= LATE_SHARE * case.size**2


def _unless_plain(case: Comparison, *trials: Trial) -> tuple[Trial, ...]:
    """No search is needed if the moves that stay lost in the engine's line account for the loss."""
    return () if case.mobility_lost >= max(GAP, case.loss / DISCS_A_MOVE) else trials


def _unflipped(case: Comparison) -> Trial:
    return Trial(case.undone(case.played.flipped & ~case.best.flipped))


def is_loud(case: Comparison) -> Iterator[Finding]:
    """The move flips clearly more frontier discs, or opens far more safe squares, or both."""
    lines = played, _ = case.played, case.best
    loud, quiet = (frontier_flips(case.position, line.move) for line in lines)
    given, allowed = (safe_squares(line.after) for line in lines)
    left, kept = (safe_squares(passed(line.after)) for line in lines)
    here, there = given & ~case.threats, allowed & ~case.threats
    gap, more = loud.bit_count() - quiet.bit_count(), here.bit_count() - there.bit_count()
    if more < 0 or case.mobility_lost < (0 if gap >= GAP else LASTING):
        return
    used = played.first_of(here & ~there, 1, 4)
    opens = more >= (WIDE_GAP if used is None else GAP) and given.bit_count() >= allowed.bit_count()
    is_louder, shown = gap > 0 and loud.bit_count() >= GAP, (Shown(loud), Shown(quiet))
    weight = min(0.76, 0.44 + 0.1 * gap)
    if is_louder and opens and gap + more > WIDE_GAP:
        act = "loud_opens"
    elif is_louder and _is_wide(left, kept):
        act, here, there = "loud_closes", left, kept
    elif opens and more >= WIDE_GAP and used is not None:
        act, weight, shown = "opens_new_moves", 0.51, (Shown(here), Shown(there))
    elif gap >= GAP and case.mobility_lost >= LASTING and not _is_late(case):
        act, weight = "loud", weight - 0.18
    else:
        return
    details = {"discs": loud.bit_count(), "fewer": quiet.bit_count()}
    details |= {"moves": here.bit_count(), "otherwise": there.bit_count()}
    trials = _unless_plain(case, Trial(case.undone(loud & ~quiet)), _unflipped(case))
    yield Finding(act, weight, *shown, trials, {}, details)


def exposes_discs(case: Comparison) -> Iterator[Finding]:
    """The discs that the move places and flips touch far more empty squares than the best's do."""
    lines = case.played, case.best
    many, few = (around(line.changed(0), case.size) & line.after.empty for line in lines)
    loud, quiet = (frontier_flips(case.position, line.move).bit_count() for line in lines)
    if _is_late(case) or case.mobility_lost < LASTING:
        return
    if _is_wide(few, many) and many.bit_count() - few.bit_count() > WIDE_GAP and loud >= quiet:
        act = "goes_outside" if case.goes_outside and loud < quiet + GAP else "exposes_discs"
        details = {"squares": many.bit_count(), "otherwise": few.bit_count()}
        trials = _unless_plain(case, Trial(case.undone(case.played.changed(0))), _unflipped(case))
        weight = 0.61 if loud >= quiet + WIDE_GAP else 0.47
        yield Finding(act, weight, Shown(many), Shown(few), trials, {}, details)


def frees_opponent(case: Comparison) -> Iterator[Finding]:
    """The opponent has far more safe moves than after the best move, and plays one of them."""
    played, best = case.played, case.best
    had, given, left = map(safe_squares, (passed(case.position), played.after, best.after))
    extra = given & ~left
    square = played.first_of(extra, 1, 4)
    if square is None or not _is_wide(left, given):
        return
    if _has_corner(played.after) or _has_corner(best.after) or is_corner(played.move, case.size):
        return
    is_short, is_new = left.bit_count() <= NEARLY_OUT, not case.threats >> square & 1
    wall = played.after.flips(square) & played.flipped & ~best.flipped
    squares = {"square": square}
    if is_short and had.bit_count() <= NEARLY_OUT and is_new and wall:
        act, weight, squares["disc"] = "breaks_wall", 0.77, squares_of(wall)[0]
    elif left.bit_count() <= 1:
        act, weight = "misses_squeeze" if left else "misses_last_squeeze", 0.7
    elif case.mobility_lost <= 0 or best.after.flips(square):
        return
    elif square == best.move:
        act, weight = "leaves_square_and_moves", 0.55
    else:
        act, weight = "opens_moves" if is_new else "leaves_moves", 0.55
    barred = Trial(played.after, barred=extra)
    trials = _unless_plain(
        case, barred, *[case.spare_reply] * is_short, *[_unflipped(case)] * is_new
    )
    details = {"moves": given.bit_count(), "otherwise": left.bit_count()}
    yield Finding(act, weight, Shown(given), Shown(left), trials, squares, details)


def runs_short(case: Comparison) -> Iterator[Finding]:
    """After the reply, the mover has far fewer safe moves than in the best line."""
    played, best, reply = case.played, case.best, case.played.reply
    if len(best.moves) < 2 or reply == PASS or is_corner(reply, case.size):
        return
    board, waiting = played.boards[2], passed(played.after)
    few, many = safe_squares(board), safe_squares(best.boards[2])
    if not _is_wide(few, many) or _has_corner(board) or not board.legal_squares():
        return
    had, before = safe_squares(case.position), safe_squares(waiting).bit_count()
    cut = had & many & ~waiting.legal_squares() & ~(1 << played.move)
    prepared = many & safe_squares(passed(best.after)) & ~had
    trial = case.without_reply
    if few.bit_count() <= 1 or (few.bit_count() == GAP and many.bit_count() > GAP + WIDE_GAP):
        act, weight = "squeezed" if few else "squeezed_dry", 0.68
    elif case.mobility_lost <= 0:
        return
    elif before - few.bit_count() >= max(WIDE_GAP, cut.bit_count()):
        act, weight = "cramped", 0.56
    elif cut.bit_count() >= GAP:
        act, weight, trial = "cuts_own_moves", 0.56, _unflipped(case)
    elif case.goes_outside:
        act, weight, trial = "leaves_centre", 0.54, Trial(case.undone(1 << played.move))
    elif prepared.bit_count() >= WIDE_GAP:
        act, weight = "misses_new_moves", 0.45
    else:
        return
    details = {"before": before, "moves": few.bit_count(), "otherwise": many.bit_count()}
    trials = _unless_plain(case, trial, case.spare_move)
    yield Finding(act, weight, Shown(few, 2), Shown(many, 2), trials, {"reply": reply}, details)


RULES: Final = (is_loud, exposes_discs, frees_opponent, runs_short)
