"""Whatever a reason claims is checked again, on a replay that shares no code with the coach."""

import random
import re
from functools import cached_property

import pytest

from othello.coach.causes.reasons import as_suspected, reasons
from othello.coach.training.puzzle_bank import rows
from othello.coach.words import line_text
from tests.coach.test_reasons import EXAMPLES

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
CORNERS = {"a1", "h1", "a8", "h8"}
EDGES = {"top": SQUARES[:8], "bottom": SQUARES[56:], "left": SQUARES[::8], "right": SQUARES[7::8]}
RIM = {square for edge in EDGES.values() for square in edge}
DIAGONALS = SQUARES[::9], SQUARES[7:57:7]
ME, YOU = 1, -1


def ray(square, x, y):
    beyond = (chr(ord(square[0]) + x * n) + chr(ord(square[1]) + y * n) for n in range(1, 8))
    return [each for each in beyond if each in SQUARES]


RAYS = {each: [line for step in STEPS if (line := ray(each, *step))] for each in SQUARES}
BESIDE = {square: {line[0] for line in RAYS[square]} for square in SQUARES}


def flips(board, square, side):
    found = set()
    for line in () if board.get(square, "pass") else RAYS[square]:
        end = next((n for n, each in enumerate(line) if board[each] != -side), 0)
        found.update(line[:end] if board[line[end]] == side else ())
    return found


def play(board, square, side):
    return board | dict.fromkeys({square, *flips(board, square, side)} - {"pass"}, side)


def moves(board, side, among=SQUARES):
    return {square for square in among if flips(board, square, side)}


def safe(board, side):
    def is_safe(square):
        after = play(board, square, side)
        joined = any(
            line[-1] in CORNERS and all(after[each] == side for each in line)
            for line in RAYS[square]
            if any({square, *line} <= set(edge) for edge in EDGES.values())
        )
        exposed = not joined and any(not board[each] for each in BESIDE[square] & CORNERS)
        return not exposed and moves(after, -side, CORNERS) <= moves(board, -side, CORNERS)

    return set(filter(is_safe, moves(board, side)))


def opened(board, square, side):
    after = play(board, square, side)
    return len((safe(after, -side) | moves(after, -side, CORNERS)) - moves(board, -side))


def frontier(board, square, side):
    after = play(board, square, side)
    return sum(not all(map(after.get, BESIDE[each])) for each in flips(board, square, side))


def is_quiet(board, square, side):
    return square in moves(board, side) and frontier(board, square, side) <= 2


class Line:
    def __init__(self, position, variation):
        own = "X" if position.turn > 0 else "O"
        cells = (0 if cell == "-" else ME if cell == own else YOU for cell in str(position)[:64])
        self.moves = line_text(variation.moves, 8).split()
        self.boards = [dict(zip(SQUARES, cells, strict=True))]
        for ply, move in enumerate(self.moves):
            self.boards.append(play(self.boards[-1], move, (-1) ** ply))
        self.start, self.after, self.end = self.boards[0], self.boards[1], self.boards[-1]
        self.move, self.mine, self.yours = self.moves[0], self.moves[::2], self.moves[1::2]

    @cached_property
    def flipped(self):
        return [flips(self.boards[ply], move, (-1) ** ply) for ply, move in enumerate(self.moves)]

    def kept(self, square):
        ply = self.moves.index(square)
        return self.flipped[ply].difference(*self.flipped[ply + 1 :])

    def before(self, square):
        return self.boards[self.moves.index(square)]

    def holds(self, side):
        return sum(self.end[each] for each in EDGES[side])


def ring(square):
    return min(len(ray(square, *step)) for step in STEPS if 0 in step)


def is_wedge(board, square, side):
    edge = next(edge for edge in EDGES.values() if square in edge)
    return [play(board, square, side)[each] for each in edge if each in BESIDE[square]] == [
        -side
    ] * 2


def edge_discs_won(played, best, corner):
    beside = {each for edge in EDGES.values() if corner in edge for each in edge} - {corner}
    return sum(played.end[each] == YOU and best.end[each] == ME for each in beside)


def owns_diagonal(board, square, side):
    return -side not in [board[each] for line in DIAGONALS if square in line for each in line]


