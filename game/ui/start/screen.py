"""The first screen: the ways in, and a card for each bundled crash, with a filter and a search."""

import math
import os
from pathlib import Path

from imgui_bundle import imgui

from game.components.playback import Playback
from game.components.stage import Stage
from game.render.cameras.framing import frame_action
from game.render.passes.target import HIGH, Picture
from game.render.renderer import Shot
from game.scenario.edits.mirror_words import mirrored_words
from game.scenario.file.library import TOPICS, Level, cases, crashes, grouped, topics_of
from game.scenario.file.translation import as_shown
from game.simulation.recording import Recording
from game.ui.app.navigation import Navigation
from game.ui.app.shell import Screen
from game.ui.start.games import Games
from game.ui.start.own_work import OwnWork
from game.ui.start.teaching import Teaching
from game.ui.toolkit import icons, theme
from game.ui.toolkit.fields import words
from game.ui.toolkit.gui import Rect, as_place, vec
from game.ui.toolkit.imgui_versions import ROUND_TOP
from game.ui.toolkit.logo import draw_logo
from game.ui.toolkit.widgets import FIXED, button, fill, hotspot, text
from game.words import language_code, tr, tr_later, translated

_NARROWEST_CARD, _CARD_GAP, _WIDEST = 244.0, 18.0, 1700.0
_SIDE, _SIDE_GAP, _HEADING, _TOPIC_HEIGHT = 158.0, 16.0, 34.0, 30.0
_PICTURE_SIZE = (560, 280)
_CAPTION_HEIGHT, _HEADER, _LOGO, _USE_GAP = 118.0, 126.0, 250.0, 12.0
_USES = {
    "watch": (icons.FILM, tr_later("Watch"), tr_later("A crash, and what prevents it")),
    "new": (icons.EDIT, tr_later("Make"), tr_later("Your own road, cars and crash")),
    "play": (icons.DRIVE, tr_later("Play"), tr_later("Drive, spot hazards, fix crashes")),
    "teach": (icons.LESSON, tr_later("Teach"), tr_later("Lessons, labs and homework")),
}
_AFTER_IMPACT = 0.17  # s; the sparks are at their best
_BEFORE_A_PERSON = 0.22  # s; nobody is shown hurt on a card


