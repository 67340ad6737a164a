"""Recorded searches for the lab's tests."""

import inspect
import pickle

from hypothesis import strategies as st

from othello.engines import alpha_beta
from othello.lab.recording.columns import NODE_LIMIT
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.support import after, positions

SEARCHES = ("minimax", "alphabeta", "dp", "backtracking", "dnc", "deepening")
SCANS = ("greedy", "regional", "tactician", "random")
EARLY = "if alpha >= beta:", "if alpha + 2 >= beta:"
ALWAYS_MAX = "is_better = gt if is_max else lt", "is_max, is_better = True, gt"


def alpha_beta_with(folder, *changes):
    """A student's copy of the built-in search, with each old text replaced by the next."""
    source = inspect.getsource(alpha_beta)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    (folder / "mine.py").write_text(source, encoding="utf-8")
    return folder / "mine.py"


def search(spec, position=None, limit=NODE_LIMIT):
    """The tree, as it would arrive from another process, and the search's own result."""
    position = after("") if position is None else position
    tree = Tree(position)
    recorder = Recorder(
        position, lambda batch: tree.extend(pickle.loads(pickle.dumps(batch))), limit
    )
    result = parse_player(spec).choose(Turn(position, seed=None), tap=recorder.tap)
    recorder.finish()
    return tree, result


def tree_of(spec, moves="", size=8):
    return search(spec, after(moves, size))[0]


@st.composite
def searches(draw, engines=SEARCHES + SCANS):
    name, position = draw(st.sampled_from(engines)), draw(positions())
    if name in SEARCHES:
        depth = draw(st.integers(1, {4: 5, 6: 3, 8: 2}[position.size]))
        name += f":depth={depth},order={draw(st.sampled_from(['natural', 'best', 'worst']))}"
    return search(name, position)


PLAIN_ALPHA_BETA = """
def evaluate(position):
    return position.count(position.turn) - position.count(position.turn.other)

def negamax(position, depth, alpha, beta):
    if depth == 0 or position.is_over:
        return evaluate(position), None
    best = -float("inf"), None
    for move in position.legal_moves():
        value = -negamax(position.play(move), depth - 1, -beta, -alpha)[0]
        if value > best[0]:
            best, alpha = (value, move), max(alpha, value)
        if alpha >= beta:
            break
    return best

def choose(position, depth):
    return negamax(position, depth, -float("inf"), float("inf"))[1]
"""
