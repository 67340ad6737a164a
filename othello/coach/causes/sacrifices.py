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
    edge_flips,
    empty_corner_beside,
    filled,
    is_corner,
    is_quiet,
    is_wedge,
    named_edges,
    new_safe_squares,
    passed,
    safe_squares,
    side_of,
    touches,
)
from othello.coach.causes.edges import LONG_RUN
from othello.model import PASS, Move, Position
from othello.model.geometry import geometry, squares_of

GAIN: Final = 3  # discs of the mover's lead on an edge, where the lines end


def wedge_after(board: Position, offer: Move) -> Move | None:
    """If `offer` opens the corner beside it: a wedge next to that corner, once it is taken."""
    corner = empty_corner_beside(offer, board) if board.flips(offer) else None
    if corner is None or not (offered := board.play(offer)).flips(corner):
        return None
    taken = offered.play(corner)
    beside = taken.legal_squares() & geometry(board.size).neighbours[corner]
    return next((move for move in squares_of(beside) if is_wedge(taken, move)), None)


def _wins_far_corner(offered: Position, corner: Move, wedge: Move, edge: int) -> bool:
    """Whether the wedge, once the corner is taken, attacks the other corner along its edge."""
    board = passed(offered.play(corner).play(wedge))
    corners = edge & geometry(board.size).corners
    return any(board.flips(each) & edge for each in squares_of(corners & board.empty))


def has_a_price(case: Comparison) -> bool:
    """Whether only the best move gives up a corner, or a run of edge discs that the other keeps."""
    played, best = case.played, case.best
    is_taken = best.corners(1, 2).keys() - played.corners(1).keys()
    falls = empty_corner_beside(best.move, case.position) in best.corners(1, 4)
    lost = edge_flips(best.after, best.reply)
    is_edge_lost = lost.bit_count() >= LONG_RUN and lost & ~played.end.discs(case.opponent)
    return bool(case.offered or is_taken or falls or is_edge_lost)


def misses_sacrifice(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner and, when it is taken, gets an edge or an extra move for it."""
    played, best, edges = case.played, case.best, named_edges(case.size)
    for corner, lost_at in best.corners(1, 4).items():
        if not best.after.flips(corner) or played.after.flips(corner) or case.threats >> corner & 1:
            continue
        is_held = (
            case.runs_short and not played.corners(1) and corner not in played.corners(1, None)
        )
        for ply, move in best.turns(lost_at + 1, lost_at + 4):
            side = next((s for s, edge in edges.items() if edge >> corner & edge >> move & 1), "")
            board, edge = best.boards[ply], edges.get(side, 0)
            gains = case.lost_on(edge) >= GAIN and case.lead(best.end, edge) > 0
            discs: float = CORNER_DISCS
            cost = Shown()
            if gains and is_corner(move, case.size):
                act, plain = "sacrifice_for_corner", 1.3
            elif gains and is_wedge(board, move):
                act, plain = "sacrifice_for_wedge", 1.3
            elif ply > lost_at + 1 or not (case.is_midgame or case.turns_lost > 0):
                continue
            elif is_held and touches(move, corner, case.size) and is_quiet(board, move):
                act, plain, discs = "sacrifice_for_move", 0.6, case.move_discs(1.5)
                cost = Shown(case.left, 2)
            else:
                continue
            trials = (
                Trial(best=board, barred=1 << move, plies=ply),
                Trial(best=filled(board, move, case.opponent), plies=ply),
            )
            squares, shown = {"corner": corner, "prize": move}, Shown(plies=ply + 1)
            contrast = Contrast(discs, missed=move)
            details: dict[str, int | str] = {"side": side, "moves": case.left.bit_count()}
            yield Finding(act, plain, contrast, cost, shown, trials, squares, details)


def misses_offer(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner that the opponent leaves for now, because of a wedge."""
    played, best = case.played, case.best
    corner, wedge = (
        empty_corner_beside(best.move, case.position),
        wedge_after(case.position, best.move),
    )
    if corner is None or wedge is None or corner == best.reply or case.threats >> corner & 1:
        return
    side = side_of(wedge, case.size) or ""
    edge, keeps_moves = named_edges(case.size)[side], case.mobility_lost > 0
    wedges = any(is_wedge(played.boards[ply], each) for ply, each in played.turns(2))
    if played.reply == corner and not wedges:
        act, plain, shown = "offers_corner_badly", 0.95, Shown(plies=2)
    elif case.offered and keeps_moves and _wins_far_corner(best.after, corner, wedge, edge):
        act, plain, shown = "offer_for_wedge", 0.6, Shown(edge)
    else:
        return
    trials = [Trial(best=filled(best.after, wedge, case.opponent))]
    squares, details = {"corner": corner, "prize": wedge}, {"side": side}
    contrast, supposed = Contrast(CORNER_DISCS, missed=best.move), Shown(supposed=(corner, wedge))
    yield Finding(act, plain, contrast, shown, supposed, trials, squares, details)


def allows_offer(case: Comparison) -> Iterator[Finding]:
    """The reply offers a corner, with a wedge to follow. The best move keeps that square shut."""
    played, best, reply = case.played, case.best, case.played.reply
    wedge = wedge_after(played.after, reply)
    if wedge is not None and reply != best.move and not best.after.flips(reply):
        trials, squares = (case.without_reply, case.spare_reply), {"reply": reply, "wedge": wedge}
        details = {"side": side_of(wedge, case.size) or ""}
        contrast, shown = Contrast(case.move_discs(1.5), allowed=reply), (Shown(plies=2), Shown())
        yield Finding("allows_offer", 0.8, contrast, *shown, trials, squares, details)


def takes_corner_too_soon(case: Comparison) -> Iterator[Finding]:
    """The move takes a corner that lets the opponent in beside it."""
    played, best, reply = case.played, case.best, case.played.reply
    if not is_corner(played.move, case.size) or is_corner(best.move, case.size):
        return
    if reply in (PASS, best.reply) or not touches(reply, played.move, case.size):
        return
    side, squares = side_of(reply, case.size), {"reply": reply}
    edge = named_edges(case.size)[side] if side else 0
    trials = case.without_reply, case.spare_reply
    is_lost = case.lost_on(edge) >= GAIN and case.lead(played.end, edge) < 0
    is_free = not new_safe_squares(played.after, reply) | safe_squares(best.after) & 1 << reply
    if side and is_wedge(played.after, reply) and is_lost:
        contrast = Contrast(CORNER_DISCS + case.lost_on(edge), allowed=reply)
        shown = Shown(edge, 2), Shown()
        yield Finding("poisoned_corner", 1.3, contrast, *shown, trials, squares, {"side": side})
    elif is_free:
        act = "corner_frees_best" if reply == best.move else "corner_frees_square"
        contrast, shown = Contrast(case.move_discs(), allowed=reply), (Shown(plies=2), Shown())
        yield Finding(act, 0.75, contrast, *shown, trials, squares)


MISSED: Final = (misses_sacrifice, misses_offer)
ALLOWED: Final = (allows_offer, takes_corner_too_soon)
