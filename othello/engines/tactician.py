"""Tactician: rules of thumb in order of urgency. Each narrows the moves left by those before."""

from othello.engines.events import Enter, Improve, Leaf, Leave, Line, Rule, Search
from othello.engines.limits import Limits
from othello.engines.line_scores import score_lines
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.model import PASS, Move, Position
from othello.model.geometry import geometry


def search(position: Position, limits: Limits) -> Search:
    yield Enter(None)
    moves = Problem(position, limits).moves(position)
    reason = "it is the only move"
    for rule, because, holds in RULES:
        kept = [move for move in moves if holds(position, move)]
        if 0 < len(kept) < len(moves):
            yield Rule(rule, kept, [move for move in moves if move not in kept])
            moves, reason = kept, because
        else:
            yield Rule(rule, moves, [])
        if kept and holds in DECISIVE:
            reason = because
            break
    else:
        if len(moves) > 1:
            reason = "the lines through it score best"

    best = Line(-INFINITY)
    for move in moves:
        yield Enter(move)
        value, working = score_lines(position, move)
        yield Leaf(value, note=working)
        yield Leave(value)
        if value > best.value:
            best = Line(value, (move,), reason)
            yield Improve(move, value)
    yield Leave(best.value)
    return best


def wins_at_once(position: Position, move: Move) -> bool:
    after = position.play(move)
    return after.is_over and after.margin < 0


def allows_no_win(position: Position, move: Move) -> bool:
    after = position.play(move)
    return not any(wins_at_once(after, reply) for reply in after.legal_moves())


def takes_corner(position: Position, move: Move) -> bool:
    return move != PASS and bool(geometry(position.size).corners >> move & 1)


def gives_no_corner(position: Position, move: Move) -> bool:
    return _corners_in_reach(position.play(move)) == 0


def threatens_two_corners(position: Position, move: Move) -> bool:
    return _corners_in_reach(position.play(move).with_turn(position.turn)) >= 2


def allows_no_double_threat(position: Position, move: Move) -> bool:
    after = position.play(move)
    return not any(threatens_two_corners(after, reply) for reply in after.legal_moves())


def _corners_in_reach(position: Position) -> int:
    return (position.legal_squares() & geometry(position.size).corners).bit_count()


RULES = (
    ("Win at once", "it wins at once", wins_at_once),
    ("Allow no immediate win", "it allows no immediate win", allows_no_win),
    ("Take a corner", "it takes a corner", takes_corner),
    ("Give no corner", "it gives no corner away", gives_no_corner),
    ("Threaten two corners", "it threatens two corners at once", threatens_two_corners),
    (
        "Prevent a double corner threat",
        "it prevents a double corner threat",
        allows_no_double_threat,
    ),
)
# A move that meets one of these is played for that reason, and the later rules are not asked.
DECISIVE = (wins_at_once, takes_corner, threatens_two_corners)
