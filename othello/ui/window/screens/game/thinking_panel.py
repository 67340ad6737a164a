"""The panel beside a game that shows the computer's search: its tree, its words and its work."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple

from pygame import FRect

from othello.app.commentary import Thought
from othello.formats.shapes import Polygon, Shape
from othello.lab.layout.colors import Palette
from othello.lab.layout.line_tree import BEST, MARK, LineTree, node_box, sliver_box, subtree_color
from othello.lab.recording.facts import Role
from othello.lab.thinking.branches import NO_BETTER, Branch, Standing
from othello.lab.thinking.work import HIT
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset
from othello.ui.window.kit.theme import (
    BODY,
    BOLD,
    HEADING,
    RADIUS,
    SMALL,
    SMALL_BOLD,
    ink,
    mix,
    readable_on,
)
from othello.ui.window.views.cards import ink_of
from othello.ui.window.views.shapes import draw_shapes

ROW: Final = 30
SWITCHES: Final = 282  # the width of the depth and the two switches
SHAPES_A_FRAME: Final = 130
RING: Final = 124
FACT: Final = 20  # the height of a line of the account
_TINY: Final = SMALL.sized(12)
_ROLES: Final = {
    Role.BRANCH: "searched",
    Role.LEAF: "evaluated",
    Role.SKIPPED: "never looked at",
    Role.HIT: "DP hit",
}
LEGEND: Final = 17  # the height of a line of it
CAPTION: Final = 14  # the height of the ring's


class PanelLayout(NamedTuple):
    """A part for which there is no room is empty."""

    panel: FRect
    aside: FRect
    title: FRect
    switches: FRect
    scale: FRect
    tree: FRect
    legend: FRect
    sentence: FRect
    account: FRect
    ring: FRect
    controls: FRect


def panel_layout(panel: FRect, aside: FRect | None = None) -> PanelLayout:
    """Under a board, the panel is low, and the words go `aside`."""
    top, rest = cut_top(inset(panel, 14, 10), ROW, 2)
    switches, title = cut_right(top, SWITCHES)
    if title.w < 200:
        title, (switches, rest) = top, cut_top(rest, ROW, 2)
        switches = cut_left(switches, SWITCHES)[0]
    controls, rest = cut_bottom(rest, ROW, 6)
    scale = legend = account = ring = FRect()
    if aside is None and rest.h > 290:
        scale, rest = cut_top(rest, 18, 0)
        words, rest = cut_bottom(rest, RING, 6)
        legend, tree = cut_bottom(rest, 2 * LEGEND, 0)
        if words.w > 540:
            ring, words = cut_right(words, RING - CAPTION, 8)
            ring = cut_top(ring, RING - CAPTION)[0]
        account, sentence = cut_bottom(words, 3 * FACT, 4)
    elif aside and aside.h > 200:
        scale, tree = cut_top(rest, 18, 0)
        sentence, account = cut_top(inset(aside, 8), 104, 6)
        account = inset(account, 6, 0)
    else:
        sentence, tree = cut_bottom(rest, 38, 2)
        account = inset(aside, 14, 10) if aside else account
    aside = aside or FRect()
    return PanelLayout(
        panel, aside, title, switches, scale, tree, legend, sentence, account, ring, controls
    )


@dataclass(frozen=True, eq=False)
class Picture:
    """A thought, with its tree laid out in `area`."""

    thought: Thought
    tree: LineTree
    area: FRect
    palette: Palette
    shapes: list[Shape]


def picture_of(thought: Thought, area: FRect, palette: Palette, *, is_pointed_at: bool) -> Picture:
    area = cut_top(area, ROW if _has_depths(thought, area) else 0, 0)[1]
    tree = LineTree(
        rows=thought.rows,
        line=thought.line,
        focus=thought.focus,
        plies=thought.plies,
        turn=thought.position.turn,
        name=thought.position.move_name,
        size=area.size,
        terms=thought.terms,
        shows_focus=is_pointed_at or not thought.is_verdict,
    )
    return Picture(thought, tree, area, palette, tree.shapes(palette))


def draw_notice(canvas: Canvas, layout: PanelLayout, notice: str) -> None:
    """In place of a search."""
    canvas.panel(layout.panel)
    canvas.panel(layout.aside)
    canvas.text("Thinking", layout.title.midleft, HEADING)
    icon, words = cut_top(centred(layout.tree, 340, 110), 48)
    canvas.icon("tree", icon.center, canvas.theme.disabled, 44)
    canvas.paragraph(notice, words, BODY, canvas.theme.muted, center=True)


def draw_panel(canvas: Canvas, layout: PanelLayout, picture: Picture) -> Iterator[None]:
    """All that is the same for as long as the picture is. It yields after each frame's share."""
    thought, title = picture.thought, layout.title
    canvas.fill(layout.panel, canvas.theme.background)
    canvas.panel(layout.panel)
    style = HEADING if canvas.measure(thought.title, HEADING) <= title.w else BOLD
    canvas.text(thought.title, title.midleft, style, width=title.w)
    if layout.scale:
        canvas.paragraph(thought.scale, layout.scale, _TINY, canvas.theme.muted)
    if _has_depths(thought, layout.tree):
        _draw_depths(canvas, cut_top(layout.tree, ROW)[0], thought)
    if layout.legend:
        _draw_legend(canvas, layout.legend, picture)
    for first in range(0, len(picture.shapes), SHAPES_A_FRAME):
        yield
        draw_shapes(canvas, picture.shapes[first : first + SHAPES_A_FRAME], picture.area.topleft)


