"""Checks a student's search against minimax, and reports its bug if it has one.

Two processes take part. In the hand-in's own, `observer` runs each search and logs the positions
that it makes and evaluates. In ours, `checker` sets the `trials`, `audit` checks each log against
the whole `game_tree`, and the result is one of the `verdicts`. For a search that fails, `diagnosis`
looks for the first wrong node. An `assignment` is several checks of one file, with points.
"""
