"""The labels that other programs give a game's details, in a table, a list, a link or JSON."""

import re
from functools import lru_cache

from othello.formats.results import parse_result
from othello.formats.text import known
from othello.model.game import GameInfo

NO_MOVES = "it has the names of its players, but no moves"
_LABELS = {
    "black": "black 黒 黒番 先手 黑 黑方 黑棋 흑",
    "white": "white 白 白番 後手 后手 白方 白棋 백",
    "event": "event tournament 大会 比赛 대회",
    "site": "site place 場所 会場",
    "date": "date year created 日付 日時 年 日期 날짜",
    "result": "result score 結果 结果 결과",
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
_TAGS = ("Round", "BlackElo", "WhiteElo")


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
    info.result = parse_result(fields.get("result", "")) or info.result or _score(fields, size)


def board_in(fields: dict[str, str]) -> str:
    """The board that the `fields` give, with its side to move; nothing if they give none."""
    board = fields.get("board", "").strip()
    return f"{board} {fields.get('side', '')}".strip() if len(board) >= 16 else ""


def _score(fields: dict[str, str], size: int) -> str:
    black, white = (_DISCS.fullmatch(fields.get(f"{side} discs", "")) for side in _TEXTS[:2])
    if black is None:
        return ""
    return parse_result(f"{black[1]}-{white[1] if white else size * size - int(black[1])}")
