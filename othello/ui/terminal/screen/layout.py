"""Blocks of styled lines, and putting them together. Every line of a block is equally wide."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

Block: TypeAlias = list[list[Segment]]


def block(console: Console, texts: Iterable[Text], width: int) -> Block:
    """Each text is wrapped or, if it is `no_wrap`, cut off."""
    lines = (
        line
        for text in texts
        for line in text.wrap(console, width, overflow="crop" if text.no_wrap else "fold")
    )
    # Rendering leaves out a text's own style unless it has been made a part of another.
    rendered = (Text().append_text(line).render(console) for line in lines)
    return [Segment.adjust_line_length(list(each), width) for each in rendered]


def width_of(lines: Block) -> int:
    return Segment.get_line_length(lines[0]) if lines else 0


def fitted(lines: Block, width: int, height: int) -> Block:
    """Cut off or filled out, at the bottom."""
    return lines[:height] + [[Segment(" " * width)]] * (height - len(lines))


def beside(left: Block, right: Block, gap: int = 2) -> Block:
    blank = [Segment(" " * width_of(left))]
    return [
        [*(one or blank), Segment(" " * gap), *(other or [])]
        for one, other in zip_longest(left, right)
    ]


def over(lines: Block, card: Block) -> Block:
    """`card` in the middle of `lines`."""
    left, top = (width_of(lines) - width_of(card)) // 2, (len(lines) - len(card)) // 2
    cuts = left, left + width_of(card), width_of(lines)
    covered = list(lines)
    for row, middle in enumerate(card, start=top):
        before, _, after = Segment.divide(lines[row], cuts)
        covered[row] = [*before, *middle, *after]
    return covered


def link_at(lines: Sequence[Sequence[Segment]], x: int, y: int) -> str | None:
    """What a click there would type, if it is on text that `output.link` has marked."""
    for segment in lines[y] if 0 <= y < len(lines) else ():
        if (x := x - segment.cell_length) < 0:
            return segment.style.meta.get("line") if segment.style else None
    return None
