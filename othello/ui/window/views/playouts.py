"""A Monte Carlo search: the phase it is in, the way through its tree, and the root's moves."""

import math
from itertools import pairwise

from pygame import FRect

from othello.formats.wording import compact, counted
from othello.lab.playouts import (
    PHASES,
    PlayoutNode,
    is_verdict,
    line_in_view,
    playouts_of,
)
from othello.lab.recording.columns import StepKind
from othello.lab.recording.tree import Tree
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_bottom, cut_right, cut_top, inset
from othello.ui.window.kit.theme import BOLD, GAP, PAD, SMALL, SMALL_BOLD, Ink, mix, readable_on

CARD_HEIGHT, WIDEST_SLOT, NARROWEST_SLOT = 38, 58, 44
LEAST_ROW, TALLEST_ROW = 70, 92
TAIL = 44  # under the last row, for the random game
BAR_ROW, LEAST_BAR_ROW = 26, 17


def draw_playouts(canvas: Canvas, rect: FRect, tree: Tree, step: int, *, blurred: bool) -> None:
    """When steps go by too fast to follow (`blurred`), it shows the best line as that firms up."""
    root, rect = playouts_of(tree).root, inset(rect, PAD, 0)
    phase = None if blurred or is_verdict(tree, step) else tree.kind(step)
    line = root.best_line(step) if blurred else line_in_view(tree, step)
    strip, rect = cut_top(rect, 26, GAP)
    _draw_phases(canvas, strip, phase)
    if rect.w > 620:
        bars, rect = cut_right(rect, 216, PAD)
        _draw_root_moves(canvas, bars, tree, step)
    if rect.h > 4 * LEAST_ROW:
        key, rect = cut_bottom(rect, 20, 0)
        text = "%: won by the side that made the move.   Beneath: playouts."
        canvas.text(text, key.midleft, SMALL, canvas.theme.muted, width=key.w)
    with canvas.clip(inset(rect, -GAP)):
        _Rows(canvas, rect, tree, step, phase).draw(line)


def _draw_phases(canvas: Canvas, strip: FRect, phase: StepKind | None) -> None:
    theme = canvas.theme
    strip = FRect(strip.topleft, (min(strip.w, 440), strip.h))
    for cell, (kind, name) in zip(columns(strip, 1, 1, 1, 1, gap=4), PHASES.items(), strict=True):
        color = theme.muted
        if kind is phase:
            canvas.fill(cell, ground := _color_of(canvas, kind), cell.h / 2)
            color = readable_on(ground)
        canvas.text(name, cell.center, SMALL_BOLD, color, "center", cell.w)
        canvas.fill(
            FRect(cell.right + 2, cell.y + 6, kind is not StepKind.BACK_UP, 14), theme.border
        )


def _color_of(canvas: Canvas, phase: StepKind | None) -> Ink:
    if phase is None:
        return canvas.theme.text
    return canvas.theme.green if phase is StepKind.SIMULATE else canvas.theme.blue


