"""The part of `master` that Numba compiles.

Read it from the bottom up: `bitboard` (the rules), `numbers` and `evaluation`, `shallow`
(plain alpha-beta), `last_moves` and `endgame` (the solver), then `pvs` (the main search).
Importing a module here compiles it, so only `master.compiler.load` does that.
"""

__all__: list[str] = []
