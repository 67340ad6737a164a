"""Why a move was worse than the best, in a sentence that is true of the board and the lines.

Each rule compares the two moves, so a fault that the best move shares is never given as a reason.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Final

from othello.coach.discs import (
    edges,
    empty_corner_beside,
    frontier_discs,
    is_corner,
    longest_wall,
    move_counts,
    regions,
    stable_discs,
)
from othello.coach.faults import Case, Fault, Reason
from othello.coach.verdict import Verdict
from othello.coach.words import counted, line_text
from othello.engines import Kind, Variation
from othello.model import PASS, Color, Position

SHOWN_PLIES: Final = 6  # as much of a line as a person can follow
MOBILITY_GAP: Final = 3  # moves: both how far behind, and how much further than after the best
WALL_LENGTH: Final = 4
WALL_GAP: Final = 2  # discs: both in the wall's length and in the whole frontier
FRONTIER_GAP: Final = 3
STABLE_GAP: Final = 4
LARGEST_REGION: Final = 7  # in anything larger, nobody counts who moves last


@lru_cache(maxsize=16)  # a window asks again for every frame
def explain(verdict: Verdict, you: Color | None = None) -> Reason | None:
    """The most telling reason, or only the better line if none holds. `None` for a best move."""
    if verdict.move == verdict.best_move:
        return None
    case = Case(verdict, you)
    return next(reasons(verdict, you), None) or Reason(
        Fault.UNNAMED, "", f"{case.better} was better{_going_on(verdict)}."
    )


def reasons(verdict: Verdict, you: Color | None = None) -> Iterator[Reason]:
    """Every reason that holds, the most telling first."""
    if verdict.move != verdict.best_move:
        case = Case(verdict, you)
        yield from filter(None, (rule(case) for rule in _RULES))


def _going_on(verdict: Verdict) -> str:
    rest = verdict.best.moves[1:SHOWN_PLIES]
    return f", and play could go on {line_text(rest, verdict.position.size)}" if rest else ""


def _wiped_out(position: Position, line: Variation) -> Color | None:
    """The side that ends `line` with no discs, if the line is forced on it."""
    boards = list(accumulate(line.moves, Position.play, initial=position))
    victim = next((color for color in Color if not boards[-1].discs(color)), None)
    had_choices = any(b.turn is victim and len(b.legal_moves()) > 1 for b in boards[1:])
    return None if had_choices and line.score.kind is Kind.ESTIMATE else victim


def _allows_wipe_out(case: Case) -> Reason | None:
    if _wiped_out(case.position, case.played) is not case.color:
        return None
    if _wiped_out(case.position, case.best) is case.color:
        return None
    line = case.played.moves[1:]
    fault = f"{case.name} lets {case.other} flip every disc, starting with {case.square(line[0])}."
    return Reason(Fault.ALLOWS_WIPE_OUT, fault, f"{case.better} was better.", 0, line[:SHOWN_PLIES])


def _misses_wipe_out(case: Case) -> Reason | None:
    victim = case.color.other
    if _wiped_out(case.position, case.best) is not victim:
        return None
    if _wiped_out(case.position, case.played) is victim:
        return None
    how = "flips" if len(case.best.moves) == 1 else "goes on to flip"
    remedy = f"{case.better} {how} every {victim.name.lower()} disc, which ends the game."
    return Reason(
        Fault.MISSES_WIPE_OUT, f"{case.name} misses a wipe-out.", remedy, case.after.discs(victim)
    )


def _gives_corner(case: Case) -> Reason | None:
    """The opponent takes a corner soon in this line, for none in return, and not in the best."""
    for ply in range(1, min(SHOWN_PLIES, len(case.played.moves)), 2):
        corner = case.played.moves[ply]
        if not is_corner(corner, case.size) or corner in case.best.moves[1::2]:
            continue
        traded = any(is_corner(move, case.size) for move in case.played.moves[:ply:2])
        if traded or case.instead.flips(corner):
            continue
        line = case.played.moves[1 : ply + 1]
        prize = f"the {case.square(corner)} corner"
        if ply == 1 and case.position.with_turn(case.color.other).flips(corner):
            fault = f"{case.name} leaves {prize} open to {case.other}"  # it was open before
        else:
            fault = f"{case.name} lets {case.other} take {prize}"
        if ply > 1:
            fault += f" after {line_text(line[:-1], case.size)}"
        fault += ", and a corner can never be flipped back."
        remedy = f"{case.better} {'takes it first' if case.best_move == corner else 'was better'}."
        return Reason(Fault.GIVES_CORNER, fault, remedy, 1 << corner, line)
    return None


def _misses_corner(case: Case) -> Reason | None:
    corner = case.best_move
    if not is_corner(corner, case.size) or is_corner(case.move, case.size):
        return None
    if corner in case.played.moves[2:3]:  # only put off for a move
        return None
    remedy = f"{case.better} was there to take, and a corner can never be flipped back."
    return Reason(Fault.MISSES_CORNER, f"{case.name} passes up a corner.", remedy, 1 << corner)


def _beside_empty_corner(case: Case) -> Reason | None:
    corner = empty_corner_beside(case.move, case.position)
    if corner is None or empty_corner_beside(case.best_move, case.position) is not None:
        return None
    if corner in case.played.moves[2::2] or corner in case.best.moves[1::2]:
        return None  # the mover gets that corner after all, or would have lost it anyway
    on_edge = edges(case.size) >> case.move & 1
    kind, where = (Fault.C_SQUARE, "on the edge") if on_edge else (Fault.X_SQUARE, "diagonally")
    fault = (
        f"{case.name} is {where} next to the empty {case.square(corner)} corner. "
        f"A disc there can give {case.other} a way into the corner."
    )
    return Reason(kind, fault, f"{case.better} was better.", 1 << corner)


def _last_to_play_in(region: int, line: Variation) -> int | None:
    """0 if the mover fills the region's last square in `line`, 1 if the opponent, else `None`."""
    plies = [ply for ply, move in enumerate(line.moves) if move != PASS and region >> move & 1]
    return plies[-1] % 2 if len(plies) == region.bit_count() else None


