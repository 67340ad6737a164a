"""Finding players by words from their names, in any order and whatever the case or accents."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from othello.formats.text import fold, safe_text


class Fit(IntEnum):
    """How well the words fit. A filter keeps only what fits best."""

    NONE = 0
    ACROSS_NAMES = 1  # as `ann bob` finds their games against each other
    IN_A_NAME = 2
    WHOLE_NAME = 3


@lru_cache(maxsize=1 << 16)
def folded(name: str) -> str:
    """The same text for every way of writing one name."""
    return " ".join(fold(safe_text(name)).split())


def fit(words: str, *names: str) -> Fit:
    """With no words, anything fits."""
    wanted, texts = folded(words), list(map(folded, names))
    if not wanted or wanted in texts:
        return Fit.WHOLE_NAME
    if not _has_all(" ".join(texts), wanted):
        return Fit.NONE
    return Fit.IN_A_NAME if any(_has_all(text, wanted) for text in texts) else Fit.ACROSS_NAMES


def best_fits(words: str, names: Iterable[str]) -> list[str]:
    """Those of the folded `names` that fit best, if any fit at all."""
    for word in folded(words).split():  # quicker than `fit`, for a long list
        names = [name for name in names if word in name]
    fits = {name: fit(words, name) for name in names}
    best = max([Fit.IN_A_NAME, *fits.values()])
    return [name for name in fits if fits[name] is best]


def _has_all(text: str, words: str) -> bool:
    return all(map(text.__contains__, words.split()))
