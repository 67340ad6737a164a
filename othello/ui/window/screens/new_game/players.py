"""The three forms for who plays: an opponent from the ladder, two friends, or two engines."""

from collections.abc import Callable
from dataclasses import replace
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
from othello.players.levels import STRENGTHS
from othello.players.plugins.files import engine_files
from othello.players.spec import Spec
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BOLD, CONTROL, SMALL, SMALL_BOLD, TITLE
from othello.ui.window.kit.widgets import Segmented, Widget
from othello.ui.window.screen import Context
from othello.ui.window.views.discs import draw_disc
from othello.ui.window.views.ladder import ALGORITHM, Ladder

_CLOCKS = (NO_CLOCK, "1m", "3m+2s", "5m", "5m+3s", "10m", "15m+10s", "30m")
_DEPTHS = {depth: f"Depth {depth}" for depth in range(1, 11)}
_ABOUT = 72  # the height of the strip under the ladder
_LADDER = {each.spec: each.name for each in STRENGTHS}
_A_LEVEL = "level5"  # where the choice of a level starts


def clock_options(current: str) -> dict[str, str]:
    return {clock: messages.clock_label(clock) for clock in (*_CLOCKS, current)}


class PlayersForm:
    """The part of the new game's screen that differs from mode to mode."""

    start_label = "Play"

    def __init__(self, app: Context) -> None:
        self._app = app
        self._algorithms = {name: engine.title for name, engine in ENGINES.items()}
        self._algorithms |= {path.name: path.stem for path in engine_files(engines_folder())}

    def widgets(self, rect: FRect) -> list[Widget]:
        raise NotImplementedError

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Whatever is not a widget."""

    def key(self, name: str) -> bool:
        return False

    def _set(self, key: str) -> Callable[[Any], None]:
        return lambda value: self._app.services.settings_file.update(**{key: value})

    def _engine_choosers(self, rect: FRect, key: str, choices: dict[str, str]) -> list[Widget]:
        """Which engine, and then which level or how deep."""
        app, choose = self._app, self._set(key)
        spec = Spec.parse(getattr(app.settings, key))
        place, beside = columns(rect, 3, 2)
        if spec.name in _LADDER:
            return [
                select(app, place, choices, _A_LEVEL, choose, key),
                select(app, beside, _LADDER, spec.name, choose, f"{key} level"),
            ]
        if spec.name not in choices:
            choices = {spec.name: opponent_name(str(spec))} | choices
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
    """The ladder, and under it what there is to know of the chosen opponent."""

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        record = app.services.progress.games
        self._ladder = Ladder(record)
        self._opponents = {each.spec: each for each in self._ladder.opponents}
        if (spec := record.in_place_of(app.settings.opponent)) != app.settings.opponent:
            self._choose(spec)

    @property
    def start_label(self) -> str:  # type: ignore[override]
        return f"Play {opponent_name(self._app.settings.opponent)}"

    @property
    def _stop(self) -> str:
        chosen = self._app.settings.opponent
        return chosen if chosen in self._opponents else ALGORITHM

    def widgets(self, rect: FRect) -> list[Widget]:
        about, path = cut_bottom(rect, _ABOUT, 0)
        stops = self._ladder.stops(path, self._stop, self._choose)
        if self._stop != ALGORITHM:
            return stops
        place = centred(about, 420, CONTROL)
        return stops + self._engine_choosers(place, "opponent", self._algorithms)

    def key(self, name: str) -> bool:
        """The arrows go up and down the ladder."""
        step = {"up": 1, "right": 1, "down": -1, "left": -1}.get(name)
        if step:
            stops = [*self._opponents, ALGORITHM]
            self._choose(stops[min(max(stops.index(self._stop) + step, 0), len(stops) - 1)])
        return bool(step)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        (about, path), muted = cut_bottom(rect, _ABOUT, 0), canvas.theme.muted
        self._ladder.draw(canvas, path)
        canvas.line(about.topleft, about.topright, canvas.theme.border)
        if opponent := self._opponents.get(self._stop):
            upper, lower = (inset(about, 24, 0).move(0, down) for down in (-11, 12))
            results = f"You: {opponent.results if any(opponent.results) else 'no rated games'}"
            canvas.text(messages.level_and_nickname(opponent.spec), upper.midleft, BOLD.sized(17))
            canvas.text(f"Rating {opponent.elo}", upper.midright, SMALL_BOLD, anchor="midright")
            lower.w -= canvas.text(results, lower.midright, SMALL, muted, "midright").w + 12
            canvas.text(opponent.summary, lower.midleft, SMALL.sized(14), muted, width=lower.w)

    def _choose(self, stop: str) -> None:
        if stop != self._stop:
            self._set("opponent")("alphabeta" if stop == ALGORITHM else stop)


class FriendsForm(PlayersForm):
    """Two names, and how long a match."""

    def __init__(self, app: Context, play: Callable[[], object]) -> None:
        super().__init__(app)
        self._play = play
        # As typed: the settings hold them tidied, which would eat a space at the end.
        self._typed = {key: getattr(app.settings, key) for key in ("first_name", "second_name")}

    def widgets(self, rect: FRect) -> list[Widget]:
        app, settings = self._app, self._app.settings
        *seats, games = self._places(rect)
        names = {each.name: each.name for each in app.services.profiles.all}
        fields, lists = list[Widget](), list[Widget]()
        for key, seat, placeholder in zip(self._typed, seats, settings.friends, strict=True):
            place, on_type = _part(seat, 132, 42), partial(self._type, key)
            if len(names) > 1:
                corner, place = cut_right(place, 32, 4)
                pick = select(app, corner, names, "", on_type, f"{key} list")
                lists.append(replace(pick, tip="Choose one of the players here"))
            field = TextField(place, self._typed[key], on_type, name=key, longest=LONGEST_NAME)
            submit = partial(self._submit, key)
            fields.append(replace(field, placeholder=placeholder, on_submit=submit))
        widgets = fields + lists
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
            clock = select(app, place, clocks, settings.second_clock, choose, "second_clock")
            widgets.append(clock)
        return widgets

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        settings, muted = self._app.settings, canvas.theme.muted
        first, second, games = self._places(rect)
        for color, seat in zip(Color, (first, second), strict=True):
            draw_disc(canvas, (seat.centerx, seat.y + 46), 46, color)
            caption = f"{color} in game 1" if settings.best_of > 1 else str(color)
            canvas.text(caption, (seat.centerx, seat.y + 112), SMALL, muted, "center")
        wins, draws, losses = self._app.services.progress.games.head_to_head(*settings.friends)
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

    def _submit(self, key: str) -> None:
        first, second = self._typed.values()
        if key == "first_name" and first and not second:
            self._app.focus("second_name")
        else:
            self._play()

    def _places(self, rect: FRect) -> list[FRect]:
        """Each friend's seat, and the row for the match's length."""
        form = centred(rect, 540, 340)
        return [*columns(_part(form, 0, 216), 1, 1, gap=40), _part(form, 256, 42)]


def _part(rect: FRect, down: float, height: float) -> FRect:
    return FRect(rect.x, rect.y + down, rect.w, height)


class EnginesForm(PlayersForm):
    """An engine for each colour."""

    _KEYS = ("black_engine", "white_engine")
    start_label = "Watch"

    def widgets(self, rect: FRect) -> list[Widget]:
        everyone = {_A_LEVEL: "One of the ladder"} | self._algorithms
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
