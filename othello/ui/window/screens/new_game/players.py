"""The three forms for who plays: an opponent from the ladder, two friends, or two engines."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from othello.app import messages
from othello.app.match import LONGEST_NAME, tidy_name
from othello.app.settings import NO_CLOCK, SAME_CLOCK
from othello.app.setup import opponent_name, player_notice
from othello.engines import ENGINES
from othello.engines.limits import DEFAULT_DEPTH
from othello.files.folders import engines_folder
from othello.model import Color
from othello.players.adaptive import ADAPTIVE, LEVELS
from othello.players.levels import STRENGTHS
from othello.players.plugins.files import engine_files
from othello.players.spec import Spec
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_left, cut_top, inset, rows
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import CONTROL, SMALL, SMALL_BOLD, TITLE
from othello.ui.window.kit.widgets import Segmented, Widget
from othello.ui.window.screen import Context
from othello.ui.window.views.discs import draw_disc
from othello.ui.window.views.opponents import OpponentRow

_CLOCKS = (NO_CLOCK, "1m", "3m+2s", "5m", "5m+3s", "10m", "15m+10s", "30m")
_DEPTHS = {depth: f"Depth {depth}" for depth in range(1, 11)}


def clock_options(current: str) -> dict[str, str]:
    return {clock: messages.clock_label(clock) for clock in (*_CLOCKS, current)}


class PlayersForm:
    """The part of the new game's screen that differs from mode to mode."""

    def __init__(self, app: Context) -> None:
        self._app = app
        self._algorithms = {name: engine.title for name, engine in ENGINES.items()}
        self._algorithms |= {path.name: path.stem for path in engine_files(engines_folder())}

    @property
    def start_label(self) -> str:
        return "Play"

    def widgets(self, rect: FRect) -> list[Widget]:
        raise NotImplementedError

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Whatever is not a widget."""

    def key(self, name: str) -> bool:
        return False

    def _set(self, key: str) -> Callable[[Any], None]:
        return lambda value: self._app.services.settings_file.update(**{key: value})

    def _engine_choosers(self, rect: FRect, key: str, choices: dict[str, str]) -> list[Widget]:
        """Which engine, and how deep if it takes a depth."""
        app, choose = self._app, self._set(key)
        spec = Spec.parse(getattr(app.settings, key))
        choices = (
            {spec.name: opponent_name(str(spec))} | choices if spec.name not in choices else choices
        )
        place, beside = columns(rect, 2, 1)
        if "depth" not in spec.accepts or spec.name in ("deepening", "master"):
            return [select(app, place, choices, spec.name, choose, key)]
        depth = int(spec.options.get("depth", DEFAULT_DEPTH))

        def deepen(depth: int) -> None:
            choose(str(spec.with_options(depth=depth)))

        return [
            select(app, place, choices, spec.name, choose, key),
            select(app, beside, _DEPTHS | {depth: f"Depth {depth}"}, depth, deepen, f"{key} depth"),
        ]


class OpponentForm(PlayersForm):
    """One list, weakest first. Its last row is for an algorithm of one's own choosing."""

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        record = app.services.progress.games
        self._opponents = record.listed()
        self._specs = [each.spec for each in self._opponents]
        self._suited = (suited := record.suited()).spec
        last = next((each for each in self._opponents if each.spec == app.settings.opponent), None)
        if last and last.beaten and last.elo < suited.elo and last.spec != ADAPTIVE:
            self._set("opponent")(suited.spec)  # the player has outgrown their last choice

    @property
    def start_label(self) -> str:
        return f"Play {opponent_name(self._app.settings.opponent)}"

    def widgets(self, rect: FRect) -> list[Widget]:
        chosen, choose = self._app.settings.opponent, self._set("opponent")
        *places, last = self._rows(rect)
        widgets: list[Widget] = [
            OpponentRow(
                place,
                each.name,
                partial(choose, each.spec),
                name=each.spec,
                on=each.spec == chosen,
                opponent=each,
                suited=each.spec == self._suited,
            )
            for place, each in zip(places, self._opponents, strict=True)
        ]
        place = inset(cut_left(last, 130, 0)[1], 0, max(1, (last.h - 30) / 2))
        place.w = min(place.w, 340)
        if chosen in self._specs:
            choices = self._algorithms
            return [
                *widgets,
                select(self._app, columns(place, 2, 1)[0], choices, "Choose…", choose, "opponent"),
            ]
        return widgets + self._engine_choosers(place, "opponent", self._algorithms)

    def key(self, name: str) -> bool:
        """Up and Down go through the list."""
        if name in ("up", "down"):
            chosen = self._app.settings.opponent
            place = self._specs.index(chosen) if chosen in self._specs else len(self._specs)
            place = min(max(place + (1 if name == "down" else -1), 0), len(self._specs) - 1)
            self._set("opponent")(self._specs[place])
        return name in ("up", "down")

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        places, theme = self._rows(rect), canvas.theme
        for first in (places[1], places[1 + len(LEVELS)]):  # of the levels, and of the classics
            canvas.line(first.topleft, first.topright, theme.border)
        last = places[-1]
        chosen = self._app.settings.opponent not in self._specs
        ink = theme.accent if chosen else theme.muted
        canvas.text("An algorithm", (last.x + 40, last.centery), SMALL_BOLD, ink)

    def _rows(self, rect: FRect) -> list[FRect]:
        return rows(inset(rect, 6), *[1] * (len(self._opponents) + 1), gap=0)


