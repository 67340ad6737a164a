"""What is kept between runs: the settings file and saved games.

A file that cannot be read is reported and left as it is.
"""
