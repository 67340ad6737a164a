"""The computer's thinking in the game screen: its controls, and what the mouse is pointing at."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pygame import FRect

from othello.app.actions import Action, GameActions
from othello.app.commentary import Commentary, Expectation, Thought
from othello.app.controller import Controller
from othello.app.keys import BINDINGS
from othello.app.switchboard import Switchboard
from othello.formats.wording import counted
from othello.lab.layout.line_tree import LineTree
from othello.lab.recording.columns import NO_NODE
from othello.lab.thinking.branches import Moves
from othello.lab.thinking.readings import TreeReading
from othello.model import Game
from othello.players.spec import Spec
from othello.ui.window.destinations import ToLab
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, cut_left, cut_right
from othello.ui.window.kit.theme import SMALL, SMALL_BOLD
from othello.ui.window.kit.widgets import Button, Widget
from othello.ui.window.opening import perform
from othello.ui.window.screen import Context
from othello.ui.window.screens.game.layout import GameLayout
from othello.ui.window.screens.game.thinking_board import (
    LONGEST_FORECAST,
    draw_expected,
    draw_shares,
    draw_thought,
)
from othello.ui.window.screens.game.thinking_panel import (
    ROW,
    draw_notice,
    draw_panel,
    draw_sentence,
    panel_layout,
    tree_of,
)
from othello.ui.window.views.board import Marks, draw_board, draw_caption
from othello.ui.window.views.board_colors import board_style
from othello.ui.window.views.live_board import LiveBoard
from othello.ui.window.views.sunburst import Sunburst

STEPS_A_FRAME: Final = 160  # of the ring's layout; the board needs the rest of the frame
PLY_SECONDS: Final = 0.4  # for each move of an expected line


class ThinkingView:
    """Call `update` each frame while the thinking is shown, and `close` when it is not."""

    def __init__(
        self, app: Context, controller: Controller, actions: GameActions, board: LiveBoard
    ) -> None:
        self.commentary = Commentary(controller)
        self.layout = panel_layout(FRect())
        self.thought: Thought | None = None
        self.expectation: Expectation | None = None
        self.tree: LineTree | None = None
        self.tree_area = FRect()
        self._app, self._controller, self._actions, self._board = app, controller, actions, board
        self._board_area = FRect()
        self._aside: FRect | None = None
        self._ring: Sunburst | None = None
        self._pointed: Moves = ()  # in the tree or the ring
        self._mouse: Point | None = None
        self._updated_at = self._expected_at = app.now()
        self._plies_shown = 0

    @property
    def has_board(self) -> bool:
        """Whether the board shows the search, and so cannot be played on."""
        return self.thought is not None and (self.commentary.on_board or bool(self._pointed))

    def update(self, layout: GameLayout) -> bool:
        """True if it needs drawing again."""
        assert layout.thinking is not None
        now, search = self._app.now(), self.commentary.search
        seconds, self._updated_at = now - self._updated_at, now
        changed = self.commentary.update(0 if self._app.mouse and self._pointed else seconds)
        self._board_area, self._aside = layout.board, layout.account
        before, self.layout = self.layout, panel_layout(layout.thinking, layout.account)
        if search is not self.commentary.search:
            self._pointed = ()
        self._follow_mouse()
        pointed = self._pointed or self._pointed_on_board(now)
        thought, self.thought = self.thought, self.commentary.thought(pointed)
        if self.thought and (thought is not self.thought or before != self.layout):
            self.tree, self.tree_area = tree_of(
                self.thought, self.layout.tree, is_pointed_at=bool(pointed)
            )
        plies, self._plies_shown = (
            self._plies_shown,
            1 + int((now - self._expected_at) / PLY_SECONDS),
        )
        playing = self.expectation is not None and plies < self._plies_shown <= len(
            self.expectation.line
        )
        return self._update_ring() or changed or playing or thought is not self.thought

    def close(self) -> None:
        self.commentary.close()

    def widgets(self) -> list[Widget]:
        return [*self._switches(), *self._transport(), *self._questions()]

    def press(self, point: Point) -> bool:
        """A click skips to the move and, after that, opens a node in the lab."""
        if self.commentary.on_board:
            self.commentary.skip()
        elif self._pointed and self.tree_area.union(
            self.layout.ring or self.tree_area
        ).collidepoint(point):
            self._open_lab(self._pointed)
        else:
            return False
        return True

    def key(self, name: str) -> bool:
        """While the board has the search, the keys that would choose a square steer that."""
        commentary = self.commentary
        keys = {
            "space": commentary.toggle_pause,
            "left": commentary.step_back,
            "right": commentary.step_forward,
            "enter": commentary.skip,
        }
        if commentary.asked_why or not commentary.is_live:
            keys["escape"] = commentary.skip
        if used := commentary.on_board and name in keys:
            keys[name]()
        return used

    def draw_board(self, canvas: Canvas) -> None:
        """For when it `has_board`."""
        assert self.thought is not None
        thought, rect = self.thought, self._board_area
        if thought.position == self._board.position:
            self._board.draw(canvas, rect, Marks(last=self.commentary.last_move))
        else:
            marks = Marks(upside_down=self._board.upside_down, last=self.commentary.last_move)
            draw_board(canvas, rect, thought.position, marks)
        draw_thought(canvas, self._board.grid(rect), thought)
        if self.commentary.is_live:
            self._draw_rim(canvas, "Numbered discs are the line in hand. Click to skip.")
        else:
            draw_caption(canvas, rect, "The board before its move")

    def draw_over_game(self, canvas: Canvas) -> None:
        """On the player's turn: the answer that it expects, or its network's shares."""
        grid, commentary = self._board.grid(self._board_area), self.commentary
        if self.expectation:
            line = self.expectation.line[: min(self._plies_shown, LONGEST_FORECAST)]
            draw_expected(canvas, grid, self._board.position, self.expectation.path[:-1], line)
            self._draw_rim(canvas, "Numbered discs are the line that it expects.")
        elif commentary.search and commentary.shares:
            side = commentary.search.position.turn
            draw_shares(canvas, grid, commentary.shares, side)
            self._draw_rim(canvas, f"What each part is worth to {side}, in discs.")
        elif self.thought and self._controller.human_to_move:
            self._draw_rim(canvas, "Point at a move to see the answer that it expects.")

    def draw(self, canvas: Canvas) -> None:
        layout, thought, theme = self.layout, self.thought, canvas.theme
        canvas.panel(layout.panel)
        if self._aside:
            canvas.panel(self._aside)
        if depth := Switchboard(self._controller).depth:
            label = self._switch_places()[1]
            canvas.text(f"{counted(depth, 'move')} ahead", label.center, SMALL, anchor="center")
        speed = self._transport_places()[5].center
        canvas.text(f"{self.commentary.speed:g}×", speed, SMALL_BOLD, theme.muted, "center")
        if thought is None or self.tree is None:
            draw_notice(canvas, layout, self.commentary.notice)
            return
        draw_panel(canvas, layout, thought, self.tree, self.tree_area)
        sentence = self.expectation.sentence if self.expectation else thought.sentence
        has_ring = self._ring is not None or not layout.ring
        draw_sentence(
            canvas,
            layout.sentence
            if has_ring
            else layout.sentence.move_to(w=layout.ring.right - layout.sentence.x),
            sentence,
        )
        if self._ring and isinstance(reading := self.commentary.reading, TreeReading):
            step = self._step(reading)
            is_pointed_at = self.tree.shows_focus and step >= 0
            self._ring.draw(
                canvas, step, None, reading.node(thought.focus, step) if is_pointed_at else NO_NODE
            )

    def _draw_rim(self, canvas: Canvas, text: str) -> None:
        grid, color = self._board.grid(self._board_area), board_style(canvas.theme).coordinates
        middle = grid.rect.centerx, grid.rect.bottom - grid.margin / 2
        if canvas.measure(text, SMALL.sized(12)) < grid.rect.w:
            canvas.text(text, middle, SMALL.sized(12), color, "center")

    def _step(self, reading: TreeReading) -> int:
        return min(self.commentary.step, reading.last)

    def _update_ring(self) -> bool:
        """Only a whole tree of some depth has one."""
        reading = self.commentary.reading
        is_whole = isinstance(reading, TreeReading) and not reading.tree.is_excerpt
        if not (
            isinstance(reading, TreeReading)
            and is_whole
            and self.layout.ring
            and reading.plies(0) > 1
        ):
            self._ring = None
            return False
        if self._ring is None or self._ring.tree is not reading.tree:
            self._ring = Sunburst(reading.tree)
        return self._ring.update(self.layout.ring, max(0, self._step(reading)), STEPS_A_FRAME)

    def _follow_mouse(self) -> None:
        """A node stays open while the mouse is in the tree, so that its replies can be reached."""
        mouse, reading = self._app.mouse, self.commentary.reading
        if mouse == self._mouse:
            return
        self._mouse, area = mouse, self.tree_area
        if mouse and self.tree and self.thought and area.collidepoint(mouse):
            self._pointed = self.tree.path_at(mouse[0] - area.x, mouse[1] - area.y) or self._pointed
        elif self._ring and isinstance(reading, TreeReading):
            card = self._ring.card_at(mouse, self._step(reading))
            self._pointed = card.line if card else ()
        else:
            self._pointed = ()

    def _pointed_on_board(self, now: float) -> Moves:
        board, commentary = self._board, self.commentary
        square = board.grid(self._board_area).square_at(self._app.mouse)
        if commentary.on_board:
            self.expectation = None
            is_held = commentary.paused or commentary.asked_why
            moves = commentary.search.position.legal_moves() if commentary.search else []
            return (square,) if is_held and square is not None and square in moves else ()
        square = square if board.cursor is None else board.cursor
        before = self.expectation
        self.expectation = None if square is None else commentary.expectation(square)
        if before != self.expectation:
            self._expected_at = now
        return self.expectation.path if self.expectation else ()

    def _switch_places(self) -> list[FRect]:
        return _side_by_side(self.layout.switches, ROW, 100, ROW, 8, 62, 4, 48)

    def _switches(self) -> list[Widget]:
        less, _, more, _, prune, _, dp = self._switch_places()
        actions, switches = self._actions, Switchboard(self._controller)

        def button(rect: FRect, action: Action, label: str = "", icon: str = "") -> Button:
            return Button(
                rect,
                label,
                partial(perform, self._app, action),
                action=action.name,
                icon=icon,
                on=action.on,
                enabled=action.possible,
                kind="quiet" if icon else "normal",
                tip=BINDINGS[action.name].meaning,
            )

        buttons: list[Widget] = []
        if switches.depth:
            buttons.append(button(less, actions.shallower(), icon="minus"))
            buttons.append(button(more, actions.deeper(), icon="plus"))
        if switches.has_switches:
            buttons += button(prune, actions.prune(), "Prune"), button(dp, actions.dp(), "DP")
        return buttons

    def _transport_places(self) -> list[FRect]:
        return _side_by_side(self.layout.controls, ROW, ROW, ROW, ROW, ROW, 38, ROW)

    def _transport(self) -> list[Widget]:
        commentary = self.commentary
        back, pause, forward, skip, slower, _, faster = self._transport_places()
        shown, playing = self.thought is not None, commentary.on_board
        runs = playing and not (commentary.paused or commentary.asked_why)
        icons: list[tuple[FRect, str, str, Callable[[], object], bool]] = [
            (back, "left", "thinking_back", commentary.step_back, shown),
            (pause, "pause" if runs else "play", "thinking_pause", commentary.toggle_pause, shown),
            (forward, "right", "thinking_forward", commentary.step_forward, playing),
            (skip, "to_end", "thinking_skip", commentary.skip, playing),
            (slower, "minus", "thinking_slower", partial(commentary.change_speed, -1), True),
            (faster, "plus", "thinking_faster", partial(commentary.change_speed, 1), True),
        ]
        return [
            Button(
                rect,
                "",
                call,
                action=action,
                icon=icon,
                enabled=enabled,
                kind="quiet",
                tip=BINDINGS[action].meaning,
            )
            for rect, icon, action, call, enabled in icons
        ]

    def _questions(self) -> list[Widget]:
        """From the right, as many as there is room for."""
        commentary, room = self.commentary, cut_left(self.layout.controls, 6 * ROW + 38, 4)[1]
        ended = commentary.search is not None and commentary.search.result is not None
        wanted: list[tuple[str, str, float, Callable[[], object], bool, bool]] = [
            ("Why that move?", "why", 124, commentary.toggle_why, commentary.asked_why, ended),
            ("Network", "network", 78, commentary.toggle_shares, commentary.asked_shares, True),
            ("Open in lab", "open_lab", 92, self._open_lab, False, True),
        ]
        buttons: list[Widget] = []
        for label, action, width, call, on, enabled in wanted:
            if room.w >= width and (action != "network" or commentary.has_network):
                rect, room = cut_right(room, width, 6)
                tip = BINDINGS[action].meaning
                buttons.append(
                    Button(rect, label, call, action=action, on=on, enabled=enabled, tip=tip)
                )
        return buttons

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Those whose buttons may have no room."""
        return {"open_lab": self._open_lab, "network": self.commentary.toggle_shares}

    def _open_lab(self, node: Moves | None = None) -> None:
        if (search := self.commentary.search) is None:
            turn, spec = self._controller.turn, "alphabeta"
        else:
            turn, spec = search.turn, str(Spec.parse(search.spec).expanded())
        self._app.go(ToLab(Game.from_moves(turn.moves, turn.start), spec, node, turn.seed))


def _side_by_side(rect: FRect, *widths: float) -> list[FRect]:
    return [rect.move_to(x=rect.x + sum(widths[:at]), w=width) for at, width in enumerate(widths)]
