"""Results as text, with Black first: `34-30`, or `1-0`, `0-1` and `1/2-1/2` with no score."""

import re
from functools import lru_cache
from typing import NamedTuple

from othello.formats.text import known
from othello.model import Color, Game, Position
from othello.model.game import Node
from othello.model.geometry import SIZES
from othello.model.outcome import Outcome, Termination

BLACK_WON, WHITE_WON, DRAWN = "1-0", "0-1", "1/2-1/2"
AS_WRITTEN = "as written"  # the name of the extra that keeps a result we could not write again
_SCORE = re.compile(r"([0-9]{1,3}) *[-:\u2013\u2014] *([0-9]{1,3})")
_DRAW = re.compile(r"drawn?|tied?|=|(1/2|½|0[.,]5)(?: *[-:–] *\1)?|引き?分け?|和棋|平局|무승부")
_PHRASE = re.compile(  # `W+10`, `Black resigns`, `White wins 40-24`, `-12`, `1-0 (time)`
    r"(?:(?:(?P<black>black|b|[黒黑흑])|(?P<white>white|w|[白백])) *"
    r"(?:\+|wins?|won|勝ち?|胜|승|(?P<lost>resign(?:s|ed)|los(?:t|es)|forfeit(?:s|ed)|負け)))?"
    rf"[ ,:(]*(?:by )?(?:(?P<score>{_SCORE.pattern})|(?P<margin>[-+]?[0-9]{{1,3}}(?:\.[0-9]*)?))?"
    r"(?: dis[ck]s?)?[ ,()]*(?:by |on )?(?P<how>[rtf]|(?:resign|time|forfeit)\w*)?\)?\.?"
)
_ENDINGS = {
    Termination.TIME: "time|^t$",
    Termination.RESIGNATION: "resign|^r$",
    Termination.FORFEIT: "forfeit|infraction|abandon|disconnect|^f$",
}
# A spreadsheet takes the score 10-54 for a date, and saves it as Oct-54.
_MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?=-(?:00|[3-6][0-9])$)")


class Stated(NamedTuple):
    """What a file says of how a game ended."""

    result: str = ""
    termination: Termination | None = None  # if not on the board
    is_whole: bool = True  # the two say all that the text did


def result_of(game: Game) -> str:
    """The result of the current line, or nothing if it has none."""
    return result_at(game, game.last)


def result_at(game: Game, end: Node) -> str:
    """The result of the line that stops at `end`. A recorded one belongs to the main line alone."""
    recorded = game.info.result if game.info.result and end is main_end(game) else ""
    return final_result(recorded, end.conceded, end.position)


def final_result(recorded: str, conceded: Outcome | None, end: Position) -> str:
    """The moves outrank a recorded result. A concession does not give a score to one with none."""
    if conceded and concession(recorded, conceded.termination, end.size) == conceded:
        return recorded
    outcome = conceded or Outcome.on_board(end)
    return outcome.score if outcome else recorded


def main_end(game: Game) -> Node:
    node = game.root
    while node.children and not node.conceded:
        node = node.children[0]
    return node


@lru_cache(maxsize=512)
def parse_result(text: str) -> str:
    """A result in the form above, or nothing if `text` is not one."""
    text = text.strip()
    if text in (DRAWN, "½-½"):
        return DRAWN
    score = _SCORE.fullmatch(text)
    if score is None or not 0 < int(score[1]) + int(score[2]) <= SIZES[-1] ** 2:
        return ""
    return f"{int(score[1])}-{int(score[2])}"


@lru_cache(maxsize=512)
def read_result(text: str, size: int) -> Stated:
    """A result as programs and people write it. A signed number is Black's margin."""
    text = known(text).lower().replace("−", "-")
    text = _MONTH.sub(lambda month: str(_MONTH.pattern.index(month[0]) // 4 + 1), text)
    if text in ("", "*"):
        return Stated()
    if text == "0" or _DRAW.fullmatch(text):
        return Stated(DRAWN)
    text = f"{text} wins" if text in ("black", "white") else text
    said = _PHRASE.fullmatch(text) if len(text) < 60 else None
    if said is None:
        return Stated(is_whole=False)
    winner = (bool(said["black"]) - bool(said["white"])) * (-1 if said["lost"] else 1)
    result = parse_result(said["score"] or "")
    if result and winner * (margin_of(result, 1) or 0) < 0:  # the winner's score came first
        result = "-".join(reversed(result.split("-")))
    is_whole = bool(result) or not said["score"]
    if said["margin"] and (winner or said["margin"][0] in "+-"):
        margin = float(said["margin"])
        result, _, is_whole = from_margin(abs(margin) * winner if winner else margin, size)
    result = result or ("", BLACK_WON, WHITE_WON)[winner]
    how = termination_in(said["how"] or said["lost"] or "") if margin_of(result, 1) else None
    return Stated(result, how, is_whole and bool(result))


def termination_in(text: str) -> Termination | None:
    """How a game ended away from the board, by words such as `time forfeit`, or by a letter."""
    found = (how for how, words in _ENDINGS.items() if re.search(words, text.lower()))
    return next(found, None) if text else None


def from_margin(margin: float, size: int) -> Stated:
    """The result in which Black leads by `margin`; none if no game could end so."""
    area = size * size
    if not abs(margin) <= area:
        return Stated(is_whole=False)
    black, odd = divmod(area + round(margin), 2)
    if odd or 0 < abs(margin) < 1:  # squares were left empty, so only the winner is certain
        return Stated(BLACK_WON if margin > 0 else WHITE_WON, is_whole=False)
    return Stated(f"{black}-{area - black}", is_whole=margin == round(margin))


def contradicts(result: str, end: Position) -> bool:
    """Whether a game is over with another result, whoever is given the empty squares."""
    size, own, opponent, turn = end
    black, white = (own, opponent) if turn is Color.BLACK else (opponent, own)
    agreeing = _results_of(black.bit_count(), white.bit_count(), size)
    return result not in agreeing and end.is_over


@lru_cache(maxsize=512)
def _results_of(black: int, white: int, size: int) -> set[str]:
    lead, area = black - white, size * size
    shared = from_margin(lead + lead % 2 * (1 if lead > 0 else -1), size).result
    results = {"", f"{black}-{white}", shared}  # the empty squares to nobody, or half to each
    if lead > 0:
        return {*results, BLACK_WON, f"{area - white}-{white}"}
    return {*results, WHITE_WON, f"{black}-{area - black}"} if lead else {*results, DRAWN}


def margin_of(result: str, bare_win: int) -> int | None:
    """Black's lead, or `None` if there is no result. A win with no score counts as `bare_win`."""
    if result in (BLACK_WON, DRAWN, WHITE_WON):
        return {BLACK_WON: bare_win, DRAWN: 0, WHITE_WON: -bare_win}[result]
    score = _SCORE.fullmatch(result)
    return int(score[1]) - int(score[2]) if score else None


def concession(result: str, termination: Termination | None, size: int) -> Outcome | None:
    """The outcome of a game that ended away from the board, if `result` has a winner."""
    area = size * size
    margin = margin_of(result, area)
    if termination is None or not margin or abs(margin) > area:
        return None
    black = (area + margin + (margin > 0)) // 2
    return Outcome(termination, black, area - black)
