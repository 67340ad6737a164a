"""Verdicts made to order, and a solver too plain to share a bug with the engines."""

from functools import cache

from othello.coach import Verdict
from othello.engines import Kind, Score, Unit, Variation
from othello.model import move_name, parse_move, parse_moves
from othello.model.geometry import squares_of


def line(moves, value=0, kind=Kind.ESTIMATE, unit=Unit.DISCS, size=8):
    return Variation(tuple(parse_moves(moves, size)), Score(value, unit, kind))


def verdict(position, played, best, values=(-10, 0), kind=Kind.ESTIMATE):
    for moves in (played, best):
        replayed = position
        for move in parse_moves(moves):
            replayed = replayed.play(move)
    return Verdict(position, line(played, values[0], kind), line(best, values[1], kind))


def squares(names, size=8):
    return sum(1 << parse_move(name, size) for name in names.split())


def names(bits, size=8):
    return " ".join(move_name(square, size) for square in squares_of(bits))


@cache
def solve(position):
    moves = position.legal_moves()
    return max(-solve(position.play(move)) for move in moves) if moves else position.margin


def solved_lines(position):
    """Every move's exact line, best first."""

    def perfect(position):
        moves = position.legal_moves()
        if not moves:
            return ()
        move = min(moves, key=lambda move: solve(position.play(move)))
        return (move, *perfect(position.play(move)))

    lines = [
        Variation((move, *perfect(child)), Score(-solve(child), Unit.DISCS, Kind.EXACT))
        for move in position.legal_moves()
        for child in [position.play(move)]
    ]
    return sorted(lines, key=lambda each: -each.score.value)
