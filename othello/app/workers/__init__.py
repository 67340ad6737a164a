"""Searches run in other processes, so that no interface ever waits for one.

`worker` is the interface's end of such a process and `process` is the far end. `jobs` are what a
game sends there, and `thinking` follows one of them until the engine's move is in hand.
"""

__all__: list[str] = []
