"""The words under the picture: the story as it happens, and what can be heard."""

from game.teaching.sound_captions import sounds_at
from game.ui.play.viewing import Take, Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.widgets import plate

_WIDEST = 900.0


def draw_captions(
    viewing: Viewing, take: Take, foot: complex, width: float, size: float, sounds: bool
) -> None:
    """Upwards from `foot`, with the newest line lowest."""
    time = viewing.playback.time
    story = take.script(viewing.units).captions_at(time) if viewing.settings.captions else []
    lines = [(words, theme.TEXT if words is story[-1] else theme.MUTED, size) for words in story]
    if sounds and (heard := sounds_at(take.run, time)):
        lines.insert(0, (f"{icons.SOUND}  [{', '.join(heard)}]", theme.SKY, 0.85 * size))
    for words, colour, own_size in reversed(lines):
        foot -= 1j * (plate(viewing.gui, foot, words, colour, own_size, min(width, _WIDEST)).size.imag + 4)
