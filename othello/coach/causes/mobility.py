"""Having moves: how many, how many of them safe, and the frontier discs that they come from."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    HORIZON,
    Comparison,
    Continuation,
    Finding,
    Shown,
    Trial,
    copied,
)
from othello.coach.causes.discs import frontier_flips, is_corner, is_quiet, ring_of, safe_squares
from othello.model import PASS, Position
from othello.model.geometry import geometry

GAP: Final = 2  # moves or frontier discs: the least difference that counts
WIDE_GAP: Final = 3  # moves
LARGE_GAP: Final = 4  # frontier discs and new moves together
FEW_SAFE_MOVES: Final = 1
PLENTY: Final = 6  # moves: a side with so many has no need of one more
FEWER: Final = 0.75  # of the larger count: 11 moves against 13 is no reason
OPENING_SHARE: Final = 0.62  # of the squares: with so many empty, it is still the opening
LASTING: Final = 0.25  # moves, on average: what is lost on one turn must not all come back


def is_loud(case: Comparison) -> Iterator[Finding]:
    """The move flips clearly more frontier discs, which opens or closes moves that get played."""
    played, best = case.played, case.best
    loud, quiet = (frontier_flips(case.position, line.move) for line in (played, best))
    gap = loud.bit_count() - quiet.bit_count()
    if gap < 1 or loud.bit_count() < GAP or case.mobility_lost < LASTING:
        return
    opened, otherwise = (line.after.legal_squares() & ~case.threats for line in (played, best))
    own, kept = (line.after.with_turn(case.color).legal_squares() for line in (played, best))
    more, fewer = opened.bit_count() - otherwise.bit_count(), kept.bit_count() - own.bit_count()
    used = played.first_of(opened & ~otherwise & safe_squares(played.after), 1)
    missed = best.first_of(kept & ~own & ~(1 << played.move), 2)
    is_halved = 2 * own.bit_count() <= kept.bit_count()
    is_large = gap + more >= LARGE_GAP or (not quiet and _is_jumped(loud, played))
    weight, squares = min(0.78, 0.42 + 0.1 * gap), {}
    if used is not None and _is_far_fewer(otherwise, opened) and gap + more >= LARGE_GAP:
        act, here, there, squares["square"] = "loud_opens", opened, otherwise, used
    elif (
        (missed is not None or is_halved)
        and min(fewer, more + fewer) >= GAP
        and _is_far_fewer(own, kept)
    ):
        act, here, there = "loud_closes", own, kept
        if own.bit_count() > PLENTY:
            weight = min(weight, 0.58)  # a quiet reply says more
    elif gap >= GAP and is_large and min(more, more + fewer) >= 0:
        act, here, there, weight = "loud", 0, 0, weight - 0.15
    else:
        return
    details = {"discs": loud.bit_count(), "fewer": quiet.bit_count()}
    details |= {"moves": here.bit_count(), "otherwise": there.bit_count()}
    trial = Trial(case.undone(loud & ~quiet))
    yield Finding(act, weight, Shown(loud), Shown(quiet), trial, squares, details)


def _is_far_fewer(few: int, many: int) -> bool:
    return few.bit_count() <= min(FEWER * many.bit_count(), many.bit_count() - GAP)


def _is_wide(few: int, many: int) -> bool:
    return few <= PLENTY and many - few >= WIDE_GAP


def _is_jumped(discs: int, line: Continuation) -> bool:
    """Whether the opponent goes on to flip one of these discs."""
    return any(discs & line.changed(ply) for ply, _ in line.turns(1))


def frees_opponent(case: Comparison) -> Iterator[Finding]:
    """The opponent plays one of the safe moves that the best move keeps closed, or takes away."""
    played, best = case.played, case.best
    given, left = safe_squares(played.after), safe_squares(best.after)
    extra = given & ~best.after.legal_squares() & ~(1 << best.move)
    if not _is_far_fewer(left, given) or case.mobility_lost < LASTING or _has_corner(best.after):
        return
    if (square := played.first_of(extra, 1, 4)) is None or extra.bit_count() < GAP:
        return
    squares, details = {"square": square}, {"otherwise": left.bit_count(), "all": given.bit_count()}
    act, trials = "leaves_moves", [Trial(played.after, barred=extra)]
    if not case.threats >> square & 1:
        act = "opens_moves"
        trials.append(Trial(case.undone(played.flipped & ~best.flipped)))
    # Where the count is far out and includes the reply, it says more than the reply alone.
    is_wide = square == played.reply and _is_wide(left.bit_count(), given.bit_count())
    for trial in trials:
        yield Finding(
            act, 0.61 if is_wide else 0.5, Shown(given), Shown(left), trial, squares, details
        )


def misses_waiting_move(case: Comparison) -> Iterator[Finding]:
    """The best move opens no safe square, and the one played opens the reply, among others."""
    played, best = case.played, case.best
    opened, otherwise = (safe_squares(line.after) & ~case.threats for line in (played, best))
    if otherwise or not opened or is_corner(best.move, case.size) or _has_corner(best.after):
        return
    has_plenty = (safe_squares(played.after) & ~opened).bit_count() >= PLENTY
    if (square := played.first_of(opened, 1, 2 if has_plenty else 4)) is not None:
        details, squares = {"moves": opened.bit_count()}, {"square": square}
        act = "misses_waiting_move" if opened == 1 << square else "misses_waiting_moves"
        for trial in Trial(best=_may_pass(best.after)), Trial(played.after, barred=opened):
            yield Finding(act, 0.47, Shown(opened), Shown(), trial, squares, details)


def allows_cramping_reply(case: Comparison) -> Iterator[Finding]:
    """The reply takes several of the mover's moves away, and the best move leaves clearly more."""
    played, reply = case.played, case.played.reply
    for _, here, there in case.boards(2):
        if reply in (PASS, case.best.reply) or is_corner(reply, case.size):
            return
        before = played.after.with_turn(case.color).legal_squares().bit_count()
        left, kept = here.legal_squares(), there.legal_squares()
        few, many = left.bit_count(), kept.bit_count()
        if (
            few
            and min(before, many) - few >= GAP
            and few <= FEWER * many
            and case.mobility_lost >= LASTING
        ):
            trial, squares = Trial(played.after, barred=1 << reply), {"reply": reply}
            details = {"before": before, "moves": few, "otherwise": many}
            weight = 0.61 if _is_wide(few, min(before, many)) else 0.52
            yield Finding(
                "cramped", weight, Shown(left, 2), Shown(kept, 2), trial, squares, details
            )


