"""Visits every screen and panel of the window, and finds text that does not fit."""

from contextlib import ExitStack, contextmanager
from itertools import combinations
from unittest import mock

import pygame
from imgui_bundle import imgui

from game.arcade.route import Route
from game.classroom.labs import LABS
from game.classroom.plan import LESSON_NAMES, lesson_file, load_plan
from game.scenario.edits.parts import Ref
from game.scenario.file.library import TOPICS, bundled
from game.ui.toolkit.gui import Gui
from tests.ui.arcade.test_playing import drive_into_a_crash
from tests.ui.garage.test_garage import press


def _clicking(window, *names):
    for name in names:
        window.settle()
        window.click(name)
        yield name


def _each(window, prefix):
    return _clicking(window, *(name for name in window.gui.rects if name.startswith(prefix)))


def _start(window):
    yield from _clicking(window, *(f"topic:{each}" for each in TOPICS), "teach", "play", "options")
    yield from _clicking(window, "options:close", "open", "file:cancel")


def _watching(window):
    for level in ("red-light", "no-belt", "night-walker", "overcorrecting"):
        window.app.navigator.play_level(level)
        window.screen.playback.seek(99)
        yield level
        for tool in window.screen.tools if level == "red-light" else window.screen.tools[1:4:2]:
            yield from _clicking(window, f"tool:{tool.id}")
            yield from _each(window, ("details:run", "what-if:people", "what-if:aids"))
    window.press(pygame.K_F5)
    for number in range(len(window.screen.presenter.deck) - 1):
        window.press(pygame.K_PAGEDOWN)
        yield f"presenting {number}"


def _making(window):
    navigator = window.app.navigator
    navigator.edit()
    yield "layouts"
    navigator.edit(bundled("jackknife").scenario)
    for kind in window.screen.tools:
        window.screen.pick_up(kind)
        yield f"tool {kind.id}"
    window.screen.pick_up(next(iter(window.screen.tools)))
    for group in ("roads", "vehicles"):
        window.screen.workspace.select(Ref(group, 0))
        yield group
    navigator.play_level("case-crossroads")
    yield "case"
    yield from _clicking(window, "begin case")
    yield from _each(window, "investigate:")
    navigator.garage_for(bundled("red-light").scenario)
    yield "garage"
    for section in [name for name in window.gui.rects if name.startswith("section:")]:
        press(window, section)
        yield section
    yield from _clicking(window, "shaker")
    yield from _each(window, "setup:")


def _teaching(window):
    navigator = window.app.navigator
    for lab in LABS:
        navigator.lab(lab)
        window.settle()
        yield from _clicking(window, "try")
    for name in LESSON_NAMES:
        plan = load_plan(lesson_file(name))
        for number in range(len(plan.steps)):
            navigator.teach(plan, first=number)
            window.screen.is_done = True
            yield f"{name} {number}"
    window.press(pygame.K_ESCAPE)
    navigator.plan(plan)
    window.settle()
    yield from _each(window, "step:")


def _playing(window):
    navigator = window.app.navigator
    navigator.puzzle("child-behind-van")
    window.settle()
    yield from _clicking(window, "try")
    navigator.spot_hazards(Route(short=True))
    yield "perception"
    navigator.drive(Route(short=True))
    yield "drive"
    drive_into_a_crash(window)
    yield "debrief"
    yield from _clicking(window, "debrief:on")


def tour(window):
    """Yields a name at each stop."""
    window.shell.settings.toured = True
    for part in (_start, _watching, _making, _teaching, _playing):
        for name in part(window):
            window.frames(2, 0.1)
            yield name


@contextmanager
def _checking(gui, faults):
    write, shortened, written = Gui.write, Gui.shortened, []

    def checked_write(gui, painter, place, text, colour=(1, 1, 1), *more, **named):
        first = painter.vtx_buffer.size()
        write(gui, painter, place, text, colour, *more, **named)
        corners = [painter.vtx_buffer[at].pos for at in range(first, painter.vtx_buffer.size(), 2)]
        if len(text) > 3 and corners and painter is not imgui.get_background_draw_list():
            xs, ys = [each.x for each in corners], [each.y for each in corners]
            written.append(
                (imgui.internal.get_current_window().name, text, min(xs), max(xs), min(ys), max(ys))
            )
            if max(xs) > painter.get_clip_rect_max().x + 1 or min(xs) < painter.get_clip_rect_min().x - 1:
                faults.add(f"clipped: {text}")

    def checked_shortening(gui, text, *more, **named):
        short = shortened(gui, text, *more, **named)
        if short.endswith("…") and not text.endswith("…"):
            faults.add(f"shortened: {text}")
        return short

    def checking_width(end):
        def checked():
            own = imgui.internal.get_current_window()
            if own.scroll_max.x > 4 or own.pos.x + own.size.x > gui.size.real + 1 or own.pos.x < -1:
                faults.add(f"too wide: {own.name}")
            end()

        return checked

    gui.cut_short.clear()
    with ExitStack() as patches:
        patches.enter_context(mock.patch.object(Gui, "write", checked_write))
        patches.enter_context(mock.patch.object(Gui, "shortened", checked_shortening))
        for name in ("end", "end_child"):
            patches.enter_context(mock.patch.object(imgui, name, checking_width(getattr(imgui, name))))
        yield
    faults |= {f"cut: {each}" for each in gui.cut_short}
    for a, b in combinations(written, 2):
        if a[0] == b[0] and min(a[3], b[3]) - max(a[2], b[2]) > 2 and min(a[5], b[5]) - max(a[4], b[4]) > 5:
            faults.add(f"overlapping: {a[1]} / {b[1]}")


def misfits(window):
    """In the next frame."""
    faults = set()
    with _checking(window.gui, faults):
        window.frames(1, 0.1)
    return faults