def _draw_root_moves(canvas: Canvas, rect: FRect, tree: Tree, step: int) -> None:
    """A bar for each move: its length is the playouts, and its green part the wins."""
    theme, root = canvas.theme, playouts_of(tree).root
    head, rect = cut_top(rect, BAR_ROW, 0)
    canvas.text(f"{tree.root.turn}’s moves", head.midleft, SMALL_BOLD, theme.muted)
    canvas.text("playouts", (head.right - 44, head.centery), SMALL, theme.muted, "midright")
    canvas.text("won", head.midright, SMALL, theme.muted, "midright")
    moves = sorted(root.children_at(step), key=lambda node: -node.visits(step))
    moves = moves[: int(rect.h // LEAST_BAR_ROW)]
    for index, node in enumerate(moves):
        y = rect.y + (index + 0.5) * min(BAR_ROW, rect.h / len(moves))
        unit = (rect.w - 120) / max(1, moves[0].visits(step))
        canvas.text(tree.names(node.line), (rect.x, y), SMALL_BOLD)
        for count, color in (node.visits(step), theme.border), (node.wins(step), theme.green):
            canvas.fill(FRect(rect.x + 36, y - 6, count * unit, 12), color, 3)
        canvas.text(compact(node.visits(step)), (rect.right - 44, y), SMALL, anchor="midright")
        canvas.text(node.rate(step), (rect.right, y), SMALL_BOLD, anchor="midright")


class _Rows:
    """One line through the tree, with a row for the moves of each node on it."""

    def __init__(
        self, canvas: Canvas, rect: FRect, tree: Tree, step: int, phase: StepKind | None
    ) -> None:
        self.canvas, self.rect, self.tree, self.step, self.phase = canvas, rect, tree, step, phase

    def draw(self, line: list[PlayoutNode]) -> None:
        rect, phase = self.rect, self.phase
        room = max(1, int((rect.h - CARD_HEIGHT - TAIL - 18) // LEAST_ROW))
        height = min(TALLEST_ROW, (rect.h - CARD_HEIGHT - TAIL - 18) / room)
        rows: list[tuple[PlayoutNode, PlayoutNode | None]] = [*pairwise(line)]
        if phase is StepKind.SELECT and self.tree.after(line[-1].line).legal_moves():
            rows.append((line[-1], None))  # the moves from which one is about to be added
        # A playout is followed to its end, and a best line from its start.
        rows = rows[-room:] if phase else rows[:room]
        top, place = rows[0][0] if rows else line[0], (rect.centerx, rect.y + 2)
        if len(top.line) > 1:
            above = f"after {self.tree.names(top.line[:-1][-4:])}"
            above = above.replace(" ", " … ", len(top.line) > 5)
            beside = place[0] - WIDEST_SLOT, place[1] + CARD_HEIGHT / 2
            self.canvas.text(above, beside, SMALL, self.canvas.theme.muted, "midright")
        cards = [(top, place, WIDEST_SLOT)]
        for parent, chosen in rows:
            place = self._draw_edges(parent, chosen, place, height, cards)
        if phase in (StepKind.SIMULATE, StepKind.BACK_UP):
            self._draw_random_game((place[0], place[1] + CARD_HEIGHT + 18))
        for node, at, slot in cards:
            self._draw_card(node, at, slot - 4, node in line, bool(phase) and node is line[-1])

    def _draw_edges(
        self,
        parent: PlayoutNode,
        chosen: PlayoutNode | None,
        start: Point,
        height: float,
        cards: list[tuple[PlayoutNode, Point, int]],
    ) -> Point:
        """Draw one family's edges and untried moves, add its `cards`, and say where `chosen` is."""
        canvas, step, theme = self.canvas, self.step, self.canvas.theme
        tried = {child.line[-1]: child for child in parent.children_at(step)}
        moves = self.tree.after(parent.line).legal_moves()

        def importance(move: int) -> float:
            node = tried.get(move)
            return -1 if node is None else math.inf if node is chosen else node.visits(step)

        fitting = max(1, int(self.rect.w // NARROWEST_SLOT))
        shown = sorted(sorted(moves, key=importance)[-fitting:])
        slot, y = int(min(WIDEST_SLOT, self.rect.w / len(shown))), start[1] + height
        place, fork = start, y - 9
        for column, move in enumerate(shown):
            x = self.rect.centerx + (column - (len(shown) - 1) / 2) * slot
            self._draw_way(start, (x, y), fork, theme.border, 1)
            if move in tried:
                cards.append((tried[move], (x, y), slot))
                place = (x, y) if tried[move] is chosen else place
            else:
                stub = FRect(x - slot / 2 + 4, y, slot - 8, 22)
                canvas.outline(stub, theme.border, 6)
                canvas.text(self.tree.name(move), stub.center, SMALL, theme.muted, "center")
        if len(shown) < len(moves):
            more = f"and {len(moves) - len(shown)} more"
            canvas.text(more, (self.rect.right, fork - 10), SMALL, theme.muted, "midright")
        if chosen is not None:
            self._draw_way(start, place, fork, theme.blue if self.phase else theme.text, 3)
        return place

    def _draw_way(self, start: Point, end: Point, fork: float, color: Ink, width: float) -> None:
        corners = (start[0], start[1] + CARD_HEIGHT), (start[0], fork), (end[0], fork), end
        for first, second in pairwise(corners):
            self.canvas.line(first, second, color, width)

    def _draw_card(
        self, node: PlayoutNode, at: Point, width: float, on_line: bool, is_current: bool
    ) -> None:
        canvas, theme, step = self.canvas, self.canvas.theme, self.step
        card = FRect(at[0] - width / 2, at[1], width, CARD_HEIGHT)
        ground = mix(theme.panel, theme.blue, 1 if is_current else 0.16 if on_line else 0.07)
        name, ink = (readable_on(ground),) * 2 if is_current else (theme.blue, theme.text)
        canvas.fill(card, ground, 7)
        canvas.outline(card, theme.blue, 7, 2 if on_line else 1)
        if node.line:
            canvas.text(self.tree.name(node.line[-1]), (at[0], at[1] + 11), SMALL, name, "center")
            style = BOLD if width > 48 else SMALL_BOLD
            canvas.text(node.rate(step) or "new", (at[0], at[1] + 27), style, ink, "center")
        else:
            canvas.text("root", card.center, SMALL_BOLD, name, "center")
        is_counted = on_line and self.phase is StepKind.BACK_UP
        pill = FRect(at[0] - 18, card.bottom + 2, 36, 16)
        canvas.fill(pill, theme.green if is_counted else theme.panel, 8)
        color = readable_on(theme.green) if is_counted else theme.muted
        canvas.text(compact(node.visits(step)), pill.center, SMALL, color, "center")

    def _draw_random_game(self, start: Point) -> None:
        """A wavy line from the new node down to the game's result."""
        canvas, tree, green = self.canvas, self.tree, self.canvas.theme.green
        played = self.step - (self.phase is StepKind.BACK_UP)
        wave = [(start[0] + 4 * math.sin(down * 0.7), start[1] + down) for down in range(0, 20, 2)]
        for first, second in pairwise(wave):
            canvas.line(first, second, green, 2)
        margin = tree.value(played)
        winner = tree.root.turn if margin > 0 else tree.root.turn.other
        result = f"{winner} wins" if margin else "A draw"
        text = f"{counted(len(tree.moves(played)), 'random move')}: {result}"
        pill = FRect(0, start[1] + 19, canvas.measure(text, SMALL_BOLD) + 20, 23)
        pill.centerx = start[0]
        pill.clamp_ip(inset(self.rect, 0, -GAP))
        canvas.fill(pill, mix(canvas.theme.panel, green, 0.1), pill.h / 2)
        canvas.outline(pill, green, pill.h / 2)
        canvas.text(text, pill.center, SMALL_BOLD, green, "center")
