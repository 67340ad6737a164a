"""What a game has that a format cannot hold, so that the user can be told."""

from collections.abc import Iterable, Iterator

from othello.formats import ggf, pgn, sgf
from othello.formats.checked import CheckedGame
from othello.formats.kinds import Format
from othello.formats.results import AS_WRITTEN
from othello.formats.text import excerpt

_HEADER = ("names", "events", "places", "dates")
_NOTES = ("variations", "comments", "move times")
_HOLDS = {
    Format.TRANSCRIPT: (),
    Format.OBF: (),
    Format.GGF: (*_HEADER, "move times"),
    Format.PGN: (*_HEADER, *_NOTES),
    Format.SGF: (*_HEADER, *_NOTES),
}
_TAGGED = {Format.GGF: ggf, Format.PGN: pgn, Format.SGF: sgf}
_EXTRA_NAMES = {AS_WRITTEN: "results as they were written", ggf.EVALUATION: "evaluations"}
_MOST_NAMED = 60


def losses(whole: CheckedGame, kind: Format) -> list[str]:
    """The kinds of thing that are lost. JSON loses none, and a picture promises none."""
    if kind not in _HOLDS:
        return []
    parsed, info = whole.parsed, whole.parsed.info
    has = {
        "moves": kind is Format.OBF and parsed.moves,
        "variations": parsed.parents,
        "comments": parsed.comments,
        "names": info.black or info.white,
        "events": info.event,
        "places": info.site,
        "dates": info.date,
        "results": kind not in _TAGGED and whole.result and whole.stops_early,
        "scores of unfinished games": kind is Format.SGF and not sgf.holds_score(whole),
        "move times": parsed.seconds,
    }
    if parsed.conceded:
        # The main line comes first, and so it ends where the first variation begins.
        last, first = min(parsed.parents, default=len(parsed.moves) + 1) - 1, min(parsed.conceded)
        has["moves after a resignation"] = first < last
        has["resignations in variations"] = len(parsed.conceded) > (first <= last)
    lost = [what for what, there in has.items() if there and what not in _HOLDS[kind]]
    return [*lost, *_details(whole, kind)] if info.tags or parsed.extras else lost


def loss_notice(lost: Iterable[str], kind: Format) -> str:
    """One sentence for everything that was left out; nothing if nothing was."""
    named = list(dict.fromkeys(lost))
    if not named:
        return ""
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED:] = ["more"]
    listed = " or ".join(filter(None, (", ".join(named[:-1]), named[-1])))
    name = "a transcript" if kind is Format.TRANSCRIPT else kind.upper()
    return f"{name} cannot hold {listed}, so they are left out"


def _details(whole: CheckedGame, kind: Format) -> Iterator[str]:
    """The tags and the extras that are lost, by their names."""
    parsed, writer = whole.parsed, _TAGGED.get(kind)
    for name in parsed.info.tags:
        if not (writer and writer.holds_tag(name, parsed.info.tags)):
            yield f"{excerpt(name)} tags"
    names = {extra[:2]: None for extras in parsed.extras.values() for extra in extras}
    for source, name in names:
        if not (writer and source == kind and writer.holds_extra(name)):
            yield _EXTRA_NAMES.get(name) or f"{excerpt(source).upper()}'s {excerpt(name)}"
