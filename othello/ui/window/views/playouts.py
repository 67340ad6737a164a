"""A Monte Carlo search: the phase it is in, the way through its tree, and the root's moves."""

import math

from pygame import FRect

from othello.formats.shapes import Shape, Text
from othello.formats.wording import compact, counted
from othello.lab.layout.card_shapes import tree_shapes
from othello.lab.layout.cards import CARD_HEIGHT, FOOTER, SLOT, Card, in_a_row
from othello.lab.layout.colors import activity_of
from othello.lab.layout.folding import SMALLEST
from othello.lab.playouts import PHASES, PlayoutNode, is_verdict, playout_card, playouts_of
from othello.lab.recording.columns import StepKind
from othello.lab.recording.facts import Role
from othello.lab.recording.tree import Tree
from othello.model import Move
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_bottom, cut_right, cut_top, inset
from othello.ui.window.kit.theme import GAP, PAD, SMALL, SMALL_BOLD, mix, readable_on
from othello.ui.window.views.cards import ink_of, palette_of
from othello.ui.window.views.shapes import draw_shapes

LEAST_ROW, TALLEST_ROW = 76, 92
TAIL = 62  # under the last row, for its count and the random game
BAR_ROW, LEAST_BAR_ROW = 26, 17


def draw_playouts(canvas: Canvas, rect: FRect, tree: Tree, step: int, *, blurred: bool) -> None:
    """When steps go by too fast to follow (`blurred`), it shows the best line as that firms up."""
    phase = None if blurred or is_verdict(tree, step) else tree.kind(step)
    strip, rect = cut_top(inset(rect, PAD, 0), 26, GAP)
    _draw_phases(canvas, strip, phase)
    if rect.w > 620:
        bars, rect = cut_right(rect, 216, PAD)
        _draw_root_moves(canvas, bars, tree, step)
    if rect.h > 4 * LEAST_ROW:
        key, rect = cut_bottom(rect, 20, 0)
        text = "%: won by the side that made the move.   Beneath: playouts."
        canvas.text(text, key.midleft, SMALL, canvas.theme.muted, width=key.w)
    with canvas.clip(inset(rect, -GAP)):
        _draw_rows(canvas, rect, tree, step, phase)


def _draw_phases(canvas: Canvas, strip: FRect, phase: StepKind | None) -> None:
    theme = canvas.theme
    strip = FRect(strip.topleft, (min(strip.w, 440), strip.h))
    for cell, (kind, name) in zip(columns(strip, 1, 1, 1, 1, gap=4), PHASES.items(), strict=True):
        color = theme.muted
        if kind is phase:
            canvas.fill(cell, ground := ink_of(theme, activity_of(kind)), cell.h / 2)
            color = readable_on(ground)
        canvas.text(name, cell.center, SMALL_BOLD, color, "center", cell.w)
        if kind is not StepKind.BACK_UP:
            canvas.fill(FRect(cell.right + 2, cell.y + 6, 1, 14), theme.border)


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


def _draw_rows(canvas: Canvas, rect: FRect, tree: Tree, step: int, phase: StepKind | None) -> None:
    """One line through the tree, with a row for the moves of each node on it.

    That is the playout at work or, with no `phase`, the best line.
    """
    playouts = playouts_of(tree)
    line = playouts.path(step) if phase else playouts.root.best_line(step)

    def card_of(node: PlayoutNode) -> Card:
        card = playout_card(tree, node, step)
        card.value = card.value or "new" * bool(node.line)
        card.best, card.active = node in line, node in line and phase is not None
        card.counted = card.active and phase is StepKind.BACK_UP
        return card

    room = max(1, int((rect.h - CARD_HEIGHT - TAIL) // LEAST_ROW))
    # While it selects, the last row holds the moves from which one is about to be added.
    parents = line if phase is StepKind.SELECT else line[:-1]
    # A playout is followed to its end, and a best line from its start.
    parents = parents[-room:] if phase else parents[:room]
    families = [(node, tree.after(node.line).legal_moves()) for node in parents]
    widest = max([1, *(len(moves) for _, moves in families)])
    zoom = round(max(SMALLEST, min(1, rect.w / SLOT / widest)), 2)
    pitch = min(TALLEST_ROW, (rect.h - CARD_HEIGHT - TAIL) / room) / zoom
    top = card = card_of((parents or line)[0])
    palette, notes = palette_of(canvas.theme), list[Shape]()
    if top.row > 1:
        above = f"after {'… ' * (top.row > 5)}{tree.names(top.line[:-1][-4:])}"
        middle = top.row * pitch + CARD_HEIGHT / 2
        notes.append(Text(-SLOT, middle, above, palette.muted, 13, "end"))
    for node, moves in families:
        tried = {child.line[-1]: card_of(child) for child in node.children_at(step)}
        card.children = _family(tree, card, moves, tried, max(1, int(rect.w / zoom // SLOT)))
        if hidden := len(moves) - len(card.children):
            place = rect.w / 2 / zoom, (card.row + 1) * pitch - 20
            notes.append(Text(*place, f"and {hidden} more", palette.muted, 13, "end"))
        card = next((child for child in card.children if child.best), card)
    shapes = tree_shapes(list(top.walk()), [], pitch, palette, card if phase else None)
    y = rect.y + 2 - top.row * pitch * zoom
    draw_shapes(canvas, [*shapes, *notes], (rect.centerx, y), zoom)
    if phase in (StepKind.SIMULATE, StepKind.BACK_UP):
        start = rect.centerx + card.x * zoom, y + (card.row * pitch + CARD_HEIGHT + FOOTER) * zoom
        _draw_random_game(canvas, rect, start, tree, step - (phase is StepKind.BACK_UP))


def _family(
    tree: Tree, parent: Card, moves: list[Move], tried: dict[Move, Card], most: int
) -> list[Card]:
    """A centred row of cards. If not all fit, the one on the line and the most visited stay."""
    cards = [
        tried.get(move)
        or Card((*parent.line, move), tree.name(move), Role.WAITING, not parent.is_max)
        for move in moves
    ]
    cards.sort(key=lambda card: (card.best, card.role is Role.BRANCH, card.visits))
    return in_a_row(sorted(cards[-most:], key=lambda card: card.line))


def _draw_random_game(canvas: Canvas, rect: FRect, start: Point, tree: Tree, step: int) -> None:
    """A wavy line from the new node down to the result of the game that `step` simulates."""
    green, margin = canvas.theme.green, tree.value(step)
    wave = [(start[0] + 4 * math.sin(down * 0.7), start[1] + down) for down in range(0, 20, 2)]
    canvas.curve(wave, green, 2)
    winner = tree.root.turn if margin > 0 else tree.root.turn.other
    result = f"{winner} wins" if margin else "A draw"
    text = f"{counted(len(tree.moves(step)), 'random move')}: {result}"
    pill = FRect(0, start[1] + 19, canvas.measure(text, SMALL_BOLD) + 20, 23)
    pill.centerx = start[0]
    pill.clamp_ip(inset(rect, 0, -GAP))
    canvas.fill(pill, mix(canvas.theme.panel, green, 0.1), pill.h / 2)
    canvas.outline(pill, green, pill.h / 2)
    canvas.text(text, pill.center, SMALL_BOLD, green, "center")
