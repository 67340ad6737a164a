"""The menu: groups of items under captions, opening from a button."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import Floating
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import columns, inset
from othello.ui.window.kit.theme import GAP, SMALL
from othello.ui.window.kit.widgets import Button, ButtonKind, Chooser, Widget

T = TypeVar("T")
ROW, WIDTH = 30, 256
MORE = 84  # the width of the button that opens a screen's menu
MOST_ITEMS = 12  # in a screen's menu; its last groups then open menus of their own
LONGEST = 18  # rows in a column, captions included


class Item(NamedTuple):
    """Something to do: a line of a menu, or a button. `action` names its key binding."""

    label: str
    call: Callable[[], object]
    action: str = ""
    on: bool = False  # for a switch
    enabled: bool = True
    icon: str = ""
    tip: str = ""
    why_not: str = ""  # what its key says while it is not enabled

    def button(
        self, rect: FRect, kind: ButtonKind = "normal", cls: type[Button] = Button
    ) -> Button:
        fields = self._asdict()
        return cls(rect, on_press=fields.pop("call"), kind=kind, **fields)

    def only_if(self, possible: object, why_not: str) -> "Item":
        return self._replace(enabled=bool(possible), why_not=why_not)


Groups: TypeAlias = Mapping[str, Sequence[Item]]


def shortcuts_of(groups: Groups) -> dict[str, Callable[[], object]]:
    """A menu's keys work while it is closed too."""
    items = (item for group in groups.values() for item in group)
    return {item.action: item.call for item in items if item.action and item.enabled}


def refusals_of(groups: Groups) -> dict[str, str]:
    """Why each of a menu's other keys does not work now."""
    items = (item for group in groups.values() for item in group)
    return {item.action: item.why_not for item in items if not item.enabled}


class Menu(Floating):
    """It opens below `owner` or else above. `side_by_side` gives each group a column."""

    arrows_move_focus = False

    def __init__(
        self, app: Host, groups: Groups, owner: FRect, *, side_by_side: bool = False
    ) -> None:
        super().__init__(app)
        self.groups = groups
        self._owner = owner
        self._rows = _flow(groups, side_by_side)
        self._items = {at: row for at, row in self._rows.items() if isinstance(row, Item)}
        self._cursor = next((at for at, item in self._items.items() if item.on), (0, -1))
        self._across, self._down = (max(each) + 1 for each in zip(*self._rows, strict=True))

    @property
    def card(self) -> FRect:
        window, owner = inset(FRect((0, 0), self.app.size), GAP), self._owner
        width = min(window.w, self._across * (WIDTH + GAP) + GAP)
        card = FRect(owner.x, owner.bottom + 4, width, self._down * ROW + 2 * GAP)
        if card.bottom > window.bottom:
            card.bottom = owner.top - 4
        if card.right > window.right:
            card.right = owner.right
        return card.clamp(window)

    def widgets(self) -> list[Widget]:
        buttons: list[Widget] = []
        for at, item in self._items.items():
            closing = item._replace(call=partial(self.close_and, item.call))
            buttons.append(replace(closing.button(self._place(*at), "row"), name=f"item {at}"))
        return buttons

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"more": self.back}

    def key(self, name: str) -> bool:
        """The arrows start from the present choice, and move within and between columns."""
        usable = [at for at, item in self._items.items() if item.enabled]
        if name not in ("up", "down", "left", "right") or not usable:
            return False
        column, row = self._cursor
        if name == "down":
            self._cursor = next((at for at in usable if at > self._cursor), usable[0])
        elif name == "up":
            self._cursor = next((at for at in usable[::-1] if at < self._cursor), usable[-1])
        else:
            step = 1 if name == "right" else -1
            beside = [at for at in usable if (at[0] - column) * step > 0] or usable
            self._cursor = min(beside, key=lambda at: (abs(at[0] - column), abs(at[1] - row)))
        self.app.focus(f"item {self._cursor}")
        return True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for at, caption in self._rows.items():
            if isinstance(caption, str):
                place = inset(self._place(*at), 12, 0).move(0, 2)
                canvas.text(caption, place.midleft, SMALL, canvas.theme.muted, width=place.w)

    def _place(self, column: int, row: int) -> FRect:
        strip = columns(inset(self.card, GAP), *[1] * self._across)[column]
        return FRect(strip.x, strip.y + row * ROW, strip.w, ROW)


def choices(options: Mapping[T, str], value: object, choose: Callable[[T], object]) -> list[Item]:
    """An item for each option and its label. That of `value` is ticked."""
    return [Item(label, partial(choose, each), on=each == value) for each, label in options.items()]


def select(
    app: Host,
    rect: FRect,
    options: Mapping[T, str],
    value: T,
    on_change: Callable[[T], object],
    name: str,
) -> Chooser:
    """A choice among many: a button that shows one, and opens a menu of them all."""

    def open_menu() -> None:
        app.push(Menu(app, {"": choices(options, value, on_change)}, rect))

    return Chooser(rect, options.get(value, str(value)), open_menu, name=name)


def more_button(app: Host, rect: FRect, groups: Callable[[], Groups]) -> Button:
    """The button for a screen's one menu. With little room, its name is only in its tip."""

    def open_menu() -> None:
        app.push(Menu(app, _shortened(app, groups(), rect), rect))

    label = "More" if rect.w >= MORE else ""
    return Button(rect, label, open_menu, action="more", icon="more", tip="More")


def _shortened(app: Host, groups: Groups, owner: FRect) -> Groups:
    shown, folded = dict(groups), list[Item]()

    def open_group(caption: str) -> None:
        app.push(Menu(app, {caption: groups[caption]}, owner))

    foldable = [caption for caption in groups if caption and len(groups[caption]) > 2]
    for caption in reversed(foldable):
        if sum(map(len, shown.values())) + len(folded) > MOST_ITEMS:
            del shown[caption]
            folded.insert(0, Item(f"{caption}…", partial(open_group, caption)))
    return {**shown, "More": folded}


def _flow(groups: Groups, side_by_side: bool) -> dict[tuple[int, int], str | Item]:
    """Captions and items by column and row. A group is split only if no column can hold it."""
    placed: dict[tuple[int, int], str | Item] = {}
    column = row = 0
    for caption, items in groups.items():
        for start in range(0, len(items), LONGEST - 1):
            part: list[str | Item] = [caption] if caption else []
            part += items[start : start + LONGEST - 1]
            if row + len(part) > LONGEST or (row and side_by_side):
                column, row = column + 1, 0
            placed |= {(column, row + index): each for index, each in enumerate(part)}
            row += len(part)
    return placed
