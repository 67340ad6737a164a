"""Searches as students write them: right in many styles, and wrong in many ways."""

from pathlib import Path

EVALUATE = """
import math
WEIGHTS = [9, -3, 2, 1, 1, 2, -3, 9]

def evaluate(position):
    score = len(position.legal_moves()) - 2
    for side, discs in ((1, position.own), (-1, position.opponent)):
        score += side * sum(w * (discs >> 8 * r & 129).bit_count() for r, w in enumerate(WEIGHTS))
    return score + (position.own.bit_count() - position.opponent.bit_count()) // 2
"""

NEGAMAX = """
def negamax(position, depth):
    if position.is_over:
        return 1000 * position.margin
    if depth == 0:
        return evaluate(position)
    best = -math.inf
    for move in position.legal_moves():
        value = -negamax(position.play(move), depth - 1)
        if value > best:
            best = value
    return best

def choose(position, depth):
    return max(position.legal_moves(), key=lambda m: -negamax(position.play(m), depth - 1))
"""

FAIL_SOFT = """
def search_node(position, depth, alpha, beta):
    moves = position.legal_moves()
    if depth == 0 or not moves:
        return evaluate(position)
    best = -math.inf
    for move in moves:
        value = -search_node(position.play(move), depth - 1, -beta, -alpha)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best

def choose(position, depth):
    best, best_move = -math.inf, None
    for move in position.legal_moves():
        score = -search_node(position.play(move), depth - 1, -math.inf, -best)
        if score > best:
            best, best_move = score, move
    return best_move
"""

MAX_AND_MIN = """
def max_value(position, depth, alpha, beta):
    if depth == 0 or position.is_over:
        return evaluate(position)
    v = -math.inf
    for move in position.legal_moves():
        v = max(v, min_value(position.play(move), depth - 1, alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v

def min_value(position, depth, alpha, beta):
    if depth == 0 or position.is_over:
        return -evaluate(position)
    v = math.inf
    for move in position.legal_moves():
        v = min(v, max_value(position.play(move), depth - 1, alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v

def choose(position, depth):
    scores = {}
    for move in position.legal_moves():
        scores[move] = min_value(position.play(move), depth - 1, -math.inf, math.inf)
    return max(scores, key=scores.get)
"""

FLAG = """
def minimax(position, depth, maximizing):
    if depth == 0 or position.is_over:
        return (evaluate(position) if maximizing else -evaluate(position)), None
    results = [
        (minimax(position.play(move), depth - 1, not maximizing)[0], move)
        for move in position.legal_moves()
    ]
    return max(results) if maximizing else min(results)

def choose(position, depth):
    return minimax(position, depth, True)[1]
"""

FAIL_HARD = """
def ab(pos, d, lo, hi):
    if pos.is_over:
        return None, (10**9 if pos.margin > 0 else -10**9 if pos.margin < 0 else 0)
    if d == 0:
        return None, evaluate(pos)
    pick = pos.legal_moves()[0]
    for m in pos.legal_moves():
        s = -ab(pos.play(m), d - 1, -hi, -lo)[1]
        if s >= hi:
            return m, hi
        if s > lo:
            pick, lo = m, s
    return pick, lo

def choose(position, depth):
    move, value = ab(position, depth, -10**10, 10**10)
    return value, move
"""

OWN_PASSES = """
def value_of(position, depth, alpha, beta):
    if not position.legal_squares():
        other = position.with_turn(position.turn.other)
        if not other.legal_squares():
            return 500 * position.margin + (depth if position.margin > 0 else 0)
        return -value_of(other, depth, -beta, -alpha)
    if depth == 0:
        return evaluate(position)
    for move in position.legal_moves():
        alpha = max(alpha, -value_of(position.play(move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha

def choose(position, depth):
    def score(move):
        return -value_of(position.play(move), depth - 1, -math.inf, math.inf)
    return max(position.legal_moves(), key=score)
"""

ORDERED_CLASS = """
class Searcher:
    def __init__(self, root):
        self.root, self.me, self.nodes = root, root.turn, 0

    def count(self):
        self.nodes += 1

    def static(self, position):
        return evaluate(position) if position.turn == self.me else -evaluate(position)

    def children(self, position):
        pairs = [(move, position.play(move)) for move in position.legal_moves()]
        return sorted(pairs, key=lambda p: self.static(p[1]), reverse=position.turn == self.me)

    def visit(self, position, depth, alpha=-math.inf, beta=math.inf):
        self.count()
        if depth == 0 or position.is_over:
            return {"score": self.static(position), "move": None}
        best = None
        for move, child in self.children(position):
            score = self.visit(child, depth - 1, alpha, beta)["score"]
            if position.turn == self.me:
                if best is None or score > best["score"]:
                    best, alpha = {"score": score, "move": move}, max(alpha, score)
            elif best is None or score < best["score"]:
                best, beta = {"score": score, "move": move}, min(beta, score)
            if beta <= alpha:
                break
        return best

def choose(position, depth):
    return Searcher(position).visit(position, depth)["move"]
"""

