"""The lab's loose buttons: beside the settings, in a search's heading, and under the board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from pygame import FRect

from othello.app.lab.pane import Pane
from othello.app.lab.session import View
from othello.ui.window.canvas import Canvas
from othello.ui.window.lab import stage
from othello.ui.window.lab.actions import ZOOM_STEP
from othello.ui.window.lab.dropdown import Dropdown
from othello.ui.window.lab.places import SWITCH_HEIGHT, Places, spread
from othello.ui.window.lab.tree_view import TreeView
from othello.ui.window.lab.widgets import Button, Chooser
from othello.ui.window.layout import columns, cut_left, cut_right, rows
from othello.ui.window.screens.dialogs import Item
from othello.ui.window.theme import mix
from othello.ui.window.widgets import Widget

if TYPE_CHECKING:
    from othello.ui.window.lab.screen import LabScreen


def settings_row(places: Places) -> FRect:
    return _split_settings(places)[1]


def at_the_top(screen: LabScreen, places: Places) -> list[Widget]:
    transport, corner = screen.transport, _split_settings(places)[0]
    quiz, more = columns(corner, 1, 1, gap=6) if places.roomy else (None, corner)

    def open_more() -> None:
        groups = screen.actions.groups()
        groups["Tree"].append(Item("Save as SVG or PNG", screen.actions.save, "save"))
        if quiz is None:
            groups["Tree"].append(
                Item("Quiz", transport.toggle_quiz, "lab_quiz", transport.quiz.on)
            )
        screen.app.push(Dropdown(screen.app, groups, more, 236))

    widgets: list[Widget] = [Button(more, "More", open_more, action="more")]
    if quiz is not None:
        tip = "Stop and ask what happens next"
        on = transport.quiz.on
        widgets.insert(
            0, Button(quiz, "Quiz", transport.toggle_quiz, action="lab_quiz", on=on, tip=tip)
        )
    return widgets


def on_the_stage(
    screen: LabScreen, places: Places, choose_rival: Callable[[FRect], None]
) -> list[Widget]:
    widgets: list[Widget] = []
    for view, panel in zip(screen.views, places.panes, strict=False):
        tools, rest = _tools(screen, view, panel)
        if view.pane is screen.session.rival:
            place = cut_left(rest, min(rest.w, 300))[0]
            menu = partial(choose_rival, place)
            widgets.append(
                Chooser(place, view.pane.title, menu, action="lab_rival", tip="Compare with")
            )
        widgets += tools
    return widgets


def draw_heading(
    canvas: Canvas, screen: LabScreen, places: Places, view: TreeView, panel: FRect
) -> None:
    session, pane = screen.session, view.pane
    step, row = screen.transport.step_of(pane), _tools(screen, view, panel)[1]
    if pane is not session.rival:
        stage.draw_heading(
            canvas,
            row,
            pane.title,
            " · ".join(filter(None, (_purpose(screen, pane), stage.status(pane, step)))),
        )
    if session.rival is not None:
        # Both bars have one scale, so that the difference in work shows at a glance.
        theme, most = canvas.theme, max(1, *(each.tree.totals.nodes for each in session.panes))
        track = FRect(panel.x + 16, stage.tree_area(panel).bottom + 1, panel.w - 32, 4)
        canvas.fill(track, mix(theme.panel, theme.control, 0.9), 2)
        track.w = max(5, track.w * pane.tree.counts(step).nodes / most)
        canvas.fill(track, theme.blue, 2)


def under_the_board(screen: LabScreen, places: Places) -> list[Widget]:
    app, board, session = screen.app, screen.board, screen.session
    settings, change = app.settings, app.services.settings_file.update
    widgets: list[Widget] = []

    def toggle_values() -> None:
        change(heatmap=board.effort or not settings.heatmap)
        board.effort = False

    if places.switches:
        if places.switches.h > SWITCH_HEIGHT:
            cells = [
                cell
                for row in rows(places.switches, 1, 1, gap=4)
                for cell in columns(row, 1, 1, gap=4)
            ]
        else:
            cells = columns(places.switches, 10, 13.2, 10.6, 8.8, gap=4)
        undo, values, effort, bar = cells
        widgets += [
            Button(
                undo,
                "Undo",
                session.undo,
                action="undo",
                enabled=bool(session.game.moves),
                tip="Take back a move",
            ),
            Button(
                values,
                "Heatmap",
                toggle_values,
                action="heatmap",
                on=settings.heatmap and not board.effort,
                tip="Heatmap of move values",
            ),
            Button(
                effort,
                "Effort",
                lambda: setattr(board, "effort", not board.effort),
                action="lab_effort",
                on=board.effort,
                tip="Heatmap of the nodes spent on each move",
            ),
            Button(
                bar,
                "Eval",
                lambda: change(evaluation_bar=not settings.evaluation_bar),
                action="evaluation",
                on=settings.evaluation_bar,
                tip="Evaluation bar",
            ),
        ]
    if places.inspector and session.view is View.TREE and screen.shows_code:
        corner = FRect(places.inspector.right - 96, places.inspector.y + 4, 92, 24)
        label = "Smaller" if screen.large_code else "Larger"
        enlarge = partial(setattr, screen, "large_code", not screen.large_code)
        widgets.append(Button(corner, label, enlarge, action="lab_code", kind="quiet"))
    return widgets


def _split_settings(places: Places) -> tuple[FRect, FRect]:
    return cut_right(places.settings, 170 if places.roomy else 74, 6)


def _purpose(screen: LabScreen, pane: Pane) -> str:
    """In a game, whether this is the search that chooses the move."""
    controller = screen.session.controller
    if controller is None:
        return ""
    last = controller.last_search
    if (
        pane.thinking is None
        and last
        and (str(pane.spec), pane.turn.moves) == (last.spec, last.turn.moves)
    ):
        return "its last search, run again"
    if pane.thinking is None:
        return "what if: the game is not affected"
    if pane.thinking is controller.last_search and (result := pane.thinking.result):
        return f"chose {pane.tree.names(result.pv[:1])} for {pane.tree.root.turn}"
    return f"choosing {pane.tree.root.turn}’s move"


def _tools(screen: LabScreen, view: TreeView, panel: FRect) -> tuple[list[Widget], FRect]:
    """The buttons at the right of a heading, each only while it is of use, and the room left."""
    pane, controller = view.pane, screen.session.controller
    wanted: list[tuple[float, Callable[[FRect], Widget]]] = []

    def offer(
        width: float, label: str, call: Callable[[], object], action: str, **more: str
    ) -> None:
        icon, tip = more.get("icon", ""), more.get("tip", "")
        name = more.get("name", f"{action} of the rival" * (pane is screen.session.rival))
        kind: Literal["normal", "quiet"] = "quiet" if tip else "normal"
        wanted.append(
            (
                width,
                lambda place: Button(
                    place, label, call, action=action, name=name, icon=icon, tip=tip, kind=kind
                ),
            )
        )

    if pane is screen.session.main and controller and (controller.paused or controller.browsing):
        offer(132, "Resume game", controller.carry_on, "lab_stop")
    elif stage.is_slow(pane):
        offer(
            74, "Stop", controller.pause if controller and pane.thinking else pane.stop, "lab_stop"
        )
    elif (
        pane is screen.session.main and controller and controller.move_in_hand and not pane.thinking
    ):
        offer(150, "Play its move", screen.transport.skip, "lab_skip", name="land")
    elif pane.stopped or pane.error:
        offer(124, "Search again", screen.session.search, "lab_stop")
    elif pane.thinking and pane.tree.finished and pane.tree.steps and not pane.tree.nodes:
        offer(150, "Value every move", screen.session.search, "lab_stop")
    if view is screen.view and view.scene is not None:
        if not view.following or pane.folds.by_hand:
            offer(84, "Follow", screen.actions.follow, "lab_follow", tip="Follow the search")
        if panel.w > 700:
            offer(
                30,
                "",
                partial(view.zoom, 1 / ZOOM_STEP),
                "lab_zoom_out",
                icon="minus",
                tip="Zoom out",
            )
            offer(30, "", partial(view.zoom, ZOOM_STEP), "lab_zoom_in", icon="plus", tip="Zoom in")
            offer(58, "Fit", view.fit, "lab_fit", tip="Fit the tree in view")
    row = stage.heading_of(panel)
    if not wanted:
        return [], row
    widths = [width for width, _ in wanted]
    tools, rest = cut_right(row, sum(widths) + 2 * (len(widths) - 1))
    places = spread(tools, *widths, gap=2)
    return [make(place) for place, (_, make) in zip(places, wanted, strict=True)], rest
