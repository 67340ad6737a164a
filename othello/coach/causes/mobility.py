"""Having moves: how many safe ones, and the frontier discs that they come from.

A count is a reason only if the gap is wide, and it leaves out the moves that risk a corner.
"""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    LASTING,
    NEARLY_OUT,
    SOON,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    frontier_flips,
    is_corner,
    is_quiet,
    needed_disc,
    new_safe_squares,
    passed,
    safe_squares,
)
from othello.model import PASS, Position
from othello.model.geometry import geometry, squares_of

GAP: Final = 2  # moves or frontier discs: the least difference that counts
WIDE_GAP: Final = 3
FEWER: Final = 0.6  # of the larger count: 5 moves against 8 is no reason


def _is_wide(few: int, many: int) -> bool:
    """Whether one set of squares is far smaller than another."""
    fewer, more = few.bit_count(), many.bit_count()
    return fewer <= FEWER * more and more - fewer >= (GAP if fewer <= 1 else WIDE_GAP)


def _has_corner(board: Position) -> bool:
    return bool(board.legal_squares() & geometry(board.size).corners)


def _unflipped(case: Comparison) -> Trial:
    return Trial(case.undone(case.played.flipped & ~case.best.flipped))


def _cost(case: Comparison, few: int, many: int) -> float:
    """In discs, of a gap between two sets of safe moves."""
    return case.move_discs((many.bit_count() - few.bit_count()) / WIDE_GAP)


def _frontiers(case: Comparison) -> tuple[int, int, dict[str, int]]:
    """The frontier discs that each of the two moves flips, and their numbers for a sentence."""
    loud, quiet = (frontier_flips(case.position, line.move) for line in (case.played, case.best))
    return loud, quiet, {"discs": loud.bit_count(), "fewer": quiet.bit_count()}


def _how_loud(gap: int) -> float:
    """How plain it is that a move is loud, if it flips so many more frontier discs."""
    return min(0.76, 0.44 + 0.1 * gap)


def opens_squares(case: Comparison) -> Iterator[Finding]:
    """The move opens more safe squares than the best does, and the opponent soon plays one."""
    lines = played, best = case.played, case.best
    loud, quiet, details = _frontiers(case)
    given, allowed = (safe_squares(line.after) for line in lines)
    here, there = (new_safe_squares(case.position, line.move) for line in lines)
    gap, more = loud.bit_count() - quiet.bit_count(), here.bit_count() - there.bit_count()
    used = played.first_of(here & ~best.after.legal_squares(), 1, SOON)
    if used is None or is_corner(used, case.size) or used == best.at(3):
        return
    if more < 1 or given.bit_count() <= allowed.bit_count():
        return
    if case.mobility_lost < (0 if gap >= GAP and more >= GAP else LASTING):
        return
    if gap > 0 and min(loud.bit_count(), here.bit_count()) >= GAP and gap + more > GAP:
        act, plain, shown = "loud_opens", _how_loud(gap), (Shown(loud), Shown(quiet))
    elif not there and is_quiet(case.position, best.move) and best.move != played.at(2):
        act, plain, shown = "misses_free_move", 0.52, (Shown(here | loud), Shown())
    elif more >= WIDE_GAP:
        act, plain, shown = "opens_new_moves", 0.5, (Shown(here | loud), Shown(there))
    else:
        return
    details |= {"moves": here.bit_count(), "otherwise": there.bit_count()}
    barred = Trial(played.after, barred=1 << used)
    trials = case.unless_plain(Trial(case.undone(loud & ~quiet)), _unflipped(case), barred)
    contrast = Contrast(_cost(case, there, here), allowed=used)
    yield Finding(act, plain, contrast, *shown, trials, {"square": used}, details)


def closes_squares(case: Comparison) -> Iterator[Finding]:
    """The move flips more frontier discs, which the mover's other safe moves had to jump over."""
    lines = played, best = case.played, case.best
    loud, quiet, details = _frontiers(case)
    left, kept = (safe_squares(passed(line.after)) for line in lines)
    gap = loud.bit_count() - quiet.bit_count()
    few, many = (line.safe_at(2) for line in lines)
    if gap < 1 or loud.bit_count() < GAP or many.bit_count() - few.bit_count() < 1:
        return
    is_clear = gap >= GAP and kept.bit_count() - left.bit_count() >= WIDE_GAP
    if not (is_clear or _is_wide(left, kept)) or (gap < GAP and not _is_wide(few, many)):
        return
    closed = squares_of(kept & ~passed(played.after).legal_squares())
    needed = any(passed(best.after).flips(square) & loud for square in closed)
    if needed and case.mobility_lost >= LASTING:
        details |= {"moves": left.bit_count(), "otherwise": kept.bit_count()}
        trials = case.unless_plain(Trial(case.undone(loud & ~quiet)), _unflipped(case))
        contrast, shown = Contrast(_cost(case, left, kept)), (Shown(loud), Shown(quiet))
        yield Finding("loud_closes", _how_loud(gap), contrast, *shown, trials, {}, details)


