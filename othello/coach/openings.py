"""The names of well-known openings. Positions are what is looked up, so transpositions count."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from othello.model import Game, Move, Position
from othello.model.geometry import symmetries

# Every game can be turned so that it begins with f5.
OPENINGS: Final = {
    "Perpendicular": "f5d6",
    "Tiger": "f5d6c3d3c4",
    "Aubrey": "f5d6c3d3c4b3",
    "Rose-Bill": "f5d6c3d3c4f4c5b3c2",
    "Central Rose-Bill": "f5d6c3d3c4f4c5b3c2b4",
    "Nicolet": "f5d6c3d3c4f4c5b3c2e3",
    "Tamenori": "f5d6c3d3c4f4c5b3c2e6",
    "Grand Central": "f5d6c3d3c4f4c5b4",
    "Ishii": "f5d6c3d3c4f4c5b4b5c6f3e6e3",
    "Mainline Tiger": "f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3",
    "Spencer": "f5d6c3d3c4f4c6",
    "Brightwell": "f5d6c3d3c4f4e3",
    "Leader's Tiger": "f5d6c3d3c4f4e6",
    "Stephenson": "f5d6c3d3c4f4f6",
    "Kung": "f5d6c3d3c4f4f6b4",
    "Comp'Oth": "f5d6c3d3c4f4f6f3",
    "Lightning Bolt": "f5d6c3d3c4f4f6f3e3",
    "Scorpion": "f5d6c3d3c4f4f6f3e6e7",
    "Low-FAT": "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5",
    "No-FAT": "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3g3",
    "F.A.T.": "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5b4",
    "No-Kung": "f5d6c3d3c4f4f6g5",
    "Ganglion": "f5d6c3g5",
    "Cat": "f5d6c4d3c5",
    "Berner": "f5d6c4d3c5f4e3f3c2b4b3",
    "Sakaguchi": "f5d6c4d3c5f4e3f3c2c6",
    "Italian": "f5d6c4d3e6",
    "No-Cat": "f5d6c4g5",
    "Swallow": "f5d6c4g5c6",
    "Fishhook": "f5d6c5",
    "Horse": "f5d6c5f4d3",
    "Ralle": "f5d6c5f4e3c6d3f3",
    "Rose": "f5d6c5f4e3c6d3f6e6d7",
    "Greenberg": "f5d6c5f4e3c6d3f6e6d7e7",
    "Rose-Birth": "f5d6c5f4e3c6d3f6e6d7g3c4",
    "Rose-Birdie": "f5d6c5f4e3c6d3f6e6d7g3c4b4",
    "Rose-Tamenori-Kling": "f5d6c5f4e3c6d3f6e6d7g3c4b4c3",
    "Brightstein": "f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2",
    "Flat": "f5d6c5f4e3c6d3f6e6d7g4",
    "Rotating Flat": "f5d6c5f4e3c6d3f6e6d7g4c4",
    "Murakami": "f5d6c5f4e3c6d3f6e6d7g4c4g6",
    "8-Shot": "f5d6c5f4e3c6d3g5",
    "Bhagat": "f5d6c5f4e3c6d7",
    "Inoue": "f5d6c5f4e3c6e6",
    "Iago": "f5d6c5f4e3c6e6f6",
    "Shaman": "f5d6c5f4e3c6f3",
    "Mimura": "f5d6c5f4e3d3",
    "Parallel": "f5f4",
    "Diagonal": "f5f6",
    "Semi-Wing": "f5f6c4f4",
    "Wing": "f5f6d3f4",
    "Buffalo": "f5f6e6d6c3",
    "Hokuriku Buffalo": "f5f6e6d6c3d3",
    "Tanida Buffalo": "f5f6e6d6c3f4c6d3e3d2",
    "Maruoka Buffalo": "f5f6e6d6c3g4c6",
    "Cow": "f5f6e6d6c5",
    "Rose-v-Toth": "f5f6e6d6c5e3d3",
    "Landau": "f5f6e6d6c5e3d3c4c3",
    "Maruoka": "f5f6e6d6c5e3d3c4c6b5",
    "Tanida": "f5f6e6d6c5e3d3g5",
    "Aircraft": "f5f6e6d6c5e3d3g5d7",
    "Sailboat": "f5f6e6d6c5e3d3g5e2b5",
    "Bat": "f5f6e6d6c5e3e7",
    "Melnikov": "f5f6e6d6c5e3e7c7d7c6d3",
    "Chimney": "f5f6e6d6c5f4",
    "Hamilton": "f5f6e6d6c7c6d7",
    "Lollipop": "f5f6e6d6c7f4",
    "Raccoon Dog": "f5f6e6d6d7",
    "Heath": "f5f6e6d6e7",
    "Heath-Chimney": "f5f6e6d6e7f4",
    "Heath-Bat": "f5f6e6d6e7g5c5",
    "Iwasaki": "f5f6e6d6e7g5g4",
    "Mimura Variation II": "f5f6e6d6e7g5g6e3c5c6d3c4b3",
    "Snake": "f5f6e6d6f7",
    "Pyramid": "f5f6e6d6f7e3d7e7c6c5d3",
    "Lysons": "f5f6e6d6f7f3",
    "X-square": "f5f6e6d6g7",
    "Rocket": "f5f6e6f4g3",
    "Classic Heath": "f5f6e6f4g5e7f7",
}


def opening_name(positions: Iterable[Position]) -> str:
    """The last named opening that a line of positions passes through; empty if there is none."""
    names = _names_by_position()
    passed = [names[position] for position in positions if position in names]
    return passed[-1] if passed else ""


def named_moves(position: Position) -> dict[Move, int]:
    """The moves that keep to a named opening, each with how many such openings follow it."""
    counts = _openings_through()
    found = {move: counts[position.play(move)] for move in position.legal_moves()}
    return {move: count for move, count in found.items() if count}


@cache
def _openings_through() -> Counter[Position]:
    lines = (Game.from_moves(moves).line()[:8] for moves in OPENINGS.values())
    passed = Counter(node.position for line in lines for node in line)
    return Counter({image: count for each, count in passed.items() for image in _images(each)})


@cache
def _names_by_position() -> dict[Position, str]:
    return {
        image: name
        for name, moves in OPENINGS.items()
        for image in _images(Game.from_moves(moves).position)
    }


def _images(position: Position) -> Iterator[Position]:
    return map(position.transformed, symmetries(position.size))
