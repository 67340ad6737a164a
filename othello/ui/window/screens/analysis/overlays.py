"""Marks that can be added to the analysis board, on the keys that they have in a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from othello.app.heat import heat_of_weights
from othello.app.setup import Aid
from othello.coach.discs import frontier_discs, stable_discs
from othello.study.engine import DeepAnalysis
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.menu import Item
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.tab import Workspace
from othello.ui.window.views import evaluation_bar
from othello.ui.window.views.board import Marks
from othello.ui.window.views.board_colors import CURSOR, LAST_MOVE

_CHOICES = (
    (Aid.BAR, "Evaluation bar", "evaluation"),
    (Aid.WEIGHTS, "Square weights", "weights"),
    (Aid.STABLE, "Stable discs", "stable"),
    (Aid.FRONTIER, "Frontier discs", "frontier"),
)


class Overlays:
    """The bar needs the engine, which `open_engine` brings to the front."""

    def __init__(
        self,
        app: Context,
        space: Workspace,
        analysis: DeepAnalysis,
        open_engine: Callable[[], object],
    ) -> None:
        self._open_engine = open_engine
        self._app = app
        self._editor, self._board, _ = space
        self._analysis = analysis
        self._shown: set[Aid] = set()

    def menu(self) -> dict[str, list[Item]]:
        items = [
            Item(label, partial(self._toggle, aid), action, aid in self._shown)
            for aid, label, action in _CHOICES
        ]
        turn = Item("Turn the board round", self._turn_round, "turn", self._board.upside_down)
        return {"On the board": [*items, turn]}

    def board_within(self, rect: FRect) -> FRect:
        gutter = evaluation_bar.GUTTER * (Aid.BAR in self._shown)
        return FRect(rect.x + gutter, rect.y, rect.w - gutter, rect.h - gutter)

    def added_to(self, marks: Marks) -> Marks:
        position, rings = self._editor.position, list(marks.rings)
        if Aid.FRONTIER in self._shown:
            rings.append((frontier_discs(position), LAST_MOVE))
        if Aid.STABLE in self._shown:
            rings.append((stable_discs(position), CURSOR))
        heat = heat_of_weights(position.size) if Aid.WEIGHTS in self._shown else marks.heat
        return replace(marks, rings=rings, heat=heat)

    def draw_bar(self, canvas: Canvas, board: FRect) -> None:
        if Aid.BAR in self._shown:
            score = self._analysis.black_score(self._editor.position)
            evaluation_bar.draw_evaluation_bar(canvas, evaluation_bar.beside(board), score)

    def _toggle(self, aid: Aid) -> None:
        self._shown ^= {aid}
        if aid is Aid.BAR and aid in self._shown:
            self._analysis.on = True
            self._open_engine()

    def _turn_round(self) -> None:
        self._board.upside_down = not self._board.upside_down
