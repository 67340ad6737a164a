"""Many games reviewed one after another: a player's, a tournament's, or the user's own."""

from othello.app.library import Library, LibraryRow
from othello.app.services import Services
from othello.coach.review.report.page import game_section, web_page
from othello.coach.review.session import ReviewSession
from othello.coach.review.tournament import ReviewedGame, ReviewedPlayer, ReviewTotals
from othello.model import Color, OthelloError

OPPONENTS = "Opponents"


class Series:
    """The reviews of a list of games, as far as they have got.

    `results[n]` is the review of `entries[n]`, or why there is none.
    `sides` sets `player` against their opponents or, with no player, Black against White.
    """

    def __init__(self, services: Services, library: Library) -> None:
        self.entries = library.games(services.saves)
        self.player = library.player
        self.results: list[ReviewedGame | str] = []
        self.sides = ReviewedPlayer(), ReviewedPlayer()
        self._services = services
        self._session: ReviewSession | None = None

    @property
    def side_names(self) -> tuple[str, str]:
        return (self.player, OPPONENTS) if self.player else (str(Color.BLACK), str(Color.WHITE))

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.entries)

    @property
    def error(self) -> str:
        return self._session.error if self._session else ""

    @property
    def games(self) -> list[ReviewedGame]:
        return [each for each in self.results if isinstance(each, ReviewedGame)]

    def update(self) -> bool:
        """Keep the analyst busy. True if there is another result, or an error to show."""
        if self.finished or self.error:
            return False
        entry = self.entries[len(self.results)]
        if self._session is None:
            try:
                opened = entry.game(self._services.saves)
                self._session = ReviewSession(self._services, opened, quick=True)
            except OthelloError as error:
                self.results.append(str(error))
                return True
        self._session.update()
        if not self._session.finished:
            return bool(self.error)
        game, self._session = self._session.reviewed_game(entry.number), None
        self.results.append(game)
        for side, color in zip(self.sides, self.colors(entry), strict=True):
            side.add(game, color)
        return True

    def suspend(self) -> None:
        """Stop work and save. The next `update` carries on."""
        if self._session:
            self._session.suspend()

    def colors(self, entry: LibraryRow) -> tuple[Color, Color]:
        """What each of the two `sides` played in this game."""
        first = Color.WHITE if self.player and entry.black != self.player else Color.BLACK
        return first, first.other

    def page(self, title: str) -> str:
        """The games that have been reviewed so far, as a web page."""
        games, standings = self.games, ReviewTotals()
        for game in games:
            standings.add(game)
        return web_page(title, standings.ranked(), [*map(game_section, games)])