CACHED = """
import functools

@functools.cache
def worth(position, depth):
    if depth == 0 or position.is_over:
        return evaluate(position)
    return max(-worth(position.play(move), depth - 1) for move in position.legal_moves())

def choose(position, depth):
    return min(position.legal_moves(), key=lambda move: worth(position.play(move), depth - 1))
"""

TABLE = """
TABLE = {}

def look(position, depth, alpha, beta):
    if depth == 0 or position.is_over:
        return evaluate(position)
    low, high = TABLE.get((position, depth), (-math.inf, math.inf))
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high
    a, b = max(alpha, low), min(beta, high)
    best, start = -math.inf, a
    for move in sorted(position.legal_moves(), key=lambda m: evaluate(position.play(m))):
        best = max(best, -look(position.play(move), depth - 1, -b, -a))
        a = max(a, best)
        if a >= b:
            break
    TABLE[position, depth] = (best if best > start else low, best if best < b else high)
    return best

def choose(position, depth):
    moves = position.legal_moves()
    for d in range(depth):
        moves.sort(key=lambda move: look(position.play(move), d, -math.inf, math.inf))
    return moves[0]
"""

NULL_WINDOWS = """
def pvs(position, depth, alpha, beta):
    if depth == 0 or position.is_over:
        return evaluate(position), None
    best = None
    for move in position.legal_moves():
        child = position.play(move)
        edge = beta if best is None else alpha + 1
        score = -pvs(child, depth - 1, -edge, -alpha)[0]
        if best is not None and alpha < score < beta:
            score = -pvs(child, depth - 1, -beta, -alpha)[0]
        if best is None or score > best[0]:
            best = score, move
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best

def choose(position, depth):
    return pvs(position, depth, -math.inf, math.inf)[1]
"""

NODE_OBJECTS = """
class Node:
    def __init__(self, position):
        self.position = position

    def value(self, depth):
        black = 1 if self.position.turn == 1 else -1
        if depth == 0 or self.position.is_over:
            return black * evaluate(self.position)
        children = [Node(self.position.play(move)) for move in self.position.legal_moves()]
        return (max if black == 1 else min)(child.value(depth - 1) for child in children)

def choose(position, depth):
    pick = max if position.turn == 1 else min
    return pick(position.legal_moves(), key=lambda m: Node(position.play(m)).value(depth - 1))
"""

HELPERS = """
def finished(position):
    return not position.legal_moves()

def gain(child, depth):
    return -best_of(child, depth)

def best_of(position, depth):
    if depth == 0 or finished(position):
        return evaluate(position)
    children = [position.play(move) for move in position.legal_moves()]
    if depth == 1:
        return max(-evaluate(child) for child in children)
    return max(-best_of(child, depth - 1) for child in children)

def choose(position, depth):
    import random
    gains = {move: gain(position.play(move), depth - 1) for move in position.legal_moves()}
    return random.choice([move for move in gains if gains[move] == max(gains.values())])
"""

OWN_STACK = """
def choose(position, depth):
    stack = [[position, position.legal_moves(), -math.inf, math.inf, None, None]]
    while True:
        here, moves, alpha, beta, _, best = stack[-1]
        if len(stack) > depth or here.is_over:
            alpha, moves = evaluate(here), []
        if moves and alpha < beta:
            child = here.play(moves[-1])
            stack.append([child, child.legal_moves(), -beta, -alpha, moves.pop(), None])
            continue
        via = stack.pop()[4]
        if not stack:
            return best
        if -alpha > stack[-1][2]:
            stack[-1][2], stack[-1][5] = -alpha, via
"""

MOVE_AS_ARGUMENT = """
def after(position, move, depth, bound):
    child = position.play(move)
    if depth == 1 or child.is_over:
        return -evaluate(child)
    best = -math.inf
    for reply in child.legal_moves():
        best = max(best, after(child, reply, depth - 1, best))
        if -best <= bound:
            break
    return -best

def choose(position, depth):
    return max(position.legal_moves(), key=lambda move: after(position, move, depth, -math.inf))
"""


def case(name):
    file = Path(__file__).parents[1] / "fixtures" / "students" / f"{name}.txt"
    return file.read_text(encoding="utf-8")


