"""An Othello that shows its thinking."""

__version__ = "1.1.0"
