"""A recorded search as text, JSON lines, SVG, Graphviz DOT or a page that plays it."""

from othello.lab.export.dot import as_dot
from othello.lab.export.html import as_html
from othello.lab.export.jsonl import as_jsonl
from othello.lab.export.svg import as_svg
from othello.lab.export.text import as_text

__all__ = ["as_dot", "as_html", "as_jsonl", "as_svg", "as_text"]
