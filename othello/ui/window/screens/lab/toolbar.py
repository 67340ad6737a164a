"""The row along the top: which tab is on show, and how the search is set up."""

from collections.abc import Callable
from functools import partial

from othello.app.keys import BINDINGS
from othello.engines import ENGINES
from othello.engines.limits import DEFAULT_DEPTH
from othello.lab.session import LabSession, LabTab
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_left, cut_right
from othello.ui.window.kit.menu import Groups, Item, more_button, select
from othello.ui.window.kit.theme import RADIUS, SMALL_BOLD
from othello.ui.window.kit.widgets import Button, Chooser, TabStrip, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab import menus
from othello.ui.window.screens.lab.layout import GUTTER_GAP, Places, spread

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
            return self._tab_widgets()
        free = session.tab is not LabTab.GROWTH  # the chart runs every algorithm
        algorithm = partial(menus.choose_engine, self._app, session, self._engine)
        name = session.main.name
        widgets = [
            *self._tab_widgets(),
            Chooser(
                self._engine, name, algorithm, action="lab_engine", enabled=free, tip="Algorithm"
            ),
            *self._depth_buttons(),
            *self._switches(enabled=free),
        ]
        return [
            *widgets,
            *([] if self._narrow else self._choosers()),
            more_button(self._app, self._menu, lambda: {**self._more(), **self.overflow()}),
        ]

    def tab_keys(self) -> dict[str, Callable[[], object]]:
        show = self._session.show
        return {f"lab_{tab.name.lower()}": partial(show, tab) for tab in self._tab_names}

    def overflow(self) -> Groups:
        """The choosers that the row has no room for, as items of the menu."""
        choosers = self._choosers() if self._narrow else []
        return {
            "Search": [Item(f"{c.tip}…", c.on_press, c.action, enabled=c.enabled) for c in choosers]
        }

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

    def _tab_widgets(self) -> list[Widget]:
        session, tabs = self._session, self._tab_names
        if self._roomy:
            tip = "Keys: " + ", ".join(map(self._app.key_for, self.tab_keys()))
            return [TabStrip(self._tabs, tabs, session.tab, session.show, name="tabs", tip=tip)]
        return [select(self._app, self._tabs, tabs, session.tab, session.show, "tabs")]

    def _choosers(self) -> list[Chooser]:
        session = self._session
        choices = (
            (
                "heuristic",
                "Heuristic",
                self._heuristic,
                session.heuristic_name,
                menus.choose_heuristic,
            ),
            ("order", "Move order", self._order, session.order_name, menus.choose_order),
        )
        return [
            Chooser(
                place,
                label,
                partial(menu, self._app, session, place),
                action=f"lab_{option}",
                enabled=session.accepts(option),
                tip=tip,
            )
            for option, tip, place, label, menu in choices
        ]

    def _switches(self, *, enabled: bool) -> list[Widget]:
        switches = self._session.main.spec.switches
        prune, dp = switches or (False, False)
        return [
            Button(
                place,
                label,
                partial(self._session.switch, **{action: not on}),
                action=action,
                on=on,
                enabled=enabled and switches is not None,
                tip=BINDINGS[action].meaning,
            )
            for place, label, action, on in (
                (self._prune, "Prune", "prune", prune),
                (self._dp, "DP", "dp", dp),
            )
        ]

    def _depth_buttons(self) -> list[Widget]:
        left, right = cut_left(self._depth, 30)[0], cut_right(self._depth, 30)[0]
        button = partial(Button, kind="quiet", enabled=self._has_depth)
        less, more = (partial(self._session.change_depth, by) for by in (-1, 1))
        return [
            button(left, "", less, action="lab_shallower", icon="minus", tip="Search less deeply"),
            button(right, "", more, action="lab_deeper", icon="plus", tip="Search deeper"),
        ]
