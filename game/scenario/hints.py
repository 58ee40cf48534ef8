"""What a mistyped name may have meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from game.words import tr


def nearest(name: str, known: Iterable[str]) -> str:
    """A hint for a name that is not known."""
    known = list(known)
    if close := get_close_matches(name.lower(), known, n=1, cutoff=0.55):
        return tr('did you mean "{name}"?').format(name=close[0])
    if not known:
        return tr("there are none")
    return tr("the known names are {names}").format(names=", ".join(known))


def either(choices: Iterable[str]) -> str:
    """As in "a, b or c"."""
    *others, last = choices
    return tr("{others} or {last}").format(others=", ".join(others), last=last) if others else last
