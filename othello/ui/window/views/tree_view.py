"""A tree in a rectangle: the camera that follows it, and the user's panning and zooming."""

from pygame import FRect

from othello.lab.layout.cards import CARD_HEIGHT, CARD_WIDTH, FOOTER, ROW_HEIGHT, Card
from othello.lab.layout.folding import BLUR_ROWS, SMALLEST, Scene
from othello.lab.recording.columns import NO_NODE
from othello.lab.watched import WatchedSearch
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import CAPTION, faded
from othello.ui.window.views.cards import LEGIBLE, Camera, draw_scene
from othello.ui.window.views.discs import draw_disc

LEAST_ZOOM, MOST_ZOOM = 0.08, 3.0
MOST_FOLLOWED, MOST_PROJECTED = 1.45, 2.1
DEEP_ZOOM = 0.9
TALLEST_ROW = 112
FADE = 18
GUTTER = 50  # at the left, for the names of the rows


class TreeView:
    def __init__(self, watched: WatchedSearch) -> None:
        self.watched = watched
        self.rect = FRect()
        self.scene: Scene | None = None
        self.camera: Camera | None = None
        self.following = True
        self.large = False  # for a projector
        self.blurred = False  # steps go by too fast for the camera to chase them
        self._goal: Camera | None = None
        # The most room that the tree has needed so far, so that the zoom stays steady.
        self._half_width, self._rows = 0.0, 1

    @property
    def field(self) -> FRect:
        """Where the cards go."""
        x, y, width, height = self.rect
        return FRect(x + GUTTER, y + 4, width - GUTTER - 10, height - 6)

    @property
    def _at_rest(self) -> bool:
        return self.watched.playback.at_end and self.watched.folds.selected == NO_NODE

    def update(self, rect: FRect, step: int, seconds: float, *, blurred: bool) -> bool:
        """True if the picture or the camera has changed."""
        if rect != self.rect:
            self.rect, self.camera, self.following, self._half_width = rect, None, True, 0
        before = self.scene, self.camera
        self.scene = scene = self.watched.folds.scene(step, *self.field.size, blurred=blurred)
        news, self.blurred = scene is not before[0] or blurred != self.blurred, blurred
        if scene is not None and self.following and (news or not self.camera):
            self._goal = self._follow(scene)
        if self._goal is not None:
            self.camera = (self.camera or self._goal).towards(self._goal, seconds)
        return before[0] is not scene or before[1] != self.camera

    def show_whole(self, rect: FRect, scene: Scene) -> None:
        """For a still picture."""
        self.rect, self.scene = rect, scene
        self.camera = self._whole(scene)

    def follow(self) -> None:
        self.following = True
        if self.scene is not None:
            self._goal = self._follow(self.scene)

    def fit(self) -> None:
        """Show all that is unfolded, however small that makes it."""
        if (scene := self.scene) is not None:
            self._goal = self._framing(scene.left, scene.right, scene.rows, LEAST_ZOOM)
            self.following = False

    def pan(self, moved: Point) -> None:
        if (camera := self.camera) is not None:
            self.camera = self._goal = camera._replace(x=camera.x + moved[0], y=camera.y + moved[1])
            self.following = False

    def zoom(self, factor: float, about: Point | None = None) -> None:
        if (goal := self._goal) is None:
            return
        factor = min(max(goal.zoom * factor, LEAST_ZOOM), MOST_ZOOM) / goal.zoom
        current = self.scene and self.scene.current
        x, y = about or (goal.rect(current).center if current else self.field.center)
        self._goal = Camera(
            x + (goal.x - x) * factor, y + (goal.y - y) * factor, goal.zoom * factor, goal.pitch
        )
        self.following = False

    def card_at(self, point: Point | None) -> Card | None:
        if point is None or not (self.scene and self.camera and self.rect.collidepoint(point)):
            return None
        for card in self.scene.cards:
            rect = self.camera.rect(card)
            rect.h += FOOTER * self.camera.zoom * bool(card.folded)  # its count is part of it
            if rect.collidepoint(point):
                return card
        return None

    def draw(self, canvas: Canvas, hovered: Card | None, hidden: int = NO_NODE) -> None:
        if self.scene is None or self.camera is None:
            return
        cards = FRect(self.field.x - 4, self.rect.y - 4, self.field.w + 13, self.rect.h + 4)
        with canvas.clip(cards):
            draw_scene(canvas, cards, self.scene, self.camera, hovered, hidden)
            _fade_edges(canvas, cards, self.scene, self.camera)
        with canvas.clip(self.rect):
            self._name_rows(canvas, self.scene, self.camera)

    def _name_rows(self, canvas: Canvas, scene: Scene, camera: Camera) -> None:
        tree, x = self.watched.tree, self.rect.x + GUTTER / 2
        named, has_discs = camera.zoom > LEGIBLE, tree.board is not None
        style, muted = CAPTION.sized(16) if self.large else CAPTION, canvas.theme.muted
        for row in range(scene.rows):
            y = camera.y + (row * camera.pitch + CARD_HEIGHT / 2) * camera.zoom
            if has_discs:
                side = tree.root.turn.other if row % 2 else tree.root.turn
                draw_disc(canvas, (x, y - 8 * named), 6 if named else 3, side)
            if named:
                canvas.text(tree.player(row), (x, y + 9 * has_discs), style, muted, "center")

    def _follow(self, scene: Scene) -> Camera:
        tree = self.watched.tree
        if scene.steady or scene.link or _branches(scene) or self._at_rest:
            camera = self._whole(scene)
        else:
            first_leaf = [tree.current(step) for step in tree.leaves[:1]]
            self._rows = max(self._rows, scene.rows, *(len(tree.path(at)) for at in first_leaf))
            self._half_width = max(self._half_width, -scene.left, scene.right)
            rows = min(self._rows, BLUR_ROWS) if self.blurred else self._rows
            # A tree that will have to scroll anyway may as well be easy to read.
            scrolls = (rows - 1) * ROW_HEIGHT * SMALLEST > self.field.h
            least = DEEP_ZOOM if scrolls else SMALLEST
            camera = self._framing(-self._half_width, self._half_width, rows, least)
        return self._with_in_view(camera, scene) if scene.current and not self.blurred else camera

    def _whole(self, scene: Scene) -> Camera:
        return self._framing(scene.left, scene.right, scene.rows + 0.4 * bool(scene.link))

    def _framing(self, left: float, right: float, rows: float, least: float = SMALLEST) -> Camera:
        field, last_row = self.field, CARD_HEIGHT + FOOTER
        height = (rows - 1) * ROW_HEIGHT + last_row
        most = MOST_PROJECTED if self.large else MOST_FOLLOWED
        zoom = max(least, min(most, field.w / (right - left), field.h / height))
        spare = (field.h / zoom - last_row) / max(1, rows - 1)
        pitch = min(max(spare, ROW_HEIGHT), TALLEST_ROW)
        top = field.y + max(0, field.h - ((rows - 1) * pitch + last_row) * zoom) * 0.45
        return Camera(field.centerx - (left + right) / 2 * zoom, top, zoom, pitch)

    def _with_in_view(self, camera: Camera, scene: Scene) -> Camera:
        """Slide a tree that is too large just far enough to show the current card."""
        assert scene.current is not None
        card, field = camera.rect(scene.current), self.field
        margin = CARD_WIDTH * camera.zoom
        left = max(card.left - margin, camera.x + scene.left * camera.zoom)
        right = min(card.right + margin, camera.x + scene.right * camera.zoom)
        bottom = card.bottom + (camera.pitch * bool(scene.current.children) + FOOTER) * camera.zoom
        across = max(0, field.left - left) + min(0, field.right - right)
        return camera._replace(x=camera.x + across, y=camera.y + min(0, field.bottom - bottom))


def _fade_edges(canvas: Canvas, view: FRect, scene: Scene, camera: Camera) -> None:
    """Where the tree runs on out of view it fades, so that it does not look cut off."""
    left, right = (camera.x + edge * camera.zoom for edge in (scene.left, scene.right))
    bottom = camera.y + ((scene.rows - 1) * camera.pitch + CARD_HEIGHT) * camera.zoom
    for inward in range(0, FADE, 3):
        film = faded(canvas.theme.panel, 1 - inward / FADE)
        if left < view.left:
            canvas.fill(FRect(view.left + inward, view.y, 3, view.h), film)
        if right > view.right:
            canvas.fill(FRect(view.right - inward - 3, view.y, 3, view.h), film)
        if camera.y < view.top:
            canvas.fill(FRect(view.x, view.top + inward, view.w, 3), film)
        if bottom > view.bottom:
            canvas.fill(FRect(view.x, view.bottom - inward - 3, view.w, 3), film)


def _branches(scene: Scene) -> bool:
    """Whether more than one path is open."""
    return sum(bool(card.children) for card in scene.cards) >= scene.rows
