"""The edges: wedges, edges that change hands, and stable discs."""

from collections.abc import Iterator
from typing import Final

from othello.coach.causes.comparison import LEAST_SHARE, Comparison, Finding, Shown, Trial, copied
from othello.coach.causes.discs import is_corner, is_wedge, named_edges, side_of, stable_discs
from othello.model import PASS, Move

LONG_RUN: Final = 3  # discs along an edge: a reply that flips so many needs no more proof
EDGE_GAP: Final = 4  # discs of the mover's lead on an edge, where the lines end
STABLE_GAP: Final = 4


def _edge_at_stake(case: Comparison, move: Move) -> tuple[str, int] | None:
    """The edge that `move` is on, if the lines leave it in clearly different hands."""
    side = None if move == PASS else side_of(move, case.size)
    if side is None or is_corner(move, case.size) or case.edges_lost < EDGE_GAP / 2:
        return None
    edge = named_edges(case.size)[side]
    least = max(EDGE_GAP, LEAST_SHARE * case.loss if case.solved else 0)
    return (side, edge) if case.lost_on(edge) >= least else None


def allows_wedge(case: Comparison) -> Iterator[Finding]:
    played, best = case.played, case.best
    for ply, square in played.turns(1, 4):
        stake = _edge_at_stake(case, square)
        if not stake or not is_wedge(played.after, square) or square in best.moves[1:6:2]:
            continue
        side, edge = stake
        if best.move == square or not is_wedge(best.after, square):
            act = "leaves_gap" if best.move == square else "allows_wedge"
            trial = Trial(copied(played.after, best.after, edge))
            shown = Shown(plies=ply + 1)
            yield Finding(act, 0.9, shown, Shown(), trial, {"gap": square}, {"side": side})


def misses_wedge(case: Comparison) -> Iterator[Finding]:
    best, stake = case.best, _edge_at_stake(case, case.best.move)
    if stake and is_wedge(case.position, best.move) and best.move not in case.played.moves[::2]:
        side, edge = stake
        trial = Trial(copied(case.played.after, best.after, edge))
        yield Finding("misses_wedge", 0.9, Shown(), Shown(edge), trial, details={"side": side})


def loses_edge(case: Comparison) -> Iterator[Finding]:
    """The reply flips discs along an edge, which the best move prevents."""
    played, best, reply = case.played, case.best, case.played.reply
    if reply == PASS or len(best.moves) < 2:
        return
    for side, edge in named_edges(case.size).items():
        taken = played.after.flips(reply) & edge
        if not taken or best.after.flips(reply) & edge or case.lost_on(edge) < 0:
            continue
        if taken & played.changed(2):
            continue  # the mover takes them straight back
        discs = taken.bit_count()
        is_clear = discs >= LONG_RUN or (discs > 1 and _edge_at_stake(case, reply))
        if is_clear or (case.is_midgame and case.lost_on(edge) > 0):
            trial, squares = Trial(played.after, barred=1 << reply), {"reply": reply}
            details: dict[str, int | str] = {"side": side, "discs": discs}
            weight = 0.79 if is_clear else 0.51
            act = "edge_taken_first" if reply == best.move else "edge_taken"
            yield Finding(act, weight, Shown(taken, 2), Shown(), trial, squares, details)


def loses_edge_square(case: Comparison) -> Iterator[Finding]:
    """The reply takes the edge square that was best."""
    played, best = case.played, case.best
    if played.reply != best.move or best.reply == played.move or len(best.moves) < 2:
        return
    if stake := _edge_at_stake(case, played.reply):
        side, edge = stake
        trial, squares = Trial(played.after, barred=1 << played.reply), {"reply": played.reply}
        both = Shown(edge, 2), Shown(edge)
        yield Finding("edge_square", 0.66, *both, trial, squares, {"side": side})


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
        if gap < STABLE_GAP - 1 or case.lost_on(made) < STABLE_GAP or case.edges_lost < 0:
            continue
        details, shown = {"discs": made.bit_count()}, Shown(made, ply + 1)
        if ply:
            trial, squares = Trial(played.after, barred=1 << played.reply), {"reply": played.reply}
            yield Finding(act, 0.75, shown, Shown(), trial, squares, details)
        else:
            trial = Trial(copied(played.after, best.after, made))
            yield Finding(act, 0.75, Shown(), shown, trial, details=details)


RULES: Final = (allows_wedge, misses_wedge, loses_edge, loses_edge_square, loses_stable_discs)
