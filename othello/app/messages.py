"""What both interfaces say about the state of a game."""

from enum import Enum, auto
from pathlib import Path

from othello.app.characters import character_of
from othello.app.controller import Controller
from othello.app.settings import NO_CLOCK, Settings
from othello.app.setup import Setup, opponent_name, player_name, player_notice
from othello.app.storage.saves import SavedGame
from othello.coach.openings import opening_name
from othello.coach.progress.rating import PLACING_GAMES, PlayerRating
from othello.coach.progress.results import GameRecord
from othello.engines.score import Kind, Score, Unit
from othello.files.folders import data_folder
from othello.files.writer import Writer
from othello.formats.wording import capitalised, counted
from othello.model import PASS, Color, Game, move_name
from othello.model.outcome import Outcome, Termination

LOW_ON_TIME = 15  # seconds, from which a clock is shown in red


def sentence(error: object) -> str:
    """An error's message as it is shown: with a capital and a full stop."""
    text = str(error).strip()
    first = text.split(" ", 1)[0]
    if first.rstrip(":,").isalpha():  # not a square or a file name
        text = capitalised(text)
    return text if text.endswith((".", "?", "!")) else text + "."


def unsaved(writer: Writer) -> str:
    """Empty unless a game or some progress is not on the disk."""
    return writer.cause and f"Your latest games and progress are not saved: {writer.cause}."


def saved_elsewhere(place: Path) -> str:
    return f"Saved in {place}. To have it all back, copy what is in it to {data_folder()}."


def side_name(controller: Controller, color: Color) -> str:
    """A name from the game's record when studying it, or else the player's."""
    info, setup = controller.game.info, controller.setup
    recorded = info.black if color is Color.BLACK else info.white
    return recorded if setup.study and recorded else setup.name(color)


def verdict(controller: Controller) -> str:
    """`You win`, `Hard wins`, `Draw`: whatever fits who was playing."""
    outcome, setup = controller.game.outcome, controller.setup
    if outcome is None or outcome.winner is None:
        return "Draw" if outcome else ""
    if outcome.winner is setup.you:
        return "You win"
    name = side_name(controller, outcome.winner)
    if name == side_name(controller, outcome.winner.other):
        name = str(outcome.winner)
    return f"{name} wins"


def how_it_ended(controller: Controller) -> str:
    """Why the game is over, and the disc count whenever it is not the official score."""
    outcome, position = controller.game.outcome, controller.game.position
    if outcome is None:
        return ""
    loser = outcome.winner.other if outcome.winner else position.turn
    setup = controller.setup
    name = setup.name(loser) if setup.match else str(loser)
    who = "You" if loser is setup.you else name
    why = {
        Termination.FULL_BOARD: "The board is full.",
        Termination.NO_MOVES: "Neither side can move.",
        Termination.WIPE_OUT: f"{name} has no discs left.",
        Termination.RESIGNATION: f"{who} resigned.",
        Termination.TIME: f"{who} ran out of time.",
        Termination.FORFEIT: f"{who} forfeited.",
    }[outcome.termination]
    black, white = map(position.count, (Color.BLACK, Color.WHITE))
    if (black, white) == (outcome.black, outcome.white):
        return why
    discs = f"Black has {counted(black, 'disc')} and White {white}"
    if outcome.termination is Termination.WIPE_OUT:
        discs = f"{outcome.winner} has {black + white}"
    if controller.game.node.conceded:
        return f"{why} {discs}."
    return f"{why} {discs}; empty squares {'go to the winner' if outcome.winner else 'are shared'}."


def whose_turn(controller: Controller) -> str:
    turn, setup = controller.game.position.turn, controller.setup
    if controller.paused:
        return "Paused"
    if controller.browsing or len(setup.humans) == 2:
        return f"{setup.name(turn) if setup.friends else turn} to move"
    return "Your move" if turn is setup.you else f"{setup.name(turn)} is thinking…"


def occasion(game: Game) -> str:
    """Where and when a game from a file was played."""
    info = game.info
    return " · ".join(filter(None, (info.event or info.site, info.date)))


def opening_caption(game: Game) -> str:
    """`Tiger opening`, or nothing if the game has not passed through a named one."""
    name = opening_name(node.position for node in game.node.path())
    return name and f"{name} opening"


