"""One game in a file: cheap to list, and replayed only when it is asked for."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple, NoReturn

from othello.formats.checked import CheckedGame, check_line
from othello.formats.dates import is_year_a_guess, year_of
from othello.formats.errors import FormatError, RecordError
from othello.formats.kinds import Format
from othello.formats.parsed import ParsedGame
from othello.formats.replay import replay
from othello.formats.results import contradicts, final_result, main_end
from othello.formats.text import excerpt, safe_text
from othello.model import Game, Move, OthelloError, Position
from othello.model.game import GameInfo

_WRONG_RESULT, _EMPTY = "its result is given as", "it has no moves"
OWN_FAULTS = (_WRONG_RESULT, _EMPTY)  # how the notes begin that concern one game alone
_OTHER_RULES = r"anti|octagon(?:al)?|hex(?:agonal)?|revers(?:e|ed)|mis[eè]re"
_OTHER_GAME = re.compile(rf"\b(?:{_OTHER_RULES})[- ]?(?:othello|reversi|flipello)", re.I)
_OTHER_VARIANT = re.compile(rf"\b(?:{_OTHER_RULES})(?:\b|othello|reversi|flipello)", re.I)
_OUR_VARIANT = re.compile("othello|reversi|flipello|standard|normal|xot|random|position", re.I)


class MoveScore(NamedTuple):
    """The final margin for the side to move, under perfect play. A bare score has no move."""

    move: Move | None
    score: int


class Theoretical(NamedTuple):
    """Black's discs had both sides played perfectly from the time that `empties` were left."""

    black: int
    empties: int


class Record:
    """One game in a file. Its texts are empty when unknown, and safe to show."""

    __slots__ = ("_info", "_notes", "_read", "file_note", "format", "number", "theoretical")

    def __init__(self, kind: Format, info: GameInfo, read: Callable[[], ParsedGame]) -> None:
        """`info` is what a list shows. `read` gives the moves, and only the other details."""
        self.number = 0  # from 1; the readers leave the counting to `reading`
        self.format = kind
        self.file_note = ""  # what had to be assumed about its file as a whole, if anything
        self.theoretical: Theoretical | None = None  # only a WTHOR game has one
        self._info, self._read = info, read
        self._notes: list[str] | None = None  # known once the game has been played through

    @property
    def black(self) -> str:
        return safe_text(self._info.black)

    @property
    def white(self) -> str:
        return safe_text(self._info.white)

    @property
    def event(self) -> str:
        return safe_text(self._info.event)

    @property
    def date(self) -> str:
        return safe_text(self._info.date)

    @property
    def year(self) -> int | None:
        return year_of(self._info.date)

    @property
    def result(self) -> str:
        """As the file states it, with Black first: `34-30`, `1-0`, `0-1` or `1/2-1/2`."""
        return self._info.result

    @property
    def notes(self) -> list[str]:
        """What had to be assumed in order to read this game, and what is doubtful in it."""
        if self._notes is None and not check_record(self):
            with suppress(RecordError):
                self.game()
        return self._notes or []

    @property
    def note(self) -> str:
        return "; ".join(self.notes)

    @property
    def scores(self) -> tuple[MoveScore, ...]:
        """The scores that an OBF line lists, in its own order."""
        return ()

    def game(self) -> Game:
        """A new game, at the end of its main line. Raises `RecordError` if it cannot be played."""
        try:
            parsed = self._parse()
            stated, game = parsed.info.result, replay(parsed)
        except OthelloError as error:
            self._notes = []
            raise self._with_place(error) from None
        self._take_notes(parsed, stated, main_end(game).position)
        return game

    def _parse(self) -> ParsedGame:
        parsed = self._read()
        parsed.info = safe_info(self._info, parsed.info)
        self._check_rules(parsed)
        return parsed

    def _check_rules(self, parsed: ParsedGame) -> None:
        """Refuse a game whose moves may be Othello's, but whose board or winner is not."""
        rules = variant = parsed.info.tags.get("Variant", "")
        titles = parsed.info.event
        if parsed.extras:
            rules += " " + parsed.extra("sgf", "RU")
            titles += " " + parsed.extra("sgf", "GN")
        if other := _other_variant(rules, titles):
            raise FormatError(f"its variant is {other!r}, which is not supported")
        if variant and not _OUR_VARIANT.search(variant):
            parsed.notes.append(
                f"its variant, {excerpt(variant)!r}, was taken for ordinary Othello"
            )

    def _take_notes(self, parsed: ParsedGame, stated: str, end: Position) -> None:
        if not parsed.moves and self.format is not Format.OBF and end == Position.start(end.size):
            parsed.notes.append(_EMPTY)
        if stated and contradicts(stated, end):
            score = final_result("", None, end)
            parsed.notes.append(f"{_WRONG_RESULT} {stated}, but its moves end {score}")
        if parsed.info.date and is_year_a_guess(parsed.info.date):
            parsed.notes.append("the last two digits of its date were taken for the year")
        self._notes = parsed.notes

    def _place(self) -> str:
        return f"game {self.number}"

    def _with_place(self, error: OthelloError) -> RecordError:
        placed = error if isinstance(error, RecordError) else RecordError()
        placed.args, placed.number = (f"{self._place()}: {error}",), self.number
        return placed


def unreadable(kind: Format, why: str) -> Record:
    """A record that stands where a game should be, so that the games around it still open."""
    return Record(kind, GameInfo(), partial(_refuse, why))


def _refuse(why: str) -> NoReturn:
    raise FormatError(why)


def check_record(record: Record) -> CheckedGame | None:
    """A record ready to write, if that takes no full replay."""
    try:
        parsed = record._parse()
    except OthelloError:
        return None
    if checked := check_line(parsed):
        record._take_notes(parsed, parsed.info.result, checked.end)
    return checked


def listed_info(texts: list[str], result: str) -> GameInfo:
    black, white, event, site, date = texts
    return GameInfo(black, white, event, site, date, result=result)


def safe_info(listed: GameInfo, rest: GameInfo) -> GameInfo:
    """What was read for a list, and what was read later, with every text safe to show."""
    return GameInfo(
        safe_text(listed.black),
        safe_text(listed.white),
        safe_text(listed.event),
        safe_text(listed.site),
        safe_text(listed.date),
        {safe_text(name): safe_text(value) for name, value in (listed.tags | rest.tags).items()},
        rest.result or listed.result,
    )


@lru_cache(maxsize=256)
def _other_variant(rules: str, titles: str) -> str:
    """A title must name the game too: an Anti-Othello Cup is one thing, the Hex Club another."""
    named = _OTHER_VARIANT.search(rules) or _OTHER_GAME.search(titles)
    return named[0] if named else ""
