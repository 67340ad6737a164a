"""How a game ends: wipe-outs, passes, each region's last move, the edges and the middle."""

from typing import Final

from othello.coach.causes.access import LARGEST_REGION
from othello.coach.causes.comparison import HORIZON, Comparison, Continuation, Shown
from othello.coach.causes.discs import around, edges, named_edges, regions
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import counted, place_of
from othello.engines.score import Kind
from othello.model import PASS, Color, Position
from othello.model.geometry import geometry

LISTED_REGION: Final = 4  # squares: a larger one is named by its place
ONE_DISC: Final = 2  # of lead: what a disc that changes sides is worth
COUNTABLE_SHARE: Final = 0.4  # of the squares: with more empty, a region's last move is far off
MIDDLE_GAP: Final = 4 * ONE_DISC
WIPE_OUT: Final = 200  # outweighs everything else, however far on it lies


def _wiped_out(line: Continuation) -> Color | None:
    """The side that ends `line` with no discs, if the line is forced on it."""
    victim = next((color for color in Color if not line.end.discs(color)), None)
    had_choices = any(b.turn is victim and len(b.legal_moves()) > 1 for b in line.boards[1:])
    return None if had_choices and line.score.kind is Kind.ESTIMATE else victim


def allows_wipe_out(case: Comparison) -> Reason | None:
    played = case.played
    if _wiped_out(played) is not case.color or _wiped_out(case.best) is case.color:
        return None
    return case.reason(
        Fault.ALLOWS_WIPE_OUT,
        WIPE_OUT,
        fault=f"{case.name} lets {case.other} flip every disc, starting with "
        f"{case.square(played.reply)}.",
        remedy=f"{case.better} keeps some {case.own_color} discs on the board.",
        idea="Take care: you could lose every disc.",
        played=Shown(0, len(played.moves)),
        best=Shown(),
    )


def misses_wipe_out(case: Comparison) -> Reason | None:
    if _wiped_out(case.best) is not case.opponent or _wiped_out(case.played) is case.opponent:
        return None
    at_once = len(case.best.moves) == 1
    return case.reason(
        Fault.MISSES_WIPE_OUT,
        WIPE_OUT,
        fault=f"{case.name} misses a wipe-out.",
        remedy=f"{case.better} {'flips' if at_once else 'goes on to flip'} every "
        f"{case.other_color} disc, which ends the game.",
        idea=f"You can flip every {case.other_color} disc and win{' at once' * at_once}.",
        played=Shown(case.played.after.discs(case.opponent)),
        best=Shown(0, len(case.best.moves)),
    )


def _first_pass(line: Continuation, rival: Continuation, first: int) -> int | None:
    """The ply at which one side soon passes in `line`, if it passes less often in `rival`."""
    plies = [ply for ply in range(first, len(line.moves), 2) if line.moves[ply] == PASS]
    if len(plies) > rival.moves[first::2].count(PASS) and plies[0] < HORIZON:
        return None if PASS in rival.moves[first:HORIZON:2] else plies[0]
    return None


def has_to_pass(case: Comparison) -> Reason | None:
    if (ply := _first_pass(case.played, case.best, 0)) is None:
        return None
    return case.reason(
        Fault.PASS,
        7,
        fault=f"{case.name} loses a turn: {case.then(case.played, ply)}{case.mover_has} no move "
        f"and must pass, which gives {case.other} two moves in a row.",
        remedy=f"{case.better} avoids an early pass.",
        idea="Take care that you are not left without a move.",
        played=Shown(0, ply + 1),
        best=Shown(),
    )


def misses_forcing_a_pass(case: Comparison) -> Reason | None:
    if (ply := _first_pass(case.best, case.played, 1)) is None:
        return None
    return case.reason(
        Fault.PASS,
        7,
        fault=f"{case.name} misses a chance to play twice in a row.",
        remedy=f"{case.better} gains a turn: {case.then(case.best, ply)}{case.other_has} no move "
        f"and must pass, which gives {case.mover} two moves in a row.",
        idea=f"You can leave {case.other} without a move, and play twice in a row.",
        played=Shown(),
        best=Shown(0, ply + 1),
    )


def plays_fewer_moves(case: Comparison) -> Reason | None:
    """Played out, passes leave the mover fewer of the last moves."""
    played, best = case.played, case.best
    if not case.solved or played.end.empty or best.end.empty:
        return None
    fewer, more = (len(list(line.turns(0, len(line.moves)))) for line in (played, best))
    if fewer >= more or case.edges_lost < 0:
        return None  # a turn is well spent on an edge
    here, there = "", f"{case.other_has} to pass, so "
    if played.moves[::2].count(PASS) > best.moves[::2].count(PASS):
        here, there = f"{case.mover_has} to pass, so ", ""
    last = f"of the last {case.position.empties} moves"
    return case.reason(
        Fault.PASS,
        4,
        fault=f"{case.name} loses a turn, which it takes counting to see: with best play, "
        f"{here}{case.mover_does('play')} only {fewer} {last}.",
        remedy=f"With {case.better}, {there}{case.mover_does('play')} {more} {last}.",
        idea="Somebody will have to pass before the end. Work out who.",
        played=Shown(0, len(played.moves)),
        best=Shown(0, len(best.moves)),
    )