class FriendsForm(PlayersForm):
    """Two names, and how long a match."""

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        # As typed: the settings hold them tidied, which would eat a space at the end.
        self._typed = {key: getattr(app.settings, key) for key in ("first_name", "second_name")}

    def widgets(self, rect: FRect) -> list[Widget]:
        app, settings = self._app, self._app.settings
        *seats, games = self._places(rect)
        widgets: list[Widget] = [
            TextField(
                _part(seat, 132, 42),
                self._typed[key],
                partial(self._type, key),
                name=key,
                placeholder=f"Player {number}'s name",
                longest=LONGEST_NAME,
            )
            for number, (key, seat) in enumerate(zip(self._typed, seats, strict=True), start=1)
        ]
        counts = sorted({3, 5, 7, settings.best_of} - {1})
        lengths = {1: "One game"} | {count: f"Best of {count}" for count in counts}
        choose = self._set("best_of")
        widgets.append(Segmented(games, lengths, settings.best_of, choose, name="best_of"))
        if settings.clock != NO_CLOCK:
            clocks = {SAME_CLOCK: "Same time for both"} | {
                clock: f"Own clock: {label}"
                for clock, label in clock_options(settings.clock).items()
                if clock != NO_CLOCK
            }
            place, choose = _part(seats[1], 182, CONTROL), self._set("second_clock")
            widgets.append(
                select(app, place, clocks, settings.second_clock, choose, "second_clock")
            )
        return widgets

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        settings, muted = self._app.settings, canvas.theme.muted
        first, second, games = self._places(rect)
        for color, seat in zip(Color, (first, second), strict=True):
            draw_disc(canvas, (seat.centerx, seat.y + 46), 46, color)
            caption = f"{color} in game 1" if settings.best_of > 1 else str(color)
            canvas.text(caption, (seat.centerx, seat.y + 112), SMALL, muted, "center")
        wins, draws, losses = self._app.services.progress.games.head_to_head(
            *self._app.settings.friends
        )
        x, y = rect.centerx, first.y + 46
        if wins or draws or losses:
            canvas.text(f"{wins}-{losses}", (x, y - 8), TITLE, anchor="center")
            so_far = f"so far, {draws} drawn" if draws else "games won so far"
            canvas.text(so_far, (x, y + 18), SMALL, muted, "center")
        else:
            canvas.text("v", (x, y), TITLE, muted, "center")
        note = "Colours swap after each game." if settings.best_of > 1 else ""
        canvas.text(note, (games.centerx, games.bottom + 18), SMALL, muted, "center")

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text
        self._set(key)(tidy_name(text))

    def _places(self, rect: FRect) -> list[FRect]:
        """Each friend's seat, and the row for the match's length."""
        form = centred(rect, 540, 340)
        return [*columns(_part(form, 0, 216), 1, 1, gap=40), _part(form, 256, 42)]


def _part(rect: FRect, down: float, height: float) -> FRect:
    return FRect(rect.x, rect.y + down, rect.w, height)


class EnginesForm(PlayersForm):
    """An engine for each colour."""

    _KEYS = ("black_engine", "white_engine")

    @property
    def start_label(self) -> str:
        return "Watch"

    def widgets(self, rect: FRect) -> list[Widget]:
        everyone = {each.spec: each.name for each in STRENGTHS} | self._algorithms
        return [
            widget
            for key, block in zip(self._KEYS, self._blocks(rect), strict=True)
            for widget in self._engine_choosers(cut_top(block, CONTROL)[0], key, everyone)
        ]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        settings = self._app.settings
        summaries = {each.spec: each.summary for each in STRENGTHS}
        summaries |= {name: engine.summary for name, engine in ENGINES.items()}
        for color, key, block in zip(Color, self._KEYS, self._blocks(rect), strict=True):
            draw_disc(canvas, (block.x - 33, block.y + CONTROL / 2), 19, color)
            spec = getattr(settings, key)
            summary = summaries.get(Spec.parse(spec).name, "Your own engine.")
            text = player_notice(spec, settings.size) or summary
            canvas.paragraph(text, cut_top(block, CONTROL)[1], SMALL, canvas.theme.muted)

    def _blocks(self, rect: FRect) -> list[FRect]:
        return rows(cut_left(centred(rect, 480, 230), 52, 0)[1], 1, 1)