def draw_words(
    canvas: Canvas, layout: PanelLayout, thought: Thought, sentence: str, *, beside_ring: bool
) -> None:
    """The sentence and the account, which take the ring's place too if it has none."""
    spare = layout.ring.right - layout.sentence.right if layout.ring and not beside_ring else 0
    canvas.panel(layout.aside)
    if beside_ring:
        under = layout.ring.centerx, layout.ring.bottom + CAPTION / 2 + 2
        canvas.text("Whole search", under, _TINY, canvas.theme.muted, "center")
    _draw_sentence(canvas, layout.sentence.move_to(w=layout.sentence.w + spare), sentence)
    _draw_account(canvas, layout.account.move_to(w=layout.account.w + spare), thought)


def _draw_sentence(canvas: Canvas, rect: FRect, text: str) -> None:
    """In the largest type at which all of it fits. A hit has a badge."""
    theme, is_hit = canvas.theme, text.startswith(HIT)
    ground = mix(theme.panel, theme.purple, 0.16) if is_hit else mix(theme.panel, theme.text, 0.05)
    canvas.fill(rect, ground, RADIUS)
    if is_hit:
        badge, rect = cut_top(rect, 26, 0) if rect.h > 70 else cut_left(rect, 92, 0)
        canvas.fill(badge, theme.purple, RADIUS)
        canvas.text(HIT, badge.center, HEADING, readable_on(theme.purple), "center")
    text, rect = text.removeprefix(HIT).strip(), inset(rect, 10, 1)
    style = canvas.largest(text, rect, (16, 15, 14, 13, 12))
    spare = max(0, rect.h - canvas.height(text, rect.w, style))
    canvas.paragraph(text, inset(rect, 0, spare / 2), style)


def _has_depths(thought: Thought, area: FRect) -> bool:
    return thought.deepens and area.h > 150


def _draw_depths(canvas: Canvas, rect: FRect, thought: Thought) -> None:
    """The best move at each depth. A run of depths with the same one is shown once."""
    theme, runs = canvas.theme, list[tuple[int, int, int]]()
    for depth, move in thought.leaders:
        first = runs.pop()[0] if runs and runs[-1][2] == move else depth
        runs.append((first, depth, move))
    x = canvas.text("Best by depth", rect.midleft, _TINY, theme.muted).right + 10
    for first, last, move in runs[-max(1, int((rect.right - x) // 80)) :]:
        depths = str(first) if first == last else f"{first}–{last}"
        name, leads = thought.position.move_name(move), last == runs[-1][1]
        width = canvas.measure(depths, _TINY) + canvas.measure(name, SMALL_BOLD) + 22
        ground = ink(BEST) if leads else theme.control
        canvas.fill(FRect(x, rect.centery - 10, width, 20), ground, 10)
        color = readable_on(ground)
        end = canvas.text(depths, (x + 8, rect.centery), _TINY, color if leads else theme.muted)
        canvas.text(name, (end.right + 6, rect.centery), SMALL_BOLD, color)
        x += width + 5


def _draw_legend(canvas: Canvas, rect: FRect, picture: Picture) -> None:
    """On as many lines as `rect` has."""
    x, y, muted = rect.x, rect.y + LEGEND / 2, canvas.theme.muted
    for name, sign in _signs(picture):
        if x + 22 * bool(sign) + canvas.measure(name, _TINY) > rect.right:
            x, y = rect.x, y + LEGEND
        if y > rect.bottom:
            return
        draw_shapes(canvas, sign, (x + 8, y - 6))
        x = canvas.text(name, (x + 22 * bool(sign), y), _TINY, muted).right + 14


def _kind(branch: Branch, *, is_verdict: bool) -> str:
    """What the legend calls a node."""
    if branch.is_leader:
        return "chosen" if is_verdict else "best so far"
    if branch.is_missed:
        return "its choice without noise"
    if branch.standing is Standing.REFUTED and branch.role is Role.BRANCH:
        return f"{NO_BETTER} than the best"
    return _ROLES.get(branch.role, "")


def _signs(picture: Picture) -> Iterator[tuple[str, list[Shape]]]:
    palette, nodes = picture.palette, [node for row in picture.tree.nodes for node in row]
    branches = [node.branch for node in nodes]
    branches.sort(key=lambda each: each.standing is not Standing.BEST)
    examples = {_kind(each, is_verdict=picture.thought.is_verdict): each for each in branches}
    for name, example in examples.items():
        if name:
            yield name, [node_box(example, palette, (16, 12))]
    if slivers := [node.branch for node in nodes if node.width <= MARK]:
        yield "more moves", [sliver_box(slivers[0], palette, (MARK, 12))]
    if any(branch.has_subtree for branch in branches):
        yield "work done", [Polygon([(0, 0), (8, 11), (-8, 11)], subtree_color(palette))]
    for sign, meaning in ("≤", "at most"), ("≥", "at least"):
        if any(sign in branch.text and not branch.is_no_better for branch in branches):
            yield f"{sign} {meaning}", []


def _draw_account(canvas: Canvas, rect: FRect, thought: Thought) -> None:
    theme = canvas.theme
    lines = sum(len(canvas.wrap(fact.text, rect.w - 68, SMALL)) for fact in thought.work)
    style = SMALL if lines * FACT <= rect.h else _TINY
    for heading, text, activity in thought.work:
        if rect.h < FACT - 2:
            return
        color = ink_of(theme, activity) if activity else theme.text
        canvas.text(heading, (rect.x, rect.y + SMALL.line / 2), SMALL_BOLD, color)
        used = canvas.paragraph(text, cut_left(rect, 62, 6)[1], style)
        rect = cut_top(rect, used, 2)[1]
