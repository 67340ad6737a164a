"""The course, puzzles and exercises."""
