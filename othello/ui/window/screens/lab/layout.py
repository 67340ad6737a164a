"""Where the parts of the lab are: a pure function of the window's size and of what is on show."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from pygame import FRect

from othello.lab.growth import Measure
from othello.lab.session import LabTab
from othello.ui.window.kit.layout import columns, cut_bottom, cut_left, cut_top, spread
from othello.ui.window.kit.theme import CONTROL, PAD
from othello.ui.window.kit.widgets import Button
from othello.ui.window.views.evaluation_bar import GUTTER

ROOMY = 1180  # from this width on, the tabs are all in view
CAPTION_HEIGHT = 26
EDITOR_HEIGHT = 196
GUTTER_GAP = PAD - 4


class Overlay(Enum):
    """What the heatmap shows of each move."""

    VALUES = auto()
    EFFORT = auto()


class SidePanel(Enum):
    """What is shown under the board while no node is being looked at."""

    PSEUDOCODE = "Pseudocode"
    SOURCE = "Source"
    STACK = "Stack"
    TABLE = "Table"


@dataclass(kw_only=True)
class LabOptions:
    """How the user has chosen to look at a search."""

    whole: set[LabTab] = field(default_factory=lambda: {LabTab.COMPARE})  # tabs that show rings
    side: SidePanel | None = None  # by default, whichever says most about the engine
    large_side: bool = False
    projector: bool = False
    overlay: Overlay | None = None
    bar: bool = False
    measure: Measure = Measure.NODES  # of the Growth chart

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def toggle_overlay(self, overlay: Overlay) -> None:
        self.overlay = None if self.overlay is overlay else overlay

    def show_whole(self, tab: LabTab, whole: bool) -> None:
        self.whole = self.whole | {tab} if whole else self.whole - {tab}


@dataclass(kw_only=True)
class Places:
    """A part that is not on show has an empty rectangle."""

    roomy: bool
    toolbar: FRect
    stage: FRect
    board: FRect = field(default_factory=FRect)
    caption: FRect = field(default_factory=FRect)
    editor: FRect = field(default_factory=FRect)  # of a textbook tree, which has no board
    inspector: FRect = field(default_factory=FRect)
    lesson: FRect = field(default_factory=FRect)
    console: FRect = field(default_factory=FRect)  # the sentence and the playback controls
    panels: list[FRect] = field(default_factory=list)  # one for each search


def place(body: FRect, tab: LabTab, options: LabOptions, *, lesson: bool, board: bool) -> Places:
    toolbar, rest = cut_top(body, CONTROL)
    plays = tab in (LabTab.TREE, LabTab.COMPARE)
    large = options.projector and plays
    places = Places(roomy=body.w >= ROOMY, toolbar=toolbar, stage=body if large else rest)
    if body.h > body.w and tab is not LabTab.LESSONS:
        _side_above(places, options, lesson, board)
    elif tab is not LabTab.LESSONS and (tab is not LabTab.COMPARE or (places.roomy and not large)):
        _side_at_left(places, tab, options, board)
    if plays:
        wide = places.stage.w > 700
        places.console, places.stage = cut_bottom(places.stage, 104 if wide and not large else 116)
        if lesson and not places.lesson:
            places.lesson, places.stage = cut_top(places.stage, 92 if wide and not large else 120)
        places.panels = columns(places.stage, *[1] * (2 if tab is LabTab.COMPARE else 1))
    return places


def _side_at_left(places: Places, tab: LabTab, options: LabOptions, board: bool) -> None:
    width = (260 if tab is LabTab.COMPARE else 352) if places.roomy else 252
    enlarged = options.large_side and tab is LabTab.TREE
    if enlarged:
        width = int(min(640, places.stage.w * 0.46))
    side, places.stage = cut_left(places.stage, width, GUTTER_GAP)
    if enlarged or (options.projector and not board):
        places.inspector = side
    elif board:
        places.inspector = _place_board(places, side, options.bar)
    else:
        places.editor, places.inspector = cut_top(side, EDITOR_HEIGHT)


def _side_above(places: Places, options: LabOptions, lesson: bool, board: bool) -> None:
    """The board and one more panel share a row. A lesson's words have the first claim."""
    side, places.stage = cut_top(places.stage, min(400, max(226, places.stage.h * 0.33)))
    if lesson and options.side is SidePanel.TABLE:
        places.inspector, beside = columns(side, 1, 1)
    elif board:
        first, beside = cut_left(side, side.h - CAPTION_HEIGHT + GUTTER * options.bar)
        _place_board(places, first, options.bar)
    else:
        places.editor, beside = columns(side, 1, 1)
    if lesson:
        places.lesson = beside
    else:
        places.inspector = beside


def _place_board(places: Places, side: FRect, bar: bool) -> FRect:
    """Returns what is left beneath it."""
    width = side.w - GUTTER * bar
    row, rest = cut_top(side, width, 2)
    places.board = FRect(row.right - width, row.y, width, width)
    places.caption, rest = cut_top(rest, CAPTION_HEIGHT, 4)
    return rest


def sized(width: float) -> FRect:
    """The rectangle of a button that `packed` has yet to place."""
    return FRect(0, 0, width, 0)


def packed(row: FRect, buttons: list[Button], *, right: bool = False) -> list[Button]:
    """The buttons side by side at one end of `row`, each as wide as its own rectangle."""
    places = spread(row, *(button.rect.w for button in buttons), gap=2) if buttons else []
    shift = row.right - places[-1].right if right and places else 0
    return [replace(each, rect=at.move(shift, 0)) for each, at in zip(buttons, places, strict=True)]
