"""The same game at a prompt.

`session` is the loop and `commands` what can be typed in it. Everything is printed through
`output`, which knows what the terminal can show.
"""

__all__: list[str] = []
