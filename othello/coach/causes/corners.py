"""Corners: given, missed or sacrificed, the squares beside them, and the diagonals to them."""

from typing import Final

from othello.coach.causes.comparison import EDGE_GAP, HORIZON, Comparison, Continuation, Shown
from othello.coach.causes.discs import (
    controlled_diagonal,
    edges,
    empty_corner_beside,
    is_corner,
    is_wedge,
)
from othello.coach.causes.faults import Fault, Reason
from othello.model import Move
from othello.model.geometry import geometry

TRADE_WITHIN: Final = 4  # plies: a corner that is answered by a corner so soon was traded
EARLY_SHARE: Final = 0.5  # of the squares are still empty


def _first_corner(line: Continuation, first: int) -> tuple[int, Move] | None:
    """The ply and the square of the first corner that one side takes."""
    size = line.after.size
    return next(((ply, move) for ply, move in line.turns(first) if is_corner(move, size)), None)


def _corner_lead(line: Continuation, plies: int) -> int:
    """The corners that the mover takes in so many plies, less those that the opponent takes."""
    size = line.after.size
    return sum((-1) ** ply for ply, move in enumerate(line.moves[:plies]) if is_corner(move, size))


def gives_corner(case: Comparison) -> Reason | None:
    """The opponent soon takes a corner, for none in return, and cannot after the best move."""
    if (taken := _first_corner(case.played, 1)) is None:
        return None
    ply, corner = taken
    played, best = case.played, case.best
    if best.after.flips(corner) or corner in best.moves[1 : ply + TRADE_WITHIN : 2]:
        return None
    if _corner_lead(played, ply + TRADE_WITHIN) >= min(0, _corner_lead(best, ply + TRADE_WITHIN)):
        return None
    only_put_off, corners_lost = (
        corner in best.moves[1::2],
        case.lost_on(geometry(case.size).corners),
    )
    if only_put_off and ply > 1:
        return None  # it falls some turns later either way
    if corners_lost < only_put_off or case.edges_lost < 0 or case.ground_lost < 0:
        return None  # it is paid for later
    prize = f"the {case.square(corner)} corner"
    if ply > 1:
        fault = (
            f"{case.name} loses {prize} later on: even if {case.mover_does('play')} well, "
            f"it falls {case.when(played, ply)}."
        )
    elif case.position.with_turn(case.opponent).flips(corner):
        fault = f"{case.name} leaves {prize} open to {case.other}."
    else:
        fault = f"{case.name} lets {case.other} take {prize} at once."
    remedy = f"{case.better} keeps {case.other} out of {prize} for now."
    idea = f"Some of your moves give {case.other} a corner. Find one that does not."
    if best.move == corner:
        remedy = f"{case.better} takes the corner first."
        idea = "Go for a disc that can never be flipped back."
    elif case.position.with_turn(case.opponent).flips(corner):
        idea = f"{case.other} is about to take a corner. You can stop that."
    own_at = next((at for at, move in best.turns(2) if move == corner), 0)
    if own_at:
        remedy = f"With {case.better}, {prize} goes to {case.mover} instead."
    return case.reason(
        Fault.GIVES_CORNER,
        10 if only_put_off else 14,
        fault=f"{fault} A corner can never be flipped back.",
        remedy=remedy,
        idea=idea,
        played=Shown(1 << corner, ply + 1),
        best=Shown(1 << corner, own_at + 1),
    )


def misses_corner(case: Comparison) -> Reason | None:
    """The best line soon takes a corner, for none in return, that the line played does not."""
    if (taken := _first_corner(case.best, 0)) is None or is_corner(case.played.move, case.size):
        return None
    ply, corner = taken
    horizon = ply + TRADE_WITHIN + 1
    if corner in case.played.moves[::2]:
        return None  # it is only put off
    if case.lost_on(geometry(case.size).corners) < 1 or case.edges_lost < bool(ply):
        return None
    if case.solved and case.edges_lost < case.size:
        return None  # counted to the end, a corner is one disc: it matters if an edge comes with it
    if case.mobility_lost < -2 or case.ground_lost < 0:
        return None  # taking a corner too soon can cost more moves than it is worth
    if ply and _corner_lead(case.best, horizon) <= max(0, _corner_lead(case.played, horizon)):
        return None
    if ply:
        prize = f"the {case.square(corner)} corner"
        fault = f"{case.name} lets {prize} slip."
        remedy = (
            f"With {case.better}, {case.mover_does('take')} {prize} {case.when(case.best, ply)}."
        )
        idea = "You can work your way to a corner."
    else:
        fault = f"{case.name} passes up a corner."
        remedy = f"{case.better} takes a corner, which can never be flipped back."
        idea = "Go for a disc that can never be flipped back."
    return case.reason(
        Fault.MISSES_CORNER,
        11,
        fault=fault,
        remedy=remedy,
        idea=idea,
        played=Shown(1 << corner),
        best=Shown(1 << corner, ply + 1),
    )


