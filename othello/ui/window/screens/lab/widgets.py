"""The lab's own controls."""

from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from othello.lab.layout.colors import Activity
from othello.lab.recording.tree import Tree
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BOLD
from othello.ui.window.kit.widgets import Button, Look, Slider
from othello.ui.window.views.cards import stroke_of


@dataclass
class Answer(Button):
    """A choice in the quiz, in type that the back of a room can read."""

    def face(self, canvas: Canvas, look: Look) -> None:
        color, _ = self.draw_ground(canvas, look)
        style = BOLD.sized(20 if len(self.label) < 5 else 16)
        canvas.text(self.label, self.rect.center, style, color, "center")


@dataclass
class Scrubber(Slider):
    """A slider over the steps, with a tick for each cutoff and table hit where they are few."""

    _: KW_ONLY
    tree: Tree | None = None

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        (left, y), (right, _), knob = map(self.point_of, (0, self.most, self.value))
        canvas.fill(FRect(left, y - 2, right - left, 4), theme.control_hover, 2)
        canvas.fill(FRect(left, y - 2, knob[0] - left, 4), theme.blue, 2)
        if self.tree is not None:
            for steps, activity in (
                (self.tree.cutoffs, Activity.PRUNING),
                (self.tree.hits, Activity.TABLE),
            ):
                color = stroke_of(theme, activity)
                for step in steps if len(steps) < self.rect.w / 20 else ():
                    canvas.fill(FRect(self.point_of(step)[0] - 1, y - 5, 2, 10), color)
        canvas.circle(knob, 8 if look.mouse else 7, theme.text if self.enabled else theme.disabled)
