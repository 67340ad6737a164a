"""The panel under the board: this step's code, stack or table, or the facts of a node."""

import io
import keyword
import tokenize
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from textwrap import dedent

from pygame import FRect

from othello.engines import Term
from othello.lab.layout.cards import Card
from othello.lab.layout.colors import activity_of
from othello.lab.narration.node_details import details, heuristic_terms
from othello.lab.narration.pseudocode import PSEUDOCODE, pseudocode
from othello.lab.recording.columns import NO_NODE, Listing, SourceLine
from othello.lab.recording.facts import Role
from othello.lab.recording.tree import Tree
from othello.lab.watched import WatchedSearch
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_top, inset
from othello.ui.window.kit.theme import BOLD, CAPTION, CODE, GAP, SMALL, SMALL_BOLD, Ink, mix
from othello.ui.window.kit.widgets import Segmented, Widget
from othello.ui.window.screens.lab.layout import LabOptions, SidePanel
from othello.ui.window.screens.lab.stack import draw_stack
from othello.ui.window.screens.lab.table import draw_table
from othello.ui.window.views.cards import ink_of
from othello.ui.window.views.discs import draw_disc

HEADING_HEIGHT = 32
ROW = 21
_INDENT = 2  # a level, in characters: the panel is narrow
_KINDS = {
    Role.BRANCH: "Node",
    Role.LEAF: "Leaf",
    Role.HIT: "DP HIT!",
    Role.SKIPPED: "Skipped",
    Role.WAITING: "Not tried yet",
}
_NO_NODE = {
    Role.SKIPPED: "The search never plays this move, nor anything below it.",
    Role.WAITING: "The search has not come to this move.",
}


class Inspector:
    """The panel under the board. It shows `card` if there is one, and else the user's choice."""

    def __init__(
        self,
        panel: FRect,
        watched: WatchedSearch,
        step: int,
        card: Card | None,
        options: LabOptions,
    ) -> None:
        self._panel, self._watched, self._step, self._options = panel, watched, step, options
        self._card = None if options.large_side or options.projector else card
        self._engine = watched.spec.expanded().name
        has = {
            SidePanel.PSEUDOCODE: self._engine in PSEUDOCODE,
            SidePanel.SOURCE: True,
            SidePanel.STACK: watched.tree.nodes > 0 and not watched.tree.is_excerpt,
            SidePanel.TABLE: bool(watched.tree.stores),
        }
        self._choices = [side for side in SidePanel if has[side]]
        usual = self._choices[0]
        if self._engine in ("backtracking", "dnc") and has[SidePanel.STACK]:
            usual = usual if options.projector else SidePanel.STACK
        elif has[SidePanel.TABLE] and not options.projector:
            usual = SidePanel.TABLE
        self._side = options.side if options.side in self._choices else usual
        self._tabs, self._body = cut_top(inset(panel, GAP), 28, 6)
        if options.projector or len(self._choices) == 1:
            self._tabs, self._body = FRect(), inset(panel, GAP)

    def widgets(self) -> list[Widget]:
        if self._card is not None or not self._tabs:
            return []
        choose, names = partial(setattr, self._options, "side"), {s: s.value for s in self._choices}
        if len(names) > 3 and SidePanel.PSEUDOCODE in names and self._tabs.w < 320:
            names[SidePanel.PSEUDOCODE] = "Steps"
        return [Segmented(self._tabs, names, self._side, choose, action="lab_side", name="side")]

    def draw(self, canvas: Canvas) -> None:
        watched, tree, step, body = self._watched, self._watched.tree, self._step, self._body
        if self._card is not None:
            _draw_details(canvas, self._panel, watched, self._card, step)
            return
        canvas.panel(self._panel)
        theme = canvas.theme
        color = theme.muted if step < 0 else ink_of(theme, activity_of(tree.kind(step)))
        if self._side is SidePanel.TABLE:
            draw_table(canvas, body, watched.table, step, boards=tree.board is not None)
        elif self._side is SidePanel.STACK:
            draw_stack(canvas, body, watched, step)
        elif self._side is SidePanel.PSEUDOCODE:
            lit = pseudocode(self._engine, tree, step)
            size = min((body.w - 8) / 19.4, body.h / len(lit[0].listing.lines) / 1.42, 24)
            most = 24 if self._options.projector or self._options.large_side else 15
            _draw_code(canvas, body, lit, color, max(12, min(int(size), most)), numbered=False)
        else:
            heading, body = cut_top(body, 20, 2)
            site = tree.site(step)
            title = site.listing.file if site else "No code yet"
            place = (heading.x + 4, heading.centery)
            canvas.text(title, place, CODE.sized(12), theme.muted, width=heading.w - 4)
            if site is not None:
                _draw_code(canvas, body, [site], color, 14 if body.w > 480 else 12, numbered=True)


