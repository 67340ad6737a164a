"""Whether the right pygame is installed. Importing this module does not need it to be."""

import os


def has_pygame_ce() -> bool:
    """False for classic pygame, or for what is left when one of the two was removed.

    Raises `ModuleNotFoundError` if there is no pygame at all.
    """
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    return bool(getattr(pygame, "IS_CE", False)) and hasattr(pygame, "Window")