def assessment(black_score: Score) -> str:
    """A score in words. Only a proof says that a side wins."""
    leader = Color.BLACK if black_score.value > 0 else Color.WHITE
    lead = abs(black_score.value)
    if black_score.kind is Kind.EXACT:
        return f"{leader} wins by {lead:g}" if lead else "A draw with best play"
    if black_score.kind is (Kind.LOWER if leader is Color.BLACK else Kind.UPPER) and lead:
        return f"{leader} wins by at least {lead:g}"
    if black_score.kind is not Kind.ESTIMATE:
        return f"Black's result is {black_score}"
    if lead < 0.5:
        return "Forecast: about even"
    amount = f"{lead:.1f}" if black_score.unit is Unit.DISCS else f"{lead:.0f}"
    unit = black_score.unit.value.removesuffix("s" if amount == "1" else "")
    return f"Forecast: {leader} by about {amount} {unit}"


def player_notices(controller: Controller) -> list[str]:
    specs = dict.fromkeys((controller.setup.black, controller.setup.white))
    return list(filter(None, (player_notice(spec, controller.game.size) for spec in specs)))


def describe_choice(settings: Settings) -> str:
    """The game that the menu would start, in a line."""
    side = "a random colour" if settings.color == "random" else settings.color.capitalize()
    names = settings.first_name, settings.second_name
    who = {
        "computer": f"Play {opponent_name(settings.opponent)} as {side}",
        "friend": f"Play {' against '.join(names)}" if all(names) else "Play a friend",
        "watch": f"Watch {player_name(settings.black_engine)} play "
        f"{player_name(settings.white_engine)}",
    }[settings.mode]
    games = f", best of {settings.best_of}" * (settings.mode == "friend" and settings.best_of > 1)
    return f"{who} on {describe_board(settings)}{games}"


def describe_board(settings: Settings) -> str:
    """The size, the clocks and any handicap: `8×8, 5m v 10m, 2 corners for you`."""
    parts = [f"{settings.size}×{settings.size}"]
    if settings.time_control:
        second = settings.second_time_control if settings.mode == "friend" else None
        parts.append(f"{settings.clock} v {second}" if second else settings.clock)
    if settings.handicap:
        parts.append(describe_handicap(settings, settings.handicap))
    return ", ".join(parts)


def describe_handicap(settings: Settings, corners: int) -> str:
    """`2 corners for Ann`. A negative number of `corners` is for the second player."""
    sides = {
        "computer": ("you", "the computer"),
        "friend": settings.friends,
        "watch": ("Black", "White"),
    }[settings.mode]
    return f"{counted(abs(corners), 'corner')} for {sides[corners < 0]}"


def clock_label(clock: str) -> str:
    """A clock's setting in words: `5 min + 3 s`."""
    if clock == NO_CLOCK:
        return "No clock"
    return clock.replace("m", " min").replace("s", " s").replace("+", " + ")


def describe_saved(saved: SavedGame) -> str:
    setup, game = saved.setup, saved.game
    who = "two players"
    if setup.you:
        who = f"against {setup.name(setup.you.other)}"
    elif not setup.humans or setup.name(Color.BLACK) != str(Color.BLACK):
        who = f"{setup.name(Color.BLACK)} against {setup.name(Color.WHITE)}"
    if setup.match and setup.match.games > 1:
        outcome = saved.reached.outcome
        game_number = setup.match.number + bool(outcome)
        return f"{who}, game {game_number} of {setup.match.games}. {match_standing(setup, outcome)}"
    return f"{who}, move {game.discs_placed() + 1}"


def match_standing(setup: Setup, outcome: Outcome | None) -> str:
    """The score of a match of several games, with this game's `outcome`: `Ann leads 2-1`."""
    match = setup.match
    if match is None or match.games == 1:
        return ""
    ahead = max(Color, key=lambda color: match.points(color, outcome))
    most, least = (match.points(color, outcome) for color in (ahead, ahead.other))
    score, name = f"{most:g}-{least:g}", setup.name(ahead)
    you = ahead is setup.you and not setup.given_name(ahead)
    if outcome and not match.goes_on_after(outcome):
        if most == least:
            return f"The match is drawn {score}"
        return f"You win the match {score}" if you else f"{name} wins the match {score}"
    if most == least:
        return f"The match is level at {score}"
    return f"You lead {score}" if you else f"{name} leads {score}"


