"""How the weights, the book and the balanced openings are made, from self-play alone.

`recipe` says what is done and `run` does it. Its kernels are compiled on each run.
"""
