"""A tree opened along one line, which fits any rectangle with every ply in view.

Each row holds the moves of one position on the line. Under every other move, a triangle stands
for its subtree. In a row with too many moves, the least important shrink to a mark.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Final, NamedTuple

from othello.formats.shapes import Box, Circle, Point, Polygon, Polyline, Shape, Text
from othello.formats.wording import with_minus
from othello.lab.layout.card_shapes import card_box
from othello.lab.layout.colors import Activity, Palette, mixed
from othello.lab.recording.facts import Role
from othello.lab.thinking.branches import NO_BETTER, Branch, Moves, Standing
from othello.model import Color, Move

BEST: Final = "#ffd84d"  # the move that is preferred, here and on the board
ON_BEST: Final = "#1b1f24"
GUTTER, GAP, MARK, ROOT = 28, 4, 5, 16  # widths: of the plies' numbers, and so on
WIDEST, NARROWEST, TALL, SHORT = 60, 42, 40, 20  # of a node
LONGEST_EDGE, TERM, REPLY = 76, 24, 14  # heights
FOOT: Final = 0.22  # of a row, under the last: for its triangles
_DISCS: Final = {Color.BLACK: ("#181a1d", "#f4f3ee"), Color.WHITE: ("#f4f3ee", "#181a1d")}


class Placed(NamedTuple):
    """A move's node: the middle of its top edge, and its size."""

    branch: Branch
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, kw_only=True)
class LineTree:
    """`rows[n]` are the moves after `line[:n]`, and `focus` is the way to the node at work."""

    rows: Sequence[Sequence[Branch]]
    line: Moves
    focus: Moves
    plies: int
    turn: Color
    name: Callable[[Move], str]
    size: Point
    terms: Sequence[str] = ()  # the names of those in `Branch.terms`
    shows_focus: bool = True

    @cached_property
    def nodes(self) -> list[list[Placed]]:
        """By row. Each row is centred under its parent, as far as the edges allow."""
        placed: list[list[Placed]] = []
        middle, room = self._middle, self.size[0] - self._gutter
        for ply, row in enumerate(self.rows):
            widths = self._widths(row, room)
            gap = min(GAP if ply else 6 * GAP, (room - sum(widths)) / len(row))
            whole = sum(widths) + gap * (len(row) - 1)
            x = min(max(middle - whole / 2, self._gutter), self.size[0] - whole)
            height = self._height + (0 if ply else self._reply_line)
            placed.append([])
            for branch, width in zip(row, widths, strict=True):
                placed[-1].append(Placed(branch, x + width / 2, self._top(ply), width, height))
                middle = x + width / 2 if self._is_on_line(branch) else middle
                x += width + gap
        return placed

    def path_at(self, x: float, y: float) -> Moves:
        """The move whose node is at a point, if any."""
        for row in self.nodes:
            for node in row:
                if abs(x - node.x) <= (node.width + GAP) / 2 and 0 <= y - node.y <= node.height:
                    return node.branch.path
        return ()

    def shapes(self, palette: Palette) -> list[Shape]:
        back: list[Shape] = []
        front: list[Shape] = []
        parent = root = self._middle, self._top(0) - self._edge
        for row in self.nodes:
            most, start = max(node.branch.work for node in row), parent
            for is_mark, run in groupby(row, lambda node: node.width <= MARK):
                nodes = list(run)
                for node in [nodes[len(nodes) // 2]] if is_mark else nodes:  # marks share an edge
                    is_on_line = self._is_on_line(node.branch)
                    if is_on_line:
                        parent = node.x, node.y + node.height
                        front.insert(0, Polyline(_curve(start, node), palette.text, 2.2))
                    else:
                        color = _edge_color(node.branch, palette)
                        back.append(Polyline(_curve(start, node), color))
                    if not (is_mark or (is_on_line and row is not self.nodes[-1])):
                        back += self._subtree(node, most, palette)
                for node in nodes:
                    front += [_mark(node, palette)] if is_mark else self._node(node, palette)
        front.append(Circle(root[0], root[1] - 5, 6, palette.ground, palette.text, 2.2))
        return [*back, *front, *self._ply_numbers(palette), *self._working(palette)]

    @cached_property
    def _terms(self) -> list[str]:
        """The rows of the table under a search of one ply, with the terms of each move's value."""
        fits = self.size[1] - ROOT - 70 >= TERM * len(self.terms)
        return list(self.terms) if fits and self.plies == 1 else []

    @property
    def _gutter(self) -> float:
        return 7 * max(map(len, self._terms)) + 2 * GAP if self._terms else GUTTER

    @cached_property
    def _reply_line(self) -> float:
        """The first row is taller, if there is room, to name the replies that refute its moves."""
        pitch = (self.size[1] - ROOT - REPLY) / (self.plies + FOOT)
        return REPLY if self.plies > 1 and pitch > 62 else 0

    @property
    def _room(self) -> float:
        return self.size[1] - ROOT - TERM * len(self._terms) - self._reply_line

    @property
    def _middle(self) -> float:
        return (self._gutter + self.size[0]) / 2

    @cached_property
    def _pitch(self) -> float:
        """From row to row."""
        return min(self._room / (self.plies + FOOT), TALL + LONGEST_EDGE)

    @cached_property
    def _height(self) -> float:
        pitch = self._pitch
        return TALL if pitch > 62 else 32 if pitch > 52 else min(SHORT, 0.85 * pitch)

    @property
    def _edge(self) -> float:
        return self._pitch - self._height

    def _top(self, ply: int) -> float:
        spare = self._room - self._pitch * (self.plies + FOOT)
        return spare / 2 + ROOT + self._edge + ply * self._pitch + self._reply_line * (ply > 0)

    def _is_on_line(self, branch: Branch) -> bool:
        return self.line[: len(branch.path)] == branch.path

    def _widths(self, row: Sequence[Branch], room: float) -> list[float]:
        longest = max(3 if branch.is_no_better else len(branch.text) for branch in row)
        least = max(NARROWEST - 8 * (longest < 4), 8 * longest + 4)
        widest = WIDEST
        if self._height <= SHORT:
            least = widest = least + 24
        if (width := min(widest, room // len(row) - GAP)) >= least:
            return [width] * len(row)
        mark = min(MARK, 0.3 * room / len(row))
        named = int((room - (mark + 2) * len(row)) / (least + 2 - mark))
        ranked = sorted(row, key=self._importance, reverse=True)[: max(1, named)]
        moves = {branch.move for branch in ranked}
        return [least if branch.move in moves else mark for branch in row]

    def _importance(self, branch: Branch) -> tuple[float, ...]:
        is_best, is_hit = branch.standing is Standing.BEST, branch.role is Role.HIT
        is_best |= branch.is_missed
        return self._is_on_line(branch), is_best, is_hit, branch.value is not None, branch.work

    def _node(self, node: Placed, palette: Palette) -> Iterator[Shape]:
        branch, x, y, width, height = node
        is_current = self.shows_focus and branch.path == self.focus
        box, ink = node_box(branch, palette, (width, height)), palette.text
        if branch.is_leader:
            ink = ON_BEST
        elif branch.standing in (Standing.WAITING, Standing.SKIPPED):
            ink = palette.muted
        if is_current:
            radius = box.radius + 3
            yield Box(x - width / 2 - 3, y - 3, width + 6, height + 6, palette.text, radius)
        yield box._replace(x=x - width / 2, y=y)
        name, text = self.name(branch.move), branch.text
        if branch.is_no_better and not branch.is_missed:  # the board has the same two marks
            text = NO_BETTER if width >= WIDEST - 2 and height > SHORT else "×"
        if height > TALL:
            is_refuted = branch.standing is Standing.REFUTED and not branch.is_missed
            if is_refuted and branch.reply is not None:
                reply, color = self.name(branch.reply), palette.stroke(Activity.PRUNING)
                yield Text(x, y + height - 11, f"by {reply}", color, 12, max_width=width)
            else:
                y += REPLY / 2
            height = TALL
        name_at = value_at = x, y + height / 2
        if text and height > SHORT:
            name_at, value_at = (x, y + height * 0.28), (x, y + height * 0.71)
        elif text:
            name_at, value_at = (x - width / 2 + 15, name_at[1]), (x + 12, name_at[1])
        yield Text(*name_at, name, ink, 13 if height == TALL else 12)
        is_large = height == TALL and width > 50 and not branch.is_no_better
        is_firm = branch.value is not None and not branch.value.is_bound
        yield Text(*value_at, text, ink, 14 if is_large else 12, bold=is_firm)

    def _subtree(self, node: Placed, most: int, palette: Palette) -> list[Shape]:
        """Its area is in proportion to the work."""
        if not node.branch.has_subtree or self._edge < 14:
            return []
        share, top = (node.branch.work / most) ** 0.5, node.y + node.height + 1
        reach = max(2, node.width / 2 * share)
        height = max(2, min(FOOT * self._pitch, 0.38 * self._edge) * share)
        corners = (node.x, top), (node.x + reach, top + height), (node.x - reach, top + height)
        return [Polygon(corners, subtree_color(palette))]

    def _working(self, palette: Palette) -> Iterator[Shape]:
        for index, label in enumerate(self._terms):
            y = self._top(0) + self._height + 8 + (index + 0.5) * TERM
            yield Box(0, y + TERM / 2, self.size[0], 1, mixed(palette.ground, palette.border, 0.6))
            yield Text(0, y, label, palette.muted, 13, "start")
            for branch, x, _, width, _ in self.nodes[0]:
                if branch.terms and width > MARK:
                    value = branch.terms[index][1]
                    text = with_minus(f"{value:+g}") if value else "0"
                    yield Text(x, y, text, palette.text if value else palette.muted, 13)

    def _ply_numbers(self, palette: Palette) -> Iterator[Shape]:
        """As on the board: each in the colour of the side that moves."""
        radius = min(10, self._pitch / 2 - 1)
        for ply in range(self.plies):
            face, ink = _DISCS[self.turn.other if ply % 2 else self.turn]
            y = self._top(ply) + self._height / 2
            yield Circle(11, y, radius, face, palette.muted)
            yield Text(11, y, str(ply + 1), ink, 12, bold=True)


def node_box(branch: Branch, palette: Palette, size: Point) -> Box:
    """The box of a move's node, or of its sign in a legend."""
    box = card_box(branch.role, palette, size)
    if branch.is_leader:
        return box._replace(fill=BEST, outline=mixed(BEST, ON_BEST, 0.3 * (not palette.is_dark)))
    if branch.is_missed:
        return box._replace(fill=mixed(palette.ground, BEST, 0.25), outline=BEST)
    if branch.standing is Standing.REFUTED and branch.role is Role.BRANCH:
        return box._replace(fill=palette.ground, outline=palette.stroke(Activity.PRUNING))
    return box


def sliver_box(branch: Branch, palette: Palette, size: Point) -> Box:
    """What stands for a move that has no room for its name."""
    color = mixed(palette.ground, node_box(branch, palette, size).outline, 0.7)
    return Box(-size[0] / 2, 0, *size, color, 2)


def _mark(node: Placed, palette: Palette) -> Box:
    branch, x, y, width, height = node
    box = sliver_box(branch, palette, (width, height / 2))
    return box._replace(x=x - width / 2, y=y + height / 4)


def subtree_color(palette: Palette) -> str:
    return palette.tint(Activity.RECURSION, 0.38)


def _edge_color(branch: Branch, palette: Palette) -> str:
    if branch.standing is Standing.SKIPPED:
        return mixed(palette.ground, palette.stroke(Activity.PRUNING), 0.4)
    if branch.standing is Standing.WAITING:
        return palette.border
    return mixed(palette.border, palette.muted, 0.45)


def _curve(start: Point, end: Placed) -> list[Point]:
    """It leaves and arrives downwards, and crosses low, where the triangles have ended."""
    (x, y), across, down = start, end.x - start[0] + 0.01, end.y - start[1]
    return [(x + across * wide, y + down * deep) for wide, deep in _BEND]


_BEND: Final = [
    (t * t * (3 - 2 * t), 2.4 * t * (1 - t) ** 2 + 1.2 * t * t * (1 - t) + t**3)
    for t in (index / 15 for index in range(16))
]
