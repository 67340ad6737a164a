"""The row along the top: which view is on show, and how the search is set up."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from othello.app.controller import Controller
from othello.app.lab.dp_switch import toggle_dp, uses_dp
from othello.app.lab.pane import ORDERS
from othello.app.lab.session import LabSession, View
from othello.app.storage.folders import engines_folder
from othello.engines import ENGINES, HEURISTICS, Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.players import engine_files, heuristic_files
from othello.ui.window.canvas import Canvas
from othello.ui.window.lab.dropdown import Dropdown
from othello.ui.window.lab.places import Places, spread
from othello.ui.window.lab.widgets import Button, Chooser, Tab
from othello.ui.window.layout import columns, inset
from othello.ui.window.screens.dialogs import Item
from othello.ui.window.theme import RADIUS, SMALL_BOLD
from othello.ui.window.widgets import Widget

if TYPE_CHECKING:
    from othello.ui.window.app import App

TAB_ACTIONS = {view: f"lab_{view.name.lower()}" for view in View}


class Toolbar:
    """Made afresh for each frame."""

    def __init__(self, app: App, session: LabSession, places: Places, row: FRect) -> None:
        self._app, self._session, self._places = app, session, places
        widths = (208, 176, 128, 152, 62) if places.roomy else (166, 118, 88, 122, 40)
        self._engine, self._depth, self._heuristic, self._order, self._dp = spread(
            row, *widths, gap=6
        )

    def widgets(self) -> list[Widget]:
        session = self._session
        if session.view is View.LESSONS:
            return self._tabs()
        options, charting = session.options, session.view is View.GROWTH
        deep = session.accepts("depth") and not charting
        ends = 54 if self._places.roomy else 28
        shallower, _, deeper = spread(self._depth, ends, self._depth.w - 2 * ends, ends, gap=0)
        heuristic = Path(options.get("heuristic", "mobility")).stem.capitalize()
        heuristic = re.sub(r"^Level(?=\d+$)", "Level ", heuristic)
        game = self._game_with_engine
        in_dp = uses_dp(game) if game else session.main.spec.name == "dp"
        return [
            *self._tabs(),
            Chooser(
                self._engine,
                session.main.name,
                self._choose_engine,
                action="lab_engine",
                enabled=not charting,
                tip="Algorithm",
            ),
            Button(
                shallower,
                "",
                partial(session.change_depth, -1),
                action="lab_shallower",
                icon="minus",
                kind="quiet",
                enabled=deep,
                tip="Search less deeply",
            ),
            Button(
                deeper,
                "",
                partial(session.change_depth, 1),
                action="lab_deeper",
                icon="plus",
                kind="quiet",
                enabled=deep,
                tip="Search deeper",
            ),
            Chooser(
                self._heuristic,
                heuristic,
                self._choose_heuristic,
                action="lab_heuristic",
                enabled=session.accepts("heuristic"),
                tip="Heuristic",
            ),
            Chooser(
                self._order,
                ORDERS[options.get("order", "natural").lower()],
                self._choose_order,
                action="lab_order",
                enabled=session.accepts("order"),
                tip="Move order",
            ),
            Button(
                self._dp,
                "DP",
                self._toggle_dp,
                action="dp",
                on=in_dp,
                enabled=not charting,
                tip="Dynamic programming: remember positions",
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        session, theme = self._session, canvas.theme
        if self._places.roomy:
            canvas.fill(self._places.tabs, theme.control, RADIUS)
        if session.view is View.LESSONS:
            return
        canvas.fill(self._depth, theme.control, RADIUS)
        deep = session.accepts("depth") and session.view is not View.GROWTH
        engine = ENGINES.get(session.main.spec.expanded().name)
        timed = engine is not None and engine.seconds is not None
        depth = session.options.get("depth", None if timed else DEFAULT_DEPTH)
        label = "Depth" if not deep else "By time" if depth is None else f"Depth {depth}"
        color = theme.text if deep else theme.disabled
        canvas.text(label, self._depth.center, SMALL_BOLD, color, "center")

    def choose_rival(self, owner: FRect) -> None:
        session = self._session
        if (rival := session.rival) is None:
            return
        choose = session.choose_rival
        engines = [
            Item(engine.title, partial(choose, name), on=name == rival.spec.name)
            for name, engine in ENGINES.items()
            if engine.style in (Style.FIXED_DEPTH, Style.DEEPENING)
        ]
        groups = {
            "Compare with": engines,
            "Its move order": _orders(rival.spec.options, lambda order: choose(order=order)),
            "Your files": _files(engine_files(engines_folder()), rival.spec.name, choose),
        }
        self._app.push(Dropdown(self._app, groups, owner))

    @property
    def _game_with_engine(self) -> Controller | None:
        controller = self._session.controller
        return controller if controller and len(controller.setup.humans) < 2 else None

    def _tabs(self) -> list[Widget]:
        session, tabs = self._session, self._places.tabs
        if self._places.roomy:
            cells = columns(inset(tabs, 3), *(len(view.value) + 5.5 for view in View), gap=0)
            return [
                Tab(
                    cell,
                    view.value,
                    partial(session.show, view),
                    action=action,
                    on=view is session.view,
                )
                for cell, (view, action) in zip(cells, TAB_ACTIONS.items(), strict=True)
            ]
        items = [
            Item(view.value, partial(session.show, view), action, view is session.view)
            for view, action in TAB_ACTIONS.items()
        ]
        menu = partial(self._open, {"Show": items}, tabs)
        return [Chooser(tabs, session.view.value, menu, name="view")]

    def _open(self, groups: dict[str, list[Item]], owner: FRect) -> None:
        self._app.push(Dropdown(self._app, groups, owner))

    def _choose_engine(self) -> None:
        choose, chosen = self._session.choose_engine, self._session.main.spec.name
        groups: dict[str, list[Item]] = {"Tree searches": [], "One move ahead": []}
        for name, engine in ENGINES.items():
            group = "One move ahead" if engine.style is Style.SCAN else "Tree searches"
            groups[group].append(Item(engine.title, partial(choose, name), on=name == chosen))
        groups["Your files"] = _files(engine_files(engines_folder()), chosen, choose)
        self._open(groups, self._engine)

    def _choose_heuristic(self) -> None:
        choose = partial(self._session.set_option, "heuristic")
        chosen = self._session.options.get("heuristic", "mobility")
        items = [
            Item(name.capitalize(), partial(choose, name), on=name == chosen) for name in HEURISTICS
        ]
        files = _files(heuristic_files(engines_folder()), chosen, choose)
        self._open({"Rate leaves by": items, "Your files": files}, self._heuristic)

    def _choose_order(self) -> None:
        items = _orders(self._session.options, partial(self._session.set_option, "order"))
        self._open({"Try moves in": items}, self._order)

    def _toggle_dp(self) -> None:
        session = self._session
        if (game := self._game_with_engine) is None:
            session.toggle_dp()
            return
        self._app.notify(toggle_dp(game))
        session.follow_players()


def _orders(options: dict[str, str], choose: Callable[[str], object]) -> list[Item]:
    chosen = options.get("order", "natural")
    return [Item(label, partial(choose, name), on=name == chosen) for name, label in ORDERS.items()]


def _files(paths: list[Path], chosen: str, choose: Callable[[str], object]) -> list[Item]:
    return [Item(path.name, partial(choose, str(path)), on=str(path) == chosen) for path in paths]
