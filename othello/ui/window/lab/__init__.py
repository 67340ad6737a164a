"""The search lab's screen and its views."""

from othello.ui.window.lab.screen import LabScreen

__all__ = ["LabScreen"]
