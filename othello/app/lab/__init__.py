"""The running lab, without pygame.

A `session` holds the position and a `pane` for each search on show; each is an `errand` for a
worker, and the `transport` plays them back.
"""

__all__: list[str] = []
