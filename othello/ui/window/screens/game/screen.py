"""The game screen: playing a game, or watching one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import FRect

from othello.app import messages
from othello.app.characters import character_of
from othello.app.controller import Controller, Viewer
from othello.app.setup import Aid
from othello.coach.hints import HintStep
from othello.model import PASS, Color, Game, Position
from othello.players.adaptive import ladder_rating
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, centred
from othello.ui.window.kit.menu import Menu
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import HEADING, SMALL, faded
from othello.ui.window.kit.widgets import Widget
from othello.ui.window.opening import perform
from othello.ui.window.screen import Context, Screen
from othello.ui.window.screens.game.controls import GameControls
from othello.ui.window.screens.game.layout import GameLayout, game_layout
from othello.ui.window.screens.game.moments import PASS_SECONDS, GameMoments
from othello.ui.window.screens.game.status import draw_status, has_news
from othello.ui.window.views.aids import disc_rings
from othello.ui.window.views.board import Marks, draw_board
from othello.ui.window.views.board_colors import CURSOR, LAST_MOVE
from othello.ui.window.views.evaluation_bar import EvaluationBar
from othello.ui.window.views.live_board import LiveBoard
from othello.ui.window.views.move_list import MoveList
from othello.ui.window.views.player_card import PlayerCard

if TYPE_CHECKING:
    from othello.ui.window.screens.game.thinking import ThinkingView

PACE = 0.85  # seconds before a quick engine replies, so that each move can be seen by itself


def _draw_hidden(canvas: Canvas, board: FRect, size: int) -> None:
    draw_board(canvas, board, Position.from_discs(size, 0, 0))
    card = centred(board, 300, 76)
    canvas.panel(card)
    canvas.text("The clocks are stopped", card.move(0, -12).center, HEADING, anchor="center")
    note = "The discs come back when they run."
    canvas.text(note, card.move(0, 15).center, SMALL, canvas.theme.muted, "center")


class GameScreen(Screen, Viewer):
    key_group = "Game"

    def __init__(self, app: Context, controller: Controller) -> None:
        super().__init__(app)
        self.controller, self.board_size = controller, controller.game.size
        controller.wait_until_ready()
        self.aids = controller.assistance
        self.moments = GameMoments(app, controller)
        self._board = LiveBoard(app, controller.game.position, self._choose_square)
        self._controls = GameControls(app, controller, self._board)
        self._actions = self._controls.actions
        self._moves = MoveList(controller.game)
        self.thinking: ThinkingView | None = None
        self._bar = EvaluationBar(app)
        self._drawn: object = None  # the game's version and the clocks, as last seen
        self._standing_version = -1
        self._hint: HintStep | None = None  # as last seen
        self._details: dict[Color, str] = {}
        for notice in messages.player_notices(controller):
            app.notify(notice, warning=True)

    @property
    def layout(self) -> GameLayout:
        return game_layout(
            self.body,
            bar=self.aids.shows(Aid.BAR),
            thinking=self.aids.shows(Aid.PANEL),
            offering=not self.moments.counting and bool(self._actions.offers()),
            news=has_news(self.controller),
        )

    @property
    def aside(self) -> FRect:
        return self.layout.aside

    @property
    def shown_game(self) -> Game:
        return self.controller.game

    @property
    def _watching(self) -> bool:
        controller = self.controller
        return controller.finished or not controller.setup.humans

    @property
    def board_covered(self) -> bool:
        top = self.app.screens[-1]
        return top is not self and not isinstance(top, Menu)

    def ready_for_move(self, seconds: float) -> bool:
        playing_back = self.thinking is not None and self.thinking.commentary.holds_move
        return seconds >= (PASS_SECONDS if self.moments.moment else PACE) and not playing_back

    def enter(self) -> None:
        self.controller.viewer, self.controller.on_move = self, self.moments.on_move

    def leave(self) -> None:
        self.moments.end()
        self._close_thinking()
        self.controller.suspend()
        self.aids.rest()

    def update(self) -> bool:
        controller = self.controller
        controller.update()
        if controller.game.outcome:
            self._board.cursor = None  # so that the arrows step back through the game
        changed = self.aids.update() | self._has_moved_on()
        self._follow_hint()
        changed |= self.moments.update(self._actions.summary)
        if not self.moments.counting:  # or they would give the result away
            self._read_standing()
        changed |= self._board.show(controller.game.position)
        changed |= self._bar.show(self.aids.analysis.black_score)
        layout = self.layout
        self._board.follow_mouse(layout.board)
        if layout.moves:
            self._moves.show(self.app.canvas(), layout.moves)
        return self._update_thinking(layout) or changed

    def widgets(self) -> list[Widget]:
        layout, controls = self.layout, self._controls
        return [
            *(controls.offer_buttons(layout.offers) if layout.offers else ()),
            *(self.thinking.widgets() if self.thinking else ()),
            *controls.tool_buttons(layout.tools),
            *(controls.step_buttons(layout.steps) if layout.steps else ()),
        ]

    def scrollers(self) -> list[Scroller]:
        return [self._moves.scroller] if self.layout.moves else []

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        own = self._controls.shortcuts() | {"next_square": self._board.next_legal_square}
        return own | self.thinking.shortcuts() if self.thinking else own

    def refusals(self) -> dict[str, str]:
        return self._controls.refusals()

    def interrupt(self, key: str) -> bool:
        """While the discs are counted there is no button yet, so Enter only skips."""
        counting, showing = self.moments.counting, self.moments.moment is not None
        self.moments.skip()
        return (key == "escape" and showing) or (key in ("escape", "enter") and counting)

    def key(self, name: str) -> bool:
        choosing = self._board.cursor is not None
        if self.thinking and self.thinking.key(name):
            pass
        elif name == "escape" and self.aids.warning:
            self.aids.dismiss_warning()
        elif name == "escape" and self._watching and choosing:
            self._board.cursor = None
        elif name in ("left", "right") and self._watching and not choosing:
            self.controller.step(1 if name == "right" else -1)
        elif name == "enter" and (self._actions.summary or self.controller.paused):
            perform(self.app, self._actions.offers()[0])
        else:
            return self._board.key(name)
        return True

    def press(self, point: Point, button: int) -> None:
        layout = self.layout
        if layout.moves and (node := self._moves.node_at(point)):
            self.controller.go_to(node)
        elif button == 1 and not (self.thinking and self.thinking.press(point)):
            self._board.press(layout.board, point)

    def wheel(self, point: Point, amount: float) -> None:
        if self.layout.moves is None and self._watching and amount:
            self.controller.step(1 if amount < 0 else -1)

    def draw(self, canvas: Canvas) -> None:
        layout, controller, moments = self.layout, self.controller, self.moments
        thinking = self.thinking if layout.thinking else None
        if controller.board_hidden:
            _draw_hidden(canvas, layout.board, controller.game.size)
        elif laid_out := moments.laid_out:
            draw_board(canvas, layout.board, laid_out)
        elif thinking and thinking.has_board:
            thinking.draw_board(canvas)
        else:
            marks, playable = self._marks(), controller.human_to_move
            if thinking and thinking.expectation:  # its numbered discs take the place of these
                marks.last, playable = None, False
            self._board.draw(canvas, layout.board, marks, playable=playable)
            if thinking:
                thinking.draw_over_game(canvas)
        if self.aids.shows(Aid.BAR):
            self._bar.draw(canvas, layout.board)
        match = controller.setup.match
        first = match.first_color if match else Color.BLACK  # a card stays with its player
        for color, place in zip((first, first.other), layout.cards, strict=True):
            self._card(color).draw(canvas, place)
        summary = None if moments.counting else self._actions.summary
        if layout.status:
            draw_status(canvas, layout.status, controller, summary)
        if thinking:
            thinking.draw(canvas)
        if layout.moves and layout.steps:
            canvas.panel(layout.moves.union(layout.steps))
            self._moves.draw(canvas, self.app.mouse)
        moments.draw(canvas, layout.board)

    def _update_thinking(self, layout: GameLayout) -> bool:
        if layout.thinking is None:
            self._close_thinking()
            return False
        if self.thinking is None:
            # Late, because it brings NumPy and half of the lab with it.
            from othello.ui.window.screens.game.thinking import ThinkingView

            self.thinking = ThinkingView(self.app, self.controller, self._actions, self._board)
        return self.thinking.update(layout)

    def _close_thinking(self) -> None:
        if self.thinking:
            self.thinking.close()
            self.thinking = None

    def _has_moved_on(self) -> bool:
        """Whether the game has changed since the last call, or what a clock shows."""
        clock, before = self.controller.clock, self._drawn
        times = [messages.clock_text(clock.remaining(color)) for color in Color] if clock else []
        self._drawn = self.controller.version, times
        return self._drawn != before

    def _read_standing(self) -> None:
        controller, setup = self.controller, self.controller.setup
        if controller.version == self._standing_version:
            return
        self._standing_version = controller.version
        self.title = messages.match_progress(setup)
        self.subtitle = self.aids.status
        if setup.friends:
            self.subtitle = messages.friends_so_far(controller)
        self._details = {color: self._detail(color) for color in Color}

    def _detail(self, color: Color) -> str:
        setup = self.controller.setup
        if color is setup.you:
            yours = self.app.services.progress.games.rating
            return f"Rating {yours.value}" if yours.placed else "No rating yet"
        rating, character = ladder_rating(setup.spec(color)), character_of(setup.spec(color))
        if rating is None or character is None:
            return ""
        return f"{character.nickname} · {rating}" if rating else character.nickname

    def _card(self, color: Color) -> PlayerCard:
        controller, game, match = self.controller, self.controller.game, self.controller.setup.match
        outcome = None if self.moments.counting else game.outcome
        spec, shown = controller.setup.spec(color), self.moments.laid_out or game.position
        if self.thinking and self.thinking.has_board and self.thinking.thought:
            shown = self.thinking.thought.position
        return PlayerCard(
            color=color,
            name=messages.side_name(controller, color),
            detail=self._details.get(color, ""),
            spec=spec if character_of(spec) else "",
            discs=shown.count(color),
            seconds=controller.clock.remaining(color) if controller.clock else None,
            to_move=color is game.position.turn and not game.outcome,
            won=outcome is not None and color is outcome.winner,
            points=match.points(color, outcome) if match else 0,
            needed=match.games // 2 + 1 if match and 1 < match.games < 10 else 0,
        )

    def _follow_hint(self) -> None:
        """A new hint needs the game's own board. If it names the square, Enter then plays that."""
        before, hint = self._hint, self.aids.hint
        self._hint = hint
        if hint is None or hint == before:
            return
        if self.thinking:
            self.thinking.commentary.skip()
        if hint.move not in (None, PASS):
            self._board.cursor = hint.move

    def _marks(self) -> Marks:
        aids = self.aids
        placed = self.controller.game.node.last_placed()
        return Marks(
            last=placed.move if placed else None,
            heat=aids.heat,
            tints=[
                (aids.hint.squares if aids.hint else 0, faded(CURSOR, 0.45)),
                (aids.doubted, faded(LAST_MOVE, 0.7)),
            ],
            rings=disc_rings(self.controller.game.position, aids.shows),
        )

    def _choose_square(self, square: int) -> None:
        controller = self.controller
        if controller.human_to_move and self.aids.objects_to(square):
            return
        if (move := self._actions.play(square)).possible:
            perform(self.app, move)
        elif controller.human_to_move or controller.paused:
            self.app.notify(messages.sentence(move.refusal))
