"""The shapes that every picture is laid out in, and how they are written as SVG.

A picture is a list of shapes, from the back to the front. A colour is `#rrggbb`, or `none`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Final, Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
NONE: Final = "none"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    outline: str = NONE
    weight: float = 1
    dashed: bool = False


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    outline: str = NONE
    weight: float = 1
    tooltip: str = ""


class Polyline(NamedTuple):
    points: Sequence[Point]
    color: str
    weight: float = 1


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str


class Text(NamedTuple):
    """One line, with its middle at the height `y`. A window cuts it short at `max_width`."""

    x: float
    y: float
    text: str
    color: str
    size: float = 13
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    max_width: float | None = None


class Group(NamedTuple):
    """Shapes with an origin and a scale of their own."""

    x: float
    y: float
    shapes: Sequence[Shape]
    scale: float = 1


Shape: TypeAlias = Box | Circle | Polyline | Polygon | Text | Group


class Element(NamedTuple):
    """An SVG element that holds text at most."""

    tag: str
    attributes: dict[str, str]
    text: str = ""


def svg_document(
    shapes: Iterable[Shape],
    size: Point,
    title: str,
    *,
    description: str = "",
    scale: float = 1,
    width: float | None = None,
    css_class: str = "picture",
) -> Iterator[str]:
    """The lines of a file, or of part of a page. `scale` is the pixels in a unit."""
    across, down = size[0] * scale, size[1] * scale
    zoom = width / across if width else 1
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{css_class}" width="{across * zoom:g}" '
        f'height="{down * zoom:g}" viewBox="0 0 {across:g} {down:g}" role="img" '
        'font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle">'
    )
    yield f"<title>{_escaped(title)}</title><desc>{_escaped(description)}</desc>"
    yield from _markup(shapes, scale)
    yield "</svg>"


def svg_element(shape: Shape, scale: float = 1) -> Element:
    def px(length: float) -> str:
        return f"{round(length * scale, 1):g}"

    if isinstance(shape, Polyline | Polygon):
        points = {"points": " ".join(f"{px(x)},{px(y)}" for x, y in shape.points)}
        if isinstance(shape, Polygon):
            return Element("polygon", points | {"fill": shape.fill})
        stroke = {"stroke": shape.color, "stroke-width": px(shape.weight)}
        return Element("polyline", points | stroke | {"fill": NONE, "stroke-linejoin": "round"})
    if isinstance(shape, Group):
        move = f"translate({px(shape.x)} {px(shape.y)})"
        return Element("g", {"transform": move})
    if isinstance(shape, Text):
        style = {"x": px(shape.x), "y": px(shape.y + shape.size / 3), "text-anchor": shape.anchor}
        style |= {"font-weight": "600"} if shape.bold else {}
        style |= {"font-size": px(shape.size), "fill": shape.color}
        return Element("text", style, shape.text)
    paint = {"fill": shape.fill}
    if shape.outline != NONE:
        paint |= {"stroke": shape.outline, "stroke-width": px(shape.weight)}
    if isinstance(shape, Circle):
        place = {"cx": px(shape.x), "cy": px(shape.y), "r": px(shape.radius)}
        return Element("circle", place | paint, shape.tooltip)
    place = {name: px(getattr(shape, name)) for name in ("x", "y", "width", "height")}
    dashes = {"stroke-dasharray": "4 3"} if shape.dashed else {}
    return Element("rect", place | {"rx": px(shape.radius)} | paint | dashes)


def _markup(shapes: Iterable[Shape], scale: float) -> Iterator[str]:
    for shape in shapes:
        tag, attributes, text = svg_element(shape, scale)
        content = _escaped(text)
        if isinstance(shape, Group):
            content = "".join(_markup(shape.shapes, scale * shape.scale))
        elif text and tag != "text":
            content = f"<title>{content}</title>"
        written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
        yield f"<{tag} {written}>{content}</{tag}>"


def _escaped(text: str) -> str:
    """XML has no way to write a control character, which a user's engine may well print."""
    return escape(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))