class StartScreen(Screen):
    def __init__(self, navigator: Navigation) -> None:
        self._navigator, self._gui = navigator, navigator.shell.gui
        self._crashes = crashes() + cases()
        self.own_work = OwnWork(navigator)
        self.page, self._games = "watch", Games(navigator)
        self._pictures: dict[str, Picture] = {}
        self._topic, self._search = "", ""
        self._set_for: tuple[str, bool] | None = None  # the language and the side of the road

    def drop(self, path: Path) -> None:
        if os.path.isdir(path):
            self.page = "teach"
            self.teaching.desk.mark(path)
        else:
            self._navigator.open(path)

    def frame(self) -> None:
        gui, settings = self._gui, self._navigator.shell.settings
        if self._set_for != (language_code(), settings.keeps_left):
            self._set_for = language_code(), settings.keeps_left
            self.teaching, self._pictures = Teaching(self._navigator), {}
            self._groups = grouped(self._crashes, self._topic, self._search)
        imgui.get_background_draw_list().add_rect_filled((0, 0), vec(gui.size), theme.packed(theme.NIGHT))
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(vec(gui.size))
        imgui.begin("start", None, FIXED | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_scrollbar)
        width = min(gui.size.real - 72, _WIDEST)
        corner, painter = complex((gui.size.real - width) / 2, 18), imgui.get_window_draw_list()
        draw_logo(gui, painter, corner + 22j, 40)
        self.own_work.draw(corner + width + 4j, corner + _LOGO + 8j)
        self._uses(corner + 54j, width)
        top = corner + 1j * _HEADER
        height = gui.size.imag - top.imag - 12
        if self.page == "play":
            self._games.draw(top, complex(width, height))
        elif self.page == "teach":
            self.teaching.draw(top, complex(width, height))
        else:
            self._library(top, width, height)
        imgui.end()
        if self.page == "teach":
            self.teaching.desk.dialogs()
        self.own_work.dialogs()

    def _uses(self, corner: complex, width: float) -> None:
        gui, painter = self._gui, imgui.get_window_draw_list()
        each = (width + _USE_GAP) / len(_USES) - _USE_GAP
        for at, (name, (icon, title, about)) in enumerate(_USES.items()):
            imgui.set_cursor_screen_pos(vec(corner + at * (each + _USE_GAP)))
            clicked, rect = hotspot(gui, name, complex(each, 58))
            is_on = name == self.page
            fill(rect, theme.ACCENT if is_on else theme.HOVER if imgui.is_item_hovered() else theme.RAISED)
            ink, faint = (theme.NIGHT, theme.NIGHT) if is_on else (theme.TEXT, theme.MUTED)
            gui.write(painter, rect.low + 32 + 29j, icon, ink, 27, anchor=0.5 + 0.5j)
            gui.write(painter, rect.low + 62 + 7j, tr(title), ink, theme.HEADING, True)
            gui.write(painter, rect.low + 62 + 33j, tr(about), faint, theme.SMALL, width=each - 70)
            gui.clicked |= clicked
            if clicked and name == "new":
                self._navigator.edit()
            elif clicked:
                self.page = name

    def _library(self, top: complex, width: float, height: float) -> None:
        narrowed = self._filters(top, height)
        top, width = top + _SIDE + _SIDE_GAP, width - _SIDE - _SIDE_GAP
        imgui.set_cursor_screen_pos(vec(top - 4))
        if narrowed:
            imgui.set_next_window_scroll((0, 0))
        imgui.begin_child("cards", (width + 22, height))
        self._cards(top - 1j * imgui.get_scroll_y(), width)
        imgui.end_child()

    def _filters(self, corner: complex, height: float) -> bool:
        """Returns whether they were changed. A new search looks through every topic."""
        gui, before = self._gui, (self._topic, self._search)
        imgui.set_cursor_screen_pos(vec(corner))
        imgui.begin_child("filters", (_SIDE, height))
        typed = words(gui, "search", "", self._search, f"{icons.SEARCH}  {tr('Search, as in fog')}")
        if typed is not None:
            self._topic, self._search = "", typed
        for topic, title in ({"": tr("All")} | translated(TOPICS)).items():
            if self._topic_button(topic, title):
                self._topic, self._search = topic, ""
        imgui.end_child()
        if (self._topic, self._search) == before:
            return False
        self._groups = grouped(self._crashes, self._topic, self._search)
        return True

    def _topic_button(self, topic: str, title: str) -> bool:
        gui, painter, chosen = self._gui, imgui.get_window_draw_list(), topic == self._topic
        clicked, rect = hotspot(
            gui, f"topic:{topic}", complex(imgui.get_content_region_avail().x, _TOPIC_HEIGHT)
        )
        if chosen or imgui.is_item_hovered():
            fill(rect, theme.ACCENT if chosen else theme.RAISED, rounding=7)
        count = sum(not topic or topic in topics_of(each) for each in self._crashes)
        left, ink = rect.low + complex(9, _TOPIC_HEIGHT / 2), theme.NIGHT if chosen else theme.TEXT
        gui.write(painter, left, title, ink, theme.SMALL, True, 0.5j, width=rect.size.real - 36)
        right = left + rect.size.real - 18
        gui.write(painter, right, str(count), ink if chosen else theme.MUTED, theme.SMALL, anchor=1 + 0.5j)
        gui.clicked |= clicked
        return clicked

    def _cards(self, corner: complex, width: float) -> None:
        gui, columns = self._gui, max(int((width + _CARD_GAP) / (_NARROWEST_CARD + _CARD_GAP)), 1)
        across = (width + _CARD_GAP) / columns - _CARD_GAP
        size = complex(across, across * _PICTURE_SIZE[1] / _PICTURE_SIZE[0] + _CAPTION_HEIGHT)
        pictured, pitch = False, size + _CARD_GAP * (1 + 1j)
        taught = self.teaching.matches(self._search, corner, width) if self._search.strip() else 0.0
        corner += 1j * taught
        for heading, found in self._groups:
            gui.write(imgui.get_window_draw_list(), corner + 3j, heading, size=19, bold=True)
            corner += 1j * _HEADING
            for index, level in enumerate(found):
                row, column = divmod(index, columns)
                low = corner + complex(column * pitch.real, row * pitch.imag)
                if not -size.imag < low.imag < gui.size.imag:
                    imgui.set_cursor_screen_pos(vec(low))
                    hotspot(gui, f"card:{level.name}", size + 4j)
                    continue
                # One picture a frame, so that the screen answers at once however many there are.
                if level.name not in self._pictures and not pictured:
                    self._pictures[level.name], pictured = self._picture(level), True
                self._card(level, Rect(low, low + size))
            corner += 1j * math.ceil(len(found) / columns) * pitch.imag
        if not (self._groups or taught):
            imgui.set_cursor_screen_pos(vec(corner + 3j))
            text(gui, tr("No crash matches that. Try another word, or All."), theme.MUTED, 19)

    def _card(self, level: Level, rect: Rect) -> None:
        gui, painter, scenario = self._gui, imgui.get_window_draw_list(), level.scenario
        imgui.set_cursor_screen_pos(vec(rect.low))
        imgui.set_next_item_allow_overlap()
        clicked, _ = hotspot(gui, f"card:{level.name}", rect.size + 4j)
        glow = gui.ease(f"card-glow:{level.name}", float(imgui.is_item_hovered()))
        fill(Rect(rect.low - 3 - 3j, rect.high + 3 + 3j), theme.ACCENT, glow, 17)
        fill(rect, theme.PANEL, rounding=14)
        below = complex(rect.low.real, rect.high.imag - _CAPTION_HEIGHT)
        if picture := self._pictures.get(level.name):
            crop, texture = 0.03 * glow, gui.renderer.reference(picture.texture)
            corners = vec(rect.low), vec(below + rect.size.real), (crop, 1 - crop), (1 - crop, crop)
            painter.add_image_rounded(texture, *corners, 0xFFFFFFFF, 14, ROUND_TOP)
        inner = rect.size.real - 24
        keeps_left = self._navigator.shell.settings.keeps_left
        reword = mirrored_words if keeps_left else str
        title, about = map(tr, map(reword, (scenario.title, scenario.description)))
        gui.write(painter, below + 12 + 9j, title, size=19, bold=True, width=inner)
        gui.write_within(painter, below + 12 + 33j, inner + 44j, about, theme.MUTED, theme.SMALL)
        imgui.set_cursor_screen_pos(vec(below + complex(12, _CAPTION_HEIGHT - 40)))
        if scenario.case:
            if (
                button(
                    gui,
                    f"play:{level.name}",
                    f"{icons.INVESTIGATE}  {tr('Investigate')}",
                    colour=theme.SKY,
                    width=inner,
                    height=28,
                )
                or clicked
            ):
                self._navigator.play(scenario)
            return
        safe = tr("Safely seated") if scenario.lesson.is_about_seating else tr("Defensive driver")
        play, twin = f"{icons.PLAY}  {tr('Watch')}", f"{icons.SHIELD}  {safe}"
        clicked |= button(gui, f"play:{level.name}", play, colour=theme.ACCENT, width=0.38 * inner, height=28)
        imgui.same_line()
        rest = rect.high.real - 12 - as_place(imgui.get_cursor_screen_pos()).real
        defensive = button(gui, f"twin:{level.name}", twin, width=rest, height=28)
        if clicked or defensive:
            self._navigator.play(scenario, defensive)

    def _picture(self, level: Level) -> Picture:
        stage, renderer = (
            Stage(as_shown(level.scenario, self._navigator.shell.settings.keeps_left)),
            self._navigator.scene.renderer,
        )
        time = Playback(stage, _best_moment(stage.recording)).time
        camera = frame_action(stage.recording, time, "orbit", _PICTURE_SIZE[0] / _PICTURE_SIZE[1]).zoomed(
            0.62
        )
        picture = Picture(renderer.gl, _PICTURE_SIZE)
        renderer.draw([Shot(stage.recording, *stage.draw(time), camera)], picture, HIGH)
        picture.drop_buffers()
        return picture


def _best_moment(run: Recording) -> float:
    if run.hits_a_person.any() or run.entities.riders or run.scenario.case:
        return run.collisions[0].start - _BEFORE_A_PERSON
    return float(run.touches.step[run.touches.closing_speed.argmax()] * run.dt) + _AFTER_IMPACT
