"""The row along the top: which tab is on show, and how the search is set up."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from othello.app.keys import BINDINGS
from othello.engines import ENGINES
from othello.engines.limits import DEFAULT_DEPTH
from othello.lab.session import LabSession, LabTab
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_left, cut_right, spread
from othello.ui.window.kit.menu import Groups, Item, more_button, select
from othello.ui.window.kit.theme import RADIUS, SMALL_BOLD
from othello.ui.window.kit.widgets import Button, Chooser, TabStrip, Widget, icon_button
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab import menus
from othello.ui.window.screens.lab.layout import GUTTER_GAP, Places

NARROW = 840  # below this width, the heuristic and the move order are in the menu


class Toolbar:
    """The row of tabs and search settings. `more` gives the items of the menu at its end."""

    def __init__(
        self, app: Context, session: LabSession, places: Places, more: Callable[[], Groups]
    ) -> None:
        self._app, self._session, self._more = app, session, more
        self._roomy, self._narrow = places.roomy, places.toolbar.w < NARROW
        self._tabs, row = cut_left(places.toolbar, 352 if self._roomy else 104, GUTTER_GAP)
        self._menu, row = cut_right(row, 40, 6)
        widths = (196, 132, 62, 48, 128, 140) if self._roomy else (184, 124, 56, 40, 102, 126)
        self._engine, self._depth, self._prune, self._dp, *rest = spread(
            row, *widths[: 4 if self._narrow else 6], gap=6
        )
        self._heuristic, self._order = rest or (self._menu, self._menu)

    def widgets(self) -> list[Widget]:
        session = self._session
        if session.tab is LabTab.LESSONS:
            return [self._tab_choice()]
        free = session.tab is not LabTab.GROWTH  # the chart runs every algorithm
        choose = partial(menus.choose_engine, self._app, session, self._engine)
        engine = Item(session.main.name, choose, "lab_engine", tip="Algorithm")
        return [
            self._tab_choice(),
            engine.only_if(free, "The chart runs every algorithm.").button(
                self._engine, cls=Chooser
            ),
            *self._depth_buttons(),
            *self._switches(enabled=free),
            *([] if self._narrow else self._choosers()),
            more_button(self._app, self._menu, lambda: {**self._more(), **self.overflow()}),
        ]

    def tab_keys(self) -> dict[str, Callable[[], object]]:
        show = self._session.show
        return {f"lab_{tab.name.lower()}": partial(show, tab) for tab in self._tab_names}

    def overflow(self) -> Groups:
        """The choosers that the row has no room for, as items of the menu."""
        choosers = self._choosers() if self._narrow else []
        items = [
            Item(f"{c.tip}…", c.on_press, c.action).only_if(c.enabled, c.why_not) for c in choosers
        ]
        return {"Search": items}

    def draw(self, canvas: Canvas) -> None:
        session, theme = self._session, canvas.theme
        if session.tab is LabTab.LESSONS:
            return
        canvas.fill(self._depth, theme.control, RADIUS)
        engine = ENGINES.get(session.main.spec.expanded().name)
        timed = engine is not None and engine.seconds is not None
        depth = session.options.get("depth", None if timed else DEFAULT_DEPTH)
        label = "Depth" if not self._has_depth else "By time" if depth is None else f"Depth {depth}"
        color = theme.text if self._has_depth else theme.disabled
        canvas.text(label, self._depth.center, SMALL_BOLD, color, "center")

    @property
    def _has_depth(self) -> bool:
        """Whether the depth can be set."""
        return self._session.accepts("depth") and self._session.tab is not LabTab.GROWTH

    @property
    def _tab_names(self) -> dict[LabTab, str]:
        """A textbook tree has one depth, so nothing grows."""
        board = self._session.board
        return {tab: tab.value for tab in LabTab if board or tab is not LabTab.GROWTH}

    def _tab_choice(self) -> Widget:
        session, tabs = self._session, self._tab_names
        if self._roomy:
            tip = "Keys: " + ", ".join(map(self._app.key_for, self.tab_keys()))
            return TabStrip(self._tabs, tabs, session.tab, session.show, name="tabs", tip=tip)
        return select(self._app, self._tabs, tabs, session.tab, session.show, "tabs")

    def _choosers(self) -> list[Button]:
        app, session = self._app, self._session

        def chooser(place: FRect, option: str, label: str, tip: str, menu: menus.Opener) -> Button:
            choose, usable = partial(menu, app, session, place), session.accepts(option)
            item = Item(label, choose, f"lab_{option}", tip=tip)
            why_not = f"This search has no {tip.lower()} to choose."
            return item.only_if(usable, why_not).button(place, cls=Chooser)

        heuristic, order = session.heuristic_name, session.order_name
        return [
            chooser(self._heuristic, "heuristic", heuristic, "Heuristic", menus.choose_heuristic),
            chooser(self._order, "order", order, "Move order", menus.choose_order),
        ]

    def _switches(self, *, enabled: bool) -> list[Button]:
        switches = self._session.main.spec.switches
        (prune, dp), enabled = switches or (False, False), enabled and switches is not None

        def switch(place: FRect, label: str, name: str, on: bool) -> Button:
            flip = partial(self._session.switch, **{name: not on})
            item = Item(label, flip, name, on, tip=BINDINGS[name].meaning)
            return item.only_if(enabled, f"{label} cannot be switched for this search.").button(
                place
            )

        return [switch(self._prune, "Prune", "prune", prune), switch(self._dp, "DP", "dp", dp)]

    def _depth_buttons(self) -> list[Button]:
        left, right = cut_left(self._depth, 30)[0], cut_right(self._depth, 30)[0]
        less, more = (partial(self._session.change_depth, by) for by in (-1, 1))
        usable = self._has_depth, "This search has no depth to change."
        return [
            icon_button(left, "minus", "Search less deeply", less, "lab_shallower", *usable),
            icon_button(right, "plus", "Search deeper", more, "lab_deeper", *usable),
        ]
