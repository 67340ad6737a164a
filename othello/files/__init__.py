"""The disk: where the program's files are, writing them whole, and reading them as text."""
