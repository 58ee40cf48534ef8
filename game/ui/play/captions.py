"""The words under the picture: the story as it happens, and what can be heard."""

from imgui_bundle import imgui

from game.colours import Rgb
from game.teaching.sound_captions import sounds_at
from game.ui.play.viewing import Take, Viewing
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect, as_place, vec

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


def plate(gui: Gui, foot: complex, words: str, colour: Rgb, size: float, width: float) -> Rect:
    """Words on a dark ground, wrapped to `width` and centred above `foot`."""
    imgui.push_font(gui.fonts[True], size)
    box = as_place(imgui.calc_text_size(gui.fonts.legible(words), wrap_width=width - 28))
    imgui.pop_font()
    painter, rect = (
        imgui.get_background_draw_list(),
        Rect(foot - box.real / 2 - 14 - 1j * (box.imag + 12), foot + box.real / 2 + 14),
    )
    painter.add_rect_filled(vec(rect.low), vec(rect.high), theme.packed(theme.NIGHT, 0.86), 9)
    gui.write(painter, rect.low + 14 + 6j, words, colour, size, True, wrap=width - 28)
    return rect
