import random

from othello.formats import Format, read_path, write_game
from othello.model import PASS, Game, Position
from othello.model.game import GameInfo

NAMES = ("Ann", "Anna Berg", "Émile", "Berg")


def images(size):
    """The eight symmetries, worked out apart from the program's own."""
    last = size - 1
    for swap in (False, True):
        for down in (False, True):
            for across in (False, True):
                cells = [divmod(square, size)[:: -1 if swap else 1] for square in range(size**2)]
                yield [
                    (last - r if down else r) * size + (last - c if across else c) for r, c in cells
                ]


def turned(position, image):
    text = str(position)
    squares = [""] * len(image)
    for square, goes_to in enumerate(image):
        squares[goes_to] = text[square]
    return Position.from_text("".join(squares) + text[-2:])


def random_game(seed, size):
    rng = random.Random(seed)
    info = GameInfo(*rng.sample(NAMES, 2), date=str(rng.randint(2000, 2003)))
    game, stops = Game(Position.start(size), info), rng.random() < 0.15
    while (moves := game.position.legal_moves()) and not (stops and len(game.moves) == 6):
        game.play(rng.choice(moves))
    if game.moves[-1] == PASS:
        game.play(game.position.legal_moves()[0])
    return game


def write_games(path, games):
    path.write_text("".join(write_game(game, Format.JSON) for game in games), encoding="utf-8")
    return path


def add(archive, *files):
    return list(archive.add(files, read_path))[-1]
