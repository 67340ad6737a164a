"""Access: who is able to play a good square, and who gets there first."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import Comparison, Finding, Shown, Trial, copied
from othello.coach.causes.discs import frontier_flips, is_corner, is_quiet, opened_by, safe_squares
from othello.model import PASS, Move, Position
from othello.model.geometry import squares_of

LOUDER_BY: Final = 2  # frontier discs: a move that flips so many more has been spoilt


def _is_good(board: Position, move: Move) -> bool:
    return move != PASS and not is_corner(move, board.size) and is_quiet(board, move)


def _opening_flips(case: Comparison, square: Move) -> int:
    """The flipped discs that open a square to the opponent, unless the disc placed does that."""
    played = case.played
    if case.undone(played.flipped).flips(square):
        return 0
    return played.after.flips(square) & played.flipped


def gives_quiet_reply(case: Comparison) -> Iterator[Finding]:
    """The opponent answers with a quiet move, which the best move takes, denies or spoils."""
    played, best, reply = case.played, case.best, case.played.reply
    if not _is_good(played.after, reply) or reply == best.reply:
        return
    trials, squares = [Trial(played.after, barred=1 << reply)], {"reply": reply}
    details, spoilt = {"opened": opened_by(played.after, reply).bit_count()}, 0
    if reply == best.move:
        act, weight = "key_square" if _is_good(case.position, reply) else "leaves_key_square", 0.65
        if best.reply == played.move:
            return  # each side gets one of the two
    elif best.after.flips(reply):
        act, weight, spoilt = "leaves_unspoilt", 0.45, frontier_flips(best.after, reply)
        details["discs"] = spoilt.bit_count()
        if spoilt.bit_count() < frontier_flips(played.after, reply).bit_count() + LOUDER_BY:
            return
    elif case.threats >> reply & 1:
        needed = (
            d
            for d in squares_of(best.flipped)
            if copied(best.after, case.position, 1 << d).flips(reply)
        )
        act, weight, squares["disc"] = "leaves_access", 0.6, next(needed)
    elif opening := _opening_flips(case, reply):
        act, weight, squares["disc"] = "flip_gives_access", 0.6, squares_of(opening)[0]
        trials.append(Trial(case.undone(opening)))
    else:
        act, weight = "gives_access", 0.6
    if details["opened"] <= 1:  # as good as a pass: give the opponent one after the best too
        trials.append(Trial(best=best.after.with_turn(case.color)))
    for trial in trials:
        yield Finding(act, weight, Shown(plies=2), Shown(spoilt), trial, squares, details)


def gives_strong_reply(case: Comparison) -> Iterator[Finding]:
    """The best move denies a reply that is not quiet, but is wanted by both or costs nothing."""
    played, best, reply = case.played, case.best, case.played.reply
    if reply == PASS or is_corner(reply, case.size) or is_quiet(played.after, reply):
        return
    trial, squares = Trial(played.after, barred=1 << reply), {"reply": reply}
    if reply == best.move:
        if best.reply != played.move:
            yield Finding("contested_square", 0.55, Shown(plies=2), Shown(), trial, squares)
    elif not best.after.flips(reply):
        new = opened_by(played.after, reply) & safe_squares(played.boards[2])
        if new.bit_count() <= 1 and safe_squares(played.after) >> reply & 1:
            details = {"opened": new.bit_count()}
            yield Finding(
                "gives_free_reply", 0.44, Shown(plies=2), Shown(), trial, squares, details
            )


def gives_spare_move(case: Comparison) -> Iterator[Finding]:
    """A flip opens a quiet move, which the opponent keeps for the turn after."""
    played, square = case.played, case.played.at(3)
    if square in (PASS, *case.best.moves[:6]) or case.threats >> square & 1:
        return
    if played.reply == case.best.move:
        return  # the square that both sides want matters more
    opening = _opening_flips(case, square) & played.changed(3)
    if opening and _is_good(played.boards[3], square) and not case.best.after.flips(square):
        squares, trial = (
            {"square": square, "disc": squares_of(opening)[0]},
            Trial(case.undone(opening)),
        )
        yield Finding("flip_gives_spare_move", 0.42, Shown(plies=4), Shown(), trial, squares)


def loses_own_quiet_move(case: Comparison) -> Iterator[Finding]:
    """The best line's next move is a quiet one, which the line played cannot make."""
    played, best, square = case.played, case.best, case.best.at(2)
    if len(played.moves) < 3 or square == played.move or square in played.moves[:6]:
        return
    if square == PASS or not _is_good(best.boards[2], square) or played.boards[2].flips(square):
        return
    if not best.after.with_turn(case.color).flips(square):
        return  # it is the opponent's answer that opens it
    squares, shown = {"square": square}, Shown(plies=3)
    if not case.position.flips(square):
        trial = Trial(best=best.boards[2], barred=1 << square, plies=2)
        yield Finding("misses_preparation", 0.45, Shown(), shown, trial, squares)
    needed = case.position.flips(square) & played.flipped
    if needed and not played.after.with_turn(case.color).flips(square):
        trial, squares["disc"] = Trial(case.undone(needed)), squares_of(needed)[0]
        yield Finding("flip_loses_access", 0.55, Shown(), shown, trial, squares)


def uses_up_best_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best move needs. The other way round, both can be played."""
    played, best = case.played, case.best
    needed = best.flipped & played.flipped
    if not needed or played.after.with_turn(case.color).flips(best.move):
        return
    if best.at(2) == played.move and played.first_of(1 << best.move, 2) is None:
        squares = {"disc": squares_of(needed)[0], "square": played.move, "lost": best.move}
        trial = Trial(best=best.boards[2], barred=1 << played.move, plies=2)
        for each in trial, Trial(case.undone(needed)):
            yield Finding("uses_up_best_move", 0.46, Shown(), Shown(plies=3), each, squares)


def lets_quiet_move_go(case: Comparison) -> Iterator[Finding]:
    """The best move is quiet, and the reply takes away the access to it."""
    played, square = case.played, case.best.move
    if (
        played.reply in (PASS, square)
        or square in played.moves
        or not _is_good(case.position, square)
    ):
        return
    if played.after.with_turn(case.color).flips(square) and not played.boards[2].flips(square):
        trial = Trial(played.after, barred=1 << played.reply)
        squares = {"reply": played.reply, "square": square}
        yield Finding("loses_access", 0.4, Shown(plies=2), Shown(), trial, squares)


RULES: Final = (
    gives_quiet_reply,
    gives_strong_reply,
    gives_spare_move,
    loses_own_quiet_move,
    uses_up_best_move,
    lets_quiet_move_go,
)
