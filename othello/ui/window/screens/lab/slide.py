"""Saving what is on show: a slide of the tree or the two trees, or the chart of growth."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from othello.files.saving import SavedFile, save_file
from othello.formats.wording import whose_move
from othello.lab.control import PlaybackControl
from othello.lab.export import as_html, as_svg
from othello.lab.export.growth import growth_csv, growth_svg
from othello.lab.growth import Growth, Measure
from othello.lab.layout.cards import hide_answer, picture
from othello.lab.layout.folding import EASY, Scene
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import work_done
from othello.lab.playouts import line_in_view, playout_picture
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.tree import Tree
from othello.lab.watched import WatchedSearch
from othello.model import OthelloError
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import columns, cut_bottom, cut_left, cut_top, inset
from othello.ui.window.kit.theme import BODY, BOLD, HEADING, SMALL_BOLD, Theme
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab.iterations import draw_iterations
from othello.ui.window.screens.lab.stage import Stage
from othello.ui.window.views import legend
from othello.ui.window.views.board import Marks, draw_board
from othello.ui.window.views.playouts import draw_playouts
from othello.ui.window.views.sunburst import Sunburst
from othello.ui.window.views.tree_view import GUTTER, TreeView

SIZE = 1280, 720  # or more, when the trees need it
PIXELS = 2  # for each unit
MARGIN = 32
BOARD = 208
WIDEST = 4_000  # units: some seventy cards in a row


class Snapshot(NamedTuple):
    """One search at one step. It has no scene if it shows as rings, or reports no nodes."""

    watched: WatchedSearch
    scene: Scene | None
    step: int
    hidden: int  # the node whose value a question asks for

    @property
    def width(self) -> float:
        return self.scene.right - self.scene.left if self.scene else 0


def save_slide(app: Context, control: PlaybackControl, stages: list[Stage]) -> None:
    """It pauses the search, and asks where to save it as it stands."""
    shots = [
        Snapshot(s.watched, None if s.whole else s.cards.scene, s.step, s.hidden) for s in stages
    ]
    step = next(shot.step for shot in shots if shot.watched is control.active)
    control.playback.seek(step)
    caption = control.verdict or sentence(control.active.tree, step)
    if (question := control.quiz.waiting) is not None:
        caption = f"{question.text}   {'  /  '.join(question.choices)}"
    slide = Slide(shots, caption, app.theme)
    app.save_as("Save a slide", slide.file_name, slide.kinds, slide.save)


def save_chart(app: Context, growth: Growth, measure: Measure) -> None:
    def write(path: Path) -> SavedFile:
        if path.suffix.lower() not in (".svg", ".csv"):
            raise OthelloError("end the name of this chart with .svg or .csv")
        as_table, points = path.suffix.lower() == ".csv", growth.points
        return save_file(path, growth_csv(points) if as_table else growth_svg(points, measure))

    app.save_as("Save the chart", "growth", {".svg": "SVG picture", ".csv": "CSV table"}, write)


@dataclass(frozen=True, slots=True)
class Slide:
    """The searches on show and their sentence, ready to be written as a picture or a page."""

    snapshots: list[Snapshot]
    caption: str
    theme: Theme  # of a PNG; an SVG is always on white

    @property
    def title(self) -> str:
        return " against ".join(shot.watched.title for shot in self.snapshots)

    @property
    def _tree(self) -> Tree:
        return self.snapshots[0].watched.tree

    @property
    def file_name(self) -> str:
        """Slides made one after another should not all have one name."""
        return "-".join(re.findall(r"\w+", self.title.lower()))

    @property
    def kinds(self) -> dict[str, str]:
        shots, tree = self.snapshots, self._tree
        has_cards = all(shot.scene or shot.watched.tree.is_monte_carlo for shot in shots)
        kinds = {".svg": "SVG picture"} if has_cards else {}
        kinds[".png"] = "PNG picture"
        if len(shots) == 1 and tree.finished and (tree.nodes or tree.is_monte_carlo):
            kinds[".html"] = "Page that plays it"
        return kinds

    def save(self, path: Path) -> SavedFile:
        suffix = path.suffix.lower()
        if suffix not in self.kinds:
            raise OthelloError(f"end the name of this slide with {' or '.join(self.kinds)}")
        if suffix == ".png":
            return save_file(path, self._as_png())
        engine = self.snapshots[0].watched.spec.expanded().name
        lines = (
            self._as_svg() if suffix == ".svg" else as_html(self._tree, self.title, engine=engine)
        )
        return save_file(path, "\n".join(lines) + "\n")

    def _as_svg(self) -> Iterator[str]:
        roots, headings = [], []
        for watched, scene, step, hidden in self.snapshots:
            tree = watched.tree
            if scene is None:
                roots.append(playout_picture(tree, step, line_in_view(tree, step).__contains__))
            else:
                opened = {card.node for card in scene.cards if card.children}
                roots.append(hide_answer(picture(tree, step, opened.__contains__), hidden))
            headings.append(f"{watched.title}: {work_done(tree, step)}")
        title = headings.pop() if len(headings) == 1 else self.title
        return as_svg(roots, title, self.caption, position=self._tree.board, headings=headings)

    def _as_png(self) -> bytes:
        if sum(shot.width for shot in self.snapshots) > WIDEST:
            raise OthelloError(
                "this tree is too wide to read as a picture: fold some of it, or save SVG"
            )
        widths = [max(440, shot.width * EASY + GUTTER + 16) for shot in self.snapshots]
        rows = max(shot.scene.rows if shot.scene else 0 for shot in self.snapshots)
        width = max(SIZE[0], sum(widths) + BOARD + 3 * MARGIN)
        height = max(SIZE[1], 220 + 70 * rows)
        surface = Surface((round(width * PIXELS), round(height * PIXELS)))
        surface.fill(self.theme.panel)
        canvas, room = Canvas(surface, PIXELS, self.theme), width - 2 * MARGIN
        canvas.text(self.title, (MARGIN, 40), HEADING.sized(24), width=room)
        canvas.text(self.caption, (MARGIN, 74), BODY.sized(17), self.theme.muted, width=room)
        rest = FRect(MARGIN, 108, room, height - 126)
        if position := self._tree.board:
            side, rest = cut_left(rest, BOARD, 16)
            board = FRect(side.topleft, (BOARD, BOARD))
            draw_board(canvas, board, position, Marks(legal=position.legal_squares()))
            canvas.text(whose_move(position), (board.x + 2, board.bottom + 18), SMALL_BOLD)
        for shot, area in zip(self.snapshots, columns(rest, *widths, gap=16), strict=True):
            if len(self.snapshots) > 1:
                heading, area = cut_top(area, 22)
                canvas.text(shot.watched.title, (heading.x + 10, heading.centery), BOLD)
            _draw_search(canvas, area, shot)
        file = io.BytesIO()
        pygame.image.save(surface, file, "slide.png")
        return file.getvalue()


def _draw_search(canvas: Canvas, area: FRect, shot: Snapshot) -> None:
    watched, scene, step, hidden = shot
    tree = watched.tree
    if tree.is_monte_carlo:
        draw_playouts(canvas, area, tree, step, blurred=False)
        return
    if tree.root_at(step) == NO_NODE:
        draw_iterations(canvas, area, tree, step)
        return
    counts, area = cut_bottom(area, legend.HEIGHT)
    if scene is None:
        rings = Sunburst(tree)
        rings.update(Sunburst.room_in(area), step, None)
        rings.draw(canvas, step)
        rings.draw_key(canvas, area, step)
    else:
        view = TreeView(watched)
        view.show_whole(area, scene)
        view.draw(canvas, None, hidden)
    legend.draw_legend(canvas, inset(counts, 24, 0), tree, step, folds=scene is not None)
