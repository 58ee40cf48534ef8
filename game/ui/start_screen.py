"""The first screen: a card with a picture for each bundled crash."""

from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.components.stage import Stage
from game.render.renderer import FINE, Picture
from game.render.snapshot import still
from game.scenario.library import Level
from game.simulation.recording import Recording
from game.ui import icons, theme
from game.ui.gui import Rect, as_place, vec
from game.ui.logo import draw_logo
from game.ui.own_work import OwnWork
from game.ui.shell import Screen
from game.ui.widgets import FIXED, button, fill, hotspot

if TYPE_CHECKING:
    from game.ui.navigator import Navigator

_COLUMNS, _CARD_GAP, _WIDEST = 3, 24.0, 1240.0
_PICTURE_SIZE = (800, 500)
_CAPTION_HEIGHT = 166.0
_AFTER_IMPACT = 0.17  # s; the sparks are at their best


class StartScreen(Screen):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator, self._gui = navigator, navigator.shell.gui
        self._crashes = [level for level in navigator.levels if level.scenario.defensive]
        self.own_work = OwnWork(navigator)
        self._pictures: dict[str, Picture] = {}

    def drop(self, path: Path) -> None:
        self._navigator.open(path)

    def frame(self) -> None:
        gui = self._gui
        self._draw_next_picture()
        imgui.get_background_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(vec(gui.size))
        imgui.begin("start", None, FIXED | imgui.WindowFlags_.no_background)
        width = min(gui.size.real - 96, _WIDEST)
        card_width = (width - (_COLUMNS - 1) * _CARD_GAP) / _COLUMNS
        card = complex(card_width, card_width * _PICTURE_SIZE[1] / _PICTURE_SIZE[0] + _CAPTION_HEIGHT)
        top = max(24.0, (gui.size.imag - card.imag - 230) / 2) - imgui.get_scroll_y()
        corner, painter = complex((gui.size.real - width) / 2, top), imgui.get_window_draw_list()
        draw_logo(gui, painter, corner + 30j, 54)
        tagline = "Pick a crash and watch it happen. Then see how a defensive driver prevents it."
        gui.write(painter, corner + 76j, tagline, theme.MUTED, 19)
        for index, level in enumerate(self._crashes):
            row, column = divmod(index, _COLUMNS)
            rise = 60j * gui.ease(f"card-rise:{level.name}", 0.0, start=1.0 + index)
            place = complex(column * (card.real + _CARD_GAP), 130 + row * (card.imag + _CARD_GAP))
            self._card(level, Rect(corner + place + rise, corner + place + rise + card))
        rows = -(-len(self._crashes) // _COLUMNS)
        self.own_work.draw(corner + width + 14j, corner + 1j * (130 + rows * (card.imag + _CARD_GAP)), width)
        imgui.end()
        self.own_work.dialogs()

    def _card(self, level: Level, rect: Rect) -> None:
        gui, painter, scenario = self._gui, imgui.get_window_draw_list(), level.scenario
        imgui.set_cursor_screen_pos(vec(rect.low))
        imgui.set_next_item_allow_overlap()
        clicked, _ = hotspot(gui, f"card:{level.name}", rect.size)
        glow = gui.ease(f"card-glow:{level.name}", float(imgui.is_item_hovered()))
        fill(Rect(rect.low - 3 - 3j, rect.high + 3 + 3j), theme.ACCENT, glow, 17)
        fill(rect, theme.PANEL, rounding=14)
        below = complex(rect.low.real, rect.high.imag - _CAPTION_HEIGHT)
        if picture := self._pictures.get(level.name):
            crop, texture = 0.03 * glow, gui.renderer.reference(picture.texture)
            corners = vec(rect.low), vec(below + rect.size.real), (crop, 1 - crop), (1 - crop, crop)
            painter.add_image_rounded(texture, *corners, 0xFFFFFFFF, 14, imgui.ImDrawFlags_.round_top)
        inner = rect.size.real - 36
        gui.write(painter, below + 18 + 14j, scenario.title, size=theme.HEADING, bold=True)
        gui.write(painter, below + 18 + 46j, scenario.description, theme.MUTED, wrap=inner)
        imgui.set_cursor_screen_pos(vec(below + complex(18, _CAPTION_HEIGHT - 54)))
        clicked |= button(
            gui, f"play:{level.name}", f"{icons.PLAY}  Play", colour=theme.ACCENT, width=0.38 * inner
        )
        imgui.same_line()
        rest = rect.high.real - 18 - as_place(imgui.get_cursor_screen_pos()).real
        defensive = button(gui, f"twin:{level.name}", f"{icons.SHIELD}  Defensive driver", width=rest)
        if clicked or defensive:
            self._navigator.play(scenario, defensive)

    def _draw_next_picture(self) -> None:
        """One a frame, so that the screen answers at once however many there are."""
        level = next((level for level in self._crashes if level.name not in self._pictures), None)
        if level:
            stage, renderer = Stage(level.scenario), self._navigator.scene.renderer
            shot = still(stage, _hardest_impact(stage.recording) + _AFTER_IMPACT, "orbit", _PICTURE_SIZE)
            self._pictures[level.name] = picture = Picture(renderer.gl, _PICTURE_SIZE)
            renderer.draw(shot._replace(camera=shot.camera.zoomed(0.72)), picture, FINE)
            picture.drop_buffers()


def _hardest_impact(recording: Recording) -> float:
    touches = recording.touches
    return float(touches["step"][touches["closing_speed"].argmax()] * recording.dt) if len(touches) else 0.0
