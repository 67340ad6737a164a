"""What is kept between runs: the settings file, saved games and the player's progress.

`folders` says where, and every write goes through `atomic`. A file that cannot be read is reported
and left as it is.
"""

__all__: list[str] = []
