"""Corners: giving one away, passing one up, the squares beside them, and the long diagonals."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    CORNER_DISCS,
    HORIZON,
    LAST_CHANCE,
    SOON,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    around,
    controlled_diagonal,
    copied,
    empty_corner_beside,
    is_corner,
    passed,
    safe_x_square,
    side_of,
    touches,
)
from othello.model import PASS, Move
from othello.model.geometry import geometry, squares_of

EARLY_SHARE: Final = 0.45  # of the squares: with more empty, an X-square is seldom right


def _corners_lost(case: Comparison) -> int:
    return case.lost_on(geometry(case.size).corners)


def _is_repaid(case: Comparison) -> bool:
    """Whether the line played provably ends with more of the edges, whatever corner it loses."""
    return case.solved and case.edges_lost < 0


def _square_jumped(case: Comparison, corner: Move, jumped: int) -> str:
    """`x_square` or `c_square`, if the disc just placed is beside the corner and is jumped over."""
    move = case.played.move
    if not (jumped >> move & 1 and touches(move, corner, case.size)):
        return ""
    return "c_square" if side_of(move, case.size) else "x_square"


def gives_corner(case: Comparison) -> Iterator[Finding]:
    """The opponent can take a corner at once, does so, and cannot after the best move."""
    played, best = case.played, case.best
    for corner, ply in played.corners(1).items():
        jumped = played.after.flips(corner)
        if not jumped or best.after.flips(corner) or (ply == 1 and best.corners(1, 2)):
            continue
        if _corners_lost(case) < (ply > 1):
            continue  # another comes back
        if ply > 1 and case.offered:
            continue  # each move offers one
        squares = {"corner": corner}
        if best.move == corner:
            act = "leaves_shared_corner"
        elif case.threats >> corner & 1:
            act = "leaves_corner_open"
        elif kind := _square_jumped(case, corner, jumped):
            act = f"{kind}_opens"
        elif opening := squares_of(jumped & played.flipped & ~best.flipped):
            act = "flip_opens_corner"
            squares["disc"] = max(opening, key=lambda disc: touches(disc, corner, case.size))
        else:
            act = "opens_corner"
        trials = case.settled(corner, case.opponent), Trial(played.after, barred=1 << corner)
        contrast, shown = Contrast(case.corner_discs(corner)), Shown(plies=2 if ply == 1 else 1)
        yield Finding(act, 1.3, contrast, shown, Shown(), trials, squares)


def loses_corner_by_force(case: Comparison) -> Iterator[Finding]:
    """The reply attacks a corner, which falls on the turn after."""
    played = case.played
    for corner in played.corners(3, 4):
        attacked = passed(played.boards[2]).flips(corner) & played.changed(3)
        if PASS in played.moves[:3] or not attacked or played.after.flips(corner):
            continue
        if case.best.after.flips(corner) or _corners_lost(case) < 1 or _is_repaid(case):
            continue
        kind = _square_jumped(case, corner, attacked)
        act = f"{kind}_attacked" if kind else "allows_attack"
        trials = [case.settled(corner, case.opponent)]
        squares = {"corner": corner, "reply": played.reply}
        contrast = Contrast(case.corner_discs(corner))
        yield Finding(act, 1.1, contrast, Shown(plies=4), Shown(), trials, squares)


def _first_attack(case: Comparison, corner: Move) -> int | None:
    """The ply of the opponent's first move that aims at the corner, over the disc just placed."""
    played = case.played
    for ply, _ in played.turns(1, LAST_CHANCE):
        before, after = played.boards[ply], passed(played.boards[ply + 1])
        if not before.flips(corner) and _square_jumped(case, corner, after.flips(corner)):
            return ply
    return None


def beside_empty_corner(case: Comparison) -> Iterator[Finding]:
    """The move touches an empty corner, the best does not, and only this line endangers it."""
    played, best = case.played, case.best
    corner, other = (empty_corner_beside(line.move, case.position) for line in (played, best))
    if corner is None or corner in (other, best.move) or corner in played.corners(0, None):
        return
    if best.corners(1, 4) or case.offered:
        return
    side, squares = side_of(played.move, case.size), {"corner": corner}
    ply, discs = played.corners(1, LAST_CHANCE).get(corner), case.corner_discs(corner)
    is_early = case.position.empties > EARLY_SHARE * case.size**2
    if ply and (kind := _square_jumped(case, corner, played.boards[ply].flips(corner))):
        is_direct = ply < SOON or not side or side == side_of(played.reply, case.size)
        is_plain = ply <= 3 or (case.is_midgame and is_direct)
        if corner in best.corners(1, None) or _is_repaid(case) or not is_plain:
            return
        act, plain = f"{kind}_falls", 0.9 if is_early or ply <= SOON else 0.7
    elif not is_early or other is not None:
        return
    elif kind := _square_jumped(case, corner, played.after.flips(corner)):
        if best.after.flips(corner):
            return
        act, plain, ply = f"{kind}_opens", 0.8, 0
    elif ply := _first_attack(case, corner):
        act, plain = ("c_square_early", 0.5) if side else ("x_square_early", 0.8)
        squares["attack"] = played.moves[ply]
    else:
        return
    trials = Trial(case.undone(1 << played.move)), case.settled(corner, case.color)
    yield Finding(act, plain, Contrast(discs), Shown(plies=ply + 1), Shown(), trials, squares)


