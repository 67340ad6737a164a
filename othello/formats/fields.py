"""The labels that other programs give a game's details, in a table, a list, a link or JSON."""

import re
from collections.abc import Iterable
from functools import lru_cache

from othello.formats.parsed import ParsedGame
from othello.formats.results import margin_of, parse_result, read_result, termination_in
from othello.formats.text import excerpt, known
from othello.model.game import GameInfo

NO_MOVES = "it has a result or the names of its players, but no moves"
_LABELS = {
    "black": "black 黒 黒番 先手 黑 黑方 黑棋 흑",
    "white": "white 白 白番 後手 后手 白方 白棋 백",
    "event": "event tournament 大会 比赛 대회",
    "site": "site place 場所 会場",
    "date": "date year created 日付 日時 年 日期 날짜",
    "result": "result outcome 結果 结果 결과",
    "score": "score finalscore",
    "winner": "winner 勝者 胜者 승자",
    "Variant": "variant",
    "Round": "round 回戦",
    "BlackElo": "blackelo blackrating",
    "WhiteElo": "whiteelo whiterating",
    "black discs": "blackdiscs blackdisks blackscore",
    "white discs": "whitediscs whitedisks whitescore",
    "comment": "comment comments note notes memo メモ",
    "board": "board position startboard startposition startpos start fen 盤面",
    "side": "side turn tomove sidetomove startcolor startcolour 手番",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_MOVES = re.compile("moves|movelist|transcript|kifu|sequence|record|棋[譜谱]|기보")
_FILLING = re.compile(r"name$|players?|名前?$|[\W\d_]")
_DISCS = re.compile(r" *([0-9]{1,3})(?:[.,]0+)? *")
_TEXTS = ("black", "white", "event", "site", "date")
_TAGS = ("Round", "BlackElo", "WhiteElo", "Variant")
_OF_RESULT = ("result", "score", "winner")
_SIDES = {
    **dict.fromkeys(("1", "+1", "1.0", "b", "x", "黒", "黑", "흑"), "black"),
    **dict.fromkeys(("-1", "-1.0", "2", "w", "o", "白", "백"), "white"),
}
_MOST_NAMED = 30


@lru_cache(maxsize=256)
def field_of(label: str) -> str:
    """`black` for `blackPlayerName`, `moves` for `Transcript`, and nothing for an unknown label."""
    word = _FILLING.sub("", label.strip().lower())
    return _FIELD_OF.get(word) or ("moves" if _MOVES.search(word) else "")


def fill_in(info: GameInfo, fields: dict[str, str], size: int) -> None:
    """Put into `info` those of the `fields` that it has a place for."""
    for field, text in fields.items():
        if field in _TEXTS:
            setattr(info, field, known(text))
        elif field in _TAGS and known(text):
            info.tags[field] = known(text)
    info.result = read_result(_result_in(fields, size), size).result or info.result


def add_details(parsed: ParsedGame, fields: dict[str, str]) -> None:
    """Add what the `fields` say that no list of games shows."""
    size = parsed.start.size
    parsed.add_comment(0, fields.get("comment", "").strip())
    if result := _result_in(fields, size):
        parsed.add_result(read_result(result, size), "table", result)


def unread_note(what: str, labels: Iterable[str]) -> str:
    """A note that names the `labels` that were not read, if there are any."""
    unread = [excerpt(label) for label in dict.fromkeys(labels) if label]
    unread[_MOST_NAMED:] = ["..."] * (len(unread) > _MOST_NAMED)
    return f"these {what} are not read: {', '.join(unread)}" if unread else ""


def board_in(fields: dict[str, str]) -> str:
    """The board that the `fields` give, with its side to move; nothing if they give none."""
    board = fields.get("board", "").strip()
    return f"{board} {fields.get('side', '')}".strip() if len(board) >= 16 else ""


def _result_in(fields: dict[str, str], size: int) -> str:
    """In words, from the score and from the winner, who may be given by name or by number."""
    result, score, winner = (known(fields.get(field, "")) for field in _OF_RESULT)
    if "black discs" in fields and not parse_result(score or result):
        score = _score(fields, size) or score
    result = result and _with_sides(result, fields)
    winner = winner and _with_sides(winner, fields)
    winner = _SIDES.get(winner.lower().replace("−", "-"), winner)
    verdict, detail = (winner, score or result) if winner else (result, score)
    if not (verdict and detail):
        return verdict or detail
    lead, said = (margin_of(read_result(text, size).result, 1) for text in (verdict, detail))
    how = read_result(verdict, size).termination
    if not lead or (said and lead * said > 0):
        return f"{detail} {how.value}" if how and parse_result(detail) else detail
    if said is None and not termination_in(detail):
        return verdict  # a bare number may be a margin, a count or points
    return f"{'black' if lead > 0 else 'white'} wins {detail}"  # the winner's score may be first


def _with_sides(text: str, fields: dict[str, str]) -> str:
    """`Ann wins` as `black wins`."""
    for side in ("black", "white"):
        name = fields.get(side, "").strip().lower()
        if name and text.lower().removesuffix(" wins").removesuffix(" won") == name:
            return side
    return text


def _score(fields: dict[str, str], size: int) -> str:
    black, white = (_DISCS.fullmatch(fields.get(f"{side} discs", "")) for side in _TEXTS[:2])
    if black is None:
        return ""
    return parse_result(f"{black[1]}-{white[1] if white else size * size - int(black[1])}")
