"""Having moves: how many, how many of them safe, and the frontier discs that they come from."""

from typing import Final

from othello.coach.causes.comparison import HORIZON, Comparison, Shown
from othello.coach.causes.discs import (
    frontier_discs,
    frontier_flips,
    longest_wall,
    mobility_lead,
    move_count,
    safe_squares,
    stable_discs,
)
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import FEW, only
from othello.model import Color, Move, Position
from othello.model.geometry import geometry, squares_of

NEAR_GAP: Final = 2  # moves or discs: the least difference that counts after one move each
FAR_GAP: Final = 3  # and further on
SHARE: Final = 0.75  # of the larger count: 11 moves against 13 is no reason
LASTING: Final = 1  # move: what is lost on one turn must not come back on the next ones
FEW_SAFE_MOVES: Final = 1
WALL_LENGTH: Final = 4
WALL_GAP: Final = 2  # discs: both in the wall's length and in the whole frontier
NAMED_SQUARES: Final = 3
_SAFE: Final = "A safe move gives no corner away, and is not next to an empty one."


def _clearly_fewer(fewer: int, more: int, plies: int) -> bool:
    return more - fewer >= (NEAR_GAP if plies <= 2 else FAR_GAP) and fewer <= SHARE * more


def _moral(moves: int, side: str) -> str:
    return f" With so few, {side} may soon have to play a bad one." if moves <= FEW else ""


def _weight(case: Comparison, fewer: int, more: int) -> float:
    """Moves matter in proportion, and less at the very end, where it is discs that count."""
    return (12 if case.is_midgame else 6) * (more - fewer) / (more + 1)


def runs_short_of_moves(case: Comparison) -> Reason | None:
    """On one of the next turns the mover has clearly fewer moves, and does not get them back."""
    if case.mobility_lost <= 0:
        return None
    for plies, played, best in case.boards(2, 4, 6, 8):
        left, kept = move_count(played, case.color), move_count(best, case.color)
        lost = mobility_lead(best, case.color) - mobility_lead(played, case.color)
        if left and _clearly_fewer(left, kept, plies) and lost > 0:
            return case.reason(
                Fault.MOBILITY,
                _weight(case, left, kept),
                fault=f"{case.name} leaves {case.mover} fewer moves: "
                f"{case.then(case.played, plies)}"
                f"{case.mover_has} {only(left, 'move')} to choose from.{_moral(left, case.mover)}",
                remedy=f"{case.better} leaves {case.mover} more moves: "
                f"{case.then(case.best, plies)}{case.mover_has} {kept} to choose from.",
                idea="Keep your choice wide: think of the moves that you will have next.",
                played=Shown(played.legal_squares(), plies),
                best=Shown(best.legal_squares(), plies),
            )
    return None


def frees_opponent(case: Comparison) -> Reason | None:
    """On one of the next turns the opponent has clearly more moves, and not the mover as well."""
    for plies, played, best in case.boards(1, 3, 5, 7):
        given, fewest = move_count(played, case.opponent), move_count(best, case.opponent)
        lost = mobility_lead(best, case.color) - mobility_lead(played, case.color)
        lasts = lost >= (FAR_GAP if plies == 1 else 1) and case.mobility_lost > 0
        if fewest and _clearly_fewer(fewest, given, plies) and lasts:
            return case.reason(
                Fault.FREEDOM,
                _weight(case, fewest, given),
                fault=f"{case.name} gives {case.other} more moves: {case.then(case.played, plies)}"
                f"{case.other_has} {given} to choose from.",
                remedy=f"{case.better} leaves {case.other} fewer moves: "
                f"{case.then(case.best, plies)}"
                f"{case.other_has} {only(fewest, 'move')}.{_moral(fewest, case.other)}",
                idea=f"Limit {case.other}'s choice: you can leave {only(fewest, 'move')}."
                if plies == 1
                else f"Limit {case.other}'s choice over the next few turns.",
                played=Shown(played.legal_squares(), plies),
                best=Shown(best.legal_squares(), plies),
            )
    return None


def loses_tempo(case: Comparison) -> Reason | None:
    """The mover runs out of safe moves only in this line, or the opponent only in the best."""
    if case.mobility_lost < -1 or not case.is_midgame:
        return None
    for plies, played, best in case.boards(*range(1, HORIZON)):
        movers_turn = plies % 2 == 0
        short, easy = (played, best) if movers_turn else (best, played)
        corners = short.empty & geometry(case.size).corners
        if not corners or corners != easy.empty & geometry(case.size).corners:
            continue  # no move is risky, or the lines differ by a corner, which matters more
        if not short.legal_squares() or short.legal_squares() & corners:
            continue
        if easy.with_turn(easy.turn.other).legal_squares() & corners:
            continue  # no move looks safe while a corner is about to be lost
        few, many = safe_squares(short).bit_count(), safe_squares(easy).bit_count()
        if few > FEW_SAFE_MOVES or many - few < NEAR_GAP:
            continue
        side, has = (case.mover, case.mover_has) if movers_turn else (case.other, case.other_has)
        scarce = f"leaves {side} short of safe moves", f"{has} {only(few, 'safe move')}. {_SAFE}"
        plenty = f"leaves {side} safe moves in hand", f"{has} {many} of them."
        (blame, here), (praise, there) = (scarce, plenty) if movers_turn else (plenty, scarce)
        return case.reason(
            Fault.TEMPO,
            min(many - few, 4) + (4 if few else 7),
            fault=f"{case.name} {blame}: {case.then(case.played, plies)}{here}",
            remedy=f"{case.better} {praise}: {case.then(case.best, plies)}{there}",
            idea="Keep a safe move in hand for later."
            if movers_turn
            else f"You can run {case.other} out of safe moves.",
            played=Shown(safe_squares(played), plies),
            best=Shown(safe_squares(best), plies),
        )
    return None


