"""Checks a student's search against minimax, and reports its bug if it has one.

`submissions` finds the files, `trials` are the positions, `minimax` has the right answers,
`checker` compares, and `diagnosis` finds the first wrong node of a search that fails.
"""
