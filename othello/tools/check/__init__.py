"""Holds a student's search to minimax, and names the bug if it has one.

`submissions` finds the files, `trials` are the positions, `minimax` has the right answers,
`checker` compares, and `diagnosis` finds the first wrong node of a search that fails.
"""
