"""An Othello that shows its thinking."""

import sys

__version__ = "1.2.0"

if "IPython" in sys.modules or "marimo" in sys.modules:  # the lab draws positions for a notebook
    __import__("othello.lab")
