"""Results as text, with Black first: `34-30`, or `1-0`, `0-1` and `1/2-1/2` with no score."""

import re
from functools import lru_cache

from othello.model import Game
from othello.model.game import Node
from othello.model.geometry import SIZES
from othello.model.outcome import Outcome, Termination

BLACK_WON, WHITE_WON, DRAWN = "1-0", "0-1", "1/2-1/2"
_SCORE = re.compile(r"([0-9]{1,3}) *[-:\u2013] *([0-9]{1,3})")


def result_of(game: Game) -> str:
    """The result of the current line, or nothing if it has none."""
    return result_at(game, game.last)


def result_at(game: Game, end: Node) -> str:
    """The result of the line that stops at `end`. A recorded one belongs to the main line alone."""
    if outcome := end.outcome:
        return outcome.score
    return game.info.result if game.info.result and end is main_end(game) else ""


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


def result_from_margin(margin: float, size: int) -> str:
    """The result in which Black leads by `margin`; nothing if no game could end so."""
    area = size * size
    if not abs(margin) <= area:
        return ""
    black, odd = divmod(area + round(margin), 2)
    if odd:  # a raw count that leaves squares empty, so only the winner is certain
        return BLACK_WON if margin > 0 else WHITE_WON
    return f"{black}-{area - black}"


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