# A claim's test takes the sentence's own line, the other one, and what the pattern captures.
# `#` is a number and `@` a square. Every number in a sentence must be in a claim.
CLAIMS = {
    "lets YOU (?:play|take|wedge in at|gain a move on the X-square|fill the lone empty square) "
    "(?:the )?@": (lambda a, b, square: square in a.yours),
    "(?:including|such as|one at|opens|cut in at|lets YOU go on to play) @": lambda a, b, at: (
        at in a.yours[:4]
    ),
    "[Ff]lipping @ (?:lets|takes|gives)": lambda a, b, at: at in a.flipped[0] - b.flipped[0],
    "flips @ to take (?:the quiet move )?@ away from YOU": lambda a, b, disc, square: (
        disc in a.flipped[0] - b.flipped[0]
        and not flips(a.after, square, YOU)
        and flips(a.after | {disc: YOU}, square, YOU)
        and not flips(a.after | {disc: YOU}, square, YOU) & (a.flipped[0] - b.flipped[0])
    ),
    "away from YOU, and leaves # safe": lambda a, b, n: len(safe(a.after, YOU)) == n,
    "flips @, which ME needed to jump over to play @": lambda a, b, disc, square: (
        disc in a.flipped[0] & b.flipped[0] and square == b.move and not flips(a.after, square, ME)
    ),
    "still leaves @": lambda a, b, at: flips(a.after, at, ME) and at == b.move and at in a.mine,
    "Flipping @ spoils ME's own moves": lambda a, b, disc: (
        disc in a.flipped[0]
        and any(
            disc in flips(a.start, at, ME)
            for at in moves(a.start, ME) - moves(a.after, ME) - {a.move}
        )
    ),
    "lets @ wait a turn, when it flips # frontier": lambda a, b, at, n: (
        a.moves[2] == at == b.move and frontier(a.boards[2], at, ME) == n
    ),
    "goes next to an empty corner": lambda a, b: (
        not all(map(a.start.get, BESIDE[a.move] & CORNERS))
    ),
    "opens a corner": lambda a, b: moves(a.after, YOU, CORNERS) - moves(b.after, YOU, CORNERS),
    "wedges in between two YOURS": lambda a, b: is_wedge(a.start, a.move, ME),
    "^@ captures # edge disc": lambda a, b, _, n: len(a.flipped[0] & RIM) == n,
    "Taking this corner": lambda a, b: a.move in CORNERS,
    "@(?: in the centre, flipping|, flipping| for YOU, a move that flips) # frontier": (
        lambda a, b, at, n: at == a.moves[1] and frontier(a.after, at, YOU) == n
    ),
    "nearer the centre": lambda a, b: ring(a.move) > ring(b.move),
    "leaves YOU no move at @": lambda a, b, at: not flips(a.after, at, YOU),
    "a square that could have waited": lambda a, b: a.move in b.mine,
    "wins a corner next turn": lambda a, b: a.moves[2] in CORNERS - {*b.mine[:2]},
    "go on to take the @ corner": lambda a, b, at: at in a.yours and at not in b.yours[:6],
    "once it is taken, ME can play @": lambda a, b, at: (
        at in a.mine and BESIDE[at] & {*a.yours} & CORNERS
    ),
    "@, which takes # discs of the (\\w+) edge for good": (
        lambda a, b, at, n, side: len({at, *a.kept(at)}.intersection(EDGES[side])) == n
    ),
    "ends with # discs of the (\\w+) edge for ME instead of #": lambda a, b, n, side, fewer: (
        [[line.end[each] for each in EDGES[side]].count(ME) for line in (a, b)] == [n, fewer]
    ),
    "keeps (?:the quiet square |the )?@ (?:closed|corner out of reach|corner safe)": (
        lambda a, b, at: not flips(a.after, at, YOU) and at not in a.yours[:2]
    ),
    "takes away YOU's move to the @ corner": (
        lambda a, b, at: flips(a.start, at, YOU) and not flips(a.after, at, YOU)
    ),
    "stays away from the @": lambda a, b, corner: a.move not in {corner, *BESIDE[corner]},
    "takes a corner": lambda a, b: a.move in CORNERS,
    "play @, and threaten to jump over it into the @": lambda a, b, attack, corner: (
        a.move in flips(play(a.before(attack), attack, YOU), corner, YOU)
    ),
    "(?:lets YOU|then|will) jump over (?:it into|to take) the @": lambda a, b, corner: any(
        a.move in flips(board, corner, YOU) for board in a.boards[1::2]
    ),
    "YOU cannot play there": lambda a, b: not flips(a.start, a.move, YOU),
    "saves (?:the )?@": lambda a, b, square: flips(a.boards[2], square, ME) or square in a.mine,
    "@(?: in the centre)?, a quiet move": lambda a, b, square: is_quiet(a.after, square, YOU),
    "@, which was ME's own quiet": lambda a, b, square: is_quiet(a.start, square, ME),
    "ME's own move at @, which needs to jump": lambda a, b, at: (
        flips(a.start, at, ME) & a.flipped[0] and not flips(a.after, at, ME)
    ),
    "keeps @ in hand as a quiet": lambda a, b, at: at in a.mine and is_quiet(a.before(at), at, ME),
    "ME's quiet move at @": lambda a, b, square: is_quiet(a.start, square, ME),
    "(?<!when it )(?<!that )flips # frontier": lambda a, b, n: frontier(a.start, a.move, ME) == n,
    "gives YOU # new safe": lambda a, b, n: opened(a.start, a.move, ME) == n,
    "gives ME # new safe": lambda a, b, n: opened(a.after, a.moves[1], YOU) == n,
    "leaves YOU # safe": lambda a, b, n: len(safe(a.after, YOU)) == n,
    "# (?:safe moves )?to choose from": lambda a, b, n: len(safe(a.after, YOU)) == n,
    "just one move that does not risk": lambda a, b: len(safe(a.after, YOU)) == 1,
    "no safe move: each one": lambda a, b: moves(a.after, YOU) and not safe(a.after, YOU),
    "leaves ME # safe": lambda a, b, n: len(safe(a.boards[2], ME)) == n,
    "# safe moves? (?:in hand |\\(.*\\) )?after (?:the|YOU's)": lambda a, b, n: (
        len(safe(a.boards[2], ME)) == n
    ),
    "each of ME's moves risks": lambda a, b: moves(a.boards[2], ME) and not safe(a.boards[2], ME),
    "cut ME's safe moves \\(.*\\) from # to #": lambda a, b, *n: (
        n == (len(safe(a.after, ME)), len(safe(a.boards[2], ME)))
    ),
    "keeps # safe moves open instead of #": lambda a, b, *n: (
        n == (len(safe(a.after, ME)), len(safe(b.after, ME)))
    ),
    "capture # discs? on the (\\w+) edge with @": lambda a, b, n, side, square: (
        len(flips(a.after, square, YOU).intersection(EDGES[side])) == n
    ),
    "first into those # squares and so gets the last": lambda a, b, n: (
        len(squares := region(a.start, {a.move})) == n and max(squares, key=a.moves.index) in a.mine
    ),
    "@ and capture # discs? on the (\\w+)": lambda a, b, square, n, side: (
        len(flips(a.after, square, YOU).intersection(EDGES[side])) == n
    ),
    "threat on the (\\w+) edge(?::|, where) @ captures #": lambda a, b, side, square, n: (
        flips(a.start, square, YOU).intersection(EDGES[side])
        and len(flips(a.after, square, YOU).intersection(EDGES[side])) == n
    ),
    "captures # discs? on the (\\w+)": (
        lambda a, b, n, side: len(a.flipped[0].intersection(EDGES[side])) == n
    ),
    "edge, and keeps what it takes": lambda a, b: (
        not (a.flipped[0] & RIM).intersection(set().union(*a.flipped[1::2]))
    ),
    "no (?:edge )?capture at @": lambda a, b, at: (
        not any(
            at in edge and flips(a.after, at, YOU).intersection(edge) for edge in EDGES.values()
        )
    ),
    "lets YOU wedge in (?:beside it )?at @, (?:between|and)": (
        lambda a, b, square: is_wedge(a.before(square), square, YOU)
    ),
    "ME can then wedge in at @": lambda a, b, square: is_wedge(a.before(square), square, ME),
    "and (?:win|gain) the (\\w+) edge": lambda a, b, side: a.holds(side) < 0,
    "sacrifice that wins the (\\w+) edge": lambda a, b, side: b.holds(side) > 0,
    "@ corner, but taking it would let ME wedge in (?:beside it )?at @": lambda a, b, corner, at: (
        is_wedge(play(a.after, corner, YOU), at, ME)
    ),
    "at @ and attack the corner at the other end": lambda a, b, at: any(
        flips(play(a.after, at, ME), corner, ME).intersection(edge)
        for edge in EDGES.values()
        for corner in CORNERS.intersection(edge) - BESIDE[at]
        if at in edge
    ),
    "gives up a corner": lambda a, b: a.moves[1] in CORNERS - moves(b.after, YOU, CORNERS),
    "stops YOU from taking the whole long diagonal with @": lambda a, b, at: (
        not flips(a.after, at, YOU) or not owns_diagonal(play(a.after, at, YOU), at, YOU)
    ),
    "stops YOU from making the offer at @": lambda a, b, at: not flips(a.after, at, YOU),
    "stops YOU from gaining the same discs with @": lambda a, b, at: (
        flips(a.after, at, YOU) != flips(b.after, at, YOU)
    ),
    "leaves YOU no wedge at @": lambda a, b, at: (
        not flips(a.after, at, YOU) or not is_wedge(a.after, at, YOU)
    ),
    "which gives YOU no free move at @": lambda a, b, at: at not in safe(a.after, YOU),
    "takes the (?:very |X-)?square": lambda a, b: a.move in b.yours[:3],
    "which takes away ME's quiet move at @": lambda a, b, at: not flips(a.boards[2], at, ME),
    "goes to the outside": lambda a, b: ring(a.move) <= 1,
    "keeps a move for ME on the next turn": lambda a, b: a.moves[2:3] != ["pass"],
    "passes up (?:the \\w+ edge|a capture)": lambda a, b: (
        b.flipped[0] & RIM and b.move not in a.mine[1:2]
    ),
    "offers the @ corner": lambda a, b, corner: flips(a.after, corner, YOU),
    "its whole diagonal is then MINE": lambda a, b: owns_diagonal(a.after, a.move, ME),
    "its diagonal is then YOURS": lambda a, b: owns_diagonal(a.boards[2], a.moves[1], YOU),
    "flips # discs? for good": lambda a, b, n: len(a.kept(a.move)) == n,
    "@(?: first)?,? and flip # discs? for good": (
        lambda a, b, square, n: a.end and len(a.kept(square)) == n
    ),
    "passes up # discs? that ME could have flipped for good": lambda a, b, n: (
        len(b.kept(b.move)) == n and not b.kept(b.move) & set().union(*a.flipped[::2])
    ),
    "no way to flip those discs from @": lambda a, b, at: not flips(a.after, at, YOU) & b.kept(at),
    "gains at least # discs": lambda a, b, n: len(a.kept(a.move)) + 1 >= n,
    "@ and gain at least # discs": lambda a, b, at, n: len(a.kept(at)) + 1 >= n,
    "the @ corner[^,]*, with # edge discs": lambda a, b, at, n: edge_discs_won(a, b, at) == n,
    "@ (?:takes a corner|corner for ME), and (?:wins )?# discs on its edges": (
        lambda a, b, corner, n: edge_discs_won(b, a, corner) == n
    ),
    "the (\\w+) edge, and ME will end with #": (
        lambda a, b, side, n: [a.end[each] for each in EDGES[side]].count(ME) == n
    ),
    "(?<!which )takes # discs of the (\\w+) edge for good": (
        lambda a, b, n, side: len({a.move, *a.kept(a.move)}.intersection(EDGES[side])) == n
    ),
    "lone empty square @": lambda a, b, square: all(map(a.start.get, BESIDE[square])),
    "the # empty squares at the [^@]*at @": lambda a, b, n, last: (
        len(region(a.start, {last})) == n
        and max(region(a.start, {last}), key=a.moves.index) == last in a.yours
    ),
    "makes YOU pass, so that ME can play @": lambda a, b, at: a.moves[1:3] == ["pass", at],
    "without a move after @, so that ME can play @": lambda a, b, *both: (
        " pass ".join(both) in " ".join(a.moves)
        and len({*a.mine} - {"pass"}) > len({*b.mine} - {"pass"})
    ),
    "play @ and, as ME must then pass, @": lambda a, b, x, y: a.moves[1:4] == [x, "pass", y],
}


