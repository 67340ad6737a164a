"""Saves the tree as it stands on screen, for a slide."""

import io
from pathlib import Path

import pygame
from pygame import FRect, Surface

from othello.app.lab.pane import Pane
from othello.app.storage.atomic import write_atomically
from othello.lab.export import TooLargeError, as_svg
from othello.lab.picture import picture
from othello.lab.scene import Scene
from othello.lab.sentences import sentence, work_done
from othello.ui.window.canvas import Canvas
from othello.ui.window.lab import legend
from othello.ui.window.lab.iterations import draw_iterations
from othello.ui.window.lab.tree_view import GUTTER, TreeView
from othello.ui.window.theme import BODY, HEADING, Theme

KINDS = {".svg": "SVG, which scales", ".png": "PNG picture"}
SLIDE = 1280, 720
PIXELS = 2  # for each unit
WIDEST = 4_000  # units: some seventy cards in a row


def as_svg_file(pane: Pane, scene: Scene, step: int) -> str:
    tree = pane.tree
    opened = {card.node for card in scene.cards if card.children}
    root = picture(tree, step, opened.__contains__)
    title = f"{pane.title}: {work_done(tree, step)}"
    return "\n".join(as_svg([root], title, sentence(tree, step))) + "\n"


def as_png_file(pane: Pane, scene: Scene | None, step: int, theme: Theme) -> bytes:
    """Sixteen by nine, and larger when the tree needs it to be."""
    tree, span = pane.tree, scene.right - scene.left if scene else 0
    if span > WIDEST:
        raise TooLargeError(
            "this tree is too wide to read as a picture: fold some of it, or save SVG"
        )
    width = max(SLIDE[0], span + GUTTER + 80)
    height = max(SLIDE[1], 220 + 70 * scene.rows if scene else 0)
    surface = Surface((round(width * PIXELS), round(height * PIXELS)))
    surface.fill(theme.panel)
    canvas = Canvas(surface, PIXELS, theme)
    canvas.text(pane.title, (32, 40), HEADING.sized(24))
    canvas.text(sentence(tree, step), (32, 74), BODY.sized(17), theme.muted, width=width - 64)
    area = FRect(16, 108, width - 32, height - 168)
    if scene is None:
        draw_iterations(canvas, area, tree, step)
    else:
        view = TreeView(pane)
        view.show_whole(area, scene)
        view.draw(canvas, None)
        legend.draw_legend(canvas, FRect(32, height - 52, width - 64, legend.HEIGHT), tree, step)
    file = io.BytesIO()
    pygame.image.save(surface, file, "tree.png")
    return file.getvalue()


def save(path: Path, pane: Pane, scene: Scene | None, step: int, theme: Theme) -> None:
    if path.suffix.lower() == ".svg" and scene is not None:
        write_atomically(path, as_svg_file(pane, scene, step))
    else:
        write_atomically(path, as_png_file(pane, scene, step, theme))