def _frontier(board: Position, color: Color) -> int:
    """The frontier discs that can still be jumped over."""
    return frontier_discs(board) & board.discs(color) & ~stable_discs(board)


def is_loud(case: Comparison) -> Reason | None:
    """The best move flips a frontier disc at most. This flips more, and opens more squares."""
    played, best = case.played, case.best
    loud, quiet = (frontier_flips(case.position, line.move) for line in (played, best))
    gap = loud.bit_count() - quiet.bit_count()
    more = move_count(played.after, case.opponent) - move_count(best.after, case.opponent)
    was_open = case.position.with_turn(case.opponent).legal_squares() | best.after.legal_squares()
    opened = played.after.legal_squares() & ~was_open
    if (
        quiet.bit_count() > 1
        or loud.bit_count() < 2
        or min(gap, more) < 1
        or gap + more < 3
        or not opened
    ):
        return None
    if case.mobility_lost < LASTING or case.ground_lost < 0 or not case.is_midgame:
        return None
    squares = case.squares(opened)
    if opened.bit_count() > NAMED_SQUARES:
        squares = f"on {opened.bit_count()} new squares"
    return case.reason(
        Fault.LOUD_MOVE,
        1.3 * gap + 0.7 * more,
        fault=f"{case.name} is a loud move: it flips {loud.bit_count()} frontier discs, "
        f"which touch empty squares. That lets {case.other} play {squares}.",
        remedy=f"{case.better} is a quiet move: {quietness(case.position, best.move)}.",
        idea="Play a quiet move: flip as few discs next to empty squares as you can.",
        played=Shown(loud),
        best=Shown(quiet),
    )


def quietness(position: Position, move: Move) -> str:
    """What makes a quiet move so, as a clause."""
    flipped, outside = position.flips(move).bit_count(), frontier_flips(position, move).bit_count()
    if not outside:
        return (
            "it flips only surrounded discs" if flipped > 1 else "the disc it flips is surrounded"
        )
    if flipped == 1:
        return "it flips just one disc"
    return f"of the {flipped} discs it flips, only one is a frontier disc"


def builds_wall(case: Comparison) -> Reason | None:
    """The move makes a long straight row of frontier discs, and a larger frontier."""
    boards = case.played.after, case.best.after
    wall, best_wall = (
        longest_wall(board, case.color, through=board.discs(case.color) & ~case.position.own)
        for board in boards
    )
    frontier, best_frontier = (_frontier(board, case.color).bit_count() for board in boards)
    length = wall.bit_count()
    is_new = (wall & ~case.position.own).bit_count() >= WALL_GAP
    if length < max(WALL_LENGTH, best_wall.bit_count() + WALL_GAP) or not is_new:
        return None
    if frontier < best_frontier + WALL_GAP or case.mobility_lost < LASTING:
        return None
    first, *_, last = map(case.square, squares_of(wall))
    return case.reason(
        Fault.WALL,
        length / 2 + frontier - best_frontier,
        fault=f"{case.name} builds a wall: every {case.own_color} disc from {first} to {last} "
        f"faces an empty square on the same side. A wall gives {case.other} discs to jump over, "
        f"and {case.mover} none.",
        remedy=f"{case.better} leaves {case.mover} {frontier - best_frontier} fewer frontier "
        "discs, which touch empty squares.",
        idea="Don't build a wall: keep your discs away from the empty squares.",
        played=Shown(wall),
        best=Shown(_frontier(case.best.after, case.color)),
    )


def exposes_discs(case: Comparison) -> Reason | None:
    """Soon the mover has clearly more frontier discs, and not the opponent as well."""
    if not case.is_midgame:
        return None
    for plies, played, best in case.boards(1, 2, 4, 6, 8):
        exposed, fewest = _frontier(played, case.color), _frontier(best, case.color)
        more, fewer = exposed.bit_count(), fewest.bit_count()
        theirs, at_best = (_frontier(board, case.opponent).bit_count() for board in (played, best))
        least = NEAR_GAP if plies == 2 else FAR_GAP  # one more flip alone adds a disc or two
        if _clearly_fewer(fewer, more, plies) and more - fewer >= least and theirs <= at_best:
            return case.reason(
                Fault.FRONTIER,
                0.9 * (more - fewer),
                fault=f"{case.name} leaves {case.mover} more frontier discs, which touch empty "
                f"squares: {case.then(case.played, plies)}{case.mover_has} {more} that "
                f"{case.other} might jump over.",
                remedy=f"{case.better} leaves {case.mover} fewer frontier discs: "
                f"{case.then(case.best, plies)}{case.mover_has} {fewer or 'none'} that "
                f"{case.other} might jump over.",
                idea="Keep your discs on the inside, away from the empty squares.",
                played=Shown(exposed, plies),
                best=Shown(fewest, plies),
            )
    return None


RULES: Final = (
    runs_short_of_moves,
    frees_opponent,
    loses_tempo,
    is_loud,
    builds_wall,
    exposes_discs,
)
