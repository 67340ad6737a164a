"""Access: who is able to play a good square, and who gets there first."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import HORIZON, LASTING, Comparison, Finding, Shown, Trial
from othello.coach.causes.discs import (
    copied,
    empty_corner_beside,
    frontier_flips,
    is_corner,
    is_quiet,
    new_safe_squares,
    passed,
)
from othello.model import PASS, Move, Position
from othello.model.geometry import squares_of

LOUDER_BY: Final = 2  # frontier discs: a move that flips so many more has been spoilt


def _is_good(board: Position, move: Move) -> bool:
    """Whether a move is quiet, and neither takes a corner nor offers the one beside it."""
    if move == PASS or is_corner(move, board.size):
        return False
    corner = empty_corner_beside(move, board)
    return is_quiet(board, move) and (corner is None or not board.play(move).flips(corner))


def gives_quiet_reply(case: Comparison) -> Iterator[Finding]:
    """The opponent answers with a quiet move, which the best move takes, denies or spoils."""
    played, best, reply = case.played, case.best, case.played.reply
    if not _is_good(played.after, reply):
        return
    trials, squares, spoilt = [case.without_reply], {"reply": reply}, 0
    opening = 0 if case.undone(played.flipped).flips(reply) else played.changed(1) & played.flipped
    if reply == best.move:
        if best.reply == played.move:
            return  # each side gets one of the two
        act, weight = "key_square" if _is_good(case.position, reply) else "leaves_key_square", 0.65
        trials.append(case.spare_move)
    elif best.after.flips(reply):
        act, weight, spoilt = "leaves_unspoilt", 0.53, frontier_flips(best.after, reply)
        if spoilt.bit_count() < frontier_flips(played.after, reply).bit_count() + LOUDER_BY:
            return
    elif case.threats >> reply & 1:
        needed = (
            disc
            for disc in squares_of(best.flipped)
            if copied(best.after, case.position, 1 << disc).flips(reply)
        )
        act, weight, squares["disc"] = "leaves_access", 0.6, next(needed)
    elif opening:
        act, weight, squares["disc"] = "flip_gives_access", 0.6, squares_of(opening)[0]
        trials.append(Trial(case.undone(opening)))
    else:
        act, weight = "gives_access", 0.6
    opened = new_safe_squares(played.after, reply).bit_count()
    if opened > 1:
        weight -= 0.08
    elif not _is_good(best.after, best.reply):
        trials.append(case.spare_reply)
    details = {"opened": opened, "discs": spoilt.bit_count()}
    yield Finding(act, weight, Shown(plies=2), Shown(spoilt), trials, squares, details)


def loses_own_quiet_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best line's next move, a quiet one, needs to jump over."""
    played, best, square = case.played, case.best, case.best.at(2)
    if len(played.moves) < 3 or square in (PASS, *played.moves[:6]) or case.mobility_lost < LASTING:
        return
    needed = case.position.flips(square) & played.flipped
    is_lost = not (passed(played.after).flips(square) or played.boards[2].flips(square))
    if needed and is_lost and passed(best.after).flips(square) and _is_good(best.boards[2], square):
        squares = {"square": square, "disc": squares_of(needed)[0]}
        trials = [Trial(case.undone(needed))]
        yield Finding("flip_loses_access", 0.5, Shown(), Shown(plies=3), trials, squares)


def uses_up_best_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best move needs. The other way round, both can be played."""
    played, best = case.played, case.best
    needed = best.flipped & played.flipped
    if not needed or passed(played.after).flips(best.move):
        return
    if best.at(2) == played.move and played.first_of(1 << best.move, 2) is None:
        squares = {"disc": squares_of(needed)[0], "square": played.move, "lost": best.move}
        trials = (
            Trial(best=best.boards[2], barred=1 << played.move, plies=2),
            Trial(case.undone(needed)),
        )
        yield Finding("uses_up_best_move", 0.46, Shown(), Shown(plies=3), trials, squares)


def lets_quiet_move_go(case: Comparison) -> Iterator[Finding]:
    """The best move is a very quiet one, and the reply takes away the access to it."""
    played, square, reply = case.played, case.best.move, case.played.reply
    if reply == PASS or is_corner(reply, case.size) or square in played.moves[:HORIZON]:
        return
    if not passed(played.after).flips(square) or played.boards[2].flips(square):
        return
    if empty_corner_beside(square, case.position) is not None or case.mobility_lost < LASTING:
        return
    opened = new_safe_squares(case.position, square).bit_count()
    if opened <= 1 and _is_good(case.position, square):
        act = "passes_up_centre" if case.goes_outside else "loses_access"
        trials, squares = (case.without_reply, case.spare_move), {"reply": reply, "square": square}
        yield Finding(act, 0.48, Shown(plies=2), Shown(), trials, squares, {"opened": opened})


def spends_spare_move(case: Comparison) -> Iterator[Finding]:
    """Only the mover can play the square, while the opponent takes the one that both can."""
    played, best, square = case.played, case.best, case.played.move
    if played.reply != best.move or square not in best.moves[:HORIZON]:
        return
    if case.could_wait and is_quiet(case.position, square) and not is_corner(square, case.size):
        shown = Shown(plies=2), Shown(plies=best.moves.index(square) + 1)
        squares = {"square": square, "reply": played.reply}
        yield Finding("spends_spare_move", 0.66, *shown, [case.spare_move], squares)


RULES: Final = (
    gives_quiet_reply,
    loses_own_quiet_move,
    uses_up_best_move,
    lets_quiet_move_go,
    spends_spare_move,
)
