"""What fills the screen above the prompt: any view's base, a page of text, and the first screen."""

import math
from collections.abc import Iterator, Sequence

from rich.text import Text

from othello.model import Position
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import TYPED, Output, link
from othello.ui.terminal.screen.board_pane import MARGIN, BoardPane
from othello.ui.terminal.screen.layout import Block, beside, block, width_of

PANEL = 34  # the fewest columns beside a board
_STEPS = {"up": -1, "down": 1}


class View:
    """A key or a click may be answered with a line, which is then obeyed as if it were typed."""

    takes_up_and_down = False  # even while the prompt has the keyboard
    takes_moves = True  # whether its board has a cursor
    own_lines = 10  # of the panel, which notes may not take
    panel_width = PANEL  # as last drawn

    def __init__(self, output: Output, *, animated: bool) -> None:
        self.output, self.text = output, output.text
        self.pane = BoardPane(output.board_style, animated=animated)

    @property
    def prompt(self) -> str | None:
        """For a view whose prompt changes while it waits."""
        return None

    @property
    def keys_hint(self) -> str:
        return "Arrows move  Enter chooses  PgUp, PgDn scroll"

    @property
    def notes_last(self) -> float:
        """The seconds for which a command's answer stays, if no other command follows."""
        return math.inf

    @property
    def busy(self) -> bool:
        """Whether something is moving, or expected soon."""
        return self.pane.moving

    def update(self) -> bool:
        """Let time pass. True if it needs drawing again."""
        return self.pane.show(self.pane.position)

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        """`notes` is what the commands have said since the last line."""
        raise NotImplementedError

    def key(self, name: str) -> str | None:
        pane = self.pane
        if self.takes_moves and not pane.key(name) and name == "enter" and pane.cursor is not None:
            return pane.position.move_name(pane.cursor)
        return "" if name == "enter" else None

    def chosen(self) -> str:
        """What Enter at an empty prompt stands for."""
        return ""

    def point(self, x: int, y: int) -> bool:
        """The mouse has moved. True if that changes anything."""
        if not self.takes_moves or (square := self.pane.square_at(x, y)) == self.pane.cursor:
            return False
        self.pane.cursor = square
        return True

    def click(self, x: int, y: int) -> str | None:
        square = self.pane.square_at(x, y) if self.takes_moves else None
        return None if square is None else self.pane.position.move_name(square)

    def block(self, texts: Sequence[Text], width: int) -> Block:
        return block(self.output.console, texts, width)

    def board(self, marks: Marks, width: int, height: int) -> tuple[Block, int]:
        """The board, and the columns that are left for a panel beside it."""
        lines = self.pane.draw(marks, width - max(PANEL, width * 2 // 5) - 3, height)
        self.panel_width = width - width_of(lines) - 3
        return lines, self.panel_width

    def with_caption(self, board: Block, texts: Sequence[Text], height: int) -> tuple[Block, bool]:
        """The board with `texts` under it if they fit within `height`, and whether they do."""
        caption = beside([[]], self.block(texts, width_of(board) - MARGIN), MARGIN)
        fitting = len(board) + len(caption) <= height
        return board + caption * fitting, fitting


class PageView(View):
    """Whatever the commands have printed, beside their last board if they have shown one."""

    takes_moves = False  # until it has a board

    def __init__(self, output: Output) -> None:
        super().__init__(output, animated=True)
        self.marks = Marks()
        self.caption: Sequence[Text] = ()
        self._links: list[str] = []
        self._selected: int | None = None
        self._from_top = False  # else it opens at its end
        self._scrolled = 0  # lines from where it opened
        self._height = 1

    def show_board(self, position: Position, marks: Marks, caption: Sequence[Text]) -> None:
        self.pane.show(position)
        self.marks, self.caption, self.takes_moves = marks, caption, True

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        board, room = self.board(self.marks, width, height) if self.takes_moves else ([], width)
        head = self.block([*self.caption, Text()], room) if self.caption else []
        self._links = [line for note in notes if (line := _link_of(note))]
        self.takes_up_and_down = bool(self._links)
        self._height = height - len(head)
        reach = max(0, self._scrolled) + self._height + 1
        within_reach = notes[:reach] if self._from_top else notes[-reach:]
        lines = self.block([self._lit(note) for note in within_reach], room)
        hidden = max(0, len(lines) - self._height)
        self._scrolled = max(0, min(self._scrolled, hidden))
        above = self._scrolled if self._from_top else hidden - self._scrolled
        shown = lines[above : above + self._height]
        if above:
            shown[:1] = self.block([self.text("PgUp for what is above", "dim")], room)
        if above < hidden:
            shown[-1:] = self.block([self.text("PgDn for what is below", "dim")], room)
        return beside(board, head + shown) if board else shown

    def key(self, name: str) -> str | None:
        if name in ("pageup", "pagedown"):
            onward = name == ("pagedown" if self._from_top else "pageup")
            self._scrolled += (self._height - 2) * (1 if onward else -1)
        elif name in _STEPS and self._links:
            place = -(name == "down") if self._selected is None else self._selected
            self._selected = (place + _STEPS[name]) % len(self._links)
        elif name == "enter" and self.chosen():
            return self.chosen()
        else:
            return super().key(name)
        return None

    def chosen(self) -> str:
        known = self._selected is not None and self._selected < len(self._links)
        return self._links[self._selected or 0] if known else ""

    def reopen(self, *, from_top: bool) -> None:
        """A table is read from its top, and a conversation from its latest line."""
        self._selected, self._scrolled, self._from_top = None, 0, from_top

    def _lit(self, note: Text) -> Text:
        if self.chosen() and _link_of(note) == self.chosen():
            note = note.copy()
            note.stylize("reverse not dim default")
        return note


class MenuView(View):
    """The first screen: the board that Enter would bring, and the choices."""

    keys_hint = "Up, Down choose  Enter opens"
    takes_up_and_down = True

    def __init__(
        self,
        output: Output,
        title: str,
        position: Position,
        groups: Sequence[Sequence[tuple[str, str]]],
    ) -> None:
        super().__init__(output, animated=False)
        self.pane.show(position)
        self._title, self._groups = title, groups
        self._words = [word for group in groups for word, _ in group]
        self._selected = 0

    def draw(self, width: int, height: int, notes: Sequence[Text]) -> Block:
        board, room = self.board(Marks(legal=self.pane.position.legal_squares()), width, height)
        texts = [self.text(self._title, "bold"), Text("The game that shows its thinking", "dim")]
        for group in self._groups:
            texts.append(Text())
            for word, meaning in group:
                texts += self._row(word, meaning, min(room, 60))
        said = self.block(notes, room)
        panel = self.block(texts, room)[: height - len(said)]
        return beside(board, panel + said)

    def key(self, name: str) -> str | None:
        if name in _STEPS:
            self._selected = (self._selected + _STEPS[name]) % len(self._words)
        elif name == "enter" or name.isdigit():
            return name if name.isdigit() else self.chosen()
        return None

    def chosen(self) -> str:
        return self._words[self._selected].removeprefix("Enter")

    def _row(self, word: str, meaning: str, width: int) -> Iterator[Text]:
        for index, part in enumerate(self.text(meaning).wrap(self.output.console, width - 8)):
            row = Text.assemble((f"{'' if index else word:<8}", TYPED), part)
            row.truncate(width, pad=True)
            if word == self._words[self._selected]:
                row.stylize("reverse default")
            yield link(row, word.removeprefix("Enter"))


def _link_of(text: Text) -> str | None:
    styles = (span.style for span in text.spans if not isinstance(span.style, str))
    return next((style.meta["line"] for style in styles if "line" in style.meta), None)