def _draw_details(
    canvas: Canvas, panel: FRect, watched: WatchedSearch, card: Card, step: int
) -> None:
    theme, tree = canvas.theme, watched.tree
    canvas.panel(panel)
    heading, rest = cut_top(inset(panel, 14, 4), HEADING_HEIGHT, 0)
    color = theme.muted if card.role is Role.WAITING else ink_of(theme, card.role.activity)
    kind = _KINDS[card.role] if card.line else "Root"
    x = canvas.text(kind, heading.midleft, BOLD, color).right + 10
    canvas.text(tree.names(card.line), (x, heading.centery), BOLD, width=heading.right - x)
    if card.node == NO_NODE:
        canvas.paragraph(_NO_NODE[card.role], rest, SMALL, theme.muted)
        return
    rows = details(tree, card.node, step)
    terms = heuristic_terms(tree, card.node, watched.explainer)
    if terms and (len(terms) + len(rows) + 2) * ROW > rest.h:
        rows = {}  # the sum says it all, and needs the room
    for label, text in rows.items():
        if rest.h < ROW - 2:
            return
        canvas.text(label, (rest.x, rest.y + 9), SMALL, theme.muted)
        used = canvas.paragraph(text, FRect(rest.x + 76, rest.y, rest.w - 76, rest.h), SMALL_BOLD)
        rest = cut_top(rest, used, 3)[1]
    if terms:
        _draw_sum(canvas, cut_top(rest, 4, 0)[1], terms, tree)


def _draw_sum(canvas: Canvas, rect: FRect, terms: list[Term], tree: Tree) -> None:
    maximizer = tree.root.maximizer
    theme, height = canvas.theme, min(ROW, rect.h / (len(terms) + 2))
    stops = [rect.right - share * min(rect.w, 330) for share in (0.51, 0.36, 0.18, 0)]
    y = rect.y + height / 2
    draw_disc(canvas, (stops[0] - 5, y), 6, maximizer)
    draw_disc(canvas, (stops[1] - 5, y), 6, maximizer.other)
    if rect.w > 280:
        canvas.text("Weight", (stops[2], y), CAPTION, theme.muted, "midright")
    for term in terms:
        y += height
        canvas.text(term.label, (rect.x, y), SMALL, theme.muted, width=stops[0] - rect.x - 18)
        own, other, weight, value = map(
            tree.number, (term.own, term.opponent, term.weight, term.value)
        )
        for x, text in zip(stops, (own, other, f"×{weight}", value), strict=True):
            canvas.text(text, (x, y), SMALL, anchor="midright")
    y += height
    canvas.fill(FRect(rect.x, y - height / 2, rect.w, 1), theme.border)
    canvas.text(f"Value for {maximizer}", (rect.x, y + 2), SMALL_BOLD)
    total = tree.number(sum(term.value for term in terms))
    canvas.text(total, (rect.right, y + 2), BOLD, theme.green, "midright")


def _draw_code(
    canvas: Canvas, rect: FRect, sites: list[SourceLine], color: Ink, size: float, *, numbered: bool
) -> None:
    """The listing of `sites`, scrolled so that their lines, which are lit, are in view."""
    theme, style, lit = canvas.theme, CODE.sized(size), [site.line for site in sites]
    letter, height = canvas.measure("0" * 20, style) / 20, round(size * 1.42)
    margin = 3.6 * letter if numbered else 4
    rows = _rows(sites[0].listing, max(16, int((rect.w - margin) / letter)), numbered)
    room = max(1, int(rect.h // height))
    middle = next((index for index, (line, _) in enumerate(rows) if line in lit), 0)
    first = max(0, min(middle - room // 2, len(rows) - room))
    for index, (line, runs) in enumerate(rows[first : first + room], start=first):
        row = FRect(rect.x, rect.y + (index - first) * height, rect.w, height)
        if line in lit:
            canvas.fill(inset(row, -4, 0), mix(theme.panel, color, 0.18))
            canvas.fill(FRect(row.x - 4, row.y, 3, height), color)
        if numbered and (index == 0 or rows[index - 1][0] != line):
            number = (row.x + margin - letter, row.centery)
            canvas.text(str(line), number, CODE.sized(12), theme.muted, "midright")
        for column, run, quiet in runs:
            ink = theme.muted if (quiet or not numbered) and line not in lit else theme.text
            canvas.text(run, (row.x + margin + column * letter, row.y + 1), style, ink, "topleft")


@lru_cache(maxsize=16)
def _rows(
    listing: Listing, width: int, is_python: bool
) -> list[tuple[int, list[tuple[int, str, bool]]]]:
    """Each row of the panel: its line's number, and runs of text that are quiet or not, by column.

    A long line hangs onto further rows.
    """
    rows, source = [], dedent("\n".join(listing.lines))
    quiet = _quiet_places(source) if is_python else set()
    for line, text in enumerate(source.split("\n"), 1):
        start = len(text) - len(text.lstrip())
        indent = min(start // 4 * _INDENT, width // 3)
        hanging, end = indent + 2 * _INDENT, -1
        while end < len(text):
            end = min(len(text), start + width - indent)
            if end < len(text):
                space, bracket = (
                    text.rfind(" ", start + 1, end + 1),
                    text.rfind("(", start + 1, end),
                )
                end = space + 1 or bracket + 1 or end
            runs, at = [], start
            for is_quiet, places in groupby((line, each) in quiet for each in range(start, end)):
                length = len(list(places))
                runs.append((indent + at - start, text[at : at + length], is_quiet))
                at += length
            rows.append((listing.first_line + line - 1, runs))
            start, indent = end, hanging
    return rows


def _quiet_places(source: str) -> set[tuple[int, int]]:
    """Keywords and comments are quieter, leaving colour to mean what it does in the tree."""
    places = set()
    with suppress(tokenize.TokenError, SyntaxError):  # a listing may end inside an expression
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT or keyword.iskeyword(token.string):
                places |= {(token.start[0], at) for at in range(token.start[1], token.end[1])}
    return places
