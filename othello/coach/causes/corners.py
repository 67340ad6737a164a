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
        if _corners_lost(case) < (ply > 1) and case.edges_lost < 1:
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
        plain = 0.8 if case.solved and ply > 1 else 1.3  # what was taken first may matter more
        yield Finding(act, plain, contrast, shown, Shown(), trials, squares)


def loses_corner_by_force(case: Comparison) -> Iterator[Finding]:
    """The reply attacks a corner, which falls on the turn after."""
    played = case.played
    for corner in played.corners(3, 4):
        attacked = passed(played.boards[2]).flips(corner) & played.changed(3)
        if PASS in played.moves[:3] or not attacked or played.after.flips(corner):
            continue
        if corner == case.best.move or case.best.after.flips(corner) or _is_repaid(case):
            continue
        if _corners_lost(case) < 1 and case.edges_lost < 1:
            continue  # another comes back
        if case.solved and corner in case.best.corners(1, None):
            continue
        kind = _square_jumped(case, corner, attacked)
        act = f"{kind}_attacked" if kind else "allows_attack"
        trials = [case.settled(corner, case.opponent), case.without_reply]
        squares = {"corner": corner, "reply": played.reply}
        contrast = Contrast(case.corner_discs(corner))
        yield Finding(act, 1.1, contrast, Shown(plies=4), Shown(), trials, squares)


def _risked_corner(case: Comparison) -> Move | None:
    """The empty corner beside the move played, if the mover never gets it and the best is safe."""
    played, best = case.played, case.best
    corner, other = (empty_corner_beside(line.move, case.position) for line in (played, best))
    if corner in (other, best.move, *played.corners(0, None)) or best.corners(1, 4) or case.offered:
        return None
    return corner


def _is_early(case: Comparison) -> bool:
    return case.position.empties > EARLY_SHARE * case.size**2


def _beside_corner(case: Comparison, act: str, plain: float, plies: int, corner: Move) -> Finding:
    trials = case.unplaced, case.settled(corner, case.color), case.settled(corner, case.opponent)
    contrast, squares = Contrast(case.corner_discs(corner)), {"corner": corner}
    if plies == 2:
        squares["reply"] = case.played.reply
    return Finding(act, plain, contrast, Shown(plies=plies), Shown(), trials, squares)


def square_is_jumped(case: Comparison) -> Iterator[Finding]:
    """The move touches an empty corner, which the opponent later takes by jumping over it."""
    played, corner = case.played, _risked_corner(case)
    if corner is None or (ply := played.corners(1, LAST_CHANCE).get(corner)) is None:
        return
    kind, side = _square_jumped(case, corner, played.changed(ply)), side_of(played.move, case.size)
    is_direct = ply < SOON or not side or side == side_of(played.reply, case.size)
    if not kind or _is_repaid(case) or not (ply <= 3 or (case.is_midgame and is_direct)):
        return
    if _is_early(case) and not side:
        yield _beside_corner(case, f"{kind}_falls", 1.2, ply + 1, corner)
    elif corner not in case.best.corners(1, None):
        plain = 0.9 if _is_early(case) or ply <= SOON else 0.7
        yield _beside_corner(case, f"{kind}_falls", plain, ply + 1, corner)


def square_is_exposed(case: Comparison) -> Iterator[Finding]:
    """The move touches an empty corner, which the opponent is in no hurry to take."""
    played, best, corner = case.played, case.best, _risked_corner(case)
    if corner is None or empty_corner_beside(best.move, case.position) is not None:
        return
    ply, side = played.corners(1, LAST_CHANCE).get(corner), side_of(played.move, case.size)
    if ply and _square_jumped(case, corner, played.changed(ply)):
        return
    if case.is_late or (side and not _is_early(case)):
        return
    is_reached = any(board.with_turn(case.opponent).flips(corner) for board in played.boards)
    threatened = passed(played.boards[2]).flips(corner) if len(played.moves) > 1 else 0
    if kind := _square_jumped(case, corner, played.after.flips(corner)):
        if not best.after.flips(corner):
            yield _beside_corner(case, f"{kind}_opens", 1.1, 1, corner)
    elif kind := _square_jumped(case, corner, threatened):
        yield _beside_corner(case, f"{kind}_threatened", 0.8 if side else 1, 2, corner)
    elif _is_early(case) and not side and is_reached and played.move not in best.moves[:HORIZON]:
        yield _beside_corner(case, "x_square_early", 1, 1, corner)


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
    if empty_corner_beside(reply, case.position) in played.corners(0, SOON):
        return
    squares, opening = {"reply": reply}, played.changed(1) & played.flipped & ~best.flipped
    if reply == best.move:
        act = "leaves_diagonal"
    elif opening and not best.after.flips(reply) | case.undone(opening).flips(reply):
        act, squares["disc"] = "flip_gives_diagonal", squares_of(opening)[0]
    elif best.after.flips(reply) and not diagonal & best.after.play(reply).own:
        return  # the diagonal is lost either way, and it is an edge that guards the corner
    else:
        act = "gives_diagonal"
    trials, shown = (case.without_reply, case.spare_reply), (Shown(diagonal, 2), Shown(diagonal))
    yield Finding(act, 0.9, Contrast(case.move_discs(1.5), reply), *shown, trials, squares)


def misses_diagonal(case: Comparison) -> Iterator[Finding]:
    """The best move is an X-square that takes its whole diagonal, and keeps the corner closed."""
    played, best, diagonal = case.played, case.best, safe_x_square(case.position, case.best.move)
    if not diagonal or best.reply == PASS or (diagonal & best.changed(1) and best.corners(1, SOON)):
        return
    here, there = case.new_squares
    if case.runs_short:
        act, shown = "misses_diagonal", Shown(case.left, 2)
    elif played.move in best.moves[2:HORIZON:2]:
        act, shown = "misses_spare_x_square", Shown(1 << played.move)
    elif here.bit_count() > there.bit_count():
        act, shown = "misses_x_square", Shown(here)
    else:
        return
    inner = diagonal & best.after.opponent & ~around(geometry(case.size).corners, case.size)
    cut = best.after._replace(own=best.after.own | inner, opponent=best.after.opponent & ~inner)
    trials, squares = (Trial(best=cut), case.spare_reply), {"square": played.move}
    contrast = Contrast(case.move_discs(1.5), missed=best.move)
    details = {"moves": case.left.bit_count(), "opened": here.bit_count()}
    yield Finding(act, 0.45, contrast, shown, Shown(diagonal), trials, squares, details)


def misses_cut(case: Comparison) -> Iterator[Finding]:
    """The best move gets a disc onto a diagonal that the opponent holds, and so wins its corner."""
    played, best = case.played, case.best
    diagonal = controlled_diagonal(case.position, case.opponent)
    if diagonal & best.flipped and not diagonal & played.changed(0):
        trials, shown = [Trial(best=copied(best.after, case.position, diagonal))], Shown(diagonal)
        for corner in squares_of(passed(best.after).legal_squares() & diagonal):
            if corner in best.corners(0) and corner not in played.corners(0, None):
                contrast = Contrast(CORNER_DISCS + case.edges_lost, missed=corner)
                yield Finding(
                    "misses_cut", 1.05, contrast, shown, shown, trials, {"corner": corner}
                )


RULES: Final = (
    gives_corner,
    loses_corner_by_force,
    square_is_jumped,
    square_is_exposed,
    misses_corner,
    gives_diagonal,
    misses_diagonal,
    misses_cut,
)
