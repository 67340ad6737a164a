"""The search lab: puts its parts in their places and hands each its input."""

import math
import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from pygame import FRect

from othello.formats import read_text
from othello.formats.errors import FormatError
from othello.lab.control import PlaybackControl
from othello.lab.layout.cards import Card
from othello.lab.lessons import LessonPage
from othello.lab.playback import AUTO
from othello.lab.recording.columns import NO_NODE
from othello.lab.session import LabSession, LabTab
from othello.lab.thinking.branches import Moves
from othello.model import Game, Position, TreePosition
from othello.model.textbook import EXAMPLE
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.menu import Groups, Item, refusals_of, shortcuts_of
from othello.ui.window.kit.widgets import Widget
from othello.ui.window.screen import Context, Screen
from othello.ui.window.screens.lab import lessons, slide
from othello.ui.window.screens.lab.actions import Actions, Gestures
from othello.ui.window.screens.lab.chart import draw_growth, draw_reading_notes, measure_choice
from othello.ui.window.screens.lab.inspector import Inspector
from othello.ui.window.screens.lab.layout import LabOptions, Overlay, Places, SidePanel, place
from othello.ui.window.screens.lab.sentence_panel import SentencePanel
from othello.ui.window.screens.lab.side_board import SideBoard
from othello.ui.window.screens.lab.stage import Stage
from othello.ui.window.screens.lab.textbook import LeafEditor, TreeEditor
from othello.ui.window.screens.lab.toolbar import Toolbar


