"""How a game ends. Where both lines are solved, the discs that they differ by are accounted for.

Each account is a corner, an edge, a region, a pass or one long flip, with the move that brings it
about. The further off that move is, the less plain is the account.
"""

from collections.abc import Iterator
from functools import reduce
from math import inf
from operator import or_
from typing import Final

from othello.coach.causes.comparison import (
    EDGE_DISC,
    LEAST_SHARE,
    SOON,
    Comparison,
    Continuation,
    Contrast,
    Finding,
    Shown,
)
from othello.coach.causes.discs import named_edges, regions
from othello.coach.words import place_of
from othello.engines.score import Kind
from othello.model import PASS, Color

MOST_SHARE: Final = 3  # of the loss: most of a larger account comes back elsewhere, as a trade
FADE: Final = 0.9  # for each ply: what lies further on is less surely the move's doing
FURTHEST: Final = 3  # the fourth ply: what happens later is a result, not a cause
LONGEST_WIPE_OUT: Final = 4  # of the mover's moves: a later one only restates the score
LARGEST_REGION: Final = 5  # in anything larger, nobody counts who plays last
COUNTABLE: Final = 11  # empty squares: with more, nobody sees which flips will stay
LONG_FLIP: Final = 3  # discs
WIPE_OUT: Final = 9  # outweighs everything else, however far on it lies


def _wiped_out(line: Continuation) -> Color | None:
    """The side that ends `line` with no discs, if the line is forced on it."""
    victim = next((color for color in Color if not line.end.discs(color)), None)
    had_choices = any(b.turn is victim and len(b.legal_moves()) > 1 for b in line.boards[1:])
    is_sure = line.score.kind is not Kind.ESTIMATE or abs(line.score.value) >= line.end.size**2
    return victim if is_sure or not had_choices else None


def wipe_outs(case: Comparison) -> Iterator[Finding]:
    played, best = case.played, case.best
    here, there, everything = _wiped_out(played), _wiped_out(best), Contrast(inf)
    if here is case.color and there is not case.color and played.count(0) <= LONGEST_WIPE_OUT:
        shown, squares = Shown(plies=len(played.moves)), {"reply": played.reply}
        yield Finding("allows_wipe_out", WIPE_OUT, everything, shown, Shown(), squares=squares)
    elif there is case.opponent and here is not case.opponent and best.count(0) <= LONGEST_WIPE_OUT:
        act = "misses_wipe_out" if len(best.moves) == 1 else "misses_forced_wipe_out"
        yield Finding(act, WIPE_OUT, everything, Shown(), Shown(plies=len(best.moves)))


def _plain(case: Comparison, discs: int, ply: int, furthest: int = FURTHEST) -> float:
    """How plain an account of so many discs is, if its move is at `ply`. 0 if it is no reason."""
    share = discs / case.loss
    if share < LEAST_SHARE or ply > furthest or (ply > 1 and share > MOST_SHARE):
        return 0
    return 1.15 * FADE**ply


def _kept(line: Continuation, ply: int) -> int:
    """The discs that the move at `ply` places or flips, and no later move flips back."""
    later = (line.changed(each) for each in range(ply + 1, len(line.moves)))
    return line.changed(ply) & ~reduce(or_, later, 0)


def corners(case: Comparison) -> Iterator[Finding]:
    """A corner that changes hands, with the edges that meet in it."""
    played, best = case.played, case.best
    for corner, ply in played.corners(1, SOON).items():
        own_ply = best.corners(0).get(corner)
        if own_ply is None or best.after.flips(corner):
            continue
        sides = [edge for edge in named_edges(case.size).values() if edge >> corner & 1]
        beside = reduce(or_, sides)
        discs = min(case.lost_on(beside), case.edges_lost)
        changing = beside & played.end.discs(case.opponent) & best.end.discs(case.color)
        opening = ply - 1  # back to the move that puts the corner within the opponent's reach
        while opening and played.boards[opening].with_turn(case.opponent).flips(corner):
            opening -= 1
        if changing.bit_count() < LONG_FLIP or not (plain := _plain(case, discs, opening + 1)):
            continue
        if not own_ply:
            act = "corner_left"
        elif not opening:
            act = "corner_let_go"
        elif opening == 1:
            act = "corner_forced"
        else:
            continue
        squares = {"corner": corner, "opening": played.moves[opening]}
        shown = Shown(changing, ply + 1), Shown(changing, own_ply + 1)
        details = {"discs": changing.bit_count() - 1}
        yield Finding(act, plain, Contrast(discs), *shown, (), squares, details)


