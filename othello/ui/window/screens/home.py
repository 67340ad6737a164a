"""The first screen: one click to play, and how far the player has come."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect

from othello.app import messages, new_game
from othello.app.characters import character_of
from othello.app.controller import Controller
from othello.app.profiles import Profile
from othello.app.settings import Settings
from othello.app.setup import opponent_name
from othello.app.storage.saves import SavedGame
from othello.coach.progress.rating import PLACING_GAMES
from othello.formats.wording import capitalised, counted
from othello.model import Color, Game, Position
from othello.ui.window import destinations as to
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, centred, cut_bottom, cut_left, cut_top, grid, rows
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.theme import BODY, BOLD, DISPLAY, GAP, HEADER, PAD
from othello.ui.window.kit.widgets import Button, Segmented, Tile, Widget, icon_button
from othello.ui.window.opening import start_game
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import Grid, Marks, draw_board

FIRST_LOOK = 0.1  # seconds that the first frame may wait for a game to continue
READ_EACH_FRAME = 0.03  # seconds


class HomeLayout(NamedTuple):
    board: FRect
    title: FRect
    primary: FRect
    ways: list[FRect]  # of playing, and of studying
    tiles: list[FRect]


def home_layout(body: FRect) -> HomeLayout:
    if body.w < 750 or body.h > body.w:
        whole = centred(body, body.w, 704)
        title, rest = cut_top(whole, 76, PAD)
        strip, rest = cut_bottom(rest, 136, PAD)
        tiles = grid(strip, 6, 3)
        side = min(rest.h, rest.w - 290)
        board, column = cut_left(centred(rest, rest.w, max(side, 310)), side, PAD)
    else:
        side = min(body.h - 68 - 24, body.w - 350)
        whole = centred(body, side + 48 + 400, side + 68 + PAD)
        strip, rest = cut_bottom(whole, 68, PAD)
        tiles = grid(strip, 6, 6)
        board, column = cut_left(rest, side, 48 if whole.w > 900 else 24)
        title, column = cut_top(centred(column, column.w, 440), 96, PAD)
    primary, column = cut_top(column, column.h * 0.21, PAD)
    return HomeLayout(centred(board, side, side), title, primary, rows(column, 1, 1, 1, 1), tiles)


class HomeScreen(Screen):
    arrows_move_focus = True

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self._saved: SavedGame | None = None
        self._search: Iterator[SavedGame | None] = iter(())
        self._loading = True
        self._lessons = self._puzzle = self._rating = self._run = ""
        self._streak = 0
        self._course_done = 0.0

    @property
    def layout(self) -> HomeLayout:
        return home_layout(self.body)

    @property
    def shown_game(self) -> Game:
        return self._saved.game if self._saved else Game(self._position)

    def enter(self) -> None:
        self._saved, self._search = None, self.app.services.saves.find_unfinished()
        self._look_for_unfinished(FIRST_LOOK)
        self._loading = True
        self.update()

    def update(self) -> bool:
        """A very long record, or folder of games, is read a little in each frame."""
        return self._look_for_unfinished(READ_EACH_FRAME) | self._read_progress()

    def _look_for_unfinished(self, seconds: float) -> bool:
        deadline = time.perf_counter() + seconds
        for saved in self._search:
            self._saved = None if saved and saved.set_aside else saved
            if saved or time.perf_counter() > deadline:
                return saved is not None
        return False

    def _read_progress(self) -> bool:
        if not self._loading:
            self.app.services.progress.training.load(READ_EACH_FRAME)
        if not (self._loading and self.app.services.progress.games.load(READ_EACH_FRAME)):
            return False
        progress, self._loading = self.app.services.progress, False
        rating, (done, lessons) = progress.games.rating, progress.training.course
        to_play = counted(PLACING_GAMES - rating.games, "game")
        self._rating = str(rating) if rating.placed else f"After {to_play}"
        self._lessons = f"{done} of {lessons} lessons" if done else "Start here"
        self._course_done = done / lessons
        self._streak, best = progress.training.streak(), progress.training.best_run
        self._puzzle = "Solved" if progress.training.daily_solved() else "Not solved yet"
        self._run = f"Your best: {best}" if best else "Three minutes"
        return True

    def widgets(self) -> list[Widget]:
        layout = self.layout

        def go(destination: to.Destination) -> Callable[[], None]:
            return partial(self.app.go, destination)

        computer, friend = go(to.ToNewGame("computer")), go(to.ToNewGame("friend"))
        study = go(to.ToAnalysis(Game(), "explorer", scratch=True))
        entries = [
            ("Play the computer", "Choose an opponent", "computer", "play_computer", computer),
            ("Play a friend", "A game or a match", "friends", "play_friend", friend),
            ("Watch it think", "See its search as you play", "eye", "watch", self._watch),
            ("Study", "Explore openings, and drill yours", "layers", "explore", study),
            ("Learn", self._lessons, "book", "learn", go(to.ToCourse())),
            ("Daily puzzle", self._puzzle, "target", "daily", go(to.ToPuzzles("daily"))),
            ("Puzzle run", self._run, "timer", "puzzle_run", go(to.ToTimedRun())),
            ("Rating", self._rating, "chart", "record", go(to.ToRecord())),
            ("Games", "Replay, review", "history", "games", go(to.ToHistory())),
            ("Search lab", "The algorithms", "tree", "search", go(to.ToLab())),
        ]
        places = [*layout.ways, *layout.tiles]
        tiles = {
            action: Tile(place, label, call, detail=detail, icon=icon, action=action)
            for place, (label, detail, icon, action, call) in zip(places, entries, strict=True)
        }
        tiles["learn"].progress = self._course_done or None
        return [self._primary(layout.primary), *tiles.values(), *self._profile_switch()]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {
            "start": self._start,
            "continue": self._continue,
            "puzzles": partial(self.app.go, to.ToPuzzles()),
            "edit": partial(self.app.go, to.ToEditor(self._position)),
        }

    def press(self, point: Point, button: int) -> None:
        """The board looks playable, so it is: a click on it begins, and may be the move too."""
        shown = self._position
        square = Grid(self.layout.board, shown.size).square_at(point)
        if button != 1 or square is None or not (self._saved or shown.flips(square)):
            return
        controller = self._start()
        if controller.human_to_move and controller.game.position == shown and shown.flips(square):
            controller.play(square)

    def draw(self, canvas: Canvas) -> None:
        layout, position = self.layout, self._position
        x, y = layout.title.topleft
        canvas.text("Othello", (x - 2, y + 24), DISPLAY)
        canvas.text("The game that shows its thinking.", (x, y + 64), BODY, canvas.theme.muted)
        if self._streak:
            days = f"{self._streak}-day streak"
            text = canvas.text(days, (layout.title.right, y + 28), BOLD, anchor="midright")
            canvas.icon("flame", (text.x - 14, y + 27), canvas.theme.warning, 22)
        reached = self._saved and self._saved.reached
        last = reached.last_placed() if reached and reached.position == position else None
        marks = Marks(legal=position.legal_squares(), last=last.move if last else None)
        draw_board(canvas, layout.board, position, marks)

    def _profile_switch(self) -> list[Widget]:
        """In the header, and only if several people play here. A long list goes into a menu."""
        services = self.app.services
        profiles, room = services.profiles.all, self.app.size[0] - 240
        names = {each: each.name for each in profiles}
        width = sum(min(180, 40 + 9 * len(name)) for name in names.values())
        place = FRect(PAD, GAP, width if width <= room else 220, HEADER - 2 * GAP)
        if width > room:
            return [select(self.app, place, names, services.profile, self._switch, "profile")]
        switch = Segmented(place, names, services.profile, self._switch, name="profile")
        beside = FRect(place.right + 4, place.y, place.h, place.h)
        add = partial(self.app.go, to.ToProfiles())
        more = icon_button(beside, "plus", "Add or rename a player", add)
        return [switch, more] if len(profiles) > 1 else []

    def _switch(self, profile: Profile) -> None:
        self.app.services.switch_profile(profile)
        self.enter()

    def _primary(self, rect: FRect) -> Button:
        if self._saved:
            label, detail = "Continue", capitalised(messages.describe_saved(self._saved))
        else:
            opponent, color = self._choice.opponent, self._choice.color
            label = f"Play {opponent_name(opponent)}"
            side = "Random colour" if color == "random" else f"You play {color.title()}"
            character = character_of(opponent)
            board = messages.describe_board(self._choice)
            detail = " · ".join(filter(None, (character and character.nickname, side, board)))
        return Button(rect, label, self._start, detail=detail, action="start", kind="primary")

    @property
    def _choice(self) -> Settings:
        """The game that one click starts."""
        return self.app.services.usual_game(record_is_read=not self._loading)

    @property
    def _position(self) -> Position:
        if self._saved:
            return new_game.continued_position(self._saved)
        you = Color.WHITE if self._choice.color == "white" else Color.BLACK
        return new_game.start_position(self._choice, you)

    def _start(self) -> Controller:
        if self._saved:
            return self._continue()
        self.app.services.settings_file.update(opponent=self._choice.opponent)
        setup = new_game.setup_from(self._choice, self.app.seed)
        return start_game(self.app, *new_game.fresh_game(self._choice, setup))

    def _continue(self) -> Controller:
        app = self.app
        saved = app.services.saves.latest()  # afresh, in case another copy has played on
        controller = new_game.continued(app.services, saved, app.now)
        app.go(to.ToGame(controller))
        return controller

    def _watch(self) -> None:
        start_game(self.app, *new_game.watch_it_think(self.app.seed, self._choice.size))
