"""Access: who is able to play a good square, and who gets there first."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    HORIZON,
    LAST_CHANCE,
    LASTING,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    copied,
    empty_corner_beside,
    frontier_flips,
    is_corner,
    is_quiet,
    new_safe_squares,
    passed,
    ring_of,
)
from othello.model import PASS, Move, Position
from othello.model.geometry import geometry, squares_of

LOUDER_BY: Final = 2  # frontier discs: a move that flips so many more has been spoilt
IN_THE_CENTRE: Final = {  # how an act is told when the move goes outside, and the reply does not
    "key_square": "leaves_centre_square",
    "leaves_key_square": "leaves_centre_square",
    "leaves_access": "leaves_centre_open",
}


def _is_good(board: Position, move: Move) -> bool:
    """Whether a move is quiet, and neither takes a corner nor opens one."""
    if move == PASS or is_corner(move, board.size):
        return False
    opened = new_safe_squares(board, move) & geometry(board.size).corners
    corner = empty_corner_beside(move, board)
    is_offer = opened or (corner is not None and board.play(move).flips(corner))
    return is_quiet(board, move) and not is_offer


def gives_quiet_reply(case: Comparison) -> Iterator[Finding]:
    """The opponent answers with a quiet move, which the best move takes, denies or spoils."""
    played, best, reply = case.played, case.best, case.played.reply
    if not _is_good(played.after, reply):
        return
    trials, squares, spoilt, plain = [case.without_reply], {"reply": reply}, 0, 0.7
    opening = played.changed(1) & played.flipped & ~best.flipped
    if reply == best.move:
        if best.reply == played.move:
            return  # each side gets one of the two
        act, plain = "key_square" if _is_good(case.position, reply) else "leaves_key_square", 0.85
        trials.append(case.spare_move)
    elif best.after.flips(reply):
        act, plain, spoilt = "leaves_unspoilt", 0.55, frontier_flips(best.after, reply)
        if spoilt.bit_count() < max(1, frontier_flips(played.after, reply).bit_count()) + LOUDER_BY:
            return
    elif best.at(3) == reply and (_is_good(best.boards[3], reply) or not case.threats >> reply & 1):
        return  # the square does not stay closed
    elif opening and not case.threats >> reply & 1 and not case.undone(opening).flips(reply):
        act, squares["disc"] = "flip_gives_access", squares_of(opening)[0]
        trials.append(Trial(case.undone(opening)))
    elif (disc := case.denying_disc(reply)) is not None:
        act, squares["disc"] = "leaves_access", disc
        trials.append(Trial(best=copied(best.after, case.position, 1 << disc)))
    elif not case.threats >> reply & 1:
        act = "gives_access"
        trials.append(Trial(case.undone(played.changed(0) & played.changed(1))))
    else:
        return
    opened = new_safe_squares(played.after, reply).bit_count()
    if opened > 1 and case.mobility_lost < LASTING and reply != best.move:
        return  # hardly quiet, and the moves come back
    if opened > 1:
        plain -= 0.1
    elif not _is_good(best.after, best.reply):
        trials.append(case.spare_reply)
    details = {"opened": opened, "discs": spoilt.bit_count()}
    contrast = Contrast(case.move_discs() if reply == best.move else case.reply_discs, reply)
    shown = Shown(plies=2), Shown(spoilt)
    if case.goes_outside and ring_of(reply, case.size) > 1:
        act = IN_THE_CENTRE.get(act, act)
    yield Finding(act, plain, contrast, *shown, case.unless_plain(*trials), squares, details)


def gives_up_centre(case: Comparison) -> Iterator[Finding]:
    """The move goes outside, and the answer in the centre flips hardly any frontier discs."""
    played, best, reply = case.played, case.best, case.played.reply
    if reply == PASS or not case.goes_outside or ring_of(reply, case.size) <= 1:
        return
    discs = frontier_flips(played.after, reply).bit_count()
    if (
        discs <= 1
        and not best.after.flips(reply)
        and best.at(3) != reply
        and case.mobility_lost > 0
    ):
        trials = case.unless_plain(case.without_reply, case.spare_move)
        contrast, shown = Contrast(case.move_discs(), reply), (Shown(plies=2), Shown())
        squares, details = {"reply": reply}, {"discs": discs}
        yield Finding("gives_up_centre", 0.5, contrast, *shown, trials, squares, details)


def loses_square(case: Comparison) -> Iterator[Finding]:
    """The best move is quiet, and the opponent takes that square at once."""
    played, best, square = case.played, case.best, case.best.move
    if square != played.reply or played.move in best.moves[1:4:2]:
        return  # or each side gets one of the two
    opened = new_safe_squares(case.position, square).bit_count()
    if opened <= 1 and _is_good(case.position, square):
        trials = case.unless_plain(case.spare_move, case.without_reply)
        contrast, shown = Contrast(case.move_discs()), (Shown(plies=2), Shown())
        yield Finding("loses_square", 0.6, contrast, *shown, trials, {}, {"opened": opened})


def loses_own_quiet_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best line's next move, a quiet one, needs to jump over."""
    played, best, square = case.played, case.best, case.best.at(2)
    if len(played.moves) < 3 or square in (PASS, *played.moves[:6]) or case.mobility_lost < LASTING:
        return
    needed = case.position.flips(square) & played.flipped & ~best.flipped
    is_lost = not (passed(played.after).flips(square) or played.boards[2].flips(square))
    is_kept = passed(best.after).flips(square) and _is_good(best.boards[2], square)
    if needed and is_lost and is_kept and _is_good(case.position, square):
        squares = {"square": square, "disc": squares_of(needed)[0]}
        trials = [Trial(case.undone(needed))]
        contrast = Contrast(case.move_discs(), missed=square)
        yield Finding("flip_loses_access", 0.55, contrast, Shown(), Shown(plies=3), trials, squares)


