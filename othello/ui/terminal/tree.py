"""A recorded search at the prompt, in the lab's colours and sentences."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from othello.lab.layout.colors import Activity
from othello.lab.narration.outline import Row, Span, iteration_rows, outline, playout_rows
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation, work_done
from othello.lab.narration.wording import in_encoding
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import Role, best_hit, best_line, child_by, facts
from othello.lab.recording.tree import Tree
from othello.model import Move, OthelloError

# A terminal's ground may be dark or light, so these lie between the window's two sets.
STYLES = {
    Activity.RECURSION: "dodger_blue1",
    Activity.HEURISTIC: "#1fa34a",
    Activity.PRUNING: "#e06c00",
    Activity.TABLE: "#c050f0",
}
ITERATION_ROWS = 16


def print_tree(
    console: Console, tree: Tree, title: str, line: Sequence[Move] = (), height: int | None = None
) -> None:
    """Print the subtree under `line`, opened along its best moves as far as the screen allows."""
    top = _find(tree, line)
    head = [_sentence_row(f"{title}: {work_done(tree, tree.last)}", strong=True)]
    if top == NO_NODE:
        body = list(iteration_rows(tree))[-ITERATION_ROWS:]
        if tree.is_monte_carlo:
            body = list(playout_rows(tree, 1))
        _print(console, [*head, *body, _sentence_row(sentence(tree, tree.last))])
        return
    if line:
        head.append(_sentence_row(f"After {tree.names(line)}:"))
    foot = _closing(tree, top)
    if console.color_system and not console.no_color:
        foot.append(_legend())
    room = (height or console.height) - 1 - len(_wrapped(console, head + foot))
    best = best_line(tree, top, tree.last)
    body = list(outline(tree, top, {top}.__contains__))
    larger = [set(best[:plies]).__contains__ for plies in range(2, len(best) + 1)]
    if tree.size(top, tree.last) <= room:
        larger.append(lambda node: True)
    for is_open in larger:
        if len(_wrapped(console, rows := list(outline(tree, top, is_open)))) <= room:
            body = rows
    _print(console, head + body + foot)


def _find(tree: Tree, line: Sequence[Move]) -> int:
    """The node that `line` leads to, in the deepest search that was finished."""
    roots = tree.roots(tree.last)
    finished = [root for root in roots if facts(tree, root, tree.last).done]
    node = (finished or roots or [NO_NODE])[-1]
    for ply, move in enumerate(line, start=1):
        child = NO_NODE if node == NO_NODE else child_by(tree, node, move, tree.last)
        if child == NO_NODE:
            pruned = node != NO_NODE and move in facts(tree, node, tree.last).skipped
            why = "it was pruned" if pruned else "it is not in the tree"
            raise OthelloError(f"the search never reached {tree.names(line[:ply])}: {why}")
        node = child
    return node


def _closing(tree: Tree, top: int) -> list[Row]:
    """The verdict, and a way to see more."""
    rows = []
    role = facts(tree, top, tree.last).role
    told = tree.entered(top) + 1 if role is Role.LEAF else min(tree.left(top), tree.last)
    rows.append(_sentence_row(sentence(tree, told)))
    if tree.kind(tree.last) is StepKind.STOP and told != tree.last:
        rows.append(_sentence_row(sentence(tree, tree.last)))
    if top in tree.roots(tree.last) and (hit := best_hit(tree)) is not None:
        rows.append(Row("", "", [Span(sentence(tree, hit), Activity.TABLE)]))
    if tree.truncated:
        rows.append(_sentence_row(truncation(tree)))
    deeper = (child for child in tree.children(top, tree.last) if tree.size(child, tree.last) > 1)
    if (child := max(set(deeper) - set(best_line(tree, top, tree.last)), default=None)) is not None:
        rows.append(
            _sentence_row(
                f"Open a branch with its moves, as in: tree {tree.names(tree.line(child))}"
            )
        )
    return rows


def _legend() -> Row:
    return Row("", "", [Span(f"{activity.value}   ", activity) for activity in Activity])


def _sentence_row(text: str, *, strong: bool = False) -> Row:
    return Row("", "", [Span(text, None, strong)])


def _wrapped(console: Console, rows: list[Row]) -> list[Text]:
    lines = []
    for row in rows:
        text = Text()
        for piece in row.pieces:
            color = STYLES[piece.activity] if piece.activity else ""
            style = f"{'bold' * piece.strong} {color}".strip()
            text.append(in_encoding(piece.text, console.encoding), style)
        text.rstrip()
        for index, part in enumerate(
            text.wrap(console, max(20, console.width - len(row.branches)))
        ):
            branches = in_encoding(row.hanging if index else row.branches, console.encoding)
            part.rstrip()
            lines.append(Text.assemble((branches, "dim"), part))
    return lines


def _print(console: Console, rows: list[Row]) -> None:
    for line in _wrapped(console, rows):
        console.print(line, soft_wrap=True)
