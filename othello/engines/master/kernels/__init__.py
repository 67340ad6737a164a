"""The part of `master` that Numba compiles.

Read it from the bottom up: `bitboard` (the rules), `indices` and `evaluation`, `shallow`
(plain alpha-beta), `last_moves` and `endgame` (the solver), then `pvs` (the main search).
`self_play` and `descent` serve training. Importing a module here compiles it, so only
`master.compiler` does that.

The code is written once for every grid. For a wider one than 8x8, `compiler` imports this
package again as `kernels_10` or the like, which is why its modules import each other relatively.
"""

SIDE = int(__name__.partition("kernels_")[2] or 8)
SQUARES = SIDE * SIDE
