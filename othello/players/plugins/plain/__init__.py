"""Draws plain code: a search that yields nothing, and knows nothing of being drawn.

`calls` watches it run, `tree` makes a search tree of the calls, `viewpoint` turns its numbers into
MAX's values, and `search` replays the result as the events that any other engine yields.
"""
