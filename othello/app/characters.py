"""The built-in opponents as characters: their nicknames, their openings and their remarks."""

import random
from typing import Final, NamedTuple

from othello.coach.openings import named_moves, opening_name
from othello.engines import Result
from othello.engines.events import Variation
from othello.engines.master.book import book_values
from othello.model import PASS, Position
from othello.model.game import Node

OPENING_MOVES: Final = 6  # of both sides, in which a character may follow a named opening
OPENING_MARGIN: Final = 2.0  # discs below the book's best that such a move may be
REMARK_GAP: Final = 14  # moves between remarks, at the least


class Character(NamedTuple):
    """The beginners know no openings: their random errors vary their games enough."""

    nickname: str  # in lower case, also the name of its emblem
    knows_openings: bool = True


CHARACTERS: Final = {
    "level1": Character("Sprout", knows_openings=False),
    "easy": Character("Snowball", knows_openings=False),
    "level2": Character("Magnet", knows_openings=False),
    "level3": Character("Shield", knows_openings=False),
    "medium": Character("Compass"),
    "level4": Character("Echo", knows_openings=False),
    "level5": Character("Cobweb"),
    "hard": Character("Lookout"),
    "level6": Character("Arrow"),
    "level7": Character("Comet"),
    "level8": Character("Hourglass"),
    "level9": Character("Diamond"),
    "level10": Character("Summit"),
    "adaptive": Character("Mirror", knows_openings=False),
}


def character_of(spec: str) -> Character | None:
    return CHARACTERS.get(spec.partition(":")[0])


def opening_move(spec: str, position: Position, seed: int) -> Result | None:
    """A sound move from a named opening, in place of a search. Much-played lines come oftener."""
    character, early = character_of(spec), position.empties > 60 - OPENING_MOVES
    named = named_moves(position) if character and character.knows_openings and early else {}
    if not (named and (book := book_values(position))):
        return None
    least = book.lines[0].score.value - OPENING_MARGIN
    sound = [line for line in book.lines if line.moves[0] in named and line.score.value >= least]
    if not sound:
        return None
    weights = [named[line.moves[0]] ** 0.5 for line in sound]  # so that rare lines are seen too
    [line] = random.Random(f"{seed} {position}").choices(sound, weights)
    name = opening_name([position.play(line.moves[0])])
    reason = f"the {name} opening, from memory" if name else "an opening move, from memory"
    lines = line, *(other for other in sound if other is not line)
    return Result(lines=tuple(Variation(e.moves[:1], e.score) for e in lines), reason=reason)


class Remarks:
    """What an opponent says now and then, all of it true of the searches that it ran.

    In a rated game it speaks only of moves that have been made, and never of a value.
    """

    def __init__(self) -> None:
        self._last: tuple[Node, Result] | None = None  # its previous move, and the search for it
        self._foreseen = 0  # of the player's moves, in a row
        self._spoke_at = 0
        self._said: set[str] = set()

    def after(self, node: Node, result: Result, *, rated: bool) -> str:
        """The remark on its move to `node`, which is usually none."""
        remarks, self._last = self._possible(node, result, rated), (node, result)
        number = len(node.path())
        for kind, text in remarks.items():
            if kind not in self._said and number - self._spoke_at >= REMARK_GAP:
                self._said.add(kind)
                self._spoke_at = number
                return text
        return ""

    def _possible(self, node: Node, result: Result, rated: bool) -> dict[str, str]:
        """By kind, the most interesting first."""
        assert node.parent is not None
        yours, name, remarks = node.parent, node.position.move_name, {}
        if not rated and result.score.is_exact and result.score.value > 0 and result.depth > 1:
            remarks["solved"] = f"I can see to the end: I win by {result.score.value:g}."
        before, search = self._last or (None, None)
        if search and yours.parent is before and len(search.pv) > 1 and yours.move != PASS:
            self._foreseen = self._foreseen + 1 if search.pv[1] == yours.move else 0
            if not self._foreseen:
                remarks["surprise"] = f"I did not expect {name(yours.move)}."
            elif self._foreseen >= 3:
                remarks["foreseen"] = f"I saw your last {self._foreseen} moves coming."
        choices = len(yours.position.legal_moves())
        if choices == 1:
            remarks["forced"] = f"You left me only {name(node.move)}."
        elif result.depth == 1 and not result.score.is_exact:
            remarks["shallow"] = f"I tried {choices} moves, and never looked at your reply."
        elif result.nodes > 100:
            remarks["work"] = f"I looked at {result.nodes:,} positions for that one."
        return remarks