def beside_empty_corner(case: Comparison) -> Reason | None:
    """The move touches an empty corner, and the best neither does so nor loses that corner."""
    played, best = case.played, case.best
    corner = empty_corner_beside(played.move, case.position)
    if corner is None or empty_corner_beside(best.move, case.position) is not None:
        return None
    if corner in played.moves[2::2] or corner in best.moves[1::2]:
        return None  # the mover gets that corner after all, or would have lost it anyway
    if played.move in best.moves[2:HORIZON:2]:
        return None  # the square is right, and only the moment is wrong
    on_edge = edges(case.size) >> played.move & 1
    is_early = case.position.empties > EARLY_SHARE * case.size**2
    falls = corner in played.moves[1::2] and case.edges_lost >= EDGE_GAP
    opens = bool(played.after.flips(corner)) and not best.after.flips(corner)
    proved = falls and (on_edge or opens)
    if not (is_early or proved) or case.mobility_lost < -1 or case.ground_lost < 0:
        return None  # later on such a move is often right, unless the corner really falls
    name = case.square(corner)
    if on_edge:
        kind, weight = Fault.C_SQUARE, 3
        what = f"{case.name} is a C-square: on the edge next to the empty {name} corner."
    else:
        kind, weight = Fault.X_SQUARE, 9
        what = f"{case.name} is an X-square: diagonally next to the empty {name} corner."
    danger = f"A disc there can give {case.other} a way into the corner."
    if opens:
        weight, danger = weight + 2, f"It lets {case.other} take that corner."
    return case.reason(
        kind,
        weight,
        fault=f"{what} {danger}",
        remedy=f"{case.better} is not next to an empty corner.",
        idea="Stay away from the squares next to an empty corner.",
        played=Shown(1 << corner),
        best=Shown(),
    )


def misses_sacrifice(case: Comparison) -> Reason | None:
    """The best move opens a corner, gets a wedge or a corner for it, and ends with more edge."""
    played, best = case.played, case.best
    given = _first_corner(best, 1)
    if given is None or given[1] in played.moves[1 : given[0] + 1 : 2]:
        return None
    lost_at, corner = given
    if not best.after.flips(corner) or played.after.flips(corner):
        return None
    if case.edges_lost < EDGE_GAP:
        return None
    for ply, move in best.turns(lost_at + 1):
        if move in played.moves[:HORIZON:2]:
            continue
        if is_corner(move, case.size):
            prize = f"the {case.square(move)} corner"
        elif is_wedge(best.boards[ply], move):
            prize = f"a wedge at {case.square(move)}, between two {case.other_color} discs"
        else:
            continue
        return case.reason(
            Fault.SACRIFICE,
            16,
            fault=f"{case.name} misses the chance to give up a corner for something better.",
            remedy=f"{case.better} gives up the {case.square(corner)} corner on purpose: "
            f"{case.then(best, ply)}{case.mover} can take {prize}.",
            idea=f"Be bold: let {case.other} have a corner, and get more in return.",
            played=Shown(),
            best=Shown(1 << move | 1 << corner, ply + 1),
        )
    return None


def gives_diagonal(case: Comparison) -> Reason | None:
    """The opponent comes to control a long diagonal, on which the best move keeps a disc."""
    for plies, played, best in case.boards(2):
        diagonal = controlled_diagonal(played, case.opponent)
        if diagonal & best.discs(case.color) and _matters(case, diagonal):
            name = _diagonal_name(case, diagonal)
            return case.reason(
                Fault.DIAGONAL,
                9,
                fault=f"{case.name} gives up the {name} diagonal: "
                f"{case.then(case.played, plies)}every disc on it is {case.other_color}. "
                f"{_safe_x_square(case.other_color, case.mover)}",
                remedy=f"{case.better} keeps a {case.own_color} disc on the {name} diagonal.",
                idea="Make sure of a disc on a long diagonal.",
                played=Shown(diagonal, plies),
                best=Shown(diagonal, plies),
            )
    return None


def misses_diagonal(case: Comparison) -> Reason | None:
    """The best move controls a long diagonal through the answer, and the one played does not."""
    for plies, played, best in case.boards(2):
        diagonal = controlled_diagonal(best, case.color)
        held = diagonal == controlled_diagonal(case.best.after, case.color)
        if held and diagonal & played.discs(case.opponent) and _matters(case, diagonal):
            name = _diagonal_name(case, diagonal)
            return case.reason(
                Fault.DIAGONAL,
                9,
                fault=f"{case.name} leaves the {name} diagonal in dispute: "
                f"{case.then(case.played, plies)}{case.other_has} a disc on it.",
                remedy=f"{case.better} controls the {name} diagonal: every disc on it is "
                f"{case.own_color}. {_safe_x_square(case.own_color, case.other)}",
                idea="Control a long diagonal: have every disc on it.",
                played=Shown(diagonal, plies),
                best=Shown(diagonal),
            )
    return None


def _safe_x_square(color: str, rival: str) -> str:
    return f"So the {color} X-square is safe for now: {rival} cannot take the corner behind it."


def _matters(case: Comparison, diagonal: int) -> bool:
    """Whether losing the diagonal costs one of its corners, or moves."""
    corners = case.lost_on(diagonal & geometry(case.size).corners)
    return corners >= 0 and case.ground_lost >= 0 and case.mobility_lost >= (0 if corners else 2)


def _diagonal_name(case: Comparison, diagonal: int) -> str:
    ends = (diagonal & -diagonal).bit_length() - 1, diagonal.bit_length() - 1
    return "-".join(sorted(map(case.square, ends)))


RULES: Final = (
    gives_corner,
    misses_corner,
    beside_empty_corner,
    misses_sacrifice,
    gives_diagonal,
    misses_diagonal,
)
