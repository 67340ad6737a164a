"""Help during a game: a hint in three steps, and a warning before a blunder."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from othello.coach.causes.discs import (
    around,
    empty_corner_beside,
    frontier_discs,
    long_diagonals,
    named_edges,
)
from othello.coach.causes.faults import Fault, Reason
from othello.coach.causes.reasons import explain_without_answer, reasons, with_causes, worse_moves
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import cost, part_of_board, sentence, standing
from othello.engines.events import Variation
from othello.model import PASS, Move, Position, move_name
from othello.model.geometry import geometry

RIVALS: Final = 3  # how many worse moves a hint compares the best with


class HintStep(NamedTuple):
    """A sentence, the squares to tint while it shows, and the move once it is given away."""

    text: str
    squares: int = 0
    move: Move | None = None


MUST_PASS = HintStep("No square flips a disc, so you have to pass.", 0, PASS)


def where_to_look(move: Move, size: int) -> HintStep:
    place, quarter = part_of_board(move, size)
    return HintStep(f"Look at the {place} of the board.", quarter)


def hint(
    position: Position,
    lines: Sequence[Variation],
    tested: Sequence[Verdict],
    known: Verdict | None = None,
) -> tuple[HintStep, ...]:
    """The idea, the region and the square. `lines` are those of a search, best first.

    The idea is the reason against the move that is `known` to be wrong, or else the next best.
    `tested` are the verdicts of `tested_moves`.
    """
    if position.is_over:
        return (HintStep("The game is over."),)
    move, size = lines[0].moves[0], position.size
    if move == PASS:
        return (MUST_PASS,)
    name = move_name(move, size)
    if len(position.legal_moves()) == 1:
        return (HintStep(f"{name} is your only move.", 1 << move, move),)
    outlook = standing(lines[0].score, position.turn, you=position.turn)
    if lines[0].score.value < 0:
        outlook = f"it is the best there is, though {outlook}"
    rivals = [with_causes(each, tested) for each in worse_moves(position, lines)[:RIVALS]]
    return (
        _first_step(position, lines, [known] if known else rivals),
        where_to_look(move, size),
        HintStep(f"Play {name}. {sentence(outlook)}", 1 << move, move),
    )


def blunder_warning(
    position: Position, lines: Sequence[Variation], tested: Sequence[Verdict], move: Move
) -> str | None:
    """What is wrong with `move` if it is a blunder, without giving the better move away."""
    verdict = Verdict.among(position, lines, move)
    if verdict is None or verdict.grade is not Grade.BLUNDER:
        return None
    if reason := explain_without_answer(with_causes(verdict, tested), you=position.turn):
        return f"Careful! {reason.fault}"
    name = move_name(move, position.size)
    outlook = sentence(standing(verdict.played.score, position.turn, you=position.turn))
    if verdict.loss is None or verdict.fall == 2:
        return f"Careful! {name} throws away your lead. {outlook}"
    return f"Careful! {name} {cost(verdict)}."


def _all_alike(position: Position, lines: Sequence[Variation]) -> bool:
    grades = {Verdict.between(position, line, lines[0]).grade for line in lines}
    return len(lines) == len(position.legal_moves()) and grades == {Grade.BEST}


def _first_step(
    position: Position, lines: Sequence[Variation], rivals: Sequence[Verdict]
) -> HintStep:
    """What sets the best move apart, in words that name no square, and where to see it."""
    move = lines[0].moves[0]
    if _all_alike(position, lines):
        return HintStep("The coach finds all your moves equally good here.")
    reason = next((each for rival in rivals for each in reasons(rival, position.turn)), None)
    if reason is None:
        return HintStep(_surprise(position, move))
    squares, what = _clue(position, reason)
    alike = position.legal_squares() & (squares if squares >> move & 1 else ~squares)
    if not squares or alike == 1 << move:  # the only move on the tint, or off it, is given away
        return HintStep(reason.idea)
    return HintStep(f"{reason.idea} Highlighted: {what}.", squares)


def _clue(position: Position, reason: Reason) -> tuple[int, str]:
    """The squares that a reason's idea is about, on the board as it stands, and what they are."""
    size, other = position.size, position.turn.other
    corners = geometry(size).corners & position.empty
    shown = reason.squares | reason.better_squares
    match reason.kind:
        case Fault.GIVES_CORNER | Fault.MISSES_CORNER | Fault.SACRIFICE:
            return shown & corners, "what is at stake"
        case Fault.X_SQUARE | Fault.C_SQUARE:
            return around(corners, size) & position.empty, "the risky squares"
        case Fault.DIAGONAL:
            return max(
                long_diagonals(size), key=lambda each: (each & shown).bit_count()
            ), "the diagonal"
        case Fault.WEDGE | Fault.LOSES_EDGE:
            edge = max(named_edges(size).values(), key=lambda edge: (edge & shown).bit_count())
            return edge if edge & shown else 0, "the edge to watch"
        case Fault.LOUD_MOVE:
            return frontier_discs(position) & position.opponent, f"{other}'s frontier discs"
        case Fault.FREEDOM | Fault.KEY_SQUARE:
            return position.with_turn(other).legal_squares(), f"where {other} could play now"
        case Fault.GIVES_ACCESS:
            return reason.squares & position.empty, f"where {other} would like to play"
        case Fault.PARITY:
            return reason.squares, "the region"
        case _:
            return 0, ""


def _surprise(position: Position, move: Move) -> str:
    """What can be said of a best move that no cause sets apart."""
    other = position.turn.other
    threatened = position.with_turn(other).legal_squares()
    if position.play(move).legal_squares() & geometry(position.size).corners & ~threatened:
        return "Be bold: the best move here lets your opponent have a corner."
    if empty_corner_beside(move, position) is not None:
        return "A square next to an empty corner is usually risky. Here, one is best."
    flips = [position.flips(square).bit_count() for square in position.legal_moves()]
    if position.flips(move).bit_count() < max(flips):
        return "Don't be greedy: the move that flips the most is not the best one."
    return f"No rule of thumb decides this one. Ask what {other} can do after each move."
