"""A finished game summed up: how it went, what it did to the record, and what to offer next."""

from dataclasses import dataclass
from enum import Enum, auto

from othello.app import messages
from othello.app.controller import Controller
from othello.app.match import BestOf
from othello.app.setup import Setup, opponent_name
from othello.coach.progress.results import GameRecord, Opponent, RatedGame
from othello.formats.wording import with_minus
from othello.model.outcome import Outcome
from othello.players.adaptive import ADAPTIVE, ladder_rating


class Ending(Enum):
    """How it went for whoever is at the screen."""

    WON = auto()  # by the human, or by either of two
    LOST = auto()
    DRAWN = auto()
    WATCHED = auto()  # an engine beat another, or it is someone else's game


class NextStep(Enum):
    NEXT_GAME = auto()  # of the match
    SCORECARD = auto()  # of a match that has ended
    NEW_OPPONENT = auto()
    REVIEW = auto()
    REMATCH = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSummary:
    """Each text is a phrase or a sentence, and is empty where it does not apply."""

    outcome: Outcome
    ending: Ending
    headline: str  # `You win`; at the end of a match, `Ann wins the match 2-1`
    how: str  # `The board is full.`
    match: str  # `Ann leads 2-1`; at the end of a match, `Game 3: Ann wins`
    record: str  # the results against this opponent or friend, or why the game is not rated
    won_match: bool  # this game decided a match of several for its winner
    rated: RatedGame | None  # with the rating `before` and `after`
    first_win: str  # `Your first win over Level 3`
    no_star: str  # why this is not the first win, though the opponent has not been beaten before
    step: NextStep
    opponent: Opponent | None  # another to try: a stronger after a win, a weaker after losses

    @property
    def score(self) -> str:
        return messages.winner_first(self.outcome)

    @property
    def ended_match(self) -> bool:
        """Whether the headline has a match's score, and not this game's."""
        return self.step is NextStep.SCORECARD

    @property
    def rating(self) -> str:
        """`Your rating: 1040 (+12)`."""
        if (game := self.rated) is None:
            return ""
        if not game.after.placed:
            return messages.placing(game.after)
        if not game.before.placed:
            return f"Your first rating: {game.after.value}"
        change = with_minus(f"{game.after.value - game.before.value:+}")
        return f"Your rating: {game.after.value} ({change})"

    @property
    def achievement(self) -> str:
        """A first win, or how a match stands that the headline does not tell of."""
        return self.first_win or ("" if self.won_match else self.match)


def summarize(controller: Controller) -> GameSummary | None:
    """`None` unless the game's end is on the board."""
    setup, outcome = controller.setup, controller.game.outcome
    if outcome is None:
        return None
    record, counts = controller.services.progress.games, controller.assistance.loss_counts
    ending = _ending(controller, outcome)
    opponent = _other_opponent(record, setup, ending)
    headline, match = messages.verdict(controller), messages.match_standing(setup, outcome)
    goes_on = controller.between_games
    if setup.match and match and not goes_on:
        headline, match = match, f"Game {setup.match.number}: {headline}"
    if goes_on:
        step, opponent = NextStep.NEXT_GAME, None
    elif match:
        step = NextStep.SCORECARD
    elif (ending is Ending.LOST or setup.study) and controller.game.moves:
        step = NextStep.REVIEW
    else:
        step = NextStep.NEW_OPPONENT if opponent else NextStep.REMATCH
    rated, first_win = record.game(controller.slot.name) if counts else None, ""
    if rated and rated.first_win and setup.you:
        first_win = f"Your first win over {setup.name(setup.you.other)}"
    return GameSummary(
        outcome=outcome,
        ending=ending,
        headline=headline,
        how=messages.how_it_ended(controller),
        match=match,
        won_match=_decided_the_match(setup.match, outcome),
        record=_in_the_record(controller, record),
        no_star=_why_no_star(controller, record, ending),
        rated=rated,
        first_win=first_win,
        step=step,
        opponent=opponent,
    )


def _decided_the_match(match: BestOf | None, outcome: Outcome) -> bool:
    if match is None or match.games == 1 or outcome.winner is None or match.goes_on_after(outcome):
        return False
    return match.points(outcome.winner, outcome) > match.points(outcome.winner.other, outcome)


def _ending(controller: Controller, outcome: Outcome) -> Ending:
    setup = controller.setup
    if outcome.winner is None:
        return Ending.DRAWN
    if setup.study or not setup.humans:
        return Ending.WATCHED
    return Ending.WON if setup.is_human(outcome.winner) else Ending.LOST


def _other_opponent(record: GameRecord, setup: Setup, ending: Ending) -> Opponent | None:
    """The record decides, as it does on the first screen. A win with help is not in it."""
    if (played := setup.opponent) is None or played.startswith(ADAPTIVE):
        return None
    suited, elo = record.suited(), ladder_rating(played) or 0
    if ending is Ending.WON and suited.elo > elo:
        return suited
    return suited if ending is Ending.LOST and suited.elo < elo else None


def _in_the_record(controller: Controller, record: GameRecord) -> str:
    setup, assistance = controller.setup, controller.assistance
    if setup.friends:
        return messages.friends_so_far(controller)
    if setup.opponent and assistance.loss_counts and record.game(controller.slot.name):
        name = opponent_name(setup.opponent.partition(":")[0])
        return f"Against {name}: {record.results(setup.opponent)}"
    return assistance.status


def _why_no_star(controller: Controller, record: GameRecord, ending: Ending) -> str:
    setup = controller.setup
    unbeaten = any(each.spec == setup.opponent and not each.beaten for each in record.opponents())
    if ending is Ending.WON and setup.helped and unbeaten:
        return "Only a win without help earns a star"
    return ""