def uses_up_best_move(case: Comparison) -> Iterator[Finding]:
    """The move flips a disc that the best move needs. The other way round, both can be played."""
    played, best = case.played, case.best
    needed = best.flipped & played.flipped
    if not needed or passed(played.after).flips(best.move):
        return
    if played.first_of(1 << best.move, 2) is not None or not passed(best.after).flips(played.move):
        return
    squares = {"disc": squares_of(needed)[0], "square": played.move, "lost": best.move}
    contrast = Contrast(case.move_discs(), missed=best.move)
    trials, opened = [Trial(case.undone(needed))], new_safe_squares(case.position, best.move)
    if best.at(2) == played.move:
        trials.append(Trial(best=best.boards[2], barred=1 << played.move, plies=2))
        yield Finding("uses_up_best_move", 0.5, contrast, Shown(), Shown(plies=3), trials, squares)
    elif opened.bit_count() <= 1 and _is_good(case.position, best.move) and case.mobility_lost > 0:
        trials, details = [*trials, case.spare_move], {"opened": opened.bit_count()}
        yield Finding(
            "uses_up_quiet_move", 0.48, contrast, Shown(), Shown(), trials, squares, details
        )


def plays_too_soon(case: Comparison) -> Iterator[Finding]:
    """The best line plays the same square a turn later, when it flips fewer frontier discs."""
    best, square = case.best, case.played.move
    if best.at(2) != square or case.mobility_lost <= 0:
        return
    now, later = frontier_flips(case.position, square), frontier_flips(best.boards[2], square)
    first = frontier_flips(case.position, best.move)
    if now.bit_count() >= later.bit_count() + LOUDER_BY and now.bit_count() > first.bit_count():
        trials = Trial(case.undone(now & ~later)), case.spare_move
        details = {"discs": now.bit_count(), "fewer": later.bit_count()}
        contrast, shown = Contrast(case.move_discs()), (Shown(now), Shown(later, 3))
        yield Finding("too_soon", 0.56, contrast, *shown, trials, {"square": square}, details)


def lets_quiet_move_go(case: Comparison) -> Iterator[Finding]:
    """The best move is a very quiet one, and the reply takes away the access to it."""
    played, square, reply = case.played, case.best.move, case.played.reply
    if reply in (PASS, square) or is_corner(reply, case.size) or square in played.moves[:HORIZON:2]:
        return
    if not passed(played.after).flips(square) or played.boards[2].flips(square):
        return
    if empty_corner_beside(square, case.position) is not None or case.mobility_lost < LASTING:
        return
    opened = new_safe_squares(case.position, square).bit_count()
    if opened <= 1 and _is_good(case.position, square):
        act = "passes_up_centre" if case.goes_outside else "loses_access"
        trials, squares = (case.without_reply, case.spare_move), {"reply": reply, "square": square}
        contrast, shown = Contrast(case.move_discs(), missed=square), (Shown(plies=2), Shown())
        yield Finding(act, 0.58, contrast, *shown, trials, squares, {"opened": opened})


def spends_spare_move(case: Comparison) -> Iterator[Finding]:
    """Only the mover can play the square, while the opponent takes the one that both can."""
    played, best, square = case.played, case.best, case.played.move
    if best.move not in played.moves[1:4:2] or square not in best.moves[:LAST_CHANCE:2]:
        return
    is_spare = is_quiet(case.position, square)
    if (
        case.could_wait
        and (is_spare or played.reply == best.move)
        and not is_corner(square, case.size)
    ):
        taken, saved = played.moves.index(best.move), best.moves.index(square)
        shown, squares = (Shown(plies=taken + 1), Shown(plies=saved + 1)), {"square": square}
        contrast = Contrast(case.move_discs())
        plain = 0.86 if is_spare and taken == 1 and not case.is_opening else 0.55
        yield Finding("spends_spare_move", plain, contrast, *shown, [case.spare_move], squares)


RULES: Final = (
    gives_quiet_reply,
    gives_up_centre,
    loses_square,
    loses_own_quiet_move,
    uses_up_best_move,
    plays_too_soon,
    lets_quiet_move_go,
    spends_spare_move,
)
