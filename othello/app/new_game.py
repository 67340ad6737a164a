"""From the choices on a menu, or from an earlier game, to a game and its players."""

import random
from collections.abc import Callable
from dataclasses import replace
from itertools import product

from othello.app.assistance import can_count
from othello.app.controller import Controller
from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.settings import Settings
from othello.app.setup import HUMAN, Aid, Help, Setup, canonical
from othello.app.storage.saves import SavedGame
from othello.coach.fair_starts import balanced_opening, handicap_start
from othello.model import Color, Game, Position

WATCHED = "alphabeta:depth=4"  # the shallowest search in which positions often repeat


def setup_from(settings: Settings, seed: int | None = None) -> Setup:
    setup = Setup(time=settings.time_control)
    if seed is not None:
        setup = replace(setup, seed=seed)
    if settings.mode == "watch":
        black, white = canonical(settings.black_engine), canonical(settings.white_engine)
        return replace(setup, black=black, white=white)
    if settings.mode == "friend":
        match = BestOf((settings.first_name, settings.second_name), settings.best_of)
        return replace(setup, match=match, white_time=settings.second_time_control)
    color = settings.color
    if color == "random":
        color = random.Random(setup.seed).choice(("black", "white"))
    sides = HUMAN, canonical(settings.opponent)
    black, white = sides if color == "black" else reversed(sides)
    return replace(setup, black=black, white=white)


def start_position(settings: Settings, you: Color) -> Position:
    favoured = you if settings.handicap > 0 else you.other
    return handicap_start(settings.size, favoured, abs(settings.handicap))


def fresh_game(settings: Settings, setup: Setup) -> tuple[Game, Setup]:
    """The start that the settings ask for."""
    return _from_start(start_position(settings, setup.you or Color.BLACK), settings, setup)


def watch_it_think(seed: int | None = None, size: int = 8) -> tuple[Game, Setup]:
    """A game against a four-ply search, with its thinking shown."""
    setup = Setup(white=WATCHED, aids=frozenset([Aid.PANEL]), helped=Help.WATCHING)
    return Game(Position.start(size)), setup if seed is None else replace(setup, seed=seed)


def play_again(
    controller: Controller, *, swap: bool, opponent: str | None = None
) -> tuple[Game, Setup]:
    """A new game or match like this one, perhaps with colours swapped or another opponent."""
    old = controller.setup
    setup = replace(old.swapped() if swap else old, study=False, rating=None)
    if old.match:
        setup = replace(setup, match=old.match.again(Color.WHITE if swap else Color.BLACK))
    if opponent and setup.you:
        setup = setup.with_player(setup.you.other, opponent)
    if opponent or old.helped is not Help.WATCHING:
        setup = replace(setup, helped=None, aids=frozenset(), depth=None, deepened=False)
    return _like(controller, setup, swap=swap)


def from_position(controller: Controller, position: Position) -> tuple[Game, Setup]:
    """The same players, from a position that was set up. Such a game is never rated."""
    return Game(position), replace(play_again(controller, swap=False)[1], rated=False)


def continued(
    services: Services, saved: SavedGame, now: Callable[[], float] | None = None
) -> Controller:
    """What Continue opens: the game as it was left or, between a match's games, the next one."""
    controller = Controller.resume(services, saved, now)
    return next_game(controller) if controller.between_games else controller


def continued_position(saved: SavedGame) -> Position:
    """The board to show beside Continue. It is empty while its clocks are stopped."""
    start = saved.game.root.position
    if saved.reached.outcome:
        return _swapped_start(start) or start
    return Position.from_discs(start.size, 0, 0) if saved.setup.time else saved.reached.position


def next_game(controller: Controller) -> Controller:
    """The game of the match that follows this finished one: as it was left, if it has begun."""
    services, old, now = controller.services, controller.setup, controller.now
    assert old.match is not None and controller.outcome is not None
    if following := services.saves.games_of(old.match).get(old.match.number + 1):
        return Controller.resume(services, services.saves.load(following), now)
    setup = replace(old.swapped(), match=old.match.after(controller.outcome), helped=None)
    setup = replace(setup, depth=None, deepened=False)
    return Controller(services, *_like(controller, setup, swap=True), now)


def _like(controller: Controller, setup: Setup, *, swap: bool) -> tuple[Game, Setup]:
    """The same start, with new ties."""
    start, setup = controller.game.root.position, replace(setup, seed=setup.seed + 1, rated=False)
    if swapped := _swapped_start(start):
        return _from_start(swapped if swap else start, controller.services.settings, setup)
    return Game(start), setup


def _swapped_start(start: Position) -> Position | None:
    """A handicap belongs to a player, and follows them. `None` for a board that was set up."""
    for color, corners in product(Color, range(5)):
        if start == handicap_start(start.size, color, corners):
            return handicap_start(start.size, color.other, corners)
    return None


def _from_start(start: Position, settings: Settings, setup: Setup) -> tuple[Game, Setup]:
    game, watching = Game(start), setup.helped is Help.WATCHING
    if settings.opening == "balanced" and start == Position.start(start.size) and not watching:
        game.replay(balanced_opening(start.size, setup.seed))
    return game, replace(setup, rated=can_count(game, setup) and not watching)


def continuation(game: Game) -> Game:
    """A new game with the moves so far, to be played on without touching the old one."""
    return Game.from_moves(game.moves, game.root.position)