def leaves_the_centre(case: Comparison) -> Iterator[Finding]:
    """In the opening, the move lies further out than the best, is no quieter, and costs moves."""
    played, best = case.played, case.best
    outer, inner = (ring_of(line.move, case.size) for line in (played, best))
    if case.position.empties < OPENING_SHARE * case.size**2 or outer >= inner or outer > 1:
        return
    louder, quieter = (frontier_flips(case.position, line.move) for line in (played, best))
    if case.mobility_lost >= LASTING and quieter.bit_count() <= louder.bit_count():
        act = "leaves_centre" if outer else "early_edge"
        yield Finding(act, 0.38, Shown(), Shown(), Trial(case.undone(1 << played.move)))


def cuts_own_moves(case: Comparison) -> Iterator[Finding]:
    """The move flips the discs that the mover's other safe moves would have jumped over."""
    played, best = case.played, case.best
    left, kept = (safe_squares(line.after.with_turn(case.color)) for line in (played, best))
    lost = kept & safe_squares(case.position) & ~played.after.with_turn(case.color).legal_squares()
    lost &= ~(1 << played.move)
    if min(lost.bit_count(), kept.bit_count() - left.bit_count()) < GAP:
        return
    if case.mobility_lost >= LASTING and (square := best.first_of(lost, 2)) is not None:
        trial = Trial(case.undone(played.flipped & ~best.flipped))
        squares, details = {"square": square}, {"moves": lost.bit_count()}
        yield Finding("cuts_own_moves", 0.48, Shown(lost), Shown(lost), trial, squares, details)


def _has_corner(board: Position) -> bool:
    return bool(board.legal_squares() & geometry(board.size).corners)


