"""A search drawn as a tree: a row of moves for each ply, opened along one line."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from rich.text import Text

from othello.formats.wording import compact
from othello.lab.layout.colors import Activity
from othello.lab.recording.facts import Role
from othello.lab.thinking.branches import NO_BETTER, Branch, Moves, Standing
from othello.model import Position
from othello.ui.terminal.output import Output, link
from othello.ui.terminal.tree import STYLES

TALLEST = 5  # lines for a ply
LABEL, MORE = 3, 4  # columns: for a row's numbered disc, and for a count of moves out of view
# An edge's sign, by whether it goes on to the left, to the right, up and down.
_SIGNS: Final = " ╷╵│╶╭╰├╴╮╯┤─┬┴┼"
_EDGES: Final = dict(zip(product((False, True), repeat=4), _SIGNS, strict=True))
_ASCII_EDGES: Final = str.maketrans(_SIGNS, " |||-+++-+++-+++")


def draw_tree(
    output: Output,
    position: Position,
    rows: Sequence[Sequence[Branch]],
    line: Moves,
    focus: Moves,
    size: tuple[int, int],
    plies: int,
) -> list[Text]:
    """`rows[n]` are the moves after `line[:n]`. The `focus` is always in view.

    A ply has a stem, edges, moves, values and work, a line each. Only the moves and the values are
    kept, if that lets every ply be seen.
    """
    (width, height), lines = size, list[Text]()
    each = max(2, min(TALLEST, height // max(1, plies)))
    first = max(0, len(focus) - height // each)
    parent_x = (width - LABEL) // 2
    for ply, row in list(enumerate(rows))[first : first + height // each]:
        opened = next((at for at, branch in enumerate(row) if branch.path == line[: ply + 1]), 0)
        cells = [
            _cell(output, position, branch, branch.path == focus)[: max(2, each - 1)]
            for branch in row
        ]
        if each == 2 and ply + 1 < len(rows):  # with no edges, this says whose the next row is
            cells[opened][0].stylize("underline")
        if each == TALLEST:
            lines.append(Text(" " * (LABEL + parent_x) + "│|"[output.ascii], "dim"))
        best = next((at for at, each in enumerate(row) if each.standing is Standing.BEST), opened)
        edges, texts, parent_x = _row(cells, opened, best, parent_x, width - LABEL)
        mover = position.turn.other if ply % 2 else position.turn
        labels = Text(*output.board_style.ghost(mover, ply + 1)), Text(), Text("pos", "dim")
        if each > 2:
            edges = edges.translate(_ASCII_EDGES) if output.ascii else edges
            lines.append(Text(" " * LABEL + edges, "dim"))
        for label, text in zip(labels, texts, strict=False):
            label = label if text.plain.strip() else Text()
            lines.append(Text.assemble(label, " " * (LABEL - len(label)), text))
    for text in lines:
        text.no_wrap = True
    return lines


def tree_key(rows: Sequence[Sequence[Branch]]) -> Text:
    """For the marks that these rows have."""
    branches = [branch for row in rows for branch in row]
    standings, orange = {branch.standing for branch in branches}, STYLES[Activity.PRUNING]
    struck = Text.assemble(("struck", f"strike {orange}"), f": {NO_BETTER}")
    entries = (
        (Standing.BEST in standings, Text.assemble(("[ ]", "bold"), ": best")),
        (Standing.REFUTED in standings, struck),
        (any(each.role is Role.HIT for each in branches), Text("=: DP", STYLES[Activity.TABLE])),
    )
    return Text("  ").join(text for is_drawn, text in entries if is_drawn)


def _cell(output: Output, position: Position, branch: Branch, is_focus: bool) -> list[Text]:
    """A node's move, its value and the work that has gone into it."""
    style = "dim" if branch.standing is Standing.WAITING else STYLES[branch.role.activity]
    name, value = position.move_name(branch.move), branch.text
    if branch.standing is Standing.SKIPPED:
        value = "cut"
    elif branch.standing is Standing.SEARCHING:
        value = value or "…"
    name += "=" * (branch.role is Role.HIT)
    if branch.standing is Standing.BEST:
        name, style = f"[{name}]", f"{style} bold"
    elif branch.standing is Standing.REFUTED and branch.role is not Role.HIT:
        style = STYLES[Activity.PRUNING]
    struck = " strike" * (branch.standing is Standing.REFUTED)
    texts = [
        Text(name, style + struck + " reverse" * is_focus),
        output.text(value, style),
        Text(compact(branch.work) if branch.work > 1 else "", "dim"),
    ]
    return [link(text, f"think {' '.join(map(position.move_name, branch.path))}") for text in texts]


def _row(
    cells: Sequence[Sequence[Text]], opened: int, best: int, parent_x: int, width: int
) -> tuple[str, list[Text], int]:
    """As many `cells` as fit under `parent_x`: their edges, their lines, and where `opened` is.

    The `best` is always among them, since the others' bounds mean little without it.
    """
    step = 1 + max(len(text) for cell in cells for text in cell)
    shown = len(cells) if len(cells) * step <= width else max(1, (width - 2 * MORE) // step)
    start = min(max(0, opened - shown // 2), len(cells) - shown)
    seen = [*range(start, start + shown)]
    if best not in seen and shown > 1:
        seen.remove(max(seen, key=lambda at: abs(at - opened)))
        seen = sorted([*seen, best])
    before = sum(at not in seen for at in range(opened))
    after = len(cells) - shown - before
    left = max(MORE * bool(before), parent_x - shown * step // 2)
    left = min(left, width - shown * step - MORE * bool(after))
    texts = [Text(" " * left) for _ in cells[0]]
    if before:
        texts[0] = Text.assemble((f"{before}..".rjust(left), "dim"))
    for cell in (cells[at] for at in seen):
        for text, part in zip(texts, cell, strict=True):
            spare = step - len(part)
            text.append(" " * ((spare + 1) // 2)).append_text(part).append(" " * (spare // 2))
    texts[0].append(f"..{after}" if after else "", "dim")
    xs = [left + step * index + step // 2 for index in range(shown)]
    low, high = min(xs[0] - 2 * bool(before), parent_x), max(xs[-1] + 2 * bool(after), parent_x)
    edges = (_EDGES[x > low, x < high, x == parent_x, x in xs] for x in range(low, high + 1))
    return " " * low + "".join(edges), texts, xs[seen.index(opened)]
