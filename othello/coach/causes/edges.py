"""The edges: wedges, the unbalanced edge, and stable discs."""

from typing import Final

from othello.coach.causes.comparison import EDGE_GAP, Comparison, Continuation, Shown
from othello.coach.causes.discs import (
    is_anchored,
    is_corner,
    is_wedge,
    named_edges,
    stable_discs,
    unbalanced_edges,
)
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import counted, only
from othello.model import Color, Move, Position
from othello.model.geometry import geometry

STABLE_GAP: Final = 4


def _telling_wedge(case: Comparison, line: Continuation, first: int) -> tuple[int, Move] | None:
    """The first wedge by one side that only `line` has, on an edge where it makes a difference."""
    rival = case.best if line is case.played else case.played
    for ply, move in line.turns(first):
        only_here = is_wedge(line.boards[ply], move) and move not in rival.moves[first::2]
        if (
            only_here
            and case.ground_lost >= 0
            and case.lost_on(_edge_of(move, case.size)) >= EDGE_GAP
        ):
            return ply, move
    return None


def _edge_of(square: int, size: int) -> int:
    return next(edge for edge in named_edges(size).values() if edge >> square & 1)


def _with_neighbours_on_edge(square: int, size: int) -> int:
    return geometry(size).neighbours[square] & _edge_of(square, size) | 1 << square


def allows_wedge(case: Comparison) -> Reason | None:
    if (wedge := _telling_wedge(case, case.played, 1)) is None:
        return None
    ply, square = wedge
    name, squares = case.square(square), _with_neighbours_on_edge(square, case.size)
    when = f", {case.when(case.played, ply)}" if ply > 1 else ""
    remedy = f"{case.better} avoids a wedge at {name}."
    if case.best.move == square:
        remedy = f"{case.better} fills the gap first."
    return case.reason(
        Fault.WEDGE,
        8,
        fault=f"{case.name} lets {case.other} wedge in at {name}{when}. A disc between two "
        f"{case.own_color} ones on an edge is hard to flip, and can open the way to a corner.",
        remedy=remedy,
        idea=f"Don't let {case.other} get between two of your discs on an edge.",
        played=Shown(squares, ply + 1),
        best=Shown(1 << square),
    )


def misses_wedge(case: Comparison) -> Reason | None:
    wedge = _telling_wedge(case, case.best, 0)
    if wedge is None or is_wedge(case.position, case.played.move):
        return None
    ply, square = wedge
    what = f"{case.better} is a wedge"
    if ply:
        what = f"{case.better} leads to a wedge at {case.square(square)}, "
        what += case.when(case.best, ply)
    return case.reason(
        Fault.WEDGE,
        7,
        fault=f"{case.name} misses a chance on an edge.",
        remedy=f"{what}. A disc between two {case.other_color} ones on an edge is hard to flip, "
        "and can open the way to a corner.",
        idea=f"Look for a way to get between two {case.other_color} discs on an edge.",
        played=Shown(),
        best=Shown(_with_neighbours_on_edge(square, case.size), ply + 1),
    )


def unbalances_edge(case: Comparison) -> Reason | None:
    """The mover soon has an unbalanced edge that gains it nothing, and none in the best line."""
    if case.mobility_lost < 1 or case.edges_lost < 0:
        return None
    spared = {side for board in case.best.boards for side in unbalanced_edges(board, case.color)}
    for ply, _ in case.played.turns(0, 5):
        for side, discs in unbalanced_edges(case.played.boards[ply + 1], case.color).items():
            if side in spared:
                continue
            gap = named_edges(case.size)[side] & ~discs & ~geometry(case.size).corners
            return case.reason(
                Fault.UNBALANCED_EDGE,
                4,
                fault=f"{case.name} leads to a weak {side} edge: {case.then(case.played, ply + 1)}"
                f"{case.mover_has} {discs.bit_count()} discs in a row there, with a gap at "
                f"{case.squares(gap)}. If {case.other} can later get into that gap, the whole edge "
                "is in danger.",
                remedy=f"{case.better} avoids such an unbalanced edge on the {side}.",
                idea="Don't take an edge that leaves a gap of two squares at one end.",
                played=Shown(discs | gap, ply + 1),
                best=Shown(),
            )
    return None


def _stable(board: Position, color: Color) -> int:
    return stable_discs(board) & board.discs(color)


def loses_stable_discs(case: Comparison) -> Reason | None:
    """Within two moves each, the mover gains fewer stable discs or the opponent gains more."""
    if case.mobility_lost < -1 or case.edges_lost < EDGE_GAP:
        return None
    for plies, played, best in case.boards(1, 2, 3, 4):
        side = case.color if plies % 2 else case.opponent
        before = stable_discs(case.position)
        here, there = (_stable(board, side) & ~before for board in (played, best))
        gap = (there.bit_count() - here.bit_count()) * side * case.color
        net = gap + side * case.color * (
            _stable(played, side.other).bit_count() - _stable(best, side.other).bit_count()
        )
        if min(gap, net) < STABLE_GAP or case.lost_on(here ^ there) < STABLE_GAP:
            continue
        has, blame, praise = case.mover_has, "passes up", "gains"
        bad, good = only(here.bit_count(), "new one"), counted(there.bit_count(), "new one")
        idea = "You can make several discs safe for the rest of the game."
        if side is case.opponent:
            has, blame, praise = case.other_has, f"gives {case.other}", f"gives {case.other} fewer"
            bad, good = counted(here.bit_count(), "new one"), only(there.bit_count(), "new one")
            idea = f"Stop {case.other} from making discs safe for the rest of the game."
        return case.reason(
            Fault.STABILITY,
            min(gap, net, 10),
            fault=f"{case.name} {blame} stable discs, which can never be flipped: "
            f"{case.then(case.played, plies)}{has} {bad}.",
            remedy=f"{case.better} {praise} stable discs: "
            f"{case.then(case.best, plies)}{has} {good}.",
            idea=idea,
            played=Shown(here, plies),
            best=Shown(there, plies),
        )
    return None


def misses_anchored_move(case: Comparison) -> Reason | None:
    """The best move joins the mover's corner along an edge, and the one played leaves it undone."""
    played, best = case.played, case.best
    if is_corner(best.move, case.size) or not is_anchored(best.after, best.move):
        return None
    if is_anchored(played.after, played.move) or case.mobility_lost < 0 or case.ground_lost < 0:
        return None
    side = next(name for name, edge in named_edges(case.size).items() if edge >> best.move & 1)
    safe = _stable(best.after, case.color) & _edge_of(best.move, case.size)
    return case.reason(
        Fault.STABILITY,
        2,
        fault=f"{case.name} passes up a disc that could never be flipped.",
        remedy=f"{case.better} joins up with a {case.own_color} corner along the {side} edge, so "
        "it can never be flipped.",
        idea="Build out from a corner that you own.",
        played=Shown(),
        best=Shown(safe),
    )


RULES: Final = (
    allows_wedge,
    misses_wedge,
    unbalances_edge,
    loses_stable_discs,
    misses_anchored_move,
)