def builds_wall(case: Comparison) -> Iterator[Finding]:
    """The move flips clearly more frontier discs, which the opponent can jump over."""
    played, (loud, quiet, details) = case.played, _frontiers(case)
    gap = loud.bit_count() - quiet.bit_count()
    if gap < GAP or case.mobility_lost < (0 if case.goes_outside else LASTING):
        return
    trials = case.unless_plain(Trial(case.undone(loud & ~quiet)), _unflipped(case))
    here, there = (line.after.legal_squares() & ~case.threats for line in (played, case.best))
    discs, turns = _cost(case, quiet, loud), played.turns(1, SOON if gap > GAP else 2)
    if case.goes_outside:
        shown = Shown(loud), Shown(quiet)
        yield Finding("loud_outside", 0.55, Contrast(discs), *shown, trials, {}, details)
        return
    if ply := next((ply for ply, _ in turns if played.changed(ply) & loud & ~quiet), None):
        contrast, squares = Contrast(discs, played.moves[ply]), {"square": played.moves[ply]}
        yield Finding("loud", 0.5, contrast, Shown(loud), Shown(quiet), trials, squares, details)
    if here.bit_count() - there.bit_count() >= (1 if gap > GAP else GAP) and here.bit_count() > 1:
        details = details | {"moves": here.bit_count(), "otherwise": there.bit_count()}
        shown = Shown(loud | here), Shown(quiet | there)
        yield Finding("loud_wall", 0.47, Contrast(discs), *shown, trials, {}, details)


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
        act, plain, squares["disc"] = "breaks_wall", 0.77, squares_of(wall)[0]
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
    trials = case.unless_plain(barred, *[case.spare_reply] * is_short, *[_unflipped(case)] * is_new)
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
    if not _is_wide(few, many) or _has_corner(board) or not board.legal_squares():
        return
    missing, had = many & ~few, case.position.legal_squares()
    cut = missing & had & ~waiting.legal_squares() & ~(1 << played.move)
    gained = best.changed(0) & ~played.changed(0) & ~best.changed(1)
    before = safe_squares(waiting).bit_count()
    taken, enough = before - few.bit_count(), max(GAP, (many.bit_count() - few.bit_count()) / 2)
    trial, squares, flips = case.without_reply, {"reply": reply}, 0
    if few.bit_count() <= 1 or (few.bit_count() == GAP and many.bit_count() > GAP + WIDE_GAP):
        act, plain = "squeezed" if few else "squeezed_dry", 0.68
    elif case.mobility_lost <= 0 and not _lasts(case):
        return
    elif taken >= max(WIDE_GAP, cut.bit_count()):
        act, plain, flips = "cramped", 0.56, played.after.flips(reply)
    elif (
        cut.bit_count() >= enough
        and (disc := needed_disc(case.position, played.flipped & ~best.flipped, cut)) is not None
    ):
        act, plain, trial, squares["disc"] = "cuts_own_moves", 0.56, _unflipped(case), disc
        flips = played.flipped & ~best.flipped
    elif case.goes_outside:
        act, plain, trial = "leaves_centre", 0.54, Trial(case.undone(1 << played.move))
    elif not _lasts(case):
        return
    elif (disc := needed_disc(best.boards[2], gained, missing, GAP)) is not None:
        act, plain, squares["disc"] = "misses_new_moves", 0.45, disc
    elif 2 * few.bit_count() <= many.bit_count():
        act, plain, flips = "keeps_few_moves", 0.4, played.after.flips(reply)
    else:
        return
    details = {"before": before, "moves": few.bit_count(), "otherwise": many.bit_count()}
    trials = case.unless_plain(trial, case.spare_move)
    shown = Shown(few | flips, 2), Shown(many, 2)
    yield Finding(act, plain, Contrast(_cost(case, few, many)), *shown, trials, squares, details)


RULES: Final = (opens_squares, closes_squares, builds_wall, frees_opponent, runs_short)
