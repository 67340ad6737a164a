"""Access: who is able to play a good square, and who gets there first."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    SOON,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    copied,
    edge_flips,
    frontier_flips,
    is_corner,
    is_quiet,
    is_quiet_and_safe,
    new_safe_squares,
    offers_corner,
    passed,
    ring_of,
    touches,
)
from othello.model import PASS
from othello.model.geometry import squares_of

FEW_FLIPPED: Final = 2  # frontier discs
FEW_OPENED: Final = 2  # new safe moves: with more, a sentence cannot call a move quiet
IN_THE_CENTRE: Final = {  # how an act is told when the move goes outside, and the reply does not
    "leaves_key_square": "leaves_centre_square",
    "leaves_access": "leaves_centre_open",
}


def _is_reply_at_stake(case: Comparison) -> bool:
    """Whether the best move takes or closes the reply's square, and the reply is worth having.

    It is not if it offers a corner, or if the mover at once captures it along an edge.
    """
    played, best, reply = case.played, case.best, case.played.reply
    if reply == PASS or is_corner(reply, case.size) or best.after.flips(reply):
        return False
    if offers_corner(played.after, reply):
        return False
    if reply == best.move:
        return best.reply != played.move  # or each side gets one of the two
    return not edge_flips(played.boards[2], played.at(2)) >> reply & 1


def gives_quiet_reply(case: Comparison) -> Iterator[Finding]:
    """The opponent answers with a quiet move, which the best move takes or keeps closed."""
    played, best, reply = case.played, case.best, case.played.reply
    if not _is_reply_at_stake(case) or not is_quiet(played.after, reply):
        return
    trials, squares, plain = [case.without_reply], {"reply": reply}, 0.7
    opening = played.changed(1) & played.flipped & ~best.flipped
    is_new = not case.threats >> reply & 1
    if reply == best.move:
        act, plain = "leaves_key_square", 0.8
        trials.append(case.spare_move)
    elif best.at(3) == reply:
        return  # the square does not stay closed
    elif is_new and opening and not case.undone(opening).flips(reply):
        act = "flip_gives_access"
        squares["disc"] = max(squares_of(opening), key=lambda disc: touches(disc, reply, case.size))
        trials.append(Trial(case.undone(opening)))
    elif is_new:
        act = "gives_access"
        trials.append(Trial(case.undone(played.changed(0) & played.changed(1))))
    elif (disc := case.denying_disc(reply)) is not None:
        act, plain, squares["disc"] = "leaves_access", 0.52, disc
        trials.append(Trial(best=copied(best.after, case.position, 1 << disc)))
    else:
        return
    opened = new_safe_squares(played.after, reply).bit_count()
    if opened > 1:
        plain -= 0.1
    elif not is_quiet_and_safe(best.after, best.reply):
        trials.append(case.spare_reply)
    if case.goes_outside and ring_of(reply, case.size) > 1:
        act = IN_THE_CENTRE.get(act, act)
    contrast, shown = Contrast(case.move_discs(), reply), (Shown(plies=2), Shown())
    details = {"opened": opened}
    yield Finding(act, plain, contrast, *shown, case.unless_plain(*trials), squares, details)


def lets_cut_in(case: Comparison) -> Iterator[Finding]:
    """The reply flips few frontier discs, and the best move takes it or keeps it closed."""
    played, best, reply = case.played, case.best, case.played.reply
    if not _is_reply_at_stake(case) or best.reply == played.move:
        return
    discs, squares = frontier_flips(played.after, reply).bit_count(), {"reply": reply}
    is_central, is_new = ring_of(reply, case.size) > 1, not case.threats >> reply & 1
    if discs > FEW_FLIPPED:
        return
    if reply == best.move:
        act = "gives_way_in"
    elif best.at(3) == reply:
        return  # the square does not stay closed
    elif case.goes_outside and is_central:
        act = "gives_up_centre"
    elif is_new and reply not in best.moves[:SOON] and not case.is_late:
        act = "opens_way_in"
    elif not is_new and (disc := case.denying_disc(reply)) is not None:
        act, squares["disc"] = "leaves_way_in", disc
    else:
        return
    trials = case.unless_plain(case.without_reply, case.spare_move)
    contrast, shown = Contrast(case.move_discs(), reply), (Shown(plies=2), Shown())
    yield Finding(act, 0.48, contrast, *shown, trials, squares, {"discs": discs})


def loses_square(case: Comparison) -> Iterator[Finding]:
    """The best move is quiet, and the opponent takes that square at once."""
    played, best, square = case.played, case.best, case.best.move
    if square != played.reply or played.move == best.reply:
        return  # or each side gets one of the two
    opened = case.new_squares[1].bit_count()
    if opened <= FEW_OPENED and is_quiet_and_safe(case.position, square):
        plain = 0.75 if case.goes_outside else 0.85
        trials = case.unless_plain(case.spare_move, case.without_reply, case.spare_reply)
        contrast, shown = Contrast(case.move_discs()), (Shown(plies=2), Shown())
        yield Finding("key_square", plain, contrast, *shown, trials, {}, {"opened": opened})


def lets_quiet_move_go(case: Comparison) -> Iterator[Finding]:
    """The best move is quiet, and the reply takes away the access to it."""
    played, square, reply = case.played, case.best.move, case.played.reply
    if reply in (PASS, square) or is_corner(reply, case.size) or square in played.moves[:SOON:2]:
        return
    comes_back = any(board.flips(square) for board in played.boards[2:5:2])
    if not passed(played.after).flips(square) or comes_back:
        return
    opened = case.new_squares[1].bit_count()
    if opened <= FEW_OPENED and is_quiet_and_safe(case.position, square):
        act = "passes_up_centre" if case.goes_outside else "loses_access"
        plain = 0.58 if frontier_flips(case.position, square).bit_count() <= 1 else 0.45
        trials, squares = (case.without_reply, case.spare_move), {"reply": reply, "square": square}
        contrast, shown = Contrast(case.move_discs(), missed=square), (Shown(plies=2), Shown())
        yield Finding(act, plain, contrast, *shown, trials, squares, {"opened": opened})


RULES: Final = (gives_quiet_reply, lets_cut_in, loses_square, lets_quiet_move_go)
