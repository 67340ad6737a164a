"""Othello on a list of lists, written to be obviously right.

It shares nothing with `othello.model`. The tests check the bitboards against it, and the benchmark
measures them against it.
"""

from typing import TypeAlias

Grid: TypeAlias = list[list[int]]  # 1 for Black, -1 for White, 0 for empty
Square: TypeAlias = tuple[int, int]
DIRECTIONS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def start(size: int) -> Grid:
    grid = [[0] * size for _ in range(size)]
    half = size // 2
    grid[half - 1][half - 1] = grid[half][half] = -1
    grid[half - 1][half] = grid[half][half - 1] = 1
    return grid


def flips(grid: Grid, side: int, square: Square) -> list[Square]:
    size = len(grid)
    if grid[square[0]][square[1]]:
        return []
    flipped = []
    for down, across in DIRECTIONS:
        run = []
        row, column = square[0] + down, square[1] + across
        while 0 <= row < size and 0 <= column < size and grid[row][column] == -side:
            run.append((row, column))
            row, column = row + down, column + across
        if run and 0 <= row < size and 0 <= column < size and grid[row][column] == side:
            flipped += run
    return flipped


def moves(grid: Grid, side: int) -> list[Square]:
    lines = range(len(grid))
    return [(row, column) for row in lines for column in lines if flips(grid, side, (row, column))]


def play(grid: Grid, side: int, square: Square) -> Grid:
    after = [row[:] for row in grid]
    for row, column in [square, *flips(grid, side, square)]:
        after[row][column] = side
    return after


def margin(grid: Grid, side: int) -> int:
    lead = side * sum(map(sum, grid))
    empties = sum(row.count(0) for row in grid)
    return lead + empties * ((lead > 0) - (lead < 0))


def evaluate(grid: Grid, side: int) -> int:
    """Corners and mobility, or the result if the game is over."""
    own, other = len(moves(grid, side)), len(moves(grid, -side))
    if not own and not other:
        lead = margin(grid, side)
        return lead + 1_000_000 * ((lead > 0) - (lead < 0))
    return 25 * side * (grid[0][0] + grid[0][-1] + grid[-1][0] + grid[-1][-1]) + own - other


def minimax(grid: Grid, side: int, depth: int) -> tuple[int, int]:
    """The value for `side`, and the number of nodes visited."""
    if depth == 0:
        return evaluate(grid, side), 1
    children = [play(grid, side, square) for square in moves(grid, side)]
    if not children and not moves(grid, -side):
        return evaluate(grid, side), 1
    answers = [minimax(child, -side, depth - 1) for child in children or [grid]]
    return max(-value for value, _ in answers), 1 + sum(nodes for _, nodes in answers)
