"""The analysis screen: a board, the whole game, and a tab for each way of looking at it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from othello.app import messages
from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame, SaveSlot
from othello.formats.results import result_at
from othello.model import Color, Game
from othello.study.editor import GameEditor, copy_of, write_back
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_top
from othello.ui.window.kit.menu import Groups, Item, Menu, more_button, refusals_of, shortcuts_of
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.widgets import Button, TabStrip, Widget
from othello.ui.window.screen import Context, Screen
from othello.ui.window.screens.analysis.actions import AnalysisActions
from othello.ui.window.screens.analysis.coach_tab import CoachTab
from othello.ui.window.screens.analysis.engine_tab import EngineTab
from othello.ui.window.screens.analysis.explorer_tab import ExplorerTab
from othello.ui.window.screens.analysis.layout import Layout, analysis_layout
from othello.ui.window.screens.analysis.overlays import Overlays
from othello.ui.window.screens.analysis.repertoire_tab import RepertoireTab
from othello.ui.window.screens.analysis.tab import Tab, Workspace
from othello.ui.window.views.line_player import LinePlayer
from othello.ui.window.views.live_board import LiveBoard
from othello.ui.window.views.move_list import MoveTree

KEEP_AFTER = 1.0  # seconds from an edit to its being on disk, so that typing is not slowed
_NOTICE = 28


class AnalysisScreen(Screen):
    """One game under analysis. `keep` is called soon after every edit, and before leaving.

    One that opens on the coach shows no other tab until it is asked for. A `scratch` game
    is kept only from its first words on.
    """

    kept_message = "Your changes are kept under Games, on the first screen."

    def __init__(
        self,
        app: Context,
        editor: GameEditor,
        keep: Callable[[], object],
        tab: str,
        *,
        scratch: bool = False,
    ) -> None:
        super().__init__(app)
        self.editor, self.game, self.board_size = editor, editor.game, editor.game.size
        self.board = LiveBoard(app, editor.position, editor.play)
        self.player = LinePlayer(app.now)
        space = Workspace(editor, self.board, self.player)
        coach, engine = self.coach, self.engine = CoachTab(app, space), EngineTab(app, space)
        explorer, self._repertoire = ExplorerTab(app, space), RepertoireTab(app, space)
        # By the names that `ToAnalysis` uses. The key of each is the action `NAME_tab`.
        self.tabs = {
            "review": coach,
            "engine": engine,
            "explorer": explorer,
            "repertoire": self._repertoire,
        }
        self.tab = self.tabs[tab]
        self.moves = MoveTree(self.game)
        self._shows_tabs = self.tab is not coach
        self._overlays = Overlays(app, space, engine.analysis, partial(self.open_tab, engine))
        self._actions = AnalysisActions(app, editor, self._open_menu)
        self._keep, self._scratch = keep, scratch
        self._kept_version = 0
        self._keep_at: float | None = None
        self._on_show = self.game.node, editor.version
        self._read_names()

    @property
    def key_group(self) -> str:  # type: ignore[override]
        return "Review" if self.tab is self.coach else "Analysis"

    @property
    def layout(self) -> Layout:
        layout = analysis_layout(self.body, tabs=self._shows_tabs, most=self.tab.history_height)
        return layout._replace(board=self._overlays.board_within(layout.board))

    @property
    def aside(self) -> FRect:
        return self.layout.page

    @property
    def shown_game(self) -> Game:
        return self.game

    def enter(self) -> None:
        self.tab.enter()

    def leave(self) -> None:
        self.tab.leave()
        self._keep_edits()

    def open_tab(self, tab: Tab) -> None:
        self._shows_tabs |= tab is not self.coach
        if tab is not self.tab:
            self.player.stop()
            self.tab.leave()
            self.tab = tab
            tab.enter()

    def update(self) -> bool:
        editor, player, now = self.editor, self.player, self.app.now()
        changed = self.tab.update(self._page) | player.update()
        changed |= self._overlays.update(engine_in_front=self.tab is self.engine)
        if self._on_show != (self.game.node, editor.version):
            self._on_show = self.game.node, editor.version
            self._read_names()
        if editor.version != self._kept_version:
            self._keep_at = self._keep_at or now + KEEP_AFTER
            if now >= self._keep_at:
                self._keep_edits()
        if self.tab is not self.coach:
            self.moves.show(self.app.canvas(), self.layout.history, editor.version)
        return self.board.show(player.position if player.line else editor.position) or changed

    def widgets(self) -> list[Widget]:
        layout = self.layout
        left, right = columns(layout.steps, 1, 1, gap=4)
        back, on = partial(self._step, -1), partial(self._step, 1)
        widgets = [
            *self.tab.widgets(self._page),
            Button(left, "", back, action="coach_back", icon="left", tip="Back a move"),
            Button(right, "", on, action="coach_forward", icon="right", tip="On a move"),
            self.tab.primary().button(layout.primary, "primary"),
            more_button(self.app, layout.more, self._menu),
        ]
        if layout.tabs:
            labels = {tab: tab.label for tab in self.tabs.values()}
            tip = "Keys: " + ", ".join(self.app.key_for(f"{name}_tab") for name in self.tabs)
            strip = TabStrip(layout.tabs, labels, self.tab, self.open_tab, name="tabs", tip=tip)
            widgets.insert(0, strip)
        if notice := self._notice:
            place = cut_top(layout.page, _NOTICE)[0]
            widgets.append(Button(place, notice.label, notice.call, name="notice", kind="quiet"))
        if self.tab is self.coach:
            widgets.append(self.coach.graph(layout.history))
        return widgets

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Where two actions share a key, the open tab's has it, even while it is disabled."""
        far = 2 * self.game.size**2
        own = (item for group in self.tab.menu().values() for item in group)
        actions: dict[str, Callable[[], object]] = {
            item.action: partial(self.app.notify, item.why_not) for item in own
        }
        actions |= shortcuts_of(self._menu())
        actions |= {
            "previous": partial(self._step, -1),  # as in a game
            "next": partial(self._step, 1),
            "first": partial(self._jump, -far),
            "last": partial(self._jump, far),
            "review": partial(self.open_tab, self.coach),
            "next_square": self.board.next_legal_square,
        }
        actions |= shortcuts_of(self._actions.every_item() | self._overlays.menu())
        for action, call in self.engine.shortcuts().items():
            actions[action] = partial(self._on_engine_tab, call)
        for name, tab in self.tabs.items():
            actions[f"{name}_tab"] = partial(self.open_tab, tab)
        return actions

    def refusals(self) -> dict[str, str]:
        return refusals_of(self._actions.every_item())

    def key(self, name: str) -> bool:
        """The arrows browse the game, except while they are choosing a square."""
        choosing = self.board.cursor is not None
        is_back = name in self.app.settings.keys["back"]
        if is_back and (self.coach.put_move_back() or choosing or self.player.line):
            self.board.cursor = None
            self.player.stop()
            return True
        if not choosing and (self.tab is self.coach or name not in ("up", "down")):
            return False
        self.player.stop()
        before = self.game.node
        self.board.show(self.editor.position)
        used = self.board.key(name)
        if self.game.node is not before:
            self.board.cursor = None
        return used

    def back(self) -> None:
        super().back()
        if self.editor.version and not (self._scratch or self.app.services.writer.cause):
            self.app.notify(self.kept_message)

    def press(self, point: Point, button: int) -> None:
        layout = self.layout
        if self.tab is not self.coach and (node := self.moves.node_at(point)):
            self.player.stop()
            self.editor.go_to(node)
            if button == 3:
                self.app.push(Menu(self.app, self._actions.move_menu(), FRect(point, (0, 0))))
        elif button != 1:
            return
        elif layout.page.collidepoint(point):
            self.tab.press(point)
        elif self.player.line:
            self.player.stop()
        elif self._on_ring(point):
            self.coach.show_best()
        else:
            self.board.press(layout.board, point)

    def scrollers(self) -> list[Scroller]:
        return self.tab.scrollers() + ([] if self.tab is self.coach else [self.moves.scroller])

    def wheel(self, point: Point, amount: float) -> None:
        if amount and not (self.layout.page.collidepoint(point) and self.tab.scrollers()):
            self._step(-1 if amount > 0 else 1)

    def drop(self, path: Path) -> bool:
        return self.tab.drop(path)

    def draw(self, canvas: Canvas) -> None:
        layout, mouse = self.layout, self.app.mouse
        self.tab.draw(canvas, self._page)
        self._overlays.draw_bar(canvas, layout.board)
        if self.tab is not self.coach:
            canvas.panel(layout.history)
            self.moves.draw(canvas, mouse)
        if self.player.line:
            self.board.draw(canvas, layout.board, self.player.marks)
            self.player.draw_caption(canvas, layout.board)
            return
        # Legal moves would crowd the coach's marks, so there they show only while one is chosen.
        pointing = mouse is not None and layout.board.collidepoint(mouse)
        choosing = self.board.cursor is not None or (pointing and not self._on_ring(mouse))
        marks = self._overlays.added_to(self.tab.marks())
        playable = choosing or self.tab is not self.coach
        self.board.draw(canvas, layout.board, marks, playable=playable)

    @property
    def _notice(self) -> Item | None:
        return self._repertoire.notice() if self.tab is self.coach else None

    @property
    def _page(self) -> FRect:
        page = self.layout.page
        return cut_top(page, _NOTICE, 4)[1] if self._notice else page

    def _menu(self) -> Groups:
        """The tab's own items come first, and keep their keys. The coach leaves out the editing."""
        shared = self._actions.short_menu()
        if self.tab is not self.coach:
            show = Item("Show on the board…", lambda: self._open_menu(self._overlays.menu()))
            shared = self._actions.full_menu(show)
        own, keys = self.tab.menu(), self.app.settings.keys
        taken = {keys[item.action][:1] for group in own.values() for item in group if item.action}
        groups = {name: list(group) for name, group in own.items()}
        for name, group in shared.items():
            groups.setdefault(name, []).extend(
                item._replace(action="") if keys.get(item.action, ())[:1] in taken else item
                for item in group
            )
        if not self._shows_tabs:
            groups["Go further"] = [
                Item(tab.label, partial(self.open_tab, tab), f"{name}_tab")
                for name, tab in self.tabs.items()
                if tab is not self.coach
            ]
        return groups

    def _open_menu(self, groups: Groups) -> None:
        self.app.push(Menu(self.app, groups, self.layout.more))

    def _on_engine_tab(self, call: Callable[[], object]) -> None:
        self.open_tab(self.engine)
        call()

    def _step(self, moves: int) -> None:
        """Along the line that is being played out, or else along the game."""
        if not (self.player.line and self.player.step(moves)):
            self._jump(moves)

    def _jump(self, moves: int) -> None:
        self.player.stop()
        (self.coach.session if self.tab is self.coach else self.editor).step(moves)

    def _on_ring(self, point: Point | None) -> bool:
        """A click there means that move instead, and not the opponent's reply on the square."""
        if self.tab is not self.coach or self.board.cursor is not None:
            return False
        square = self.board.grid(self.layout.board).square_at(point)
        return square is not None and square == self.coach.ringed

    def _read_names(self) -> None:
        game, editor = self.game, self.editor
        named = editor.played or game.info.black or game.info.white
        names = " v ".join(map(editor.name, Color)) if named else "Study"
        result, outcome = result_at(game, editor.line[-1]), editor.line[-1].outcome
        if editor.played and outcome and outcome.winner:  # in the order that the game's end gave
            result = f"{editor.name(outcome.winner)} won {messages.winner_first(outcome)}"
        title = " · ".join(filter(None, (names, result)))
        self.title = title if self._shows_tabs else f"Review: {title}"
        about = messages.occasion(game), messages.opening_caption(game)
        self.subtitle = " · ".join(filter(None, about)) if self._shows_tabs else ""

    def _keep_edits(self) -> None:
        if self.editor.version != self._kept_version:
            self._kept_version, self._keep_at = self.editor.version, None
            self._scratch = self._scratch and not self.editor.has_words
            if not self._scratch:
                self._keep()


class ReviewScreen(AnalysisScreen):
    """A game's review. `you` is the side that the person at the window played, if any.

    The variations and comments that they add go into `game`, and then `on_variation` is called.
    """

    kept_message = "What you tried or wrote is kept with the game."

    def __init__(
        self,
        app: Context,
        game: Game,
        you: Color | None = None,
        on_variation: Callable[[], object] = lambda: None,
    ) -> None:
        editor = GameEditor(copy_of(game), you, played=True)

        def keep() -> None:
            write_back(editor.game, game)
            on_variation()

        super().__init__(app, editor, keep, "review")


def opened_game_screen(
    app: Context, game: Game, tab: str, slot: SaveSlot | None, scratch: bool
) -> AnalysisScreen:
    """Someone else's game. From its first edit it is kept among the user's own."""
    slot = slot or app.services.saves.new_slot(None)
    keep = partial(slot.write, SavedGame(game, Setup(study=True), slot, browsing=True))
    return AnalysisScreen(app, GameEditor(game), keep, tab, scratch=scratch)
