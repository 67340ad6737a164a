"""A recorded search as text, JSON lines, SVG or Graphviz DOT."""

from othello.lab.export.dot import as_dot
from othello.lab.export.drawn import TooLargeError, whole_picture
from othello.lab.export.jsonl import as_jsonl
from othello.lab.export.svg import as_svg
from othello.lab.export.text import as_text

__all__ = ["TooLargeError", "as_dot", "as_jsonl", "as_svg", "as_text", "whole_picture"]
