"""A game as the text or the picture that a format asks for."""

from collections.abc import Callable

from othello.formats import ggf, native, obf, pgn, sgf, transcript
from othello.formats.checked import CheckedGame, current_line, whole_tree, with_variations
from othello.formats.errors import FormatError
from othello.formats.game_record import Record, check_record
from othello.formats.kinds import PICTURE_FORMATS, Format
from othello.formats.losses import losses
from othello.formats.picture import Annotations, board_png, board_svg
from othello.formats.results import result_of
from othello.model import PASS, Color, Game, Position

_WRITERS: dict[Format, Callable[[CheckedGame], str]] = {
    Format.TRANSCRIPT: transcript.write,
    Format.GGF: ggf.write,
    Format.PGN: pgn.write,
    Format.SGF: sgf.write,
    Format.OBF: obf.write,
    Format.JSON: native.write,
}


def write_game(game: Game, kind: Format, *, variations: bool = False) -> str:
    """The text of one game. Those of several can be joined into one file.

    SGF and JSON hold the whole tree, OBF the last position, and the others the current line.
    With `variations`, PGN holds the whole tree too, though not every program can read that.
    """
    if kind == Format.JSON:
        checked = whole_tree(game)
    elif kind == Format.SGF or (kind == Format.PGN and variations):
        checked = with_variations(game)
    else:
        checked = current_line(game)
    return _writer(kind)(checked)


def convert_record(record: Record, kind: Format) -> tuple[str, list[str]]:
    """As much of a record as the format holds, variations too, and what had to be left out."""
    if checked := check_record(record):
        text, lost, size = _writer(kind)(checked), losses(checked, kind), checked.end.size
    else:
        game = record.game()
        text, lost, size = write_game(game, kind, variations=True), left_out(game, kind), game.size
    if scores := record.scores:
        if kind is Format.OBF:
            return obf.with_scores(text, scores, size), lost
        lost.append("the moves' scores")
    if record.theoretical:
        lost.append("theoretical scores")
    return text, lost


def left_out(game: Game, kind: Format) -> list[str]:
    """What a file of this format cannot hold of `game`, such as `comments`."""
    return losses(whole_tree(game), kind)


def file_content(game: Game, kind: Format, *, variations: bool = False) -> bytes:
    """What to save in a file. The two kinds of picture show the current position."""
    if kind not in PICTURE_FORMATS:
        return write_game(game, kind, variations=variations).encode("utf-8")
    info, last_move = game.info, game.node.move
    caption = f"{info.black or '?'} – {info.white or '?'}" if info.black or info.white else ""
    if kind == Format.PNG:
        return board_png(game.position, last_move=last_move, caption=caption)
    return board_svg(game.position, last_move=last_move, caption=caption).encode("utf-8")


def numbered_diagram(game: Game, kind: Format) -> bytes:
    """The current line in one picture: each disc as it was placed, with its move's number."""
    if kind not in PICTURE_FORMATS:
        raise FormatError("a numbered diagram is a picture: end its name with .png or .svg")
    start, info = game.root.position, game.info
    placed = [node for node in game.line() if node.move != PASS]
    discs = {color: start.discs(color) for color in Color}
    for node in placed:
        discs[node.position.turn.other] |= 1 << node.move
    board = Position.from_discs(game.size, discs[Color.BLACK], discs[Color.WHITE], start.turn)
    notes = Annotations(on_discs=[node.move for node in placed])
    caption = f"{info.black or 'Black'} {result_of(game) or '–'} {info.white or 'White'}"
    if kind == Format.PNG:
        return board_png(board, caption=caption, annotations=notes)
    return board_svg(board, caption=caption, annotations=notes).encode("utf-8")


def _writer(kind: Format) -> Callable[[CheckedGame], str]:
    if kind not in _WRITERS:
        raise FormatError(f"cannot write games as {kind}: choose from {', '.join(_WRITERS)}")
    return _WRITERS[kind]
