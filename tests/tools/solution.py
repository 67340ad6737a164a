"""A right answer to the assignment that `othello starter` writes."""

from math import inf

from othello.model import MutableBoard


def evaluate(position):
    return position.own.bit_count() - position.opponent.bit_count()


def greedy(position):
    best, most = None, 0
    for move in position.legal_moves():
        flips = position.flips(move).bit_count()
        if flips > most:
            best, most = move, flips
    return best


def minimax(position, depth):
    def search(position, depth):
        if position.is_over:
            return 1000 * position.margin, None
        if depth == 0:
            return evaluate(position), None
        best, chosen = -inf, None
        for move in position.legal_moves():
            value = -search(position.play(move), depth - 1)[0]
            if value > best:
                best, chosen = value, move
        return best, chosen

    return search(position, depth)[1]


def alphabeta(position, depth):
    def search(position, depth, alpha, beta):
        if position.is_over:
            return 1000 * position.margin, None
        if depth == 0:
            return evaluate(position), None
        best, chosen = -inf, None
        for move in position.legal_moves():
            value = -search(position.play(move), depth - 1, -beta, -alpha)[0]
            if value > best:
                best, chosen = value, move
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return best, chosen

    return search(position, depth, -inf, inf)[1]


def memo(position, depth):
    table = {}

    def search(position, depth):
        key = position.own, position.opponent, depth
        if key in table:
            return table[key]
        if position.is_over:
            return 1000 * position.margin, None
        if depth == 0:
            return evaluate(position), None
        best, chosen = -inf, None
        for move in position.legal_moves():
            value = -search(position.play(move), depth - 1)[0]
            if value > best:
                best, chosen = value, move
        table[key] = best, chosen
        return best, chosen

    return search(position, depth)[1]


def dp(position, depth):
    table = {}

    def search(position, depth, alpha, beta):
        if position.is_over:
            return 1000 * position.margin, None
        if depth == 0:
            return evaluate(position), None
        low, high = table.get((position, depth), (-inf, inf))
        if low >= beta or low == high:
            return low, None
        if high <= alpha:
            return high, None
        best, chosen = -inf, None
        for move in position.legal_moves():
            value = -search(position.play(move), depth - 1, -beta, -max(alpha, best))[0]
            if value > best:
                best, chosen = value, move
            if best >= beta:
                break
        table[position, depth] = (best if best > alpha else -inf, best if best < beta else inf)
        return best, chosen

    return search(position, depth, -inf, inf)[1]


def backtracking(position, depth):
    board = MutableBoard(position)

    def search(depth):
        if board.is_over:
            return 1000 * board.margin, None
        if depth == 0:
            return evaluate(board), None
        best, chosen = -inf, None
        for move in board.legal_moves():
            flips = board.make(move)
            value = -search(depth - 1)[0]
            board.unmake(move, flips)
            if value > best:
                best, chosen = value, move
        return best, chosen

    return search(depth)[1]
