"""The same game at a prompt.

`commands` is the loop, and `session` the game that it acts on. Everything is printed through
`output`, which knows what the terminal can show.
"""
