"""Corners that are offered, because taking one lets the other side in beside it."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    CORNER_DISCS,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    empty_corner_beside,
    filled,
    is_corner,
    is_quiet,
    is_wedge,
    named_edges,
    new_safe_squares,
    safe_squares,
    side_of,
    touches,
)
from othello.model import PASS, Move, Position
from othello.model.geometry import geometry, squares_of

GAIN: Final = 3  # discs of the mover's lead on an edge, where the lines end


def _answers(board: Position, move: Move) -> Iterator[tuple[Move, Move, Position]]:
    """If `move` offers the corner beside it: the corner, an answer next to it, and the board."""
    corner = empty_corner_beside(move, board) if board.flips(move) else None
    if corner is not None and (offered := board.play(move)).flips(corner):
        taken = offered.play(corner)
        beside = taken.legal_squares() & geometry(board.size).neighbours[corner]
        yield from ((corner, answer, taken) for answer in squares_of(beside))


def _wedge_after(board: Position, offer: Move) -> Move | None:
    return next((move for _, move, taken in _answers(board, offer) if is_wedge(taken, move)), None)


def misses_sacrifice(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner and, when it is taken, gets an edge or an extra move for it."""
    played, best, edges = case.played, case.best, named_edges(case.size)
    for corner, lost_at in best.corners(1, 4).items():
        if not best.after.flips(corner) or played.after.flips(corner) or case.threats >> corner & 1:
            continue
        for ply, move in best.turns(lost_at + 1, lost_at + 4):
            side = next((s for s, edge in edges.items() if edge >> corner & edge >> move & 1), "")
            board, edge = best.boards[ply], edges.get(side, 0)
            gains = case.lost_on(edge) >= GAIN and case.lead(best.end, edge) > 0
            discs: float = CORNER_DISCS
            if gains and is_corner(move, case.size):
                act, plain = "sacrifice_for_corner", 1.3
            elif gains and is_wedge(board, move):
                act, plain = "sacrifice_for_wedge", 1.3
            elif ply > lost_at + 1 or not (case.is_midgame or case.turns_lost > 0):
                continue
            elif touches(move, corner, case.size) and is_quiet(board, move):
                act, plain, discs = "sacrifice_for_move", 0.75, case.move_discs(1.5)
            else:
                continue
            trials = (
                Trial(best=board, barred=1 << move, plies=ply),
                Trial(best=filled(board, move, case.opponent), plies=ply),
            )
            squares, shown = {"corner": corner, "prize": move}, Shown(plies=ply + 1)
            contrast = Contrast(discs, missed=move)
            yield Finding(act, plain, contrast, Shown(), shown, trials, squares, {"side": side})


def misses_offer(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner that the opponent leaves for now, because of the answer."""
    played, best = case.played, case.best
    for corner, move, taken in _answers(case.position, best.move):
        if corner == best.reply or case.threats >> corner & 1:
            return
        is_wedged, shown = is_wedge(taken, move), Shown()
        if played.after.flips(corner):
            wedges = any(is_wedge(played.boards[ply], each) for ply, each in played.turns(2))
            if not is_wedged or played.reply != corner or wedges:
                continue
            act, plain, shown = "offers_corner_badly", 0.95, Shown(plies=2)
        elif is_wedged:
            act, plain = "offer_for_wedge", 0.95
        elif case.is_midgame and move in best.moves[2::2] and is_quiet(taken, move):
            act, plain = "offer_for_move", 0.55
        else:
            continue
        trials = [Trial(best=filled(best.after, move, case.opponent))]
        squares = {"corner": corner, "prize": move}
        contrast = Contrast(CORNER_DISCS if is_wedged else case.move_discs(), missed=best.move)
        yield Finding(act, plain, contrast, shown, Shown(supposed=(corner, move)), trials, squares)


def allows_offer(case: Comparison) -> Iterator[Finding]:
    """The reply offers a corner, with a wedge to follow. The best move keeps that square shut."""
    played, best, reply = case.played, case.best, case.played.reply
    wedge = _wedge_after(played.after, reply)
    if wedge is not None and reply != best.move and not best.after.flips(reply):
        trials, squares = (case.without_reply, case.spare_reply), {"reply": reply, "wedge": wedge}
        details = {"side": side_of(wedge, case.size) or ""}
        contrast, shown = Contrast(case.move_discs(1.5), allowed=reply), (Shown(plies=2), Shown())
        yield Finding("allows_offer", 0.8, contrast, *shown, trials, squares, details)


def takes_corner_too_soon(case: Comparison) -> Iterator[Finding]:
    """The move takes a corner that lets the opponent in beside it, or one that would have kept."""
    played, best, reply = case.played, case.best, case.played.reply
    if not is_corner(played.move, case.size) or is_corner(best.move, case.size) or reply == PASS:
        return
    if reply != best.reply and touches(reply, played.move, case.size):
        side, squares = side_of(reply, case.size), {"reply": reply}
        edge = named_edges(case.size)[side] if side else 0
        trials = case.without_reply, case.spare_reply
        is_lost = case.lost_on(edge) >= GAIN and case.lead(played.end, edge) < 0
        if side and is_wedge(played.after, reply) and is_lost:
            contrast = Contrast(CORNER_DISCS + case.lost_on(edge), allowed=reply)
            shown = Shown(edge, 2), Shown()
            yield Finding("poisoned_corner", 1.3, contrast, *shown, trials, squares, {"side": side})
        elif not new_safe_squares(played.after, reply) | safe_squares(best.after) & 1 << reply:
            contrast, shown = Contrast(case.move_discs(), allowed=reply), (Shown(plies=2), Shown())
            yield Finding("corner_frees_square", 0.75, contrast, *shown, trials, squares)
    keeps = len(best.moves) > 2 and best.boards[2].flips(played.move) and case.could_wait
    if keeps and played.first_of(1 << best.move, 2) is None:
        shown, squares = (Shown(), Shown(plies=2)), {"square": played.move}
        contrast = Contrast(case.move_discs())
        yield Finding("corner_can_wait", 0.6, contrast, *shown, [case.spare_move], squares)


RULES: Final = (misses_sacrifice, misses_offer, allows_offer, takes_corner_too_soon)
