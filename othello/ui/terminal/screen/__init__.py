"""The terminal's full screen. It runs the prompt's own commands, and adds views that are live.

The commands run in a thread of their own, which owns the game. Whenever they wait, `output` draws
a view as lines of text, and `app` has Textual show those lines and send back keys and clicks.
"""