def _edge_account(case: Comparison, edge: int) -> int:
    """The discs that an edge accounts for, unless the other edges give them back."""
    return EDGE_DISC * min(case.lost_on(edge), case.edges_lost + 2)


def edges(case: Comparison) -> Iterator[Finding]:
    """An edge that the best move takes for good, and that the opponent gets otherwise."""
    played, best = case.played, case.best
    for side, edge in named_edges(case.size).items():
        taken = _kept(best, 0) & edge
        discs = _edge_account(case, edge)
        plain = _plain(case, discs, 0)
        kept = (played.end.discs(case.color) & edge).bit_count()
        if plain and taken.bit_count() - kept >= LONG_FLIP:
            details: dict[str, int | str] = {"side": side, "discs": taken.bit_count(), "kept": kept}
            shown = Shown(edge, len(played.moves)), Shown(taken)
            contrast = Contrast(discs, missed=best.move)
            yield Finding("edge_missed", plain, contrast, *shown, details=details)


def captures(case: Comparison) -> Iterator[Finding]:
    """An edge that ends with the opponent, after a capture that the best line does not allow."""
    played, best = case.played, case.best
    changing = played.end.discs(case.opponent) & best.end.discs(case.color)
    for side, edge in named_edges(case.size).items():
        discs = _edge_account(case, edge)
        here, there = ((line.end.discs(case.color) & edge).bit_count() for line in (played, best))
        for ply, square in played.turns(1, FURTHEST + 1):
            taken = _kept(played, ply) & edge
            if square in best.moves[1::2] and best.changed(best.moves.index(square)) & taken:
                continue
            if (taken & changing).bit_count() >= LONG_FLIP and (plain := _plain(case, discs, ply)):
                details: dict[str, int | str] = {"side": side, "discs": taken.bit_count()}
                details |= {"kept": here, "won": there}
                shown, squares = (Shown(taken, ply + 1), Shown(changing & edge)), {"square": square}
                yield Finding(
                    "edge_lost", 0.8 * plain, Contrast(discs), *shown, (), squares, details
                )


def _last_ply_in(region: int, line: Continuation) -> int | None:
    """The ply that fills the region's last square, if the line goes that far."""
    plies = [ply for ply, move in enumerate(line.moves) if move != PASS and region >> move & 1]
    return plies[-1] if len(plies) == region.bit_count() else None


