"""The people who play here: adding one, and naming them."""

from functools import partial

from pygame import FRect

from othello.app.match import LONGEST_NAME
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, cut_right, cut_top, inset
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, BOLD
from othello.ui.window.kit.widgets import Button, Widget
from othello.ui.window.screen import Context, Screen

_ABOUT = (
    "Each player has their own games, rating, course, puzzles and repertoire. "
    "You switch between them with one click on the home screen."
)
_ROW = 40


class ProfilesScreen(Screen):
    title = "Players"

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self._typed = {"own": app.services.profile.name, "new": ""}

    def _layout(self) -> tuple[FRect, FRect, FRect, FRect]:
        card = centred(self.body, 560, 290)
        about, rest = cut_top(inset(card, 24), 2 * BODY.line, 52)
        own, rest = cut_top(rest, _ROW, 52)
        return card, about, own, cut_top(rest, _ROW)[0]

    def enter(self) -> None:
        self.app.focus("new")

    def leave(self) -> None:
        """A name that was typed is kept, unless it is no name or somebody else's."""
        name = " ".join(self._typed["own"].split())
        if name and not self.app.services.profiles.find(name):
            self._rename()

    def widgets(self) -> list[Widget]:
        _, _, own, new = self._layout()
        button, new = cut_right(new, 120)
        field = partial(TextField, longest=LONGEST_NAME)
        ready = bool(self._typed["new"].strip())
        return [
            field(own, self._typed["own"], partial(self._type, "own"), name="own",
                  on_submit=self._rename),
            field(new, self._typed["new"], partial(self._type, "new"), name="new",
                  placeholder="Their name", on_submit=self._add),
            Button(button, "Add", self._add, kind="primary", enabled=ready),
        ]  # fmt: skip

    def draw(self, canvas: Canvas) -> None:
        card, about, own, new = self._layout()
        canvas.panel(card)
        canvas.paragraph(_ABOUT, about, BODY, canvas.theme.muted)
        canvas.text("Your name", (own.x, own.y - 18), BOLD)
        canvas.text("Another player", (new.x, new.y - 18), BOLD)

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text

    def _rename(self) -> None:
        services = self.app.services
        services.switch_profile(services.profiles.rename(services.profile, self._typed["own"]))

    def _add(self) -> None:
        self.leave()
        added = self.app.services.profiles.find_or_add(self._typed["new"])
        self._typed["new"] = ""
        self.app.notify(f"{added.name} is added.")