def changed(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


# Each with the algorithm that it is.
RIGHT = {
    "negamax": ("minimax", NEGAMAX),
    "flag": ("minimax", FLAG),
    "cached": ("minimax", CACHED),
    "node_objects": ("minimax", NODE_OBJECTS),
    "helpers": ("minimax", HELPERS),
    "fail_soft": ("alphabeta", FAIL_SOFT),
    "fail_hard": ("alphabeta", FAIL_HARD),
    "max_and_min": ("alphabeta", MAX_AND_MIN),
    "own_passes": ("alphabeta", OWN_PASSES),
    "ordered_class": ("alphabeta", ORDERED_CLASS),
    "table": ("alphabeta", TABLE),
    "null_windows": ("alphabeta", NULL_WINDOWS),
    "move_as_argument": ("minimax", MOVE_AS_ARGUMENT),  # with one bound, it has no deep cutoffs
    "own_stack": ("alphabeta", OWN_STACK),
}

_MEMO = "MEMO = {}\ndef worth(position, depth):\n    if position not in MEMO:\n"
_MEMO += "        MEMO[position] = work(position, depth)\n    return MEMO[position]\ndef work("

# Each with the kind of its bug.
WRONG = {
    "sign_inside": ("sign", changed(NEGAMAX, "value = -negamax", "value = negamax")),
    "sign_at_root": ("sign", changed(NEGAMAX, "m: -negamax", "m: negamax")),
    "sign_everywhere": ("sign", changed(FAIL_SOFT, "-search_node", "search_node")),
    "sign_in_pruning": ("sign", changed(FAIL_SOFT, "value = -search", "value = search")),
    "window_unswapped": ("window", changed(FAIL_SOFT, "-beta, -alpha", "-alpha, -beta")),
    "window_as_it_was": ("window", changed(FAIL_SOFT, "-beta, -alpha", "alpha, beta")),
    "window_fail_hard": ("window", changed(FAIL_HARD, "-hi, -lo", "-lo, -hi")),
    "window_min_raises": (
        "window",
        changed(MAX_AND_MIN, "beta = min(beta, v)", "alpha = max(alpha, v)"),
    ),
    "min_takes_max": ("min-max", changed(FLAG, "else min(results)", "else max(results)")),
    "min_value_maximises": (
        "min-max",
        changed(MAX_AND_MIN, "v = math.inf", "v = -math.inf", "v = min(v,", "v = max(v,"),
    ),
    "leaf_not_negated": ("leaf", changed(MAX_AND_MIN, "-evaluate", "evaluate")),
    "leaf_negated": ("leaf", changed(FAIL_SOFT, "return evaluate", "return -evaluate")),
    "leaf_for_black": (
        "leaf",
        changed(NEGAMAX, "return evaluate(position)", "return evaluate(position) * position.turn"),
    ),
    "cutoff_early": ("cutoff", changed(FAIL_SOFT, "alpha >= beta", "alpha + 2 >= beta")),
    "cutoff_reversed": ("cutoff", changed(MAX_AND_MIN, "v <= alpha", "v >= alpha")),
    "cutoff_by_indent": ("cutoff", changed(NEGAMAX, "    return best", "        return best")),
    "never_cuts": ("no-pruning", changed(FAIL_SOFT, "break", "pass")),
    "never_cuts_a_tie": ("missed-cutoff", changed(FAIL_SOFT, "alpha >= beta", "alpha > beta")),
    "only_minimax": ("no-pruning", CACHED),
    "too_deep": ("depth", changed(NEGAMAX, "play(m), depth - 1", "play(m), depth")),
    "too_shallow": ("depth", changed(FAIL_SOFT, "depth == 0", "depth <= 1")),
    "depth_never_falls": (
        "depth",
        changed(FAIL_SOFT, "depth == 0", "depth == 1"),
    ),
    "pass_is_a_leaf": ("pass", changed(FAIL_SOFT, "not moves", "not position.legal_squares()")),
    "pass_keeps_sign": (
        "pass",
        changed(
            OWN_PASSES,
            "-value_of(other, depth, -beta, -alpha)",
            "value_of(other, depth, alpha, beta)",
        ),
    ),
    "pass_skipped": (
        "pass",
        changed(FAIL_SOFT, "in moves:", "in [m for m in moves if m >= 0]:"),
    ),
    "end_unnoticed": ("game-end", changed(FAIL_SOFT, " or not moves", "")),
    "end_wrong_side": ("game-end", changed(NEGAMAX, "1000 *", "-1000 *")),
    "bound_as_value": ("tie", changed(FAIL_SOFT, "score > best", "score >= best")),
    "best_starts_at_zero": ("value", changed(NEGAMAX, "best = -math.inf", "best = 0")),
    "memo_without_depth": ("memory", changed(CACHED, "@functools.cache\ndef worth(", _MEMO)),
}
