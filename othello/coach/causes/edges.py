"""The edges: wedges, captures along an edge, and stable discs."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import (
    EDGE_DISC,
    LEAST_SHARE,
    Comparison,
    Contrast,
    Finding,
    Shown,
    Trial,
)
from othello.coach.causes.discs import (
    copied,
    is_corner,
    is_wedge,
    named_edges,
    new_safe_squares,
    passed,
    side_of,
    stable_discs,
)
from othello.model import PASS, Move

LONG_RUN: Final = 3  # discs along an edge
EDGE_GAP: Final = 4  # discs of the mover's lead on an edge, where the lines end
STABLE_GAP: Final = 4


def _edge_of(move: Move, size: int) -> tuple[str, int]:
    """The name and the squares of the edge that a move is on. A corner counts as on none."""
    side = None if move == PASS or is_corner(move, size) else side_of(move, size)
    return (side, named_edges(size)[side]) if side else ("", 0)


def _changes_hands(case: Comparison, edge: int) -> bool:
    least = max(EDGE_GAP, min(case.size, LEAST_SHARE * case.loss) if case.solved else 0)
    return case.edges_lost >= EDGE_GAP / 2 and case.lost_on(edge) >= least


def _edge_discs(case: Comparison, edge: int) -> float:
    return case.lost_on(edge) * EDGE_DISC


def _capture_discs(case: Comparison, edge: int, taken: int) -> float:
    """What a capture costs: the difference on its edge, as far as so few discs can explain that."""
    return max(0, min(_edge_discs(case, edge), 2 * EDGE_DISC * taken.bit_count()))


def allows_wedge(case: Comparison) -> Iterator[Finding]:
    played, best = case.played, case.best
    for ply, square in played.turns(1, 4):
        side, edge = _edge_of(square, case.size)
        is_wedged = is_wedge(played.after, square) and is_wedge(played.boards[ply], square)
        if not is_wedged or square in best.moves[1:6:2]:
            continue
        if best.move != square and is_wedge(best.after, square):
            continue
        act, squares = "leaves_gap" if best.move == square else "allows_wedge", {"gap": square}
        discs, plies = _edge_discs(case, edge), ply + 1
        for corner, at in played.corners(ply + 2).items():
            is_along = edge >> corner & 1 and played.boards[at].flips(corner) & edge
            if is_along and case.corner_discs(corner) and not played.after.flips(corner):
                squares["corner"], discs, plies = corner, case.corner_discs(corner), at + 1
        if "corner" in squares:
            act += "_to_corner"
        elif case.lead(played.end, edge) >= 0 or not _changes_hands(case, edge):
            continue
        trials, contrast = [Trial(copied(played.after, best.after, edge))], Contrast(discs, square)
        shown = Shown(plies=plies), Shown()
        yield Finding(act, 1, contrast, *shown, trials, squares, {"side": side})


def misses_wedge(case: Comparison) -> Iterator[Finding]:
    played, best = case.played, case.best
    side, edge = _edge_of(best.move, case.size)
    is_missed = is_wedge(case.position, best.move) and best.move not in played.moves[::2]
    if is_missed and _changes_hands(case, edge):
        trials = [Trial(copied(played.after, best.after, edge))]
        contrast, shown = Contrast(_edge_discs(case, edge)), (Shown(), Shown(edge))
        yield Finding("misses_wedge", 1, contrast, *shown, trials, {}, {"side": side})


def allows_capture(case: Comparison) -> Iterator[Finding]:
    """The reply captures along an edge, either for good or at no cost. The best move stops it."""
    played, best, reply = case.played, case.best, case.played.reply
    side, edge = _edge_of(reply, case.size)
    taken = played.changed(1) & edge & ~played.after.empty
    if not taken or reply == best.reply or len(best.moves) < 2:
        return
    if best.after.flips(reply) & edge or taken & played.changed(2):
        return
    if taken & best.changed_by(1, 4) and taken.bit_count() > 1:
        return  # they are captured after the best move too
    discs, opened = taken.bit_count(), new_safe_squares(played.after, reply).bit_count()
    is_kept = case.lost_on(edge) > 0 and not taken & played.changed_by(2)
    is_free = opened <= 2 and case.is_midgame and not best.changed(1) & edge & 1 << best.move
    is_won = is_kept and (discs >= LONG_RUN or (discs > 1 and _changes_hands(case, edge)))
    was_threat, is_new_disc = passed(case.position).flips(reply) & edge, taken >> played.move & 1
    if reply == best.move and is_kept and is_new_disc and not was_threat and (is_won or is_free):
        act = "wrong_edge_square"
    elif reply == best.move and is_won and was_threat:
        act = "edge_taken_first"
    elif reply == best.move and is_free and was_threat:
        act = "edge_attack_first"
    elif is_free and reply != best.move:
        is_ignored = was_threat and best.flipped & edge and not is_new_disc
        act = "edge_attack_ignored" if is_ignored else "edge_disc_taken"
    elif is_won:
        act = "edge_taken"
    else:
        return
    cost = is_free * case.move_discs() + is_kept * _capture_discs(case, edge, taken)
    details: dict[str, int | str] = {"side": side, "discs": discs, "opened": opened}
    trials = [case.without_reply, *[case.spare_reply] * is_free]
    trials += [case.spare_move] * (reply == best.move)
    if case.solved and is_won and _changes_hands(case, edge):
        trials = []  # the two last boards show it
    shown = Shown(taken, 2), Shown(best.flipped & edge)
    yield Finding(
        act, 0.87, Contrast(cost, allowed=reply), *shown, trials, {"reply": reply}, details
    )


def misses_capture(case: Comparison) -> Iterator[Finding]:
    """The best move captures along an edge at no cost, and the opponent soon takes that away."""
    played, best = case.played, case.best
    side, edge = _edge_of(best.move, case.size)
    taken = best.flipped & edge
    if not taken or taken & best.changed(1) or best.move in played.moves[::2]:
        return
    opened = case.new_squares[1].bit_count()
    for ply, square in played.turns(1, 6 if opened <= 1 else 0):
        before, after = passed(played.boards[ply]), played.boards[ply + 1]
        if played.changed(ply + 1) & edge:
            return  # the mover gets another capture there
        if edge >> square & 1 and before.flips(best.move) & edge & ~after.flips(best.move):
            details: dict[str, int | str] = {"side": side, "discs": taken.bit_count()}
            details["opened"] = opened
            trials = [Trial(copied(played.after, best.after, edge)), case.spare_move]
            trials += [case.without_reply] * (ply == 1)
            plain = 0.86 if played.reply == best.move else 0.75
            shown = Shown(plies=ply + 1), Shown(taken)
            cost = case.move_discs() + _capture_discs(case, edge, taken)
            contrast = Contrast(cost, missed=best.move)
            yield Finding(
                "misses_capture", plain, contrast, *shown, trials, {"square": square}, details
            )


def misses_edge(case: Comparison) -> Iterator[Finding]:
    """The best move captures along an edge and keeps the discs. The line played never gets them."""
    played, best = case.played, case.best
    side, edge = _edge_of(best.move, case.size)
    taken = best.flipped & edge
    if not taken or played.first_of(1 << best.move, 0) is not None:
        return
    if taken & (best.changed_by(1) | played.changed_by(0)):
        return
    moves, opened = map(int.bit_count, case.new_squares)
    is_free = case.is_midgame and opened <= 1 and opened < moves
    if is_free or _changes_hands(case, edge):
        act = "misses_free_capture" if is_free else "misses_edge"
        trials = [Trial(copied(played.after, best.after, edge)), *[case.spare_move] * is_free]
        cost = is_free * case.move_discs() + _capture_discs(case, edge, taken)
        details: dict[str, int | str] = {"side": side, "discs": taken.bit_count()}
        details |= {"opened": opened, "moves": moves}
        contrast = Contrast(cost, missed=best.move)
        yield Finding(act, 0.6, contrast, Shown(taken), Shown(taken), trials, {}, details)


def loses_stable_discs(case: Comparison) -> Iterator[Finding]:
    """The reply, or else the best move, makes several discs stable that the other line loses."""
    played, best = case.played, case.best
    for line, rival, ply, act in (
        (played, best, 1, "gives_stable"),
        (best, played, 0, "misses_stable"),
    ):
        if line.at(ply) == PASS or is_corner(line.at(ply), case.size):
            continue
        made, otherwise = (
            each.changed(ply) & stable_discs(each.boards[ply + 1]) if each.changed(ply) else 0
            for each in (line, rival)
        )
        gap = made.bit_count() - otherwise.bit_count()
        least = max(STABLE_GAP, LEAST_SHARE * case.loss if case.solved else 0)
        if gap < STABLE_GAP - 1 or case.lost_on(made) < least or case.edges_lost < 0:
            continue
        details, shown = {"discs": made.bit_count()}, Shown(made, ply + 1)
        if ply and (played.reply == best.move or best.after.flips(played.reply) & made):
            continue  # the square is the point, or the same reply gains them after the best move
        contrast = Contrast(_edge_discs(case, made))
        if ply:
            trials, squares = [case.without_reply], {"reply": played.reply}
            yield Finding(act, 0.75, contrast, shown, Shown(), trials, squares, details)
        else:
            trials = [Trial(copied(played.after, best.after, made))]
            yield Finding(act, 0.75, contrast, Shown(), shown, trials, {}, details)


RULES: Final = (
    allows_wedge,
    misses_wedge,
    allows_capture,
    misses_capture,
    misses_edge,
    loses_stable_discs,
)