def region(board, squares):
    grown = squares | {each for at in squares for each in BESIDE[at] if not board[each]}
    return squares if grown == squares else region(board, grown)


def compiled(claim):
    claim = claim.replace("[^@]", ".").replace("@", "([a-h][1-8])")
    return re.compile(claim.replace("#", r"(?:only )?\b(\d+|no)\b"))


PATTERNS = {compiled(claim): holds for claim, holds in CLAIMS.items()}


def neutral(sentence, color):
    """With the same names for the sides in every sentence."""
    names = {str(color): "ME", str(color.other): "YOU"}
    names |= {color.name.lower(): "MINE", color.other.name.lower(): "YOURS"}
    for name, plain in names.items():
        sentence = sentence.replace(name, plain)
    return sentence


def check(error):
    """Every reason that a rule could give, whether or not it would pass its trial."""
    played, best = (Line(error.position, each) for each in (error.played, error.best))
    for reason in reasons(as_suspected(error)):
        for said, lines in (reason.fault, (played, best)), (reason.remedy, (best, played)):
            sentence = neutral(said, error.color)
            unchecked = {number.start() for number in re.finditer(r"\b\d", sentence)}
            for pattern, holds in PATTERNS.items():
                for found in pattern.finditer(sentence):
                    words = ("0" if each == "no" else each for each in found.groups())
                    values = [int(each) if each.isdigit() else each for each in words]
                    assert holds(*lines, *values), (str(error.position), said, found[0])
                    unchecked -= set(range(*found.span()))
                    yield pattern
            assert not unchecked, said


def test_the_examples_bear_out_every_kind_of_claim():
    met = {pattern for error, _ in EXAMPLES.values() for pattern in check(error)}
    assert met == set(PATTERNS)


@pytest.mark.parametrize("seed", range(2))
def test_every_claim_about_a_wrong_move_in_a_puzzle_is_true(seed):
    rng = random.Random(seed)
    errors = [rng.choice(row.puzzle.verdicts) for row in rng.sample(rows(), 200)]
    assert sum(len(list(check(error))) for error in errors) > 500