def misses_corner(case: Comparison) -> Iterator[Finding]:
    """The best line takes a corner now or on its next turn, and the line played never does."""
    played, best = case.played, case.best
    if is_corner(played.move, case.size) or _corners_lost(case) < 1 or case.edges_lost < 1:
        return
    for corner, ply in best.corners(0, 3).items():
        if corner in played.corners(0, None) or (ply and best.corners(1, 2)):
            continue
        trials = [Trial(copied(played.after, best.boards[ply + 1], 1 << corner))]
        contrast, squares = Contrast(CORNER_DISCS + case.edges_lost), {"corner": corner}
        keeps = len(played.moves) >= SOON and played.end.with_turn(case.color).flips(corner)
        if ply == 0 and not keeps:
            yield Finding("misses_corner", 1, contrast, Shown(), Shown(), trials, squares)
        elif passed(best.after).flips(corner) and not case.position.flips(corner):
            yield Finding("misses_attack", 0.9, contrast, Shown(), Shown(plies=3), trials, squares)


def gives_diagonal(case: Comparison) -> Iterator[Finding]:
    """The reply is an X-square that takes its whole diagonal, which the best move prevents."""
    played, best, reply = case.played, case.best, case.played.reply
    diagonal = safe_x_square(played.after, reply)
    if not diagonal or safe_x_square(best.after, reply):
        return
    if empty_corner_beside(reply, case.position) not in played.corners(0, SOON):
        act = "leaves_diagonal" if reply == best.move else "gives_diagonal"
        trials = case.without_reply, case.spare_reply
        contrast = Contrast(case.move_discs(1.5), allowed=reply)
        yield Finding(
            act, 0.9, contrast, Shown(diagonal, 2), Shown(diagonal), trials, {"reply": reply}
        )


def misses_diagonal(case: Comparison) -> Iterator[Finding]:
    """The best move is an X-square that takes its whole diagonal, and the reply does not cut it."""
    best, diagonal = case.best, safe_x_square(case.position, case.best.move)
    if not diagonal or best.reply == PASS or diagonal & best.changed(1):
        return
    inner = diagonal & best.after.opponent & ~around(geometry(case.size).corners, case.size)
    cut = best.after._replace(own=best.after.own | inner, opponent=best.after.opponent & ~inner)
    trials, square = (Trial(best=cut), case.spare_reply), case.played.move
    if case.runs_short:
        act, shown = "misses_diagonal", Shown(case.left, 2)
    elif square in best.moves[2:HORIZON:2]:
        act, shown = "misses_spare_x_square", Shown(1 << square)
    else:
        return
    contrast = Contrast(case.move_discs(1.5), missed=best.move)
    squares, details = {"square": square}, {"moves": case.left.bit_count()}
    yield Finding(act, 0.45, contrast, shown, Shown(diagonal), trials, squares, details)


def misses_cut(case: Comparison) -> Iterator[Finding]:
    """The best move gets a disc onto a diagonal that the opponent holds, and so wins its corner."""
    played, best = case.played, case.best
    diagonal = controlled_diagonal(case.position, case.opponent)
    if diagonal & best.flipped and not diagonal & played.changed(0):
        trials, shown = [Trial(best=copied(best.after, case.position, diagonal))], Shown(diagonal)
        for corner in squares_of(passed(best.after).legal_squares() & diagonal):
            if corner in best.corners(0):
                contrast = Contrast(CORNER_DISCS + case.edges_lost, missed=corner)
                yield Finding(
                    "misses_cut", 1.05, contrast, shown, shown, trials, {"corner": corner}
                )


RULES: Final = (
    gives_corner,
    loses_corner_by_force,
    beside_empty_corner,
    misses_corner,
    gives_diagonal,
    misses_diagonal,
    misses_cut,
)
