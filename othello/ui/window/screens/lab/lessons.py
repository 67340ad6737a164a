"""The shelf of lessons, and the strip above the tree that tells the open one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from othello.lab.control import PlaybackControl
from othello.lab.lessons import LESSONS, LabLesson
from othello.lab.session import LabTab
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, cut_left, cut_right, cut_top, grid, inset, spread
from othello.ui.window.kit.theme import BODY, BOLD, GAP, HEADING, PAD, RADIUS, SMALL, TITLE, mix
from othello.ui.window.kit.widgets import Button, Look, Widget, icon_button
from othello.ui.window.views.board import draw_board

SHELF_HEADING = 84


@dataclass
class _LessonCard(Button):
    """A lesson on the shelf: its position, its title and its summary."""

    lesson: LabLesson

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        inner = inset(self.rect, PAD if self.rect.h > 130 else 10 if self.rect.h > 90 else 6)
        canvas.fill(self.rect, theme.control if look.mouse else theme.panel, RADIUS)
        side = min(inner.h, inner.w * 0.34)
        board, words = cut_left(inner, side, 12)
        draw_board(canvas, centred(board, side, side), self.lesson.position)
        words = inset(words, 0, max(0, words.h - 84) / 2)
        title, words = cut_top(words, 26 if words.h > 70 else 20, 2 * (words.h > 70))
        roomy = words.w > 220 and words.h > 44
        style = HEADING.sized(18) if roomy else BOLD
        canvas.text(self.label, title.midleft, style, width=title.w)
        canvas.paragraph(self.lesson.summary, words, BODY if roomy else SMALL, theme.muted)


def shelf_widgets(stage: FRect, start: Callable[[LabLesson], object]) -> list[Widget]:
    shelf = cut_top(_shelf(stage), SHELF_HEADING, 0)[1]
    cells = grid(shelf, len(LESSONS), 3 if stage.w > 1100 else 2, gap=10)
    return [
        _LessonCard(
            cell, f"{n}. {lesson.title}", partial(start, lesson), lesson, action=f"lab_choice_{n}"
        )
        for n, (cell, lesson) in enumerate(zip(cells, LESSONS, strict=False), start=1)
    ]


def draw_shelf(canvas: Canvas, stage: FRect) -> None:
    x, y = _shelf(stage).midtop
    canvas.text("How a computer chooses a move", (x, y + 22), TITLE, anchor="center")
    line = "A minute each. Every one is a real search, yours to pause and rewind."
    canvas.text(line, (x, y + 55), BODY, canvas.theme.muted, "center")


def strip_widgets(strip: FRect, control: PlaybackControl) -> list[Widget]:
    lesson, number = control.lesson, control.page_number
    if lesson is None:
        return []
    pages = [(each, index) for each in LESSONS for index in range(len(each.pages))]
    here = pages.index((lesson, number))
    onward: Callable[[], object] = partial(control.session.show, LabTab.LESSONS)
    label = "Finish"
    if here + 1 < len(pages):
        onward = partial(control.open_page, *pages[here + 1])
        label = f"Lesson {LESSONS.index(lesson) + 2}" if pages[here + 1][1] == 0 else "Next"
    row = cut_right(FRect(strip.x, strip.y + 7, strip.w - GAP, 28), 152)[0]
    previous, following, close = spread(row, 30, 88, 30, gap=2)
    back = partial(control.open_page, *pages[here - 1])
    return [
        icon_button(previous, "left", "Previous page", back, "lab_previous", here > 0),
        Button(following, label, onward, action="lab_next", kind="primary"),
        icon_button(close, "close", "Close the lesson", control.close_lesson, "lab_close"),
    ]


def draw_strip(canvas: Canvas, strip: FRect, control: PlaybackControl, *, large: bool) -> None:
    theme, lesson, page = canvas.theme, control.lesson, control.page
    if lesson is None or page is None:
        return
    canvas.fill(strip, mix(theme.panel, theme.accent, 0.09), RADIUS)
    canvas.outline(strip, mix(theme.panel, theme.accent, 0.4), RADIUS)
    heading, words = cut_top(inset(strip, PAD, 7), 28, 2)
    title = f"{LESSONS.index(lesson) + 1}. {lesson.title}"
    if strip.h > 150 and strip.w <= 420:  # the buttons have the first row to themselves
        heading, words = cut_top(words, 24, 0)
    end = canvas.text(title, heading.midleft, BOLD, theme.accent).right
    count = f"{control.page_number + 1} of {len(lesson.pages)}"
    canvas.text(count, (end + 10, heading.centery + 1), SMALL, theme.muted)
    sizes = (24, 22, 19, 17, 16, 15, 14, 13)[0 if large else 2 :]
    canvas.paragraph(page.text, words, canvas.largest(page.text, words.inflate(0, 2), sizes))


def _shelf(stage: FRect) -> FRect:
    shelf = centred(stage, 1240, 620 if stage.w > 1100 else 680)
    return shelf.move(0, -min(24, shelf.y - stage.y))