def parity(case: Comparison) -> Iterator[Finding]:
    """The last move in a small region that one of the two moves enters changes sides."""
    played, best = case.played, case.best
    for region in regions(case.position):
        here, there = _last_ply_in(region, played), _last_ply_in(region, best)
        if here is None or there is None or here % 2 <= there % 2 or there > SOON:
            continue
        size = region.bit_count()
        largest = LARGEST_REGION if case.position.empties <= COUNTABLE else 1
        if size > largest or not region & (1 << played.move | 1 << best.move):
            continue
        discs = case.lost_on(region | _kept(played, here) | _kept(best, there))
        if not (plain := _plain(case, discs, min(here, there + 1) * 2 // 3)):
            continue
        theirs, own = ((_kept(*at) & ~region).bit_count() for at in ((played, here), (best, there)))
        if size == 1 and max(theirs, own) < 1:
            continue
        if size == 1:
            act = "leaves_lone_square" if theirs > own else "misses_lone_square"
        elif not region >> best.move & 1 and size % 2 == 0:
            act = "enters_even_region"
        elif not region >> played.move & 1 and size % 2:
            act = "leaves_odd_region"
        else:
            act = "loses_last_move"
        details: dict[str, int | str] = {
            "size": size,
            "place": place_of(region, case.size),
            "discs": max(theirs, own),
        }
        shown = Shown(region, here + 1), Shown(region, there + 1)
        squares = {"last": played.moves[here]}
        yield Finding(act, plain * 1.05, Contrast(discs), *shown, (), squares, details)


def early_passes(case: Comparison) -> Iterator[Finding]:
    """A side has to pass on its very next turn, in one line only. This needs no solver."""
    played, best = case.played, case.best
    if case.solved and case.turns_lost <= 0:
        return  # the other side passes later, which gives the move back
    plain, contrast = 1.25 if case.solved else 0.8, Contrast(max(case.loss, 1))
    passes_anyway = PASS in (*best.moves[:3], *best.moves[4:5])
    if played.moves[2:3] == (PASS,) and played.at(3) != PASS and not passes_anyway:
        squares = {"before": played.reply, "next": played.moves[3]}
        yield Finding("must_pass", plain, contrast, Shown(plies=4), Shown(), (), squares)
    if best.after.must_pass and not played.after.must_pass and best.at(2) != PASS:
        shown = Shown(plies=2), Shown(plies=3)
        yield Finding("misses_pass", plain, contrast, *shown, (), {"next": best.at(2)})


def passes(case: Comparison) -> Iterator[Finding]:
    """Passes that give the mover more of the last moves, and what the moves around them flip."""
    played, best = case.played, case.best
    plies = [ply for ply in range(1, len(best.moves), 2) if best.moves[ply] == PASS]
    if not plies or case.turns_lost <= 0 or PASS in played.moves[1 : plies[0] + 3 : 2]:
        return
    flipped = reduce(or_, (_kept(best, ply + step) for ply in plies for step in (-1, 1)))
    ply, discs = plies[0], case.lost_on(flipped)
    if ply > 1 and (plain := 1.1 * _plain(case, discs, ply, furthest=SOON)):
        squares = {"before": best.moves[ply - 1], "next": best.at(ply + 1)}
        shown = Shown(plies=2), Shown(0, ply + 2)
        yield Finding("misses_later_pass", plain, Contrast(discs), *shown, (), squares)


def long_flips(case: Comparison) -> Iterator[Finding]:
    """The reply or the best move flips discs that stay, and that end the other way otherwise."""
    played, best, reply = case.played, case.best, case.played.reply
    theirs, own = _kept(played, 1) & ~played.after.empty, _kept(best, 0) & best.flipped
    if reply == best.move and case.is_late and theirs.bit_count() >= LONG_FLIP:
        act, ply, shown = "leaves_long_flip", 0, (Shown(theirs, 2), Shown(own))
    elif case.position.empties > COUNTABLE:
        return
    elif theirs and reply != best.move and not best.after.flips(reply) & theirs:
        act, ply, shown = "allows_long_flip", 1, (Shown(theirs, 2), Shown())
    elif own and not own & played.changed_by(0):
        act, ply, shown = "misses_long_flip", 0, (Shown(own), Shown(own))
    else:
        return
    changing = played.end.discs(case.opponent) & best.end.discs(case.color)
    won = ((shown[0].squares | shown[1].squares) & changing).bit_count()
    if won >= LONG_FLIP and (plain := _plain(case, 2 * won, ply)):
        details = {"discs": theirs.bit_count(), "own_discs": own.bit_count()}
        yield Finding(act, 0.7 * plain, Contrast(2 * won), *shown, (), {"reply": reply}, details)


ACCOUNTS: Final = (corners, edges, captures, parity, passes, long_flips)
