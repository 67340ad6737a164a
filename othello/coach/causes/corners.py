"""Corners: giving one away, passing one up, the squares beside them, and the long diagonals."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import SOON, Comparison, Finding, Shown, Trial, copied, filled
from othello.coach.causes.discs import (
    around,
    controlled_diagonal,
    edges,
    empty_corner_beside,
    is_corner,
    is_quiet,
    is_wedge,
    long_diagonals,
    named_edges,
    side_of,
)
from othello.model import PASS, Move
from othello.model.geometry import geometry, squares_of

EARLY_SHARE: Final = 0.45  # of the squares: with more empty, an X-square is seldom right
SACRIFICE_GAIN: Final = 3  # discs of the mover's lead on the edges, where the lines end


def _corners_lost(case: Comparison) -> int:
    return case.lost_on(geometry(case.size).corners)


def gives_corner(case: Comparison) -> Iterator[Finding]:
    """The opponent can take a corner at once, does so, and cannot after the best move."""
    played, best = case.played, case.best
    for corner, ply in played.corners(1).items():
        if not played.after.flips(corner) or best.after.flips(corner):
            continue
        if corner in best.corners(1, ply + 3) or _corners_lost(case) < (ply > 1):
            continue  # it falls either way, or another comes back
        squares, jumped = {"corner": corner}, played.after.flips(corner)
        if best.move == corner:
            act = "leaves_shared_corner"
        elif case.threats >> corner & 1:
            act = "leaves_corner_open"
        elif (
            jumped >> played.move & 1 and empty_corner_beside(played.move, case.position) == corner
        ):
            act = "c_square_opens" if edges(case.size) >> played.move & 1 else "x_square_opens"
        elif opening := jumped & played.flipped:
            act = "flip_opens_corner"
            squares["disc"] = max(
                squares_of(opening), key=lambda disc: _touches(disc, corner, case)
            )
        else:
            act = "opens_corner"
        shown = Shown(plies=2 if ply == 1 else 1)
        for trial in case.given_away(corner), Trial(played.after, barred=1 << corner):
            yield Finding(act, 1.2, shown, Shown(), trial, squares)


def _touches(square: int, other: int, case: Comparison) -> int:
    return geometry(case.size).neighbours[square] >> other & 1


def loses_corner_by_force(case: Comparison) -> Iterator[Finding]:
    """The reply attacks a corner, which falls on the turn after."""
    played = case.played
    for corner in played.corners(3, 4):
        attacked = played.boards[2].with_turn(case.opponent).flips(corner)
        if played.reply == PASS or not attacked or played.after.flips(corner):
            continue
        if corner in case.best.corners(1) or _corners_lost(case) < 1 or case.edges_lost < 0:
            continue
        act = "allows_attack"
        if (
            empty_corner_beside(played.move, case.position) == corner
            and attacked >> played.move & 1
        ):
            act = (
                "c_square_attacked" if edges(case.size) >> played.move & 1 else "x_square_attacked"
            )
        squares = {"corner": corner, "reply": played.reply}
        yield Finding(act, 1, Shown(plies=4), Shown(), case.given_away(corner), squares)


def beside_empty_corner(case: Comparison) -> Iterator[Finding]:
    """The move touches an empty corner, the best does not, and only this line endangers it."""
    played, best = case.played, case.best
    corner = empty_corner_beside(played.move, case.position)
    if corner is None or empty_corner_beside(best.move, case.position) == corner:
        return
    if corner in played.corners(0, None) or corner in best.corners(1):
        return
    on_edge = edges(case.size) >> played.move & 1
    trial, squares = Trial(case.undone(1 << played.move)), {"corner": corner}
    ply = played.corners(1, 12).get(corner)
    if ply and played.boards[ply].flips(corner) >> played.move & 1 and case.edges_lost >= 0:
        if corner not in best.corners(1, None) and (ply < SOON or not on_edge):
            act = "c_square_falls" if on_edge else "x_square_falls"
            yield Finding(act, 0.85, Shown(plies=ply + 1), Shown(), trial, squares)
        return
    is_early = case.position.empties > EARLY_SHARE * case.size**2
    best_is_safe = empty_corner_beside(best.move, case.position) is None
    if is_early and best_is_safe and not on_edge and corner not in best.moves:
        yield Finding("x_square_early", 0.8, Shown(), Shown(), trial, squares)


def misses_corner(case: Comparison) -> Iterator[Finding]:
    """The best line takes a corner now or on its next turn, and the line played never does."""
    played, best = case.played, case.best
    if is_corner(played.move, case.size) or _corners_lost(case) < 1 or case.edges_lost < 1:
        return
    for corner, ply in best.corners(0, 3).items():
        if corner in played.corners(0, None) or (ply and best.corners(1, 2)):
            continue
        if ply and not best.after.with_turn(case.color).flips(corner):
            continue
        trial = Trial(played=copied(played.after, best.boards[ply + 1], 1 << corner))
        if ply == 0:
            yield Finding("misses_corner", 1, Shown(), Shown(), trial, {"corner": corner})
        elif not case.position.flips(corner):
            yield Finding("misses_attack", 0.9, Shown(), Shown(plies=3), trial, {"corner": corner})


def misses_sacrifice(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner and, when it is taken, gets an edge or an extra move for it."""
    played, best = case.played, case.best
    for corner, lost_at in best.corners(1, 4).items():
        if not best.after.flips(corner) or played.after.flips(corner) or case.threats >> corner & 1:
            continue
        for ply, move in best.turns(lost_at + 1, lost_at + 4):
            sides = (
                s for s, edge in named_edges(case.size).items() if edge >> corner & edge >> move & 1
            )
            side = next(sides, "")
            gains = side and case.lost_on(named_edges(case.size)[side]) >= SACRIFICE_GAIN
            if gains and is_corner(move, case.size):
                act, weight = "sacrifice_for_corner", 1.3
            elif gains and is_wedge(best.boards[ply], move):
                act, weight = "sacrifice_for_wedge", 1.3
            elif (
                ply == lost_at + 1
                and _touches(move, corner, case)
                and is_quiet(best.boards[ply], move)
            ):
                act, weight = "sacrifice_for_move", 0.72
            else:
                continue
            squares, shown = {"corner": corner, "prize": move}, Shown(plies=ply + 1)
            board = best.boards[ply]
            for trial in (
                Trial(None, board, 1 << move, ply),
                Trial(None, filled(board, move, case.opponent), plies=ply),
            ):
                yield Finding(act, weight, Shown(), shown, trial, squares, {"side": side})


