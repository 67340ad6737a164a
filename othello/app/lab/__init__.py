"""The running lab, without pygame.

A `session` holds the position and a `pane` for each search on show; `jobs` runs those searches in
workers, and the `transport` plays them back.
"""

__all__: list[str] = []
