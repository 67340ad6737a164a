"""An Othello that shows its thinking. Each subpackage lists its public names in `__all__`."""

__version__ = "1.1.0"
