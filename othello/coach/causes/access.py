"""Access: who is able to play a good square, and who gets there first."""

from typing import Final

from othello.coach.causes.comparison import HORIZON, Comparison, Shown
from othello.coach.causes.discs import around, edges, frontier_flips, is_corner, regions
from othello.coach.causes.faults import Fault, Reason
from othello.coach.causes.mobility import quietness
from othello.coach.words import place_of
from othello.model import PASS

REGION_GAP: Final = 5  # discs of the mover's lead in and around a region, where the lines end
LARGEST_REGION: Final = 7  # in anything larger, nobody counts who can play, or who plays last


def gives_key_square(case: Comparison) -> Reason | None:
    """The opponent's best answer is the square that the mover should have taken."""
    square = case.best.move
    if case.played.reply != square or case.best.reply == case.played.move:
        return None
    if case.ground_lost < 0 or not case.is_midgame:
        return None
    flipped_back = case.best.after.flips(case.best.reply) & edges(case.size)
    if is_corner(square, case.size) or flipped_back >> square & 1:
        return None  # a disc on an edge that is flipped straight back has taken nothing
    return case.reason(
        Fault.KEY_SQUARE,
        3.6,
        fault=f"{case.name} lets {case.other} take {case.better}. That is a key square: the best "
        "move for whichever side gets there first.",
        remedy=f"{case.better} takes a key square, which {case.other_does('want')} too.",
        idea=f"Ask where {case.other} would like to play, and go there first.",
        played=Shown(1 << square, 2),
        best=Shown(1 << square),
    )


def gives_access(case: Comparison) -> Reason | None:
    """The opponent answers with a quiet move that the best would have denied, for a louder one."""
    played, best = case.played, case.best
    if not case.is_midgame or PASS in (played.reply, best.reply) or played.reply == best.move:
        return None
    if best.after.flips(played.reply) or is_corner(played.reply, case.size):
        return None
    if played.reply in best.moves[3:4]:
        return None  # it is only put off for a turn
    quiet, louder = (frontier_flips(line.after, line.reply).bit_count() for line in (played, best))
    if quiet > 1 or louder <= quiet or case.ground_lost < 0:
        return None
    name = case.square(played.reply)
    if case.position.with_turn(case.opponent).flips(played.reply):
        remedy = f"{case.better} takes access away: {case.other} can no longer play {name}."
    else:
        remedy = f"{case.better} does not open {name}, so {case.other} cannot play there yet."
    return case.reason(
        Fault.GIVES_ACCESS,
        2.2 + 0.6 * (louder - quiet),
        fault=f"{case.name} lets {case.other} play {name}. For {case.other} that is a quiet move, "
        f"which opens up little: {quietness(played.after, played.reply)}.",
        remedy=remedy,
        idea=f"Find the move that leaves {case.other} no quiet answer.",
        played=Shown(1 << played.reply, 2),
        best=Shown(1 << played.reply),
    )


def loses_access_to_square(case: Comparison) -> Reason | None:
    """The best square is a quiet move, and after the answer the mover can no longer play it."""
    square = case.best.move
    for plies, played, best in case.boards(2):
        if not played.empty >> square & 1 or played.flips(square):
            return None
        if square in case.played.moves[:HORIZON:2] or is_corner(square, case.size):
            return None
        if frontier_flips(case.position, square).bit_count() > 1:
            return None
        if case.mobility_lost < 1 or case.ground_lost < 0 or not case.is_midgame:
            return None
        if not best.flips(case.played.move) and best.empty >> case.played.move & 1:
            return None  # whichever is played, the other is lost
        return case.reason(
            Fault.LOSES_ACCESS,
            3,
            fault=f"{case.name} loses access to a good square: {case.then(case.played, plies)}"
            f"{case.mover} can no longer play {case.better}.",
            remedy=f"{case.better} is a quiet move: {quietness(case.position, square)}. "
            "It may not be open later.",
            idea="One of your good moves will not wait. Play it while you can.",
            played=Shown(1 << square, plies),
            best=Shown(1 << square),
        )
    return None


def loses_access_to_region(case: Comparison) -> Reason | None:
    """The mover is shut out of a small region that the opponent can enter."""
    for plies, played, best in case.boards(2):
        for region in regions(played):
            if not 2 <= region.bit_count() <= LARGEST_REGION or region & played.legal_squares():
                continue
            theirs_alone = region & played.with_turn(case.opponent).legal_squares()
            otherwise_open = region & best.empty == region and region & best.legal_squares()
            lost = case.lost_on(around(region, case.size))
            if theirs_alone and otherwise_open and lost >= REGION_GAP and case.ground_lost >= 0:
                place = place_of(region, case.size)
                return case.reason(
                    Fault.LOSES_ACCESS,
                    4,
                    fault=f"{case.name} shuts {case.mover} out: {case.then(case.played, plies)}"
                    f"{case.mover_has} no move in the empty region at the {place}, and "
                    f"{case.other} can play there.",
                    remedy=f"{case.better} keeps access: "
                    f"{case.then(case.best, plies)}{case.mover} can "
                    f"play in the region at the {place}.",
                    idea="Make sure that you will be able to play in every empty region.",
                    played=Shown(region, plies),
                    best=Shown(region, plies),
                )
    return None


RULES: Final = (gives_key_square, gives_access, loses_access_to_square, loses_access_to_region)
