"""Play, pause, step, slow motion and the timeline."""

from imgui_bundle import imgui

from game.components.playback import Playback
from game.simulation.results.reactions import reaction_of
from game.simulation.results.rollover import crash_moments
from game.ui.toolkit import icons, theme
from game.ui.toolkit.event_marks import mishap_label, mishap_marks, mishaps_in
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.symbols import impact_mark, reaction_marks
from game.ui.toolkit.theme import packed
from game.ui.toolkit.widgets import BUTTON_HEIGHT, button, choice, fill, hotspot
from game.words import local_numbers, tr, tr_later

SPEEDS = (0.1, 0.25, 1.0)
STEP = 1 / 60  # s
_MARKS = {
    "impact": tr_later("impact"),
    "landing": tr_later("hits the ground"),
    "rollover": tr_later("rollover"),
}
_SNAP = 5.0  # units within which a scrub sticks to an impact


def playback_keys(gui: Gui, playback: Playback) -> None:
    if gui.pressed(imgui.Key.space):
        playback.toggle()
    if gui.pressed(imgui.Key.home):
        playback.seek(0.0)
    if gui.pressed(imgui.Key.end):
        playback.seek(playback.stage.recording.duration)
    for key, way in ((imgui.Key.left_arrow, -1), (imgui.Key.right_arrow, 1)):
        if gui.pressed(key, repeat=True):
            _step(playback, way)


def playback_buttons(gui: Gui, playback: Playback) -> None:
    if button(gui, "restart", icons.REPLAY, tr("Play from the start (Home)")):
        playback.seek(0.0)
        playback.playing = True
    imgui.same_line()
    if button(gui, "step-back", icons.STEP_BACK, tr("Step back (Left)")):
        _step(playback, -1)
    imgui.same_line()
    if button(
        gui,
        "play",
        icons.PAUSE if playback.playing else icons.PLAY,
        tr("Play or pause (Space)"),
        theme.ACCENT,
        52,
    ):
        playback.toggle()
    imgui.same_line()
    if button(gui, "step-on", icons.STEP_ON, tr("Step on (Right)")):
        _step(playback, 1)


def transport(gui: Gui, playback: Playback, driver: int | None) -> None:
    """`driver` is the vehicle whose reaction is marked."""
    playback_buttons(gui, playback)
    imgui.same_line(0, 16)
    _timeline(gui, playback, driver, imgui.get_content_region_avail().x - 250)
    imgui.same_line(0, 14)
    _, clock = hotspot(gui, "clock", complex(62, BUTTON_HEIGHT))
    gui.write(
        imgui.get_window_draw_list(),
        clock.centre,
        local_numbers(f"{playback.time:.2f} s"),
        bold=True,
        anchor=0.5 + 0.5j,
    )
    imgui.same_line(0, 12)
    imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + 4)
    playback.speed = choice(gui, "speed", speed_labels(), playback.speed, tr("Slow motion (S)"), 160)


def _step(playback: Playback, way: int) -> None:
    playback.playing = False
    playback.seek(playback.time + way * STEP)


def _timeline(gui: Gui, playback: Playback, driver: int | None, width: float) -> None:
    recording, painter = playback.stage.recording, imgui.get_window_draw_list()
    _, rect = hotspot(gui, "timeline", complex(width, BUTTON_HEIGHT))
    start = complex(rect.low.real, rect.centre.imag)
    per_second = width / recording.duration
    events = [(each.time, tr(_MARKS[each.kind])) for each in crash_moments(recording)]
    impacts = [time for time, _ in events]
    mishaps = mishaps_in(recording)
    reaction = None if driver is None else reaction_of(recording, driver)
    if imgui.is_item_active():
        time = (gui.mouse.real - start.real) / per_second
        playback.playing = False
        marks = impacts + ([reaction.visible, reaction.noticed, reaction.acts] if reaction else [])
        marks += [each.time for each in mishaps]
        playback.seek(next((each for each in marks if abs(each - time) * per_second < _SNAP), time))
    head = start + playback.time * per_second
    fill(Rect(start - 4j, start + width + 4j), theme.HOVER, rounding=4)
    fill(Rect(start - 4j, head + 4j), theme.ACCENT, rounding=4)
    if reaction and driver is not None:
        name = gui.shortened(recording.entities.name[driver], 70, 12)
        reaction_marks(gui, reaction, lambda time: start + time * per_second, (0, recording.duration), name)
    mishap_marks(gui, mishaps, lambda time: start + time * per_second)
    for place in sorted({round(impact * per_second) for impact in impacts}):
        impact_mark(painter, start + place, 11)
    if impacts:
        first = start + impacts[0] * per_second
        gui.rects["impact"] = Rect(first - 11 - 11j, first + 11 + 11j)
    written: dict[str, tuple[float, float]] = {}  # the middle and the half width
    labels = [(time, label, theme.DANGER) for time, label in events]
    labels += [(each.time, mishap_label(each), theme.SKY) for each in mishaps]
    for time, label, colour in labels:  # the first of each kind, where there is room
        mark, half = start + time * per_second, gui.measure(label, 13).real / 2 + 4
        if label not in written and all(abs(mark.real - x) > half + other for x, other in written.values()):
            gui.write(painter, mark - 12j, label, colour, 13, True, 0.5 + 1j)
            written[label] = mark.real, half
    painter.add_circle_filled(vec(head), 8, packed(theme.TEXT))


def speed_labels() -> dict[float, str]:
    return {each: local_numbers(f"{each:g}×") for each in SPEEDS}
