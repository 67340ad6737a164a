"""What the user can do to a tree, from the menu and with the mouse."""

import math
from functools import partial

from othello.lab.control import PlaybackControl
from othello.lab.layout.cards import CARD_HEIGHT, Card, rows
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import nearest_node
from othello.model import TreePosition
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.menu import Item
from othello.ui.window.screens.lab.layout import LabOptions
from othello.ui.window.screens.lab.stage import Stage
from othello.ui.window.screens.lab.textbook import LeafEditor

CLICK_SLACK = 4  # how far the mouse may move before a click becomes a drag
ZOOM_STEP = 1.25


class Actions:
    """The menu's actions on the tree that is being played."""

    def __init__(self, control: PlaybackControl, stage: Stage) -> None:
        self._control, self._stage, self._view = control, stage, stage.cards
        self._folds = stage.watched.folds

    @property
    def card(self) -> Card | None:
        """The search plays on behind an open menu, so this is read when an action is chosen."""
        return self._view.scene.current if self._view.scene and not self._stage.whole else None

    def groups(self) -> dict[str, list[Item]]:
        stage, view, walk = self._stage, self._view, self._walk
        item = partial(Item, enabled=self.card is not None, why_not="No node is selected.")
        return {
            "Tree": [
                item("Fold or unfold", self._fold, "lab_fold"),
                item("Unfold all", lambda: self._folds.unfold_all(stage.step), "lab_unfold_all"),
                item("Zoom in", partial(view.zoom, ZOOM_STEP), "lab_zoom_in"),
                item("Zoom out", partial(view.zoom, 1 / ZOOM_STEP), "lab_zoom_out"),
                item("Fit in view", view.fit, "lab_fit"),
                item("Follow the search", stage.follow, "lab_follow"),
            ],
            "Select a node": [
                item("Parent", partial(walk, -1, 0), "lab_parent"),
                item("Child", partial(walk, 1, 0), "lab_child"),
                item("To the left", partial(walk, 0, -1), "lab_left"),
                item("To the right", partial(walk, 0, 1), "lab_right"),
            ],
        }

    def select(self, card: Card) -> None:
        """A move that has no node stands for its parent."""
        step, node = self._stage.step, card.node
        self._control.seek(step)
        self._folds.select(
            nearest_node(self._folds.tree, card.line, step) if node == NO_NODE else node
        )

    def search_from_here(self) -> None:
        if self.card is not None:
            self._control.session.move_along(list(self.card.line))

    def edit_leaf(self, app: Host, card: Card | None) -> bool:
        """True if `card` is a leaf of a textbook tree, which is then opened for editing."""
        root = self._folds.tree.root
        if not (card and card.line and self._view.camera and isinstance(root, TreePosition)):
            return False
        if is_leaf := not root.tree.children[card.line[-1]]:
            place = self._view.camera.rect(card).move_to(h=CARD_HEIGHT * self._view.camera.zoom)
            app.push(LeafEditor(app, self._control, card.line[-1], place))
        return is_leaf

    def _fold(self) -> None:
        if self.card is not None:
            self._folds.toggle(self.card)

    def _walk(self, down: int, across: int) -> None:
        card, scene = self.card, self._view.scene
        if card is None or scene is None:
            return
        if down > 0:
            options = card.children
        elif down < 0:
            options = [each for each in scene.cards if card.line and each.line == card.line[:-1]]
        else:
            row = list(rows(scene.root))[card.row][::across]
            options = row[next(at for at, each in enumerate(row) if each is card) + 1 :]
        self.select(next((each for each in options if each.node != NO_NODE), card))


class Gestures:
    """The mouse on a tree: a click selects or folds, a drag pans, and the wheel zooms."""

    def __init__(self, app: Host, control: PlaybackControl, options: LabOptions) -> None:
        self.dragging = False
        self._app, self._control, self._options = app, control, options
        self._grabbed: tuple[Stage, Point] | None = None
        self._turned = 0.0  # by the wheel, towards the next ring

    def press(self, stage: Stage, point: Point, button: int) -> None:
        self._control.activate(stage.watched)
        if button == 1:
            self._grabbed, self.dragging = (stage, point), False
        elif stage.whole:
            stage.rings.zoom(point, stage.step, inward=True)
        elif (card := stage.card_at(point)) is not None:
            stage.watched.folds.toggle(card)

    def drag(self, point: Point, moved: Point) -> None:
        if self._grabbed is not None and not self._grabbed[0].whole:
            stage, start = self._grabbed
            self.dragging |= math.dist(point, start) > CLICK_SLACK
            if self.dragging:
                stage.cards.pan(moved)

    def release(self, point: Point) -> None:
        grabbed, dragged = self._grabbed, self.dragging
        self._grabbed, self.dragging = None, False
        if grabbed is None or dragged:
            return
        stage = grabbed[0]
        card = stage.card_at(point)
        folds = stage.watched.folds
        actions = Actions(self._control, stage)
        if card is not None and stage.whole:
            actions.select(card)
            self._options.show_whole(self._control.session.tab, False)
        elif actions.edit_leaf(self._app, card):
            pass
        elif card is None or card.node == NO_NODE:
            folds.selected = NO_NODE
        elif card.node == folds.selected:
            folds.toggle(card)
        else:
            actions.select(card)

    def wheel(self, stage: Stage, point: Point, amount: float) -> None:
        if not stage.whole:
            stage.cards.zoom(ZOOM_STEP ** max(-4, min(amount, 4)), point)
            return
        self._turned += amount  # a touchpad sends many small turns
        if abs(self._turned) >= 1:
            stage.rings.zoom(point, stage.step, inward=self._turned > 0)
            self._turned = 0
