"""The call stack at a step: what each open node keeps in memory while those below it work."""

from typing import NamedTuple

from othello.formats.wording import counted
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import facts, value_text
from othello.lab.recording.tree import Tree
from othello.model import PASS, Position
from othello.model.geometry import squares_of


class Frame(NamedTuple):
    """One call. A search that backtracks has a board only in its first."""

    name: str
    board: Position | None
    keeps: str
    parts: tuple[tuple[str, str], ...] = ()  # those that it has divided into, and their answers


def stack_at(tree: Tree, step: int) -> list[Frame]:
    """From the root to the call at work."""
    if (node := tree.current(step)) == NO_NODE:
        return []
    kind, line = tree.kind(step), tree.line(node)
    if tree.steps > 1 and tree.kind(1) is StepKind.MAKE:
        line += [tree.move_at(step)] * (kind is StepKind.MAKE)
        one_board = Frame("root", tree.board_at(line), "the one board")
        return [one_board, *(_undo_record(tree, line[: ply + 1]) for ply in range(len(line)))]
    return [_call(tree, each, step) for each in tree.path(node)]


def _undo_record(tree: Tree, line: list[int]) -> Frame:
    name, move = tree.name(line[-1]), line[-1]
    if move == PASS or not (before := tree.board_at(line[:-1])):
        return Frame(name, None, "undo: go back")
    flips = tree.names(squares_of(before.flips(move)))
    return Frame(name, None, f"undo: lift {name}, turn back {flips}")


def _call(tree: Tree, node: int, step: int) -> Frame:
    name, board = tree.label(line := tree.line(node)), tree.board_at(line)
    divided = tree.entered(node) + 1
    if divided > step or tree.kind(divided) is not StepKind.DIVIDE:
        value = value_text(tree, facts(tree, node, step))
        keeps = ["its own board"] * bool(board) + [f"value {value}"] * bool(value)
        return Frame(name, board, ", ".join(keeps))
    known = {tree.move(child): facts(tree, child, step) for child in tree.children(node, step)}
    answers = {move: value_text(tree, each) for move, each in known.items() if each.done}
    parts = tuple((tree.name(move), answers.get(move, "?")) for move in tree.moves(divided))
    return Frame(name, board, counted(len(parts), "independent part"), parts)


def recurrence(tree: Tree, step: int) -> str:
    """For a step that divides or combines: the node's value and its work, from its parts'."""
    node, divides = tree.node_at(step), tree.kind(step) is StepKind.DIVIDE
    frame, pick = _call(tree, node, step), "max" if facts(tree, node, step).is_max else "min"
    terms = [f"V({name})" if divides else answer for name, answer in frame.parts]
    value = f"V({frame.name}) = {pick}({_abridged(terms, ', ')})"
    if divides:
        return value
    sizes = [f"{tree.size(child, step):,}" for child in tree.children(node, step)]
    work = f"T({frame.name}) = 1 + {_abridged(sizes, ' + ')} = {tree.size(node, step):,} nodes"
    return f"{value} = {value_text(tree, facts(tree, node, step))}   ·   {work}"


def _abridged(terms: list[str], between: str) -> str:
    return between.join(terms if len(terms) <= 7 else [*terms[:5], "…", terms[-1]])