def _last_ply_in(region: int, line: Continuation) -> int | None:
    """The ply that fills the region's last square, if the line goes that far."""
    plies = [ply for ply, move in enumerate(line.moves) if move != PASS and region >> move & 1]
    return plies[-1] if len(plies) == region.bit_count() else None


def loses_parity(case: Comparison) -> Reason | None:
    """The last move in a small region goes to the opponent, with discs, and none comes back."""
    if case.position.empties > COUNTABLE_SHARE * case.size**2 and not case.solved:
        return None
    lost, won = [], []
    for region in regions(case.position):
        here, there = _last_ply_in(region, case.played), _last_ply_in(region, case.best)
        if region.bit_count() <= LARGEST_REGION and here is not None and there is not None:
            if here % 2 > there % 2:
                lost.append((region, here, there))
            elif here % 2 < there % 2:
                won.append(region)
    if len(lost) <= len(won):
        return None
    region, here, there = max(lost, key=lambda each: each[0].bit_count())
    if case.lost_on(around(region, case.size) | region) < ONE_DISC or case.edges_lost < 0:
        return None  # no discs are lost there, or they come back on the edges
    if region.bit_count() == 1:
        lone = f"the lone empty square {case.square(region.bit_length() - 1)}"
        fault = f"{case.name} loses parity: it leaves {lone} to {case.other}."
        remedy = f"With {case.better}, {lone} goes to {case.mover}."
        if region >> case.best.move & 1:
            remedy = f"{case.better} takes a lone empty square, and so moves last in that region."
    else:
        where = f"the empty region {case.squares(region)}"
        if region.bit_count() > LISTED_REGION:
            where = f"the {region.bit_count()} empty squares at the {place_of(region, case.size)}"
        fault = (
            f"{case.name} loses parity: {case.other_does('get')} the last move in {where}, "
            f"at {case.square(case.played.moves[here])}."
        )
        remedy = f"With {case.better}, the last move in {where} goes to {case.mover}."
    entered = region & (1 << case.played.move | 1 << case.best.move)
    return case.reason(
        Fault.PARITY,
        (11 if entered else 8) * (1 if case.solved else 0.5),
        fault=f"{fault} What the last move in a region flips is seldom flipped back.",
        remedy=remedy,
        idea="Count the empty squares in each region, and aim to move last there.",
        played=Shown(region, here + 1),
        best=Shown(region, there + 1),
    )


def edge_that_changes_hands(played: Position, best: Position, color: Color) -> str | None:
    """The side of the board on which most of the edge is `color`'s only on the `best` board."""
    gaps = {}
    for side, edge in named_edges(played.size).items():
        kept, won = ((board.discs(color) & edge).bit_count() for board in (played, best))
        if kept < played.size / 2 < won and won - kept >= played.size / 2:
            gaps[side] = won - kept
    return max(gaps, key=gaps.__getitem__, default=None)


def loses_edge(case: Comparison) -> Reason | None:
    """Played out, an edge goes to the opponent instead of the mover, and none comes back."""
    played, best = case.played, case.best
    side = edge_that_changes_hands(played.end, best.end, case.color) if case.solved else None
    if side is None or edge_that_changes_hands(best.end, played.end, case.color):
        return None
    edge = named_edges(case.size)[side]
    kept, won = ((line.end.discs(case.color) & edge).bit_count() for line in (played, best))
    return case.reason(
        Fault.LOSES_EDGE,
        1.2 * (won - kept),
        fault=f"It takes counting to the end to see it, but {case.name} loses the {side} edge: "
        f"in the end {case.mover_has} {counted(kept, 'disc')} there.",
        remedy=f"{case.better} wins the {side} edge: in the end {case.mover_has} "
        f"{counted(won, 'disc')} there.",
        idea="An edge is at stake. Work out who ends up with it.",
        played=Shown(edge, len(played.moves)),
        best=Shown(edge, len(best.moves)),
    )


def loses_middle(case: Comparison) -> Reason | None:
    """Played out, the edges are no worse, but several discs inside them change sides."""
    inside = geometry(case.size).everything & ~edges(case.size)
    if not case.solved or case.edges_lost > ONE_DISC or case.lost_on(inside) < MIDDLE_GAP:
        return None
    played, best = case.played, case.best
    kept, won = (line.end.discs(case.color) & inside for line in (played, best))
    return case.reason(
        Fault.LOSES_MIDDLE,
        1,  # it says where the discs go, but hardly why
        fault=f"{case.name} loses the middle of the board, which it takes counting to see: in the "
        f"end {case.mover_has} {counted(kept.bit_count(), 'disc')} inside the edges.",
        remedy=f"{case.better} wins more of the middle: in the end {case.mover_has} "
        f"{won.bit_count()} there. Near the end, long flips through the middle often stay.",
        idea="Count the discs that each move flips in the middle, and which of them will stay.",
        played=Shown(won & ~kept, len(played.moves)),
        best=Shown(won & ~kept, len(best.moves)),
    )


RULES: Final = (
    allows_wipe_out,
    misses_wipe_out,
    has_to_pass,
    misses_forcing_a_pass,
    plays_fewer_moves,
    loses_parity,
    loses_edge,
    loses_middle,
)
