"""Finds the moves in a line of text, whatever else is on it."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from othello.formats.boards import typed
from othello.formats.parsed import ParsedGame, legal_count
from othello.formats.replay import replay
from othello.model import Game, Position, move_name
from othello.model.notation import PASS_WORDS

SQUARE = re.compile(r"[a-z][0-9]{1,2}")
_MOVE = rf"{SQUARE.pattern}|{'|'.join(PASS_WORDS)}"
_MOVES = re.compile(rf"(?:{_MOVE}|[-+])++")
# What is not a move is a token too, to be reported in its turn.
_TOKEN = re.compile(rf"[a-z][0-9]+|{'|'.join(PASS_WORDS)}|[^-+](?:(?![a-z][0-9])[^-+])*")
# Japanese and Chinese leave no blank between a word and a move, so another script begins a word.
_WORD = re.compile(
    r"[^\s,;:|/\\.()\[\]\"'!?<>=&*_`~\xb7\xab\xbb\u0370-\U0010ffff]+|[^\W\x00-\u036f]+"
)
# Black, White, "move number" and the like, which stand between the moves of one game.
_LINK_WORD = re.compile("black|white|[黒黑白先後后手目番方棋譜谱第步着がはのー흑백수]+")
_NUMBER = re.compile(r"[-+#0-9]+")
_NUMBERED = re.compile(r"(?<![0-9])-1(?![0-9])|[0-9]+|pass")
_SURELY_NUMBERED = 3  # legal moves; fewer do not tell one numbering from another
_COMMENT = re.compile(r"\{[^{}]*\}")


@dataclass(slots=True)
class MoveRun:
    """Moves that stand together in a line."""

    moves: list[str] = field(default_factory=list)
    words: int = 0  # how many words they were written as
    start: int = 0
    end: int = 0


def parse_line(text: str, start: Position | None = None) -> Game:
    """The game after one run of moves in any spelling. Any other word is an error."""
    return replay(ParsedGame(start or Position.start(), all_moves(text)))


def all_moves(text: str) -> list[str]:
    """Every word of `text` as moves, right or wrong, but for numbers, labels and `{comments}`."""
    words = _WORD.findall(_COMMENT.sub(" ", typed(text).lower()).replace("パス", " pass "))
    return [move for word in words if not _is_filling(word) for move in _TOKEN.findall(word)]


def find_runs(line: str, size: int) -> tuple[list[MoveRun], bool]:
    """The runs of moves in a lower-case line, and whether there are other words on it too."""
    line = _COMMENT.sub(lambda comment: " " * len(comment[0]), line).replace("パス", "pa")
    runs: list[MoveRun] = []
    strays: list[str] = []  # the words since the last move
    has_text = False
    played: set[str] = set()
    for match in _WORD.finditer(line):
        word = match[0]
        if _is_filling(word):
            continue
        if not _is_moves(word) or (word.startswith(PASS_WORDS) and strays and len(word) <= 4):
            strays.append(word)
            continue
        moves = _TOKEN.findall(word)
        if runs and _is_typo(strays, runs[-1]) and not _starts_again(runs[-1], played, moves, size):
            runs[-1].moves += strays
        else:
            has_text = has_text or bool(strays)
            runs.append(MoveRun(start=match.start()))
            played = set()
        strays = []
        played.update(moves)
        runs[-1].moves += moves
        runs[-1].words += 1
        runs[-1].end = match.end()
    if runs and runs[-1].words > 1 and len(strays) == 1 and _is_mistyped(strays[0], 2):
        runs[-1].moves.append(strays.pop())
        runs[-1].end = len(line)
    return runs, has_text or bool(strays)


def add_numbered_moves(parsed: ParsedGame, text: str) -> None:
    """Add moves that are given as numbers, in whichever numbering makes the most of them legal."""
    parsed.moves = numbers = _NUMBERED.findall(text)
    size, most = parsed.start.size, _SURELY_NUMBERED - 1
    if all(len(number) == 1 for number in numbers[:20]) and len(numbers) > 5:  # row and column
        numbers = re.findall("[0-9]{2}", re.sub("[^0-9]", "", text.replace("-1", "")))
    for first, row_step in [(0, size), (1, size), (11, 10), (0, 10)][: 4 if size < 10 else 2]:
        names = _numbers(size, first, row_step)
        moves = [names.get(number.removeprefix("0") or "0", number) for number in numbers]
        if (count := legal_count(parsed.start, moves)) > most:
            most, parsed.moves, below = count, moves, first + row_step
            parsed.notes = [f"its moves are numbers, read with a1 as {first} and a2 as {below}"]


@cache
def _numbers(size: int, first: int, row_step: int) -> dict[str, str]:
    names = dict.fromkeys(("-1", "0", str(size * size)), "pass")
    for square in range(size * size):
        names[str(first + square // size * row_step + square % size)] = move_name(square, size)
    return names


@cache
def first_moves(size: int) -> frozenset[str]:
    return frozenset(move_name(move, size) for move in Position.start(size).legal_moves())


@lru_cache(maxsize=1024)
def _is_filling(word: str) -> bool:
    return word not in ("--", "##") and bool(_NUMBER.fullmatch(word) or _LINK_WORD.fullmatch(word))


def _is_moves(word: str) -> bool:
    """Whether a word is moves, or is so nearly moves that it must be a damaged game."""
    if _MOVES.fullmatch(word):
        return True
    squares = len(SQUARE.findall(word))
    return squares >= 2 and len(word) - 2 * squares <= max(2, squares // 2)


def _is_typo(strays: list[str], run: MoveRun) -> bool:
    """Whether the words between two moves are at most a mistyped move, and not a name."""
    is_spaced = run.words > 1 or len(run.moves) == 1
    return not strays or (len(strays) == 1 and _is_mistyped(strays[0], 99 if is_spaced else 2))


def _is_mistyped(word: str, longest: int) -> bool:
    return len(word) <= longest and word < "\u0370"


def _starts_again(run: MoveRun, played: set[str], moves: list[str], size: int) -> bool:
    """Whether `moves` are another game, such as the next column of a table."""
    openings = first_moves(size)
    is_game = len(moves) > 2 and moves[0] in openings
    return is_game and (moves[0] in played or run.moves[0] not in openings)
