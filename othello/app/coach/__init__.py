"""The coach at work, for both interfaces.

A `review` fills in while the player browses it, and is kept by `store`; the `variations` tried in
it go back into the game. A `series` is many reviews, and `practice` is a run of puzzles or
mistakes. All of them hand their searches to the analyst as `jobs`.
"""

__all__: list[str] = []
