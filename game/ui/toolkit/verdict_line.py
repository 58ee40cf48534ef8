"""How a verdict looks, on every screen."""

from game.colours import Rgb
from game.teaching.verdict import Ending, Verdict
from game.ui.toolkit import icons, theme

_LOOKS: dict[Ending, tuple[str, Rgb]] = {
    "crash": (icons.CRASH, theme.DANGER),
    "unsafe": (icons.WARNING, theme.DANGER),
    "out_of_control": (icons.WARNING, theme.ACCENT),
    "clear": (icons.CHECK, theme.SAFE),
}


def verdict_line(verdict: Verdict) -> tuple[str, Rgb]:
    """Its words after an icon, and their colour."""
    icon, colour = _LOOKS[verdict.ending]
    return f"{icon}  {verdict.words}", colour
