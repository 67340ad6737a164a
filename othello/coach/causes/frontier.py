"""Loud moves: the frontier discs that a move flips, and the squares that those open and close."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    GAP,
    LASTING,
    PLAIN_LEAD,
    SOON,
    WIDE_GAP,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    can_take_corner,
    edges,
    is_corner,
    is_quiet,
    passed,
    safe_squares,
)
from othello.model.geometry import squares_of


def _details(case: Comparison, here: int = 0, there: int = 0) -> dict[str, int]:
    """For a sentence: each move's frontier discs, and the sizes of two sets of moves."""
    loud, quiet = case.frontiers
    counted = {"discs": loud, "fewer": quiet, "moves": here, "otherwise": there}
    return {name: squares.bit_count() for name, squares in counted.items()}


def _quietened(case: Comparison) -> tuple[Trial, Trial]:
    """The move played without its extra frontier discs, and without all its extra flips."""
    loud, quiet = case.frontiers
    return Trial(case.undone(loud & ~quiet)), case.unflipped


def _how_loud(gap: int) -> float:
    """How plain it is that a move is loud, if it flips so many more frontier discs."""
    return min(0.76, 0.44 + 0.1 * gap)


def _gives_more_moves(case: Comparison) -> bool:
    return case.played.safe_at(1).bit_count() > case.best.safe_at(1).bit_count()


def opens_squares(case: Comparison) -> Iterator[Finding]:
    """The move opens more safe squares than the best does, and the opponent goes on to play one."""
    played, best, (loud, quiet) = case.played, case.best, case.frontiers
    here, there = case.new_squares
    gap, more = loud.bit_count() - quiet.bit_count(), here.bit_count() - there.bit_count()
    used = played.first_of(here & ~best.after.legal_squares(), 1)
    if used is None or is_corner(used, case.size) or used == best.at(3):
        return
    if more < (1 if case.mobility_lost >= LASTING else GAP) or not _gives_more_moves(case):
        return
    is_free = not there and is_quiet(case.position, best.move)
    if gap > 0 and min(loud.bit_count(), here.bit_count()) >= GAP and gap + more > GAP:
        act, plain, shown = "loud_opens", _how_loud(gap), (Shown(loud), Shown(quiet))
    elif is_free and best.move != played.at(2) and used in played.moves[:4] and not case.is_late:
        act, plain, shown = "misses_free_move", 0.52, (Shown(here | loud), Shown())
    else:
        return
    trials = case.unless_plain(*_quietened(case), Trial(played.after, barred=1 << used))
    contrast, details = (
        Contrast(case.move_discs(more / WIDE_GAP), used),
        _details(case, here, there),
    )
    yield Finding(act, plain, contrast, *shown, trials, {"square": used}, details)


def opens_board(case: Comparison) -> Iterator[Finding]:
    """The move opens more safe squares than the best does, whichever the opponent plays."""
    played, best, (loud, quiet) = case.played, case.best, case.frontiers
    if case.is_late or can_take_corner(played.after) or best.at(2) == played.move:
        return
    if case.mobility_lost <= -PLAIN_LEAD or not _gives_more_moves(case):
        return
    here, there = case.new_squares
    more, gap = here.bit_count() - there.bit_count(), loud.bit_count() - quiet.bit_count()
    only_best_is_quiet = is_quiet(case.position, best.move) > is_quiet(case.position, played.move)
    is_used = played.first_of(here, 1) is not None
    is_felt = more >= GAP or (more > 0 and is_used and gap >= GAP)
    if is_felt and gap > 0 and only_best_is_quiet:
        act = "loud_new_moves"
    elif more >= GAP and (is_used or (case.is_opening and gap > 0)):
        act = "opens_new_moves"
    else:
        return
    trials = case.unless_plain(Trial(played.after, barred=here), case.unflipped, case.unplaced)
    contrast, shown = Contrast(case.move_discs()), (Shown(here), Shown(there))
    yield Finding(act, 0.45, contrast, *shown, trials, {}, _details(case, here, there))


def closes_squares(case: Comparison) -> Iterator[Finding]:
    """The move flips more frontier discs, which the mover's other safe moves had to jump over."""
    played, best, (loud, quiet) = case.played, case.best, case.frontiers
    gap = loud.bit_count() - quiet.bit_count()
    if gap < (GAP if case.is_late else 1) or loud.bit_count() < GAP:
        return
    left, kept = (safe_squares(passed(line.after)) for line in (played, best))
    lost = kept.bit_count() - left.bit_count()
    comes_back = case.left.bit_count() > best.safe_at(2).bit_count()
    if lost < GAP or comes_back or case.mobility_lost <= -LASTING:
        return
    had = case.position.legal_squares() & played.after.empty
    closed = squares_of(kept & had & ~passed(played.after).legal_squares())
    if any(passed(best.after).flips(square) & loud for square in closed):
        contrast, shown = Contrast(case.move_discs(lost / WIDE_GAP)), (Shown(loud), Shown(quiet))
        trials, details = case.unless_plain(*_quietened(case)), _details(case, left, kept)
        yield Finding("loud_closes", _how_loud(gap), contrast, *shown, trials, {}, details)


def builds_wall(case: Comparison) -> Iterator[Finding]:
    """The move flips more frontier discs, which the opponent can jump over."""
    played, best, (loud, quiet) = case.played, case.best, case.frontiers
    if case.is_late or case.mobility_lost <= -LASTING or best.at(2) == played.move:
        return
    if not case.new_squares[0]:
        return
    inner = ~edges(case.size)  # a disc on an edge can seldom be jumped over
    gap = (loud & inner).bit_count() - quiet.bit_count()
    is_jumped = any(played.changed(ply) & loud & ~quiet for ply, _ in played.turns(1, SOON))
    if case.goes_outside and gap >= (1 if case.mobility_lost >= LASTING else GAP):
        act, plain = "loud_outside", 0.55 if gap >= GAP else 0.45
    elif gap >= GAP and is_jumped:
        act, plain = "loud", 0.47
    else:
        return
    trials = case.unless_plain(*_quietened(case), case.unplaced)
    contrast = Contrast(case.move_discs(max(1, gap / WIDE_GAP)))
    yield Finding(act, plain, contrast, Shown(loud), Shown(quiet), trials, {}, _details(case))


RULES: Final = (opens_squares, opens_board, closes_squares, builds_wall)
