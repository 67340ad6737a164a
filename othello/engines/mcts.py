"""Monte Carlo tree search: play many games at random, and spend more of them on moves that win.

It needs no heuristic, only the rules. Each playout adds one node to the tree, so the tree grows
deepest where play is likeliest to go, and there is an answer whenever time runs out.

Russell and Norvig, Artificial Intelligence: A Modern Approach, 4th edition, under this name.
"""

from math import log, sqrt
from random import Random

from othello.engines.driver import Style
from othello.engines.events import BackUp, Expand, Line, Search, Select, Simulate
from othello.engines.limits import Limits
from othello.model import Move, Position

STYLE = Style.SAMPLING
EXPLORATION = sqrt(2)  # more tries neglected moves sooner; less sticks to those that have won


class SampledNode:
    """A position, and how the playouts through it went for the side that moved into it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.untried = position.legal_moves()
        self.children: dict[Move, SampledNode] = {}
        self.visits = 0
        self.wins = 0.0  # a draw counts as half


def search(position: Position, limits: Limits) -> Search:
    """The line that the playouts took most often."""
    rng = Random(None if limits.seed is None else f"{limits.seed} {position}")
    root = SampledNode(position)
    for _ in range(limits.most_playouts):
        path, moves = select(root)
        yield Select(moves)
        if path[-1].untried:
            move, child = expand(path[-1], rng)
            path.append(child)
            yield Expand(move)
        moves, end = simulate(path[-1].position, rng)
        yield Simulate(moves, end.margin if end.turn is position.turn else -end.margin)
        back_up(path, end)
        yield BackUp(most_visited(root))
    return most_visited(root)


def select(node: SampledNode) -> tuple[list[SampledNode], list[Move]]:
    """The way down by the highest upper bounds, as far as a node that has a move left to try."""
    path, moves = [node], []
    while node.children and not node.untried:
        bounds = {
            move: upper_bound(child.wins, child.visits, node.visits)
            for move, child in node.children.items()
        }
        moves.append(max(bounds, key=bounds.__getitem__))
        path.append(node := node.children[moves[-1]])
    return path, moves


def upper_bound(wins: float, visits: int, parent_visits: int) -> float:
    """UCB1: a move's win rate, plus a bonus for having been tried seldom."""
    return wins / visits + EXPLORATION * sqrt(log(parent_visits) / visits)


def expand(node: SampledNode, rng: Random) -> tuple[Move, SampledNode]:
    """One of the untried moves, and its new node."""
    move = node.untried.pop(rng.randrange(len(node.untried)))
    node.children[move] = SampledNode(node.position.play(move))
    return move, node.children[move]


def simulate(position: Position, rng: Random) -> tuple[list[Move], Position]:
    """Random moves to the end of the game, and that end."""
    moves = []
    while legal := position.legal_moves():
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves, position


def back_up(path: list[SampledNode], end: Position) -> None:
    """Count the game at every node on the way to it."""
    for node in path:
        margin = -end.margin if end.turn is node.position.turn else end.margin
        node.visits += 1
        node.wins += 1 if margin > 0 else 0.5 if margin == 0 else 0


def most_visited(root: SampledNode) -> Line:
    """The answer. Its value runs from -100, if its first move always lost, to 100."""
    node, moves = root, []
    while node.children:
        move, node = max(node.children.items(), key=lambda pair: (pair[1].visits, pair[1].wins))
        moves.append(move)
    best = root.children[moves[0]]
    rate = best.wins / best.visits
    reason = f"it had {best.visits:,} of the {root.visits:,} playouts, and won {rate:.0%} of them"
    return Line(round(200 * rate - 100), tuple(moves), reason)
