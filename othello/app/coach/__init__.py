"""The coach at work, for both interfaces.

A `review` fills in while the player browses it, and is kept by `store`. `practice` is a run of
puzzles or mistakes. Both hand their searches to the analyst as `jobs`.
"""

__all__: list[str] = []
