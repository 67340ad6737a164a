"""Makes every single small change to `solution.py`, and sees whether the checker catches it.

    python -m tests.tools.mutation [FUNCTION...]

A change that passes is then run beside the original, with the file's own evaluation and on other
positions than the checker's. It is missed if it ever chooses a worse move, or prunes otherwise.
One that only takes fewer answers from dp's table is still a right search, and is counted as `hits`.
"""

import ast
import json
import random
import sys
import tempfile
import time
from collections import Counter
from copy import deepcopy
from functools import cache
from pathlib import Path

from othello.model import Position
from othello.players.plugins.evaluation.substitute import random_game
from othello.tools.check.checker import Task, check
from othello.tools.check.observer import Observer
from othello.tools.check.verdicts import Algorithm, Verdict

SOLUTION = Path(__file__).with_name("solution.py")
OPERATORS = {
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Eq: (ast.NotEq, ast.LtE),
    ast.In: (ast.NotIn,),
}
NAMES = {
    "alpha": ("beta", "inf"),
    "beta": ("alpha", "inf"),
    "low": ("high",),
    "high": ("low",),
    "best": ("value",),
    "value": ("best",),
    "max": ("min",),
}


def check_here(file, algorithm, function=None, **options):
    """A check in this process, which saves starting one."""
    observer = Observer(file)

    def ask(method, *arguments):
        return json.loads(json.dumps(getattr(observer, method)(*arguments)))

    return check(Task(Algorithm(algorithm), function, **options), ask)


def changes(node):
    """What one node of the syntax may become."""
    match node:
        case ast.Compare(left=left, ops=[op], comparators=right):
            yield from (ast.Compare(left, [other()], right) for other in OPERATORS[type(op)])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield operand
        case ast.BinOp(left=left, op=op, right=right):
            yield from (left, ast.BinOp(left, ast.Add(), right))
            yield from [ast.UnaryOp(ast.USub(), node)] * isinstance(op, ast.Mult)
        case ast.BoolOp(values=values):
            yield from (ast.BoolOp(ast.And(), values), *values)
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (body, otherwise)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id="inf"):
            yield ast.Constant(0)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (ast.Name(other, ast.Load()) for other in NAMES.get(name, ()))
        case ast.Attribute(value=value, attr="own" | "opponent" as name):
            yield ast.Attribute(value, "own" if name == "opponent" else "opponent", ast.Load())
        case ast.Call(func=ast.Name(id="evaluate")):
            yield ast.UnaryOp(ast.USub(), node)
        case ast.Call(func=ast.Name(id="search"), args=[*first, alpha, beta]) if first:
            yield ast.Call(node.func, [*first, beta, alpha], [])
        case ast.Break():
            yield ast.Continue()
        case ast.If() | ast.Assign() | ast.Expr():
            yield ast.Pass()


def mutants(function):
    """Each as its description and the source of the whole file."""
    module = ast.parse(SOLUTION.read_text(encoding="utf-8"))
    index = next(i for i, each in enumerate(module.body) if getattr(each, "name", "") == function)
    for place, node in enumerate(ast.walk(module.body[index])):
        for change in changes(node):
            copy = deepcopy(module)
            target = list(ast.walk(copy.body[index]))[place]
            target.__class__, target.__dict__ = type(change), dict(vars(change))
            old, new = (ast.unparse(each).split("\n")[0] for each in (node, change))
            yield f"{function}, line {node.lineno}: {old} -> {new}", ast.unparse(copy)


@cache
def other_searches():
    rng = random.Random(99)
    games = [random_game(rng) for _ in range(16)]
    searches = [
        (g[ply], depth)
        for g in games
        for ply, depth in ((20, 2), (48, 4), (51, 6), (55, 6))
        if ply < len(g)
    ]
    return [(position, depth) for position, depth in searches if position.legal_squares()]


def behaviour(source, function):
    """For each of the other searches: the move, and the leaves that were evaluated."""
    names, leaves = {}, set()
    exec(source, names)
    own = names["evaluate"]
    names["evaluate"] = lambda board: leaves.add((board.own, board.opponent)) or own(board)
    for position, depth in other_searches():
        leaves.clear()
        if (
            function == "greedy"
            or depth < 6
            or position.empties < 6
            or function in ("dp", "alphabeta")
        ):
            yield (
                position,
                depth,
                names[function](*(position, depth)[: 1 if function == "greedy" else 2]),
                frozenset(leaves),
            )


@cache
def usual_behaviour(function):
    return list(behaviour(SOLUTION.read_text(encoding="utf-8"), function))


def worth(position: Position, depth: int, function: str, move: int) -> float:
    if function == "greedy":
        return position.flips(move).bit_count()

    def value(position, depth):
        if position.is_over:  # the checker asks for a win, and not for the largest
            return 1000 * ((position.margin > 0) - (position.margin < 0))
        if depth == 0:
            return position.own.bit_count() - position.opponent.bit_count()
        return max(-value(position.play(each), depth - 1) for each in position.legal_moves())

    return -value(position.play(move), depth - 1)


def difference(source, function):
    """How a change alters what the function does, if it does."""
    original, found = usual_behaviour(function), ""
    for (position, depth, due, leaves), (*_, move, seen) in zip(
        original, behaviour(source, function), strict=True
    ):
        if move != due and worth(position, depth, function, move) < worth(
            position, depth, function, due
        ):
            return "a worse move"
        if leaves != seen:
            found = "other leaves"
    return found


def prunes_as_usual(source):
    """Whether, with a table that keeps nothing, dp is the same search as alphabeta."""
    forgetful = "table = type('', (dict,), {'__setitem__': lambda *_: None})()"
    searches = behaviour(source.replace("table = {}", forgetful), "dp")
    usual = usual_behaviour("alphabeta")
    return all(one[3] == other[3] for one, other in zip(searches, usual, strict=True))


def outcome(source, function, folder, **options):
    (file := folder / "mutant.py").write_text(source, encoding="utf-8")
    report = check_here(file, function, function, **options)
    if report.verdict is Verdict.PASS:
        if not (changed := difference(source, function)):
            return "harmless"
        if function == "dp" and changed == "other leaves" and prunes_as_usual(source):
            return f"hits (work {report.work:.2f})"
        return f"MISSED ({changed})"
    return f"caught ({report.fault.kind.value})" if report.fault else "UNCHECKED"


def main(functions):
    totals = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for function in functions or [each.value for each in Algorithm]:
            for description, source in mutants(function):
                result = outcome(source, function, Path(folder))
                totals[result.split()[0]] += 1
                print(f"{result:<28}{description}", flush=True)
    print(dict(totals), f"in {time.process_time():.0f} s of processor time")
    return bool(totals["MISSED"] or totals["UNCHECKED"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
