"""The order of moves: one that could have waited, and one that spoils another."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    GAP,
    LAST_CHANCE,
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
    is_quiet_and_safe,
    passed,
    safe_squares,
    touches,
)
from othello.model import PASS
from othello.model.geometry import squares_of


def spends_spare_move(case: Comparison) -> Iterator[Finding]:
    """Only the mover can play the square, while the opponent takes the one that both can."""
    played, best, square = case.played, case.best, case.played.move
    if best.move not in played.moves[1:4:2] or square not in best.moves[:LAST_CHANCE:2]:
        return
    is_spare, taken = is_quiet(case.position, square), played.moves.index(best.move)
    is_shared = taken == 1 or (is_spare and played.after.flips(best.move))
    if case.could_wait and is_shared and not is_corner(square, case.size):
        shown = Shown(plies=taken + 1), Shown(plies=best.moves.index(square) + 1)
        contrast, squares = Contrast(case.move_discs()), {"square": square}
        plain = 0.86 if is_spare and taken == 1 and not case.is_opening else 0.55
        yield Finding("spends_spare_move", plain, contrast, *shown, [case.spare_move], squares)


def takes_corner_that_keeps(case: Comparison) -> Iterator[Finding]:
    """The move takes a corner that the opponent has no way to, and that is still there later."""
    played, best, corner = case.played, case.best, case.played.move
    if not is_corner(corner, case.size) or is_corner(best.move, case.size) or played.reply == PASS:
        return
    if len(best.moves) <= 2 or not best.boards[2].flips(corner) or not case.could_wait:
        return
    if corner in best.moves and best.at(best.moves.index(corner) + 1) == played.reply:
        return  # it gains no move later either
    here, there = case.new_squares
    if here.bit_count() > there.bit_count():
        act, plain, shown = "corner_opens_moves", 0.8, Shown(here)
    else:
        act, plain, shown = "corner_can_wait", 0.5, Shown()
    trials = case.spare_move, case.without_reply, Trial(case.undone(played.flipped))
    contrast, details = Contrast(case.move_discs()), {"moves": here.bit_count()}
    yield Finding(act, plain, contrast, shown, Shown(plies=2), trials, {"square": corner}, details)


def uses_up_best_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best move needs. The other way round, both can be played."""
    played, best, square = case.played, case.best, case.played.move
    needed, horizon = best.flipped & played.flipped, 3 if case.is_opening else LAST_CHANCE
    is_lost = (
        not passed(played.after).flips(best.move) and played.first_of(1 << best.move, 2) is None
    )
    is_kept = passed(best.after).flips(square) and square in best.moves[2:horizon:2]
    if needed and is_lost and is_kept:
        ply = best.moves.index(square)
        without_it = Trial(best=best.boards[ply], barred=1 << square, plies=ply)
        trials = Trial(case.undone(needed)), without_it, case.spare_move
        squares = {"disc": squares_of(needed)[0], "square": square, "lost": best.move}
        contrast, shown = (
            Contrast(case.move_discs(), missed=best.move),
            Shown(plies=min(3, ply + 1)),
        )
        yield Finding("uses_up_best_move", 0.5, contrast, Shown(), shown, trials, squares)


def spoils_next_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best line's next move, a quiet one, needs to jump over."""
    played, best, square = case.played, case.best, case.best.at(2)
    if square in (PASS, *played.moves[:SOON]) or case.mobility_lost <= 0:
        return
    if touches(square, played.move, case.size):
        return  # these are only two ways to flip the same disc
    needed = case.position.flips(square) & played.flipped & ~best.flipped
    is_lost = not any(board.with_turn(case.color).flips(square) for board in played.boards[1:3])
    is_kept = safe_squares(passed(best.after)) >> square & 1
    if needed and is_lost and is_kept and is_quiet_and_safe(best.boards[2], square):
        squares = {"square": square, "disc": squares_of(needed)[0]}
        contrast, trials = Contrast(case.move_discs(), missed=square), [Trial(case.undone(needed))]
        yield Finding("flip_loses_access", 0.55, contrast, Shown(), Shown(plies=3), trials, squares)


def plays_too_soon(case: Comparison) -> Iterator[Finding]:
    """The best line plays the same square a turn later, when it flips fewer frontier discs."""
    best, square = case.best, case.played.move
    if best.at(2) != square or case.mobility_lost <= 0:
        return
    now, later = frontier_flips(case.position, square), frontier_flips(best.boards[2], square)
    first = frontier_flips(case.position, best.move)
    if now.bit_count() >= later.bit_count() + GAP and now.bit_count() > first.bit_count():
        trials = Trial(case.undone(now & ~later)), case.spare_move
        details = {"discs": now.bit_count(), "fewer": later.bit_count()}
        contrast, shown = Contrast(case.move_discs()), (Shown(now), Shown(later, 3))
        yield Finding("too_soon", 0.48, contrast, *shown, trials, {"square": square}, details)


RULES: Final = (spends_spare_move, uses_up_best_move, spoils_next_move, plays_too_soon)