class LabScreen(Screen):
    """The search lab, on a game's position or a textbook tree. The game is left unchanged."""

    title = "Search lab"
    key_group = "Search lab"

    def __init__(
        self,
        app: Context,
        game: Game | TreePosition | None,
        engine: str | None,
        node: Moves | None,
        seed: int | None,
    ) -> None:
        super().__init__(app)
        game = game or Game(Position.start(app.settings.size))
        self.session = LabSession(app.services.workers, game, engine, seed)
        self.control = PlaybackControl(self.session)
        overlay = Overlay.VALUES if app.settings.heatmap else None
        self.options = LabOptions(overlay=overlay, bar=app.settings.evaluation_bar)
        self.board = SideBoard(app, self.session, self.options, self._play)
        self._editor = TreeEditor(app, self.control)
        self._gestures = Gestures(app, self.control, self.options)
        self._stages: list[Stage] = []
        self._page: LessonPage | None = None
        self._updated_at = app.now()
        if node is not None:
            self.control.go_to_node(node)

    @property
    def places(self) -> Places:
        lesson, board = self.control.lesson is not None, self.session.board is not None
        return place(self.body, self.session.tab, self.options, lesson=lesson, board=board)

    @property
    def stages(self) -> list[Stage]:
        """One for each search on show, left to right."""
        known, searches = {stage.watched: stage for stage in self._stages}, self.session.searches
        self._stages = [
            known.get(each) or Stage(each, self.control, self.options) for each in searches
        ]
        return self._stages

    @property
    def stage(self) -> Stage:
        """That of the search which the controls act on."""
        return next(stage for stage in self.stages if stage.watched is self.control.active)

    @property
    def shown_game(self) -> Game | None:
        return self.session.game if self.session.board else None

    @property
    def board_size(self) -> int:  # type: ignore[override]
        return self.session.game.size

    @property
    def aside(self) -> FRect | None:
        """All that is dimmed while a leaf is edited, since the tree must stay in view."""
        places, editing = self.places, isinstance(self.app.screens[-1], LeafEditor)
        return (places.editor or places.console) if editing else None

    def leave(self) -> None:
        self.session.interrupt()

    def update(self) -> bool:
        now = self.app.now()
        seconds, self._updated_at = now - self._updated_at, now
        changed = self.session.update() | self.control.update(seconds)
        if (page := self.control.page) is not self._page:
            self._turn_to(page)
        glide, panels = seconds if self.app.settings.animation else math.inf, self.places.panels
        self.stages[0].offers = self._teaching_tools() if self._shows_teaching_tools else ()
        for stage, panel in zip(self.stages, panels, strict=False):
            changed |= stage.update(panel, glide)
        stage, card = self._subject()
        if self.session.board:
            step = self.control.step_of(stage.watched)
            changed |= self.board.update(stage.watched, step, card, home=not panels)
        return changed

    def widgets(self) -> list[Widget]:
        places = self.places
        widgets = [] if self._projecting else self._toolbar(places).widgets()
        if self.session.tab is LabTab.LESSONS:
            return widgets + lessons.shelf_widgets(places.stage, self.control.open_page)
        if places.panels:
            widgets += self._sentence(places).widgets(self.app)
            widgets += [widget for stage in self.stages for widget in stage.widgets(self.app)]
            if self.control.quiz.question is None:
                widgets += lessons.strip_widgets(places.lesson, self.control)
            if places.inspector:
                widgets += self._inspector(places).widgets()
        if self.session.growth is not None:
            widgets.append(measure_choice(places.stage, self.options))
        if places.editor:
            widgets += self._editor.widgets(places.editor)
        return widgets

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        places, toolbar = self.places, self._toolbar(self.places)
        keys = {"search": self.app.pop, **toolbar.tab_keys()}
        if self.session.tab is not LabTab.LESSONS:
            keys |= shortcuts_of({**self._more(), **toolbar.overflow()})
        if self._projecting:  # the controls are out of sight, but their keys still work
            hidden = *toolbar.widgets(), *self._sentence(places).buttons(), *self.stage.tools()
            keys |= {each.action: each.trigger for each in hidden if each.action and each.enabled}
        return keys

    def refusals(self) -> dict[str, str]:
        if self.session.tab is LabTab.LESSONS:
            return {}
        return refusals_of({**self._more(), **self._toolbar(self.places).overflow()})

    def draw(self, canvas: Canvas) -> None:
        places, session = self.places, self.session
        if not self._projecting:
            self._toolbar(places).draw(canvas)
        if session.tab is LabTab.LESSONS:
            lessons.draw_shelf(canvas, places.stage)
        elif session.growth is not None:
            draw_growth(canvas, places.stage, session.growth, self.options.measure, self._mouse)
        if places.panels:
            for stage in self.stages:
                stage.draw(canvas, self._mouse)
            self._sentence(places).draw(canvas)
            lessons.draw_strip(canvas, places.lesson, self.control, large=self._projecting)
        if places.board:
            self.board.draw(canvas, places.board, places.caption)
        elif places.editor:
            self._editor.draw(canvas, places.editor)
        elif session.board and (subject := self._subject())[1] is not None:
            self.board.draw_beside(canvas, subject[0].area, self._mouse)
        if places.inspector and session.growth is not None:
            draw_reading_notes(canvas, places.inspector, self.options.measure)
        elif places.inspector:
            self._inspector(places).draw(canvas)

    def back(self) -> None:
        if self.session.tab is LabTab.LESSONS:
            self.session.show(LabTab.TREE)
        elif self._projecting:
            self.options.projector = False
        else:
            super().back()

    def key(self, name: str) -> bool:
        """Left and Right step through the search, until Up, Down or Enter calls up the cursor."""
        if name in self.app.settings.keys["back"] and self.board.live.cursor is not None:
            self.board.live.cursor = None
            return True
        guided = self.control.lesson is not None or self.control.quiz.question is not None
        wakes = name in ("up", "down") or (name == "enter" and not guided)
        if self.places.board and (wakes or self.board.live.cursor is not None):
            if wakes and not self.board.playable:
                self.control.skip()
            return self.board.live.key(name)
        actions = Actions(self.control, self.stage)
        return wakes and name == "enter" and actions.edit_leaf(self.app, actions.card)

    def press(self, point: Point, button: int) -> None:
        if (stage := self._stage_at(point)) is not None:
            self._gestures.press(stage, point, button)
        elif button == 1 and self.places.board:
            self.board.live.press(self.places.board, point)

    def drag(self, point: Point, moved: Point) -> None:
        self._gestures.drag(point, moved)

    def release(self, point: Point) -> None:
        self._gestures.release(point)

    def wheel(self, point: Point, amount: float) -> None:
        if (stage := self._stage_at(point)) is not None:
            self._gestures.wheel(stage, point, amount)

    def paste(self, text: str) -> bool:
        """A tree, or one unfinished game or position, is searched here. The rest opens as usual."""
        if re.fullmatch(r"(?i)\s*(min|max)?[\s:]*\[[^a-z]*", text):
            self.control.show_tree(TreePosition.parse(text))
            return True
        try:
            games = [each.game() for each in islice(read_text(text, self.board_size), 2)]
        except FormatError:
            return False
        if searchable := len(games) == 1 and not games[0].outcome:
            self.session.open(games[0])
        return searchable

    def drop(self, path: Path) -> bool:
        if is_code := path.suffix.lower() == ".py":
            self.session.open_file(path)
        return is_code

    @property
    def _projecting(self) -> bool:
        return self.options.projector and self.session.tab in (LabTab.TREE, LabTab.COMPARE)

    @property
    def _mouse(self) -> Point | None:
        return None if self._gestures.dragging else self.app.mouse

    def _toolbar(self, places: Places) -> Toolbar:
        return Toolbar(self.app, self.session, places, self._more)

    def _sentence(self, places: Places) -> SentencePanel:
        return SentencePanel(places.console, self.control, large=self._projecting)

    def _inspector(self, places: Places) -> Inspector:
        stage, card = self._subject()
        step = self.control.step_of(stage.watched)
        return Inspector(places.inspector, stage.watched, step, card, self.options)

    def _more(self) -> Groups:
        """The one menu. Its keys work while it is closed."""
        session, control, options = self.session, self.control, self.options
        if session.growth is not None:
            save = partial(slide.save_chart, self.app, session.growth, options.measure)
            return {"": [Item("Save the chart…", save, "save")], "Position": self._positions()}
        stage, board = self.stage, session.board is not None
        values, effort = (partial(options.toggle_overlay, overlay) for overlay in Overlay)
        whole = partial(options.show_whole, session.tab, not stage.whole)
        has_rings = stage.has_rings and not control.quiz.on
        toggle, overlay = options.toggle, options.overlay
        save = partial(slide.save_slide, self.app, control, self.stages)
        return {
            "": [] if self._shows_teaching_tools else self._teaching_tools(),
            "Show": [
                Item("The whole search", whole, "lab_whole", stage.whole, has_rings),
                Item("Heatmap of values", values, "heatmap", overlay is Overlay.VALUES, board),
                Item("Heatmap of effort", effort, "lab_effort", overlay is Overlay.EFFORT, board),
                Item("Evaluation bar", partial(toggle, "bar"), "evaluation", options.bar, board),
                Item("Larger code", partial(toggle, "large_side"), "lab_code", options.large_side),
                Item("Save a slide…", save, "save"),
            ],
            "Position": self._positions(),
            "Playback": [
                Item("Step over a subtree", control.step_over, "lab_over"),
                Item("Slower", partial(control.change_speed, -1), "lab_slower"),
                Item("Faster", partial(control.change_speed, 1), "lab_faster"),
                Item("All in three seconds", partial(control.set_speed, AUTO), "lab_auto"),
            ],
            **Actions(control, stage).groups(),
        }

    def _teaching_tools(self) -> list[Item]:
        quiz, projector = self.control.quiz, partial(self.options.toggle, "projector")
        return [
            Item("Type a tree", self._type_a_tree, "lab_type_tree"),
            Item("Quiz", self.control.toggle_quiz, "lab_quiz", quiz.on),
            Item("Projector", projector, "lab_projector", self.options.projector),
        ]

    @property
    def _shows_teaching_tools(self) -> bool:
        """Whether there is room for them as buttons over the tree. Otherwise they head the menu."""
        panels = self.places.panels
        return bool(panels) and panels[0].w > 640 and not self._projecting

    def _positions(self) -> list[Item]:
        session, actions = self.session, Actions(self.control, self.stage)
        below_root = actions.card and actions.card.line and session.board
        undo = Item("Take back a move", session.undo, "undo")
        from_here = Item("Make it the root", actions.search_from_here, "lab_from_here")
        return [
            undo.only_if(session.game.moves, "There is no move to take back."),
            from_here.only_if(below_root, "Select a position below the root first."),
            Item("Random tree", self._editor.draw_random, "lab_random_tree"),
            *(
                Item(f"New {n}×{n} board", partial(session.open, Game(Position.start(n))))
                for n in (4, 6, 8, 10)
            ),
        ]

    def _type_a_tree(self) -> None:
        if self.session.board:
            self.control.show_tree(TreePosition.parse(EXAMPLE))
        self.options.large_side = self.options.projector = False
        self.app.focus("tree")

    def _turn_to(self, page: LessonPage | None) -> None:
        """A lesson's page chooses the picture that makes its point."""
        self._page = page
        if page is not None:
            self.options.show_whole(self.session.tab, page.whole)
            self.options.side = SidePanel.TABLE if page.table else SidePanel.PSEUDOCODE

    def _stage_at(self, point: Point) -> Stage | None:
        shown = self.stages if self.places.panels else []
        return next((stage for stage in shown if stage.area.collidepoint(point)), None)

    def _subject(self) -> tuple[Stage, Card | None]:
        """The card under the mouse, or else the selected one, and the stage that it is on."""
        stage, mouse = self.stage, self._mouse
        if self.session.tab not in (LabTab.TREE, LabTab.COMPARE):
            return stage, None
        if mouse and not self.control.playback.blurred and self.control.quiz.waiting is None:
            for each in self.stages:
                if (card := each.card_at(mouse)) is not None:
                    return each, card
        selected = stage.watched.folds.selection(stage.step) != NO_NODE
        return stage, Actions(self.control, stage).card if selected else None

    def _play(self, square: int) -> None:
        if self.board.live.position == self.session.position:
            self.session.play(square)
            self.board.live.cursor = None
            self.app.sound.play("move")
        else:
            self.control.skip()
            self.app.notify("That board was inside the search. This is the position to play in.")
