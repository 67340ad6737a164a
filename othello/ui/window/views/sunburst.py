"""A whole search as rings round its root, with what pruning and the table saved left empty."""

import math
from itertools import pairwise
from typing import Final

from pygame import FRect, Surface

from othello.engines.score import Kind
from othello.lab.layout.cards import Card
from othello.lab.layout.sunburst import CIRCLE, SLICE, Arc, SunburstLayout, share_of_minimax
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import Role, best_line, facts, value_text
from othello.lab.recording.tree import Tree
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, centred, cut_top
from othello.ui.window.kit.theme import BOLD, CAPTION, SMALL, SMALL_BOLD, readable_on
from othello.ui.window.views import rays
from othello.ui.window.views.discs import disc_color

KEY_WIDTH: Final = 84  # with less room than this beside the circle, its key is a line above it
MOST_MARKED: Final = 120  # hits; more marks than this would hide the picture


class Sunburst:
    """The picture of one tree in a rectangle. It can be centred on any node."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.rect = FRect()
        self.layout: SunburstLayout | None = None
        self.top = NO_NODE  # the node at the centre, if not the root
        self._rays: rays.Rays | None = None
        self._just_walked = False  # walking the tree and painting it take turns, a frame each

    def update(self, area: FRect, step: int, most: int | None = SLICE) -> bool:
        """True if there is more to draw. A call looks at `most` steps, or with `None` all."""
        side, tree = min(area.size), self.tree
        self.rect, top = centred(area, side, side), tree.root_at(step)
        if self.top != NO_NODE and tree.entered(self.top) <= step and top in tree.path(self.top):
            top = self.top
        if top == NO_NODE:
            return False
        if self.layout is None or self.layout.top != top:
            self.layout = SunburstLayout(tree, top)
        if self._just_walked and most is not None:
            self._just_walked = False
            return True
        more = self.layout.advance(most)
        self._just_walked = more and most is not None
        return more

    def card_at(self, point: Point | None, step: int) -> Card | None:
        """The node, or the skipped move, that a point is over."""
        return found[0] if (found := self._find(point, step)) else None

    def zoom(self, point: Point, step: int, *, inward: bool) -> None:
        """Centre the picture one ply nearer to what is under `point`, or one ply further out."""
        if (layout := self.layout) is None:
            return
        card = self.card_at(point, step)
        if not inward:
            self.top = self.tree.parent(layout.top)
        elif card is not None:
            node, _ = layout.card_at(1, self._polar(point)[1], step)
            if node.role is Role.BRANCH and self.tree.size(node.node, step) > 1:
                self.top = node.node

    def draw(
        self, canvas: Canvas, step: int, mouse: Point | None = None, subject: int = NO_NODE
    ) -> None:
        """`subject` is a node to point out. By default it is the one at work."""
        if (layout := self.layout) is None or self.rect.w < 40 or step < 0:
            return
        tree = self.tree
        at_work = tree.current(step) if tree.left(layout.top) > step else NO_NODE
        subject = at_work if subject == NO_NODE else subject
        way, best = (
            [arc for node in line if (arc := layout.arc_of(node)) and 0 < arc.ply <= layout.rings]
            for line in (tree.path(subject), best_line(tree, layout.top, step))
        )
        lit = dict.fromkeys(best, rays.BEST)
        if at_work != NO_NODE:
            lit |= dict.fromkeys(way, rays.ACTIVE)
        canvas.stamp(self._rings(canvas, layout, step, lit), self.rect.center)
        for arc in best[1:]:  # most are too thin for their colour to show
            canvas.circle(self._middle(arc), 3 if layout.rings < 9 else 2, canvas.theme.text)
        self._draw_hits(canvas, layout, step, subject)
        self._draw_moves(canvas, layout, step, lit)
        self._draw_hub(canvas, layout, step)
        if way and way[-1].ply > 1:  # a ring round the subject
            canvas.circle(self._middle(way[-1]), 8, canvas.theme.panel, 4.5)
            canvas.circle(self._middle(way[-1]), 7, canvas.theme.text, 2.5)
        if (found := self._find(mouse, step)) and found[1].ply:
            self._draw_outline(canvas, found[1])

    @staticmethod
    def room_in(area: FRect) -> FRect:
        """The part of `area` for the circle, if it is to have its key too."""
        return area if area.w - area.h >= 2 * KEY_WIDTH else cut_top(area, 20, 2)[1]

    def draw_key(self, canvas: Canvas, area: FRect, step: int) -> None:
        """In the room that the circle leaves: its share of minimax's work, and how to read it."""
        if self.layout is None or step < 0:
            return
        theme, margin = canvas.theme, self.rect.x - area.x
        share, of_what = share_of_minimax(self.layout, step)
        if self.room_in(area) != area:
            end = canvas.text(share, (area.x, area.y + 8), BOLD).right + 5
            canvas.text(of_what, (end, area.y + 9), SMALL, theme.muted, width=area.right - end)
            return
        big = BOLD.sized(min(40, margin / 3.2))
        below = canvas.text(share, area.topleft, big, anchor="topleft").bottom
        canvas.paragraph(of_what, FRect(area.x, below, margin, 4 * SMALL.line), SMALL, theme.muted)
        if margin < 170:
            return
        words = FRect(self.rect.right + 24, area.y + 8, margin - 24, 4 * SMALL.line)
        text = "The circle is all that minimax would search, and each ring is one move deeper."
        y = words.y + canvas.paragraph(text, words, SMALL, theme.muted) + 20
        keys = [(rays.MIN, "searched"), (rays.LEAF, "evaluated")]
        keys += [(rays.PRUNED, "pruned")] * bool(self.tree.cutoffs)
        keys += [(rays.REUSED, "known from the table")] * bool(self.tree.hits)
        for paint, name in keys:
            _draw_swatch(canvas, FRect(words.x, y - 7, 20, 14), paint)
            canvas.text(name, (words.x + 28, y), SMALL, theme.muted)
            y += 22

    # Geometry. Angles are shares of the circle, clockwise from the top.

    def _radius(self, ply: float) -> float:
        """Of the outer edge of a ring."""
        rings = self.layout.rings if self.layout else 1
        return self.rect.w / 2 * (rays.HUB + (1 - rays.HUB) * min(ply, rings) / rings)

    def _point(self, ply: float, share: float) -> Point:
        radius, angle = self._radius(ply), math.tau * share
        x, y = self.rect.center
        return x + radius * math.sin(angle), y - radius * math.cos(angle)

    def _middle(self, arc: Arc) -> Point:
        return self._point(arc.ply - 0.5, arc.middle)

    def _polar(self, point: Point) -> tuple[float, float]:
        across, up = point[0] - self.rect.centerx, self.rect.centery - point[1]
        return math.hypot(across, up), math.atan2(across, up) / math.tau % 1

    def _find(self, point: Point | None, step: int) -> tuple[Card, Arc] | None:
        if point is None or self.layout is None or step < 0:
            return None
        radius, share = self._polar(point)
        plies = range(self.layout.rings + 1)
        ply = next((ply for ply in plies if radius < self._radius(ply)), None)
        return None if ply is None else self.layout.card_at(ply, share, step)

    # Drawing.

    def _rings(
        self, canvas: Canvas, layout: SunburstLayout, step: int, lit: dict[Arc, int]
    ) -> Surface:
        side = canvas.length(self.rect.w)
        if self._rays is None or self._rays.made_for != (layout, side):
            self._rays = rays.Rays(layout, side)
        elif self._just_walked:
            return self._rays.surface
        return self._rays.picture(step, lit, canvas.theme)

    def _draw_hits(self, canvas: Canvas, layout: SunburstLayout, step: int, subject: int) -> None:
        """Most hits are thinner than a pixel, so each has a mark: the table's purple square."""
        tree, theme = self.tree, canvas.theme
        side = 7 if self.rect.w > 260 else 5
        marked: list[Point] = []
        for hit in tree.hits if len(tree.hits) <= MOST_MARKED else ():
            if hit <= step and (arc := layout.arc_of(tree.node_at(hit))) and arc.ply > 1:
                point = self._middle(arc)
                if any(math.dist(point, other) < 2 * side + 2 for other in marked[-8:]):
                    continue  # one mark stands for its close neighbours too
                marked.append(point)
                mark = FRect(0, 0, side, side).move_to(center=point)
                canvas.fill(mark.inflate(3, 3), theme.panel)
                canvas.fill(mark, theme.purple)
        first_visit = NO_NODE if subject == NO_NODE else facts(tree, subject, step).first_visit
        if (here := layout.arc_of(subject)) and (there := layout.arc_of(first_visit)):
            self._draw_link(canvas, here, there)

    def _draw_link(self, canvas: Canvas, hit: Arc, first: Arc) -> None:
        """Dots along the ring, from a hit back to its first visit."""
        theme, ply = canvas.theme, hit.ply - 0.5
        turn = (first.middle - hit.middle + 0.5) % 1 - 0.5
        dots = max(1, round(abs(turn) * math.tau * self._radius(ply) / 12))
        for index in range(1, dots):
            point = self._point(ply, hit.middle + turn * index / dots)
            canvas.circle(point, 3.4, theme.panel)
            canvas.circle(point, 2.2, theme.purple)
        canvas.circle(self._middle(first), 9, theme.panel)
        canvas.circle(self._middle(first), 7, theme.purple, 2.5)

    def _draw_moves(
        self, canvas: Canvas, layout: SunburstLayout, step: int, lit: dict[Arc, int]
    ) -> None:
        """The first ring's moves by name and, where there is room, with their values."""
        tree, theme = self.tree, canvas.theme
        moves = layout.position.legal_moves()
        thickness = self._radius(1) - self._radius(0)
        room = min(thickness, math.tau * self._radius(0.5) / max(1, len(moves)))
        children = {tree.move(child): child for child in tree.children(layout.top, step)}
        for index, move in enumerate(moves if room >= 17 and children else []):
            arc, color, value = CIRCLE.part(index, len(moves)), theme.muted, ""
            is_bound = False
            if move in children:
                known = facts(tree, children[move], step)
                paint, value = rays.paint_of(known.role, known.is_max), value_text(tree, known)
                paint = lit.get(arc, paint) if known.role is Role.BRANCH else paint
                color = readable_on(rays.palette(theme)[paint][1])
                is_bound = known.kind is not Kind.EXACT
            x, y = self._middle(arc)
            style = BOLD if room > 48 else SMALL_BOLD if room > 30 else CAPTION
            lines = [tree.name(move), value] if value and room >= 38 else [tree.name(move)]
            for row, line in enumerate(lines):
                down = (row - (len(lines) - 1) / 2) * style.size * 1.15
                face = SMALL if row and is_bound else style  # only a true value is bold
                canvas.text(line, (x, y + down), face, color, "center")

    def _draw_hub(self, canvas: Canvas, layout: SunburstLayout, step: int) -> None:
        """A disc of the side to move, with its best move and that move's value."""
        tree, theme, radius = self.tree, canvas.theme, self._radius(0) - 2
        known, (x, y) = facts(tree, layout.top, step), self.rect.center
        face = disc_color(layout.position.turn)
        canvas.circle((x, y), radius, face)
        canvas.circle((x, y), radius, theme.disabled, 1)
        if radius < 13:
            return
        name, value = "" if known.best is None else tree.name(known.best), value_text(tree, known)
        size, color = max(13, radius * (0.6 if len(name) < 4 else 0.45)), readable_on(face)
        if name and value and radius >= 24:
            canvas.text(name, (x, y - radius * 0.24), BOLD.sized(size), color, "center")
            small = SMALL_BOLD.sized(max(12, radius * 0.38))
            canvas.text(value, (x, y + radius * 0.38), small, color, "center")
        else:
            canvas.text(name or value, (x, y), BOLD.sized(size), color, "center")

    def _draw_outline(self, canvas: Canvas, arc: Arc) -> None:
        pieces = max(1, round((arc.end - arc.start) * 72))
        shares = [arc.start + (arc.end - arc.start) * at / pieces for at in range(pieces + 1)]
        points = [self._point(arc.ply, share) for share in shares]
        points += [self._point(arc.ply - 1, share) for share in shares[::-1]]
        for start, end in pairwise([*points, points[0]]):
            canvas.line(start, end, canvas.theme.text, 2)


def _draw_swatch(canvas: Canvas, rect: FRect, paint: int) -> None:
    inks = rays.palette(canvas.theme)
    canvas.fill(rect, inks[paint][1])
    if edge := {rays.PRUNED: rays.CUT, rays.REUSED: rays.HIT}.get(paint):
        canvas.fill(rect.move_to(w=3), inks[edge][0])