def misses_declined_sacrifice(case: Comparison) -> Iterator[Finding]:
    """The best move offers a corner that the opponent leaves for now, because of the answer."""
    played, best = case.played, case.best
    offered = geometry(case.size).corners & best.after.legal_squares()
    for corner in squares_of(offered & ~played.after.legal_squares() & ~case.threats):
        if corner == best.reply or not _touches(best.move, corner, case):
            continue
        taken = best.after.play(corner)
        for move in squares_of(taken.legal_squares() & geometry(case.size).neighbours[corner]):
            if is_wedge(taken, move):
                act, weight = "offer_for_wedge", 0.95
            elif move in best.moves[2::2] and is_quiet(taken, move):
                act, weight = "offer_for_move", 0.55
            else:
                continue
            trial = Trial(best=filled(best.after, move, case.opponent))
            squares, shown = {"corner": corner, "prize": move}, Shown(supposed=(corner, move))
            yield Finding(act, weight, Shown(), shown, trial, squares)


def takes_poisoned_corner(case: Comparison) -> Iterator[Finding]:
    """The move takes a corner, and the opponent wedges in beside it and gets the edge."""
    played = case.played
    if not is_corner(played.move, case.size) or played.reply == PASS:
        return
    side = side_of(played.reply, case.size)
    if side and _touches(played.reply, played.move, case) and is_wedge(played.after, played.reply):
        edge = named_edges(case.size)[side]
        if case.lost_on(edge) >= SACRIFICE_GAIN:
            trial, squares = Trial(played.after, barred=1 << played.reply), {"reply": played.reply}
            shown = Shown(edge, 2)
            yield Finding("poisoned_corner", 1.3, shown, Shown(), trial, squares, {"side": side})


def loses_diagonal(case: Comparison) -> Iterator[Finding]:
    """One side holds a whole long diagonal, and with it an X-square, in only one of the lines."""
    played, best = case.played, case.best
    for _, here, there in case.boards(2):
        diagonal = controlled_diagonal(here, case.opponent)
        x_square = _x_square_on(diagonal, played.reply, case)
        won_anyway = x_square and empty_corner_beside(played.reply, here) in played.corners(0, None)
        if x_square and diagonal & there.discs(case.color) and not won_anyway:
            trial, squares = Trial(played.after, barred=1 << played.reply), {"reply": played.reply}
            yield Finding(
                "gives_diagonal", 0.8, Shown(diagonal, 2), Shown(diagonal), trial, squares
            )
        diagonal = controlled_diagonal(there, case.color)
        held = diagonal and diagonal == controlled_diagonal(best.after, case.color)
        if held and _x_square_on(diagonal, best.move, case):
            inner = diagonal & best.after.opponent & ~around(geometry(case.size).corners, case.size)
            cut = best.after._replace(
                own=best.after.own | inner, opponent=best.after.opponent & ~inner
            )
            yield Finding("misses_diagonal", 0.9, Shown(), Shown(diagonal), Trial(best=cut))
    for diagonal in long_diagonals(case.size):
        was_held = diagonal == controlled_diagonal(case.position, case.opponent)
        if was_held and diagonal & best.flipped and not diagonal & played.flipped:
            corners = squares_of(best.after.with_turn(case.color).legal_squares() & diagonal)
            for corner in (each for each in corners if each in best.corners(0)):
                trial = Trial(best=copied(best.after, case.position, diagonal))
                shown = Shown(diagonal)
                yield Finding("misses_cut", 1.05, shown, shown, trial, {"corner": corner})


def _x_square_on(diagonal: int, move: Move, case: Comparison) -> bool:
    on_it = move != PASS and bool(diagonal >> move & 1)
    return on_it and empty_corner_beside(move, case.position) is not None


RULES: Final = (
    gives_corner,
    loses_corner_by_force,
    beside_empty_corner,
    misses_corner,
    misses_sacrifice,
    misses_declined_sacrifice,
    takes_poisoned_corner,
    loses_diagonal,
)
