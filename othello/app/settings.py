"""The settings: each one's default, its place and comment in the file, and what it may be."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Final, TypeAlias, TypeVar

from othello.app.keys import BINDINGS
from othello.app.match import MOST_GAMES, tidy_name
from othello.app.setup import find_player
from othello.files.encoding import DEFAULT_ENCODING, encoding_named
from othello.files.folders import engines_folder
from othello.model.clock import TimeControl
from othello.model.geometry import SIZES
from othello.players.parser import PlayerDefaults

NO_CLOCK = "none"
SAME_CLOCK = "same"
MODES: Final = ("computer", "friend", "watch")
GAME_OPTIONS: Final = ("size", "clock", "opening", "handicap")  # each mode has its own

T = TypeVar("T")
# Returns the value in its usual spelling, or raises ValueError or OthelloError to say why not.
Check: TypeAlias = Callable[[Any], Any]


def _one_of(*allowed: object) -> Check:
    def check(value: object) -> object:
        for option in allowed:
            if str(value).strip().lower() == str(option).lower():
                return option
        raise ValueError(f"it must be one of {', '.join(json.dumps(each) for each in allowed)}")

    return check


def _between(least: float, most: float) -> Check:
    whole = isinstance(least, int)

    def check(value: Any) -> Any:
        if isinstance(value, str):  # a number in quotes
            with suppress(ValueError):
                value = type(least)(value)
        if type(value) not in ((int,) if whole else (int, float)) or not least <= value <= most:
            raise ValueError(f"it must be a {'whole ' * whole}number from {least:g} to {most:g}")
        return value

    return check


def _player(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError('it must be a player in quotes, such as "level3"')
    find_player(value)
    return value.strip()


def _clock(value: object) -> str:
    if str(value).strip().lower() in (NO_CLOCK, ""):
        return NO_CLOCK
    return str(TimeControl.parse(str(value)))


def _second_clock(value: object) -> str:
    if str(value).strip().lower() in (SAME_CLOCK, NO_CLOCK, ""):
        return SAME_CLOCK
    return _clock(value)


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("it must be a name in quotes")
    return tidy_name(value)


def _other_modes(value: Any) -> dict[str, dict[str, Any]]:
    try:
        return {
            _one_of(*MODES)(mode): {key: check_setting(key, options[key]) for key in GAME_OPTIONS}
            for mode, options in value.items()
        }
    except (AttributeError, LookupError, TypeError):
        raise ValueError(f"each mode there needs {', '.join(GAME_OPTIONS)}") from None


_SWITCH = _one_of(True, False)


def _setting(section: str, default: T, check: Check, comment: str) -> T:
    about = {"section": section, "check": check, "comment": comment}
    return field(default_factory=lambda: default, metadata=about)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    # fmt: off
    mode: str = _setting("game", "computer", _one_of(*MODES),
        'Who plays: you and the "computer", you and a "friend", or two engines to "watch".')
    opponent: str = _setting("game", "level1", _player,
        'The computer: "level1" to "level10", "easy", "medium", "hard", "adaptive", "dp:depth=6"')
    color: str = _setting("game", "black", _one_of("black", "white", "random"),
        'Your side against the computer: "black", "white" or "random".')
    black_engine: str = _setting("game", "alphabeta", _player,
        "Black, when you watch two engines.")
    white_engine: str = _setting("game", "tactician", _player,
        "White, when you watch two engines.")
    size: int = _setting("game", 8, _one_of(*SIZES),
        "Squares along one side of the board: even, 4 to 16.")
    clock: str = _setting("game", NO_CLOCK, _clock,
        'Time for each side, such as "10m" or "5m+3s", or "none".')
    opening: str = _setting("game", "standard", _one_of("standard", "balanced"),
        'Start from the "standard" four discs, or from a random "balanced" opening.')
    handicap: int = _setting("game", 0, _between(-4, 4),
        "Corners given to you, or to the first friend; a negative number gives them away.")
    other_modes: dict[str, dict[str, Any]] = _setting("game", {}, _other_modes,  # noqa: RUF009
        "The size, clock, opening and handicap that each of the other modes last had.")
    remarks: bool = _setting("game", True, _SWITCH, "Let the computer make a remark now and then.")
    profile: str = _setting("game", "", _name, "Who is playing, if several people do.")

    first_name: str = _setting("friends", "", _name, "The friend who has Black in the first game.")
    second_name: str = _setting("friends", "", _name, "The other friend.")
    best_of: int = _setting("friends", 1, _between(1, MOST_GAMES),
        "Games in a match, such as 1, 3, 5 or 7. Colours swap after each.")
    second_clock: str = _setting("friends", SAME_CLOCK, _second_clock,
        'In a game with a clock, the time of the second friend: "same", or such as "10m".')

    theme: str = _setting("window", "dark", _one_of("dark", "light"),
        '"dark", or "light" for projectors.')
    board: str = _setting("window", "green", _one_of("green", "blue", "wood", "slate"),
        'The board: "green", "blue", "wood" or "slate".')
    width: int = _setting("window", 0, _between(0, 100_000),
        "The window's size when you last closed it. 0 suits it to the screen.")
    height: int = _setting("window", 0, _between(0, 100_000), "As for the width.")
    animation: bool = _setting("window", True, _SWITCH, "Show discs turning over.")
    sound: bool = _setting("window", True, _SWITCH, "Sounds for moves, passes and results.")
    legal_moves: bool = _setting("window", True, _SWITCH, "Mark the squares where you may play.")
    heatmap: bool = _setting("window", False, _SWITCH,
        "Begin each game with the value of each move shown. Such a game is not rated.")
    thinking_speed: float = _setting("window", 1.0, _between(0.25, 8),
        "How fast the computer's thinking is played out, when it is shown.")
    evaluation_bar: bool = _setting("window", False, _SWITCH,
        "Begin each game with a bar that shows who is ahead. Such a game is not rated.")

    analyst: str = _setting("analysis", "master", _one_of("master", "classic"),
        'Values for the bar and heatmap: "master" (discs) or "classic" alpha-beta (points).')
    seconds: float = _setting("analysis", 3.0, _between(0.1, 600),
        "How long the bar and heatmap go on deepening in each position.")
    blunder_warning: bool = _setting("analysis", False, _SWITCH,
        "Ask before you play a move that throws the game away.")

    table_mb: int = _setting("master", 64, _between(1, 16384),
        "Megabytes for the master engine's transposition table, when it plays.")
    threads: int = _setting("master", 1, _between(1, 64),
        "Threads that the master engine plays with.")
    ponder: bool = _setting("master", False, _SWITCH,
        "In a game with a clock, let the master engine think on your time too.")

    encoding: str = _setting("files", DEFAULT_ENCODING, encoding_named,
        'For files that are not Unicode: "cp932" is Japanese, "gbk" Chinese, "cp949" Korean.')
    # fmt: on

    keys: Mapping[str, tuple[str, ...]] = field(
        default_factory=lambda: {action: binding.keys for action, binding in BINDINGS.items()}
    )

    def switch_to(self, mode: str) -> dict[str, Any]:
        """The changes that put this mode's options away, and bring that one's out."""
        if mode == self.mode:
            return {}
        modes = self.other_modes | {self.mode: {key: getattr(self, key) for key in GAME_OPTIONS}}
        plain = {"size": self.size, "clock": NO_CLOCK, "opening": "standard", "handicap": 0}
        return {**modes.pop(mode, plain), "mode": mode, "other_modes": modes}

    @property
    def player_defaults(self) -> PlayerDefaults:
        return PlayerDefaults(folder=engines_folder(), table_mb=self.table_mb, threads=self.threads)

    @property
    def friends(self) -> tuple[str, str]:
        """What the two friends are called before a game."""
        return self.first_name or "Player 1", self.second_name or "Player 2"

    @property
    def time_control(self) -> TimeControl | None:
        return None if self.clock == NO_CLOCK else TimeControl.parse(self.clock)

    @property
    def second_time_control(self) -> TimeControl | None:
        """The second friend's clock, if there are clocks and it differs."""
        same = self.clock == NO_CLOCK or self.second_clock in (SAME_CLOCK, self.clock)
        return None if same else TimeControl.parse(self.second_clock)


ABOUT: Final = {each.name: each.metadata for each in fields(Settings) if each.metadata}


def check_setting(key: str, value: object) -> Any:
    """`value` as the setting holds it. Raises `ValueError` or `OthelloError` to say why not."""
    return ABOUT[key]["check"](value)
