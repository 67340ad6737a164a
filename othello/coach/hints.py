"""Help during a game: a hint in three steps, and a warning before a blunder."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from othello.coach.discs import (
    empty_corner_beside,
    frontier_discs,
    is_corner,
    move_counts,
    regions,
    stable_discs,
)
from othello.coach.reasons import LARGEST_REGION, STABLE_GAP, explain
from othello.coach.verdict import Grade, Verdict
from othello.coach.words import cost, counted, part_of_board, sentence, standing
from othello.engines import Variation
from othello.model import PASS, Move, Position, move_name
from othello.model.geometry import geometry, squares_of

FEW_MOVES: Final = 6  # more than this is not "only"
_ALL_ALIKE: Final = "The coach finds all your moves equally good here."


class HintStep(NamedTuple):
    """A sentence, the squares to tint while it shows, and the move once it is given away."""

    text: str
    squares: int = 0
    move: Move | None = None


def hint(position: Position, lines: Sequence[Variation]) -> tuple[HintStep, ...]:
    """The idea, the region and the square. `lines` are those of `analyse`, best first."""
    if position.is_over:
        return (HintStep("The game is over."),)
    move, size = lines[0].moves[0], position.size
    if move == PASS:
        return (HintStep("No square flips a disc, so you have to pass.", 0, PASS),)
    name = move_name(move, size)
    if len(position.legal_moves()) == 1:
        return (HintStep(f"{name} is your only move.", 1 << move, move),)
    place, quarter = part_of_board(move, size)
    outlook = standing(lines[0].score, position.turn, you=position.turn)
    link = "Then" if lines[0].score.value >= 0 else "It is the best there is, though"
    return (
        HintStep(_ALL_ALIKE if _all_alike(position, lines) else _idea(position, move)),
        HintStep(f"Look at the {place} of the board.", quarter),
        HintStep(f"Play {name}. {link} {outlook}.", 1 << move, move),
    )


def blunder_warning(position: Position, lines: Sequence[Variation], move: Move) -> str | None:
    """What is wrong with `move` if it is a blunder, without giving the better move away."""
    verdict = Verdict.among(position, lines, move)
    if verdict is None or verdict.grade is not Grade.BLUNDER:
        return None
    reason = explain(verdict, you=position.turn)
    if reason and reason.fault:
        return f"Careful: {reason.fault}"
    name = move_name(move, position.size)
    outlook = sentence(standing(verdict.played.score, position.turn, you=position.turn))
    if verdict.loss is None or verdict.fall == 2:
        return f"Careful: {name} throws away your lead. {outlook}"
    return f"Careful: {name} {cost(verdict)}."


def _all_alike(position: Position, lines: Sequence[Variation]) -> bool:
    grades = {Verdict.between(position, line, lines[0]).grade for line in lines}
    return len(lines) == len(position.legal_moves()) and grades == {Grade.BEST}


def _idea(position: Position, move: Move) -> str:
    """Something that is true of `move`, and that sets it apart from at least one other."""
    after, color, size = position.play(move), position.turn, position.size
    others = [position.play(other) for other in position.legal_moves() if other != move]
    corners = geometry(size).corners

    def stable(board: Position) -> int:
        return (stable_discs(board) & board.discs(color)).bit_count()

    def exposed(board: Position) -> int:
        return (frontier_discs(board) & board.discs(color)).bit_count()

    def stands_out(lowest: int, rest: list[int]) -> bool:
        return lowest <= min(rest) and lowest < max(rest)

    if not after.discs(color.other):
        return f"You can flip every {color.other.name.lower()} disc and win at once."
    if is_corner(move, size):
        return "Go for a disc that can never be flipped back."
    if after.must_pass and not all(other.must_pass for other in others):
        return f"You can leave {color.other} without a move, and play twice in a row."
    threatened = position.with_turn(color.other).legal_squares() & corners
    if threatened and not after.legal_squares() & corners:
        return f"{color.other} is about to take a corner. You can stop that."
    if after.legal_squares() & corners & ~threatened:
        return "Be bold: the best move here lets your opponent have a corner."
    if stable(after) >= max(stable(position) + STABLE_GAP, *map(stable, others)):
        return "You can make several discs safe for the rest of the game."
    if _is_in_odd_pocket(position, move):
        return "Play in a pocket with an odd number of empty squares, aiming to move last there."
    replies = move_counts(after)[1]
    if stands_out(replies, [move_counts(other)[1] for other in others]):
        if replies > FEW_MOVES:
            return f"Limit {color.other}'s choice: leave as few moves as you can."
        return f"Limit {color.other}'s choice: you can leave only {counted(replies, 'move')}."
    if stands_out(exposed(after), [exposed(other) for other in others]):
        return "Play a quiet move: leave as few of your discs next to empty squares as you can."
    if empty_corner_beside(move, position) is not None:
        return "A square next to an empty corner is usually risky. Here, one is best."
    if not after.legal_squares() & corners and any(o.legal_squares() & corners for o in others):
        return f"Some of your moves give {color.other} a corner. Find one that does not."
    flips = [position.flips(square).bit_count() for square in squares_of(position.legal_squares())]
    if position.flips(move).bit_count() < max(flips):
        return "Don't be greedy: the move that flips the most is not the best one."
    return f"No rule of thumb decides this one. Ask what {color.other} can do after each move."


def _is_in_odd_pocket(position: Position, move: Move) -> bool:
    """Whether `move` is in a small odd region while there is a move in an even one."""
    groups = regions(position)
    squares = next(group for group in groups if group >> move & 1).bit_count()
    even = sum(group for group in groups if group.bit_count() % 2 == 0)
    return squares % 2 == 1 and squares <= LARGEST_REGION and bool(even & position.legal_squares())
