"""How the weights, the book and the balanced openings are made, from self-play alone.

`recipe` says what is done and `run` does it. The kernels here are compiled on each run.
"""

from othello.engines.master import compiler

__all__: list[str] = []

# The modules here import kernels, which must come through the cache, in a worker too.
compiler.load()