def match_progress(setup: Setup) -> str:
    """`Game 2 of 5`, or nothing in a single game."""
    match = setup.match
    return f"Game {match.number} of {match.games}" if match and match.games > 1 else ""


def head_to_head(record: GameRecord, name: str, other: str) -> str:
    """How two friends stand over all their games. Empty if they have played none."""
    wins, draws, losses = results = record.head_to_head(name, other)
    if not any(results):
        return ""
    drawn = f", {draws} drawn" if draws else ""
    first, second = f"{name} {wins}", f"{other} {losses}"
    first, second = (second, first) if losses > wins else (first, second)
    return f"All-time score: {first}, {second}{drawn}"


def friends_so_far(controller: Controller) -> str:
    """The head-to-head of a game's two friends, if it says more than their match's score does."""
    setup, record = controller.setup, controller.services.progress.games
    assert setup.match is not None
    names = setup.name(setup.match.first_color), setup.name(setup.match.first_color.other)
    in_this_match = len(setup.match.margins) + controller.finished
    return head_to_head(record, *names) if sum(record.head_to_head(*names)) > in_this_match else ""


class Tone(Enum):
    ERROR = auto()
    WARNING = auto()
    HINT = auto()
    NEWS = auto()
    QUIET = auto()


def news(controller: Controller, directions: str = "") -> tuple[str, Tone]:
    """The one thing most worth saying beside a game that is going on."""
    assistance = controller.assistance
    usual = directions or assistance.legend or last_search(controller) or friends_move(controller)
    in_order = (
        (controller.error and sentence(controller.error), Tone.ERROR),
        (assistance.warning and f"{assistance.warning} Play it again to confirm.", Tone.WARNING),
        ("Thinking of a hint…" * assistance.awaits_hint, Tone.NEWS),
        (assistance.hint.text if assistance.hint else "", Tone.HINT),
        (controller.notice or remark(controller), Tone.NEWS),
    )
    return next((each for each in in_order if each[0]), (usual, Tone.QUIET))


def last_search(controller: Controller) -> str:
    """What the engine's last move cost, credited to the search that really ran."""
    search, node, setup = controller.last_search, controller.game.node, controller.setup
    if not (search and search.result and node.parent and node.parent.position == search.position):
        return ""
    result, color = search.result, search.position.turn
    name, move = setup.name(color), move_name(node.move, node.position.size)
    if result.reason:
        return f"{name} played {move}: {result.reason}."
    if result.nodes <= 1:
        return f"{name} played {move}."
    if search.spec == setup.spec(color):
        if result.depth == 1 and result.nodes == len(search.position.legal_moves()) + 1:
            return f"{name} played {move} after trying {counted(result.nodes - 1, 'move')}."
        return f"{name} played {move} after looking at {result.nodes:,} positions."
    searcher = player_name(search.spec)
    return f"{name} played {move}. {searcher} looked at {result.nodes:,} positions for it."


def friends_move(controller: Controller) -> str:
    """`Ann played f5.`, so that a friend who looked away can find it."""
    node, setup = controller.game.node, controller.setup
    if not (setup.friends and node.parent) or node.move == PASS:
        return ""
    before = node.parent.position
    return f"{setup.name(before.turn)} played {before.move_name(node.move)}."


def clock_text(seconds: float) -> str:
    """`4:31`, and tenths once under ten seconds: `0:07.3`."""
    if seconds < 10:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def winner_first(outcome: Outcome) -> str:
    """The official score with the larger number first: `40-24`."""
    return f"{max(outcome.black, outcome.white)}-{min(outcome.black, outcome.white)}"


def placing(rating: PlayerRating) -> str:
    """In place of a rating that rests on too few games."""
    return f"Your rating comes after {counted(PLACING_GAMES - rating.games, 'more game')}"


def level_and_nickname(spec: str) -> str:
    """`Level 1 (Sprout)`, or only the name of a player that is not on the ladder."""
    character, name = character_of(spec), opponent_name(spec)
    return f"{name} ({character.nickname})" if character else name


def remark(controller: Controller) -> str:
    you = controller.setup.you
    character = character_of(controller.setup.spec(you.other)) if you else None
    return f"{character.nickname}: “{controller.remark}”" if character and controller.remark else ""
