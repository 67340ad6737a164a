"""Gives a user's search an evaluation of ours in place of its own, however that is written.

With a hash of the position for an evaluation, every leaf matters and none is slow, so a bug in the
search shows. `rewriting` wraps the file's functions as it is compiled, `boards` finds the position
that a call is about, `survey` learns which functions score the leaves, and `substitute` answers in
their place.
"""