def _loses_parity(case: Case) -> Reason | None:
    """It opens an even region and the opponent ends it, or leaves the opponent an odd one."""
    groups = regions(case.position)
    for region in groups if len(groups) > 1 else ():
        squares = region.bit_count()
        entered_by = case.best_move if squares % 2 else case.move
        if squares > LARGEST_REGION or not region >> entered_by & 1:
            continue
        if squares % 2 and region >> case.move & 1:
            continue
        if (_last_to_play_in(region, case.played), _last_to_play_in(region, case.best)) != (1, 0):
            continue
        fault = (
            f"{case.name} gives {case.other} the last move in a pocket of {squares} empty squares. "
            "Whoever moves last in a pocket tends to keep the discs there."
        )
        if squares == 1:
            fault = (
                f"{case.name} leaves a lone empty square to {case.other}. "
                "A move there is hard to answer, as there is no room next to it."
            )
        remedy = f"With {case.better}, that move goes to {case.mover}."
        return Reason(Fault.PARITY, fault, remedy, region & case.after.empty)
    return None


def _runs_short_of_moves(case: Case) -> Reason | None:
    own, theirs = move_counts(case.after)
    best_own, best_theirs = move_counts(case.instead)
    if theirs - own < MOBILITY_GAP + max(0, best_theirs - best_own):
        return None
    fault = (
        f"{case.name} leaves {case.mover} {counted(own, 'move')} against {case.others} {theirs}. "
        "A side with few moves soon has only bad ones."
    )
    remedy = f"{case.better} leaves {best_own} against {best_theirs}."
    return Reason(Fault.MOBILITY, fault, remedy, case.after.legal_squares())


def _builds_wall(case: Case) -> Reason | None:
    def wall_and_frontier(board: Position) -> tuple[int, int]:
        discs = board.discs(case.color)
        wall = longest_wall(board, case.color, through=discs & ~case.position.own)
        return wall, (frontier_discs(board) & discs).bit_count()

    wall, frontier = wall_and_frontier(case.after)
    best_wall, best_frontier = wall_and_frontier(case.instead)
    length = wall.bit_count()
    if length < max(WALL_LENGTH, best_wall.bit_count() + WALL_GAP):
        return None
    if frontier < best_frontier + WALL_GAP:
        return None
    fault = (
        f"{case.name} builds a wall of {length} discs facing empty squares. "
        f"A wall tends to give {case.other} more moves, and {case.mover} fewer."
    )
    remedy = f"{case.better} exposes {frontier - best_frontier} fewer discs."
    return Reason(Fault.WALL, fault, remedy, wall)


def _misses_stable_discs(case: Case) -> Reason | None:
    kept, on_offer = (stable_discs(b) & b.discs(case.color) for b in (case.after, case.instead))
    more = on_offer.bit_count() - kept.bit_count()
    if more < STABLE_GAP:
        return None
    fault = f"{case.name} passes up discs that could never be flipped again."
    remedy = f"{case.better} makes {more} more of them safe."
    return Reason(Fault.STABILITY, fault, remedy, on_offer & ~kept)


def _frees_opponent(case: Case) -> Reason | None:
    own, theirs = move_counts(case.after)
    best_own, best_theirs = move_counts(case.instead)
    if theirs - best_theirs < MOBILITY_GAP + max(0, own - best_own):
        return None
    fault = f"{case.name} gives {case.other} {theirs} moves to choose from."
    remedy = f"{case.better} leaves {f'only {best_theirs}' if best_theirs else 'none'}."
    return Reason(Fault.FREEDOM, fault, remedy, case.after.legal_squares())


def _exposes_discs(case: Case) -> Reason | None:
    exposed, at_best = (frontier_discs(b) & b.discs(case.color) for b in (case.after, case.instead))
    if exposed.bit_count() - at_best.bit_count() < FRONTIER_GAP:
        return None
    fault = (
        f"{case.name} leaves {exposed.bit_count()} {case.color.name.lower()} discs next to empty "
        f"squares, where {case.other} can get at them."
    )
    remedy = f"{case.better} leaves {at_best.bit_count()}."
    return Reason(Fault.FRONTIER, fault, remedy, exposed)


_RULES: Final[tuple[Callable[[Case], Reason | None], ...]] = (
    _allows_wipe_out,
    _misses_wipe_out,
    _gives_corner,
    _misses_corner,
    _beside_empty_corner,
    _loses_parity,
    _runs_short_of_moves,
    _builds_wall,
    _misses_stable_discs,
    _frees_opponent,
    _exposes_discs,
)