def _is_short(board: Position) -> bool:
    """Whether the side to move has moves, but hardly a safe one, and no corner to take."""
    few = safe_squares(board).bit_count() <= FEW_SAFE_MOVES
    return few and bool(board.legal_squares()) and not _has_corner(board)


def misses_squeeze(case: Comparison) -> Iterator[Finding]:
    """After the best move the opponent is short of safe moves, and would rather pass."""
    played, best = case.played, case.best
    few, many = safe_squares(best.after), safe_squares(played.after)
    if is_corner(best.move, case.size) or _has_corner(played.after) or not _is_short(best.after):
        return
    if many.bit_count() > few.bit_count() and many >> max(played.reply, 0) & 1:
        act, trial = "misses_squeeze" if few else "misses_last_squeeze", _may_pass(best.after)
        details, squares = {"moves": many.bit_count()}, {"reply": played.reply}
        yield Finding(act, 0.7, Shown(many), Shown(few), Trial(best=trial), squares, details)


def gets_squeezed(case: Comparison) -> Iterator[Finding]:
    """After the reply the mover is short of safe moves, and would rather pass."""
    for _, played, best in case.boards(2):
        few, many = safe_squares(played), safe_squares(best)
        if case.played.reply == PASS or is_corner(case.played.reply, case.size):
            return
        if _is_short(played) and many.bit_count() >= few.bit_count() + GAP:
            act, trial = "squeezed" if few else "squeezed_dry", Trial(_may_pass(played), plies=2)
            details, squares = {"moves": many.bit_count()}, {"reply": case.played.reply}
            yield Finding(act, 0.68, Shown(few, 2), Shown(many, 2), trial, squares, details)


def spends_spare_move(case: Comparison) -> Iterator[Finding]:
    """Only the mover can play the square, and the best line keeps it for later."""
    played, best, square = case.played, case.best, case.played.move
    corner = is_corner(square, case.size)
    ply = best.moves.index(square) if square in best.moves else len(best.moves)
    if len(played.moves) < 3 or best.move == played.at(2):
        return
    if any(board.with_turn(case.opponent).flips(square) for board in best.boards[: ply + 1]):
        return
    trial, squares = Trial(_may_pass(played.boards[2]), plies=2), {"square": square}
    if corner and ply > 2 and best.boards[2].flips(square):
        yield Finding("corner_can_wait", 0.4, Shown(), Shown(plies=2), trial, squares)
    elif ply < min(HORIZON, len(best.moves)) and (corner or _only_played_is_spare(case)):
        act = "corner_can_wait" if corner else "spends_spare_move"
        yield Finding(act, 0.4, Shown(), Shown(plies=ply + 1), trial, squares)


def _only_played_is_spare(case: Comparison) -> bool:
    """Whether the move played is quiet, and the best could not have waited just as well."""
    position, played, best = case.position, case.played, case.best
    is_urgent = (case.threats | played.after.legal_squares()) >> best.move & 1
    here, there = (safe_squares(line.after) & ~case.threats for line in (played, best))
    return is_quiet(position, played.move) and bool(
        is_urgent or here.bit_count() < there.bit_count()
    )


def misses_new_moves(case: Comparison) -> Iterator[Finding]:
    """The best move gives the mover several new safe moves, which the move played does not."""
    played, best = case.played, case.best
    here, there = (safe_squares(line.after.with_turn(case.color)) for line in (played, best))
    new = there & ~case.position.legal_squares() & ~here
    few, many = here.bit_count(), there.bit_count()
    if min(new.bit_count(), many - few) < GAP or few > FEWER * many or case.mobility_lost < LASTING:
        return
    if best.first_of(new, 2) is None:
        return
    trial = Trial(copied(played.after, best.after, best.changed(0)))
    details = {"moves": few, "new": new.bit_count(), "otherwise": many}
    yield Finding("misses_new_moves", 0.41, Shown(here), Shown(new), trial, details=details)


def _may_pass(board: Position) -> Position:
    return board.with_turn(board.turn.other)


RULES: Final = (
    is_loud,
    frees_opponent,
    misses_waiting_move,
    allows_cramping_reply,
    leaves_the_centre,
    cuts_own_moves,
    misses_squeeze,
    gets_squeezed,
    spends_spare_move,
    misses_new_moves,
)
