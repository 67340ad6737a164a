"""Engines and heuristics in the user's own `.py` files. They may be wrong in any way at all."""
