"""Marks that can be added to the analysis board, on the keys that they have in a game."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from othello.app.analysis import Analysis
from othello.app.heat import heat_of_weights
from othello.app.setup import Aid
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.menu import Item
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.tab import Workspace
from othello.ui.window.views.aids import OVERLAYS, board_menu, disc_rings
from othello.ui.window.views.board import Marks
from othello.ui.window.views.evaluation_bar import GUTTER, EvaluationBar


class Overlays:
    """The bar needs the engine, which `open_engine` brings to the front."""

    def __init__(
        self,
        app: Context,
        space: Workspace,
        analysis: Analysis,
        open_engine: Callable[[], object],
    ) -> None:
        self._open_engine = open_engine
        self._editor, self._board, _ = space
        self._analysis = analysis
        self._bar = EvaluationBar(app)
        self._shown: set[Aid] = set()

    def menu(self) -> dict[str, list[Item]]:
        offered = [aid for aid in OVERLAYS if aid is not Aid.HEATMAP]  # that is the engine's tab's
        return board_menu(self._board, offered, self._shown.__contains__, self._toggle)

    def board_within(self, rect: FRect) -> FRect:
        gutter = GUTTER * (Aid.BAR in self._shown)
        return FRect(rect.x + gutter, rect.y + gutter / 2, rect.w - gutter, rect.h - gutter)

    def added_to(self, marks: Marks) -> Marks:
        position = self._editor.position
        rings = [*marks.rings, *disc_rings(position, self._shown.__contains__)]
        heat = heat_of_weights(position.size) if Aid.WEIGHTS in self._shown else marks.heat
        return replace(marks, rings=rings, heat=heat)

    def update(self, *, engine_in_front: bool) -> bool:
        self._analysis.look_at(self._editor.position)
        awaited = engine_in_front and self._analysis.on
        score = self._analysis.black_score
        return Aid.BAR in self._shown and self._bar.show(score, awaited=awaited)

    def draw_bar(self, canvas: Canvas, board: FRect) -> None:
        if Aid.BAR in self._shown:
            self._bar.draw(canvas, board)

    def _toggle(self, aid: Aid) -> None:
        self._shown ^= {aid}
        if aid is Aid.BAR and aid in self._shown:
            self._analysis.on = True
            self._open_engine()
