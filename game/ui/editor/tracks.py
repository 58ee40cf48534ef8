"""A track of keys for each vehicle: select them, drag them in time, and add more."""

from imgui_bundle import imgui

from game.colours import Rgb
from game.scenario.edits.history import Step
from game.scenario.edits.keys import KeyRef, with_keys_delayed
from game.scenario.edits.parts import Ref
from game.simulation.results.overworked import overworked
from game.simulation.results.reactions import reaction_of
from game.ui.editor import actions
from game.ui.editor.event_track import EventTrack
from game.ui.editor.overlay import TOO_MUCH
from game.ui.editor.time_axis import TimeAxis
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Rect, as_place, vec
from game.ui.toolkit.sketch import marker
from game.ui.toolkit.symbols import reaction_marks
from game.ui.toolkit.widgets import fill, hotspot
from game.words import tr

ROW = 22.0
_KEY_REACH = 8.0


class Tracks:
    def __init__(self, workspace: Workspace, axis: TimeAxis) -> None:
        self._workspace, self._axis = workspace, axis
        self._gesture = ""  # "keys" or "box", while the button is down
        self._pressed, self._pressed_time = 0j, 0.0
        self._kept: set[KeyRef] = set()
        self._events = EventTrack(workspace, axis)
        self._selected: int | None = None

    def draw(self, names_width: float) -> None:
        workspace, gui = self._workspace, self._workspace.gui
        vehicles = workspace.scenario.vehicles
        _, area = hotspot(gui, "tracks", complex(imgui.get_content_region_avail().x, ROW * len(vehicles)))
        self._scroll_to_selected()
        first = int(imgui.get_scroll_y() / ROW)
        rows = range(first, min(len(vehicles), first + int(imgui.get_window_height() / ROW) + 2))
        places = {
            KeyRef(row, index): complex(self._axis.x_of(key.t), area.low.imag + (row + 0.5) * ROW)
            for row in rows
            for index, key in enumerate(vehicles[row].keyframes)
            if self._axis.start - 1e-6 <= key.t <= self._axis.end + 1e-6
        }
        near = min(places, key=lambda ref: abs(places[ref] - gui.mouse), default=None)
        near = (
            near if near and imgui.is_item_hovered() and abs(places[near] - gui.mouse) < _KEY_REACH else None
        )
        for row in rows:
            self._track(
                row, Rect(area.low + 1j * row * ROW, complex(area.high.real, area.low.imag + (row + 1) * ROW))
            )
        for ref, place in places.items():
            colour = theme.ACCENT if ref in workspace.selected_keys else theme.TEXT
            marker(imgui.get_window_draw_list(), place, colour, 8 if ref == near else 6, 4)
            gui.rects[f"key:{ref.vehicle}:{ref.key}"] = Rect(place, place)
        if self._events.draw({row: area.low.imag + (row + 0.5) * ROW for row in rows}):
            self._gesture = ""
        elif imgui.is_item_activated():
            row = min(int((gui.mouse - area.low).imag / ROW), len(vehicles) - 1)
            self._press(row, near, on_name=gui.mouse.real < area.low.real + names_width)
        elif imgui.is_item_active() and imgui.is_mouse_dragging(0, 3):
            self._drag(places)
        self._events.menu()

    def _scroll_to_selected(self) -> None:
        before, row = self._selected, self._workspace.selected_vehicle
        self._selected = row
        if row is not None and row != before:
            lowest = (row + 1) * ROW - imgui.get_window_height()
            imgui.set_scroll_y(min(max(imgui.get_scroll_y(), lowest), row * ROW))

    def _track(self, row: int, rect: Rect) -> None:
        workspace, gui, axis = self._workspace, self._workspace.gui, self._axis
        vehicle, painter, middle = (
            workspace.scenario.vehicles[row],
            imgui.get_window_draw_list(),
            rect.centre.imag,
        )
        gui.rects[f"track:{row}"] = rect
        if row == workspace.selected_vehicle:
            fill(rect, theme.RAISED, rounding=6)
        painter.add_circle_filled((rect.low.real + 13, middle), 6, theme.packed(vehicle.paint(row)))
        gui.write(painter, complex(rect.low.real + 28, middle), gui.shortened(vehicle.id, 180), anchor=0.5j)

        def bar(start: float, end: float, colour: Rgb, opacity: float, half: float) -> None:
            left, right = axis.x_of(max(start, axis.start)), axis.x_of(min(end, axis.end))
            if right > left:
                fill(Rect(complex(left, middle - half), complex(right, middle + half)), colour, opacity, 2)

        # Once it is hit, physics drives it and its later keys do nothing.
        run = workspace.outcome.recording
        bar(0, run.duration, vehicle.paint(row), 0.25, 2)
        if row < len(run.hit_at):
            bar(0, run.hit_at[row], vehicle.paint(row), 1, 2)
            for steps in overworked(run, row):
                bar(steps.start * run.dt, steps.stop * run.dt, TOO_MUCH, 1, 5)
            if away := vehicle.driver and vehicle.driver.looks_away:
                bar(*away, theme.ACCENT, 0.35, 8)
            if reaction := reaction_of(run, row):
                span = axis.start, axis.end
                reaction_marks(gui, reaction, lambda time: complex(axis.x_of(time), middle), span)

    def _press(self, row: int, near: KeyRef | None, on_name: bool) -> None:
        workspace, io = self._workspace, imgui.get_io()
        workspace.history.commit()
        self._pressed, self._pressed_time = workspace.gui.mouse, self._axis.time_at(workspace.gui.mouse.real)
        adding = io.key_shift or io.key_ctrl
        self._kept = set(workspace.selected_keys) if adding or near in workspace.selected_keys else set()
        self._gesture = "keys" if near else "box"
        if near:
            self._kept = self._kept ^ {near} if adding else self._kept | {near}
        workspace.select(Ref("vehicles", row), keys=set(self._kept))
        if imgui.is_mouse_double_clicked(0):
            self._gesture, own = "", workspace.scenario.vehicles[row].keyframes
            if near:
                workspace.playback.seek(own[near.key].t)
            elif on_name:
                workspace.selected_keys = {KeyRef(row, index) for index in range(len(own))}
            else:
                actions.add_key(workspace, row, min(max(self._pressed_time, 0.0), self._axis.end))

    def _drag(self, places: dict[KeyRef, complex]) -> None:
        workspace, mouse = self._workspace, self._workspace.gui.mouse
        if self._gesture == "keys" and workspace.selected_keys and as_place(imgui.get_io().mouse_delta):
            delay, chosen = (
                round(self._axis.time_at(mouse.real) - self._pressed_time, 2),
                workspace.selected_keys,
            )
            # Not past the end, or the timeline would rescale under the pointer.
            last = max(workspace.history.committed.vehicles[at].keyframes[key].t for at, key in chosen)
            delay = min(delay, max(workspace.history.committed.end_time - last, 0.0))
            workspace.change(
                Step("move keys", tr("move keys")),
                lambda scenario: with_keys_delayed(scenario, chosen, delay),
            )
        elif self._gesture == "box":
            (left, right), (top, bottom) = (sorted(ends) for ends in zip(vec(self._pressed), vec(mouse)))
            fill(Rect(complex(left, top), complex(right, bottom)), theme.ACCENT, 0.2, 2)
            inside = {
                ref
                for ref, at in places.items()
                if left <= at.real <= right and top - 8 <= at.imag <= bottom + 8
            }
            workspace.selected_keys = self._kept | inside
