"""Verdicts made to order, and a solver too plain to share a bug with the engines."""

import pickle
from functools import cache
from itertools import count
from types import SimpleNamespace

from othello.coach.causes.reasons import as_suspected
from othello.coach.review.verdict import Verdict
from othello.coach.training.puzzle_bank import daily_puzzle
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.jobs.worker import Task
from othello.model import Game, move_name
from othello.model.geometry import squares_of
from othello.model.notation import parse_move, parse_moves
from tests.support import random_game


def line(moves, value=0, kind=Kind.ESTIMATE, unit=Unit.DISCS, size=8):
    return Variation(tuple(parse_moves(moves, size)), Score(value, unit, kind))


def verdict(position, played, best, values=(-10, 0), kind=Kind.ESTIMATE):
    """Whatever a rule suspects counts as borne out, so that no test hangs on the engine."""
    for moves in (played, best):
        replayed = position
        for move in parse_moves(moves):
            replayed = replayed.play(move)
    error = Verdict(position, line(played, values[0], kind), line(best, values[1], kind))
    return error if error.move == error.best_move else as_suspected(error)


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


def lost_ending(size=8, plies=8, seed=6):
    """The last plies of a game. With the defaults, White throws a win away."""
    first, *rest = random_game(seed, size).line()[-plies - 1 :]
    game = Game(first.position)
    game.replay(node.move for node in rest)
    return game


class InlineWorker:
    """Runs each job at once, on a copy as a process would. The first `crashes` die instead."""

    busy_with = ""

    def __init__(self):
        self.jobs, self.crashes = [], 0

    def submit(self, job):
        self.jobs.append(job)
        task = Task(len(self.jobs), job)
        if self.crashes:
            self.crashes -= 1
            task.error, task.crashed = "the process died", True
        else:
            context = SimpleNamespace(
                load_master=lambda size=8: None, cancelled=None, send=task._updates.append
            )
            task.result = pickle.loads(pickle.dumps(job))(context)
        task.done = True
        return task

    def poll(self):
        return False

    def close(self):
        pass


def go_to_a_midgame_daily(training):
    """Stop the clock on a day whose puzzle is no ending, and on the same day in every run."""
    for day in count(22_000):
        training.now = (86400.0 * day).__float__
        if not daily_puzzle(training.today).is_ending:
            return
