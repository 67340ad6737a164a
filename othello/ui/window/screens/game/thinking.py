"""The computer's thinking in the game screen: what is on show, and what the mouse points at."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from pygame import FRect

from othello.app.actions import GameActions
from othello.app.commentary import Commentary, Expectation, Thought
from othello.app.controller import Controller
from othello.app.switchboard import Switchboard
from othello.lab.recording.columns import NO_NODE
from othello.lab.thinking.branches import Moves
from othello.lab.thinking.readings import TreeReading
from othello.model import Game
from othello.players.spec import Spec
from othello.ui.window.destinations import ToLab
from othello.ui.window.kit.canvas import Canvas, Snapshot
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.widgets import Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.game.layout import GameLayout
from othello.ui.window.screens.game.thinking_board import (
    LONGEST_FORECAST,
    draw_expected,
    draw_rim,
    draw_shares,
    draw_thought,
)
from othello.ui.window.screens.game.thinking_controls import (
    playback_buttons,
    question_buttons,
    switch_buttons,
)
from othello.ui.window.screens.game.thinking_panel import (
    Picture,
    draw_notice,
    draw_panel,
    draw_words,
    panel_layout,
    picture_of,
)
from othello.ui.window.views.board import Marks, draw_board, draw_caption
from othello.ui.window.views.cards import palette_of
from othello.ui.window.views.live_board import LiveBoard
from othello.ui.window.views.sunburst import Sunburst

STEPS_A_FRAME: Final = 80  # of the ring's layout
FEW_NODES: Final = 12
PLY_SECONDS: Final = 0.4  # for each move of an expected line


class ThinkingView:
    """Call `update` each frame while the thinking is shown, and `close` when it is not.

    Reading the search, laying out its tree and drawing that are spread over a few frames.
    """

    def __init__(
        self, app: Context, controller: Controller, actions: GameActions, board: LiveBoard
    ) -> None:
        self.commentary = Commentary(controller)
        self.layout = panel_layout(FRect())
        self.picture: Picture | None = None
        self.expectation: Expectation | None = None
        self._app, self._controller, self._actions, self._board = app, controller, actions, board
        self._making: Iterator[None] | None = None
        self._board_area = FRect()
        self._ring: Sunburst | None = None
        self._ring_work = 0  # the frames that have added to it
        self._pointed: Moves = ()  # in the tree or the ring
        self._mouse: Point | None = None
        self._updated_at = self._expected_at = app.now()
        self._plies_shown = 0
        self._at_rest: object = None  # all that could give it something to do, once it has nothing
        self._switches: tuple[object, list[Widget]] = None, []
        self._sheet: Canvas | None = None  # where the next picture is drawn, out of sight
        self._panel, self._drawn_ring = Snapshot(), Snapshot()
        self._earlier_board, self._marked_board = Snapshot(), Snapshot()

    @property
    def thought(self) -> Thought | None:
        return self.picture.thought if self.picture else None

    @property
    def has_board(self) -> bool:
        """Whether the board shows the search, in place of the game."""
        return self.thought is not None and (self.commentary.on_board or bool(self._pointed))

    def update(self, layout: GameLayout) -> bool:
        """True if it needs drawing again. The search waits while a node is pointed at."""
        assert layout.thinking is not None
        now, search = self._app.now(), self.commentary.search
        seconds, self._updated_at = now - self._updated_at, now
        changed = self.commentary.update(0 if self._pointed else seconds)
        looks = layout, self._app.theme, self._board.upside_down
        pointing = self._app.mouse, self._board.cursor
        state = looks, pointing, self._controller.version, self.commentary.state
        if state == self._at_rest and not changed:
            return False
        before, self.layout = self.layout, panel_layout(layout.thinking, layout.account)
        self._board_area = layout.board
        if search is not self.commentary.search:
            self._pointed, self._ring = (), None
        self._follow_mouse()
        changed |= self._follow_board(now)
        at_once = search is not self.commentary.search or before != self.layout
        changed |= self._update_picture(at_once=at_once) or self._update_ring()
        is_playing = self.expectation is not None and self._plies_shown < len(self.expectation.line)
        self._at_rest = None if changed or is_playing else state
        return changed

    def close(self) -> None:
        self.commentary.close()

    def widgets(self) -> list[Widget]:
        controller, rect, row = self._controller, self.layout.switches, self.layout.controls
        state = controller.setup, controller.game.node, controller.finished, rect
        if self._switches[0] != state:
            buttons = switch_buttons(self._app, rect, Switchboard(controller), self._actions)
            self._switches = state, buttons
        questions = question_buttons(row, self.commentary, self._open_lab)
        return [*self._switches[1], *playback_buttons(row, self.commentary), *questions]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Those whose buttons may have no room."""
        commentary = self.commentary
        why = {"why": commentary.toggle_why} if commentary.has_ended else {}
        return {"open_lab": self._open_lab, "network": commentary.toggle_shares, **why}

    def press(self, point: Point) -> bool:
        """A click skips to the move and, after that, opens a node in the lab."""
        if self.commentary.on_board:
            self.commentary.skip()
        elif self._pointed:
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
        if used := commentary.on_board and not self._controller.paused and name in keys:
            keys[name]()
        return used

    def draw_board(self, canvas: Canvas) -> None:
        """For when it `has_board`."""
        assert self.thought is not None
        thought, grid = self.thought, self._board.grid(self._board_area)
        marks = Marks(upside_down=grid.upside_down, last=self.commentary.last_move)
        is_on_the_game = thought.position == self._board.position

        def paint() -> None:
            if is_on_the_game:
                self._board.draw(canvas, grid.rect, marks, with_cursor=False)
                line = "that it expects" if thought.is_verdict else "being searched"
                legend = f"Numbered discs are the line {line}. " * (len(thought.line) > 1)
                draw_rim(canvas, grid, f"{legend}Click to skip.")
            else:
                draw_board(canvas, grid.rect, thought.position, marks, snapshot=self._earlier_board)
            draw_thought(canvas, grid, thought)

        if self._board.is_turning:
            paint()
        else:
            key = thought, marks, is_on_the_game
            canvas.reuse(self._marked_board, grid.rect, key, paint)
        if not is_on_the_game:
            draw_caption(canvas, grid.rect, "The board before its move")

    def draw_over_game(self, canvas: Canvas) -> None:
        """On the player's turn: the answer that it expects, or its network's shares."""
        grid, commentary = self._board.grid(self._board_area), self.commentary
        if self.expectation:
            line = self.expectation.line[: min(self._plies_shown, LONGEST_FORECAST)]
            draw_expected(canvas, grid, self._board.position, self.expectation.path[:-1], line)
            if len(self.expectation.line) > 1:  # the first is only the move being pointed at
                draw_rim(canvas, grid, "Numbered discs are the line that it foresaw.")
        elif commentary.search and commentary.shares:
            side = commentary.search.position.turn
            draw_shares(canvas, grid, commentary.shares, side)
            draw_rim(canvas, grid, f"What each part is worth to {side}, in discs.")
        elif self.picture and self._controller.human_to_move and self._saw_replies:
            draw_rim(canvas, grid, "Point at one of your moves to see the reply that it expects.")

    @property
    def _saw_replies(self) -> bool:
        search = self.commentary.search
        return bool(search and search.result and search.result.depth > 1)

    def draw(self, canvas: Canvas) -> None:
        layout, picture = self.layout, self.picture
        if picture is None:
            draw_notice(canvas, layout, self.commentary.notice)
            return
        self._sheet = canvas.like(self._sheet)
        parts = draw_panel(canvas, layout, picture)
        canvas.reuse(self._panel, layout.panel, picture, partial(list, parts))
        sentence = self.expectation.sentence if self.expectation else picture.thought.sentence
        draw_words(canvas, layout, picture.thought, sentence, beside_ring=bool(self._ringed))
        if self._ring and (reading := self._ringed):
            step = min(self.commentary.step, reading.last)
            is_marked = picture.tree.shows_focus and step >= 0
            node = reading.node(picture.thought.focus, step) if is_marked else NO_NODE
            paint = partial(self._ring.draw, canvas, step, None, node)
            key = picture, self._ring, self._ring_work
            canvas.reuse(self._drawn_ring, layout.ring.inflate(12, 12), key, paint)

    @property
    def _ringed(self) -> TreeReading | None:
        """The search, if it gets a ring: a whole tree that is too large to take in at once."""
        reading = self.commentary.reading
        if not (isinstance(reading, TreeReading) and self.layout.ring) or reading.tree.is_excerpt:
            return None
        return reading if reading.tree.nodes > FEW_NODES and reading.plies(0) > 1 else None

    def _update_picture(self, *, at_once: bool) -> bool:
        """True if there was work to do."""
        palette, shown = palette_of(self._app.theme), self.picture
        at_once |= shown is None or shown.palette is not palette
        if at_once or self._making is None:
            pointed = self._pointed or self._pointed_on_board()
            thought = self.commentary.thought(pointed)
            if thought is (shown and shown.thought) and not (thought and at_once):
                return False
            sheet = None if at_once else self._sheet
            self._making = self._make(thought, sheet, is_pointed_at=bool(pointed))
        for _ in self._making:
            if not at_once:
                return True
        self._making = None
        return True

    def _make(
        self, thought: Thought | None, sheet: Canvas | None, *, is_pointed_at: bool
    ) -> Iterator[None]:
        """It yields wherever a frame has had enough work."""
        yield
        picture, layout, palette = None, self.layout, palette_of(self._app.theme)
        if thought:
            picture = picture_of(thought, layout.tree, palette, is_pointed_at=is_pointed_at)
        if picture and sheet:
            yield
            yield from draw_panel(sheet, layout, picture)
            yield
            self._update_ring()  # which would otherwise wait until the picture stops changing
            yield
            sheet.reuse(self._panel, layout.panel, picture, lambda: None)
        self.picture = picture

    def _update_ring(self) -> bool:
        if (reading := self._ringed) is None:
            self._ring = None
            return False
        if self._ring is None or self._ring.tree is not reading.tree:
            self._ring = Sunburst(reading.tree)
        step = max(0, min(self.commentary.step, reading.last))
        has_grown = self._ring.update(self.layout.ring, step, STEPS_A_FRAME)
        self._ring_work += has_grown
        return has_grown

    def _follow_mouse(self) -> None:
        """A node stays open while the mouse is in the tree, so that its replies can be reached."""
        mouse, picture, reading = self._app.mouse, self.picture, self.commentary.reading
        if mouse == self._mouse:
            return
        self._mouse = mouse
        if mouse and picture and picture.area.collidepoint(mouse):
            x, y = mouse[0] - picture.area.x, mouse[1] - picture.area.y
            self._pointed = picture.tree.path_at(x, y) or self._pointed
        elif self._ring and reading:
            card = self._ring.card_at(mouse, min(self.commentary.step, reading.last))
            self._pointed = card.line if card else ()
        else:
            self._pointed = ()

    def _follow_board(self, now: float) -> bool:
        """Play out what it expects of the move under the cursor or the mouse."""
        square, before = self._board.cursor, (self.expectation, self._plies_shown)
        square = self._square_under_mouse() if square is None else square
        self.expectation = None
        if square is not None and not self._pointed:
            self.expectation = self.commentary.expectation(square)
        if self.expectation != before[0]:
            self._expected_at = now
        plies = len(self.expectation.line) if self.expectation else 0
        self._plies_shown = min(plies, 1 + int((now - self._expected_at) / PLY_SECONDS))
        return before != (self.expectation, self._plies_shown)

    def _pointed_on_board(self) -> Moves:
        """A candidate answers to the mouse only while the search stands still."""
        commentary, square = self.commentary, self._square_under_mouse()
        if self.expectation:
            return self.expectation.path
        if square is None or commentary.search is None:
            return ()
        is_still = commentary.paused or commentary.asked_why
        return (square,) if is_still and commentary.search.position.flips(square) else ()

    def _square_under_mouse(self) -> int | None:
        return self._board.grid(self._board_area).square_at(self._app.mouse)

    def _open_lab(self, node: Moves | None = None) -> None:
        if (search := self.commentary.search) is None:
            turn, spec = self._controller.turn, "alphabeta"
        else:
            turn, spec = search.turn, str(Spec.parse(search.spec).expanded())
        self._app.go(ToLab(Game.from_moves(turn.moves, turn.start), spec, node, turn.seed))
