"""Make them meet: pick two cars, their speeds and where each is struck, and the timing is solved."""

from imgui_bundle import imgui

from game.analysis.meeting import Wish, clock_hour, clock_point, make_them_meet, on_outline, struck_points
from game.render.cameras.framing import frame_places
from game.scenario.edits.history import Step
from game.scenario.edits.parts import Ref
from game.ui.editor.overlay import draw_highlight
from game.ui.editor.picking import footprint_of, vehicle_under
from game.ui.editor.tools.route import limit_at_start
from game.ui.editor.tools.tool import Tool
from game.ui.editor.workspace import Workspace
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.gui import Rect, vec
from game.ui.toolkit.sketch import Sketch, marker
from game.ui.toolkit.symbols import plan_view
from game.ui.toolkit.widgets import button, hotspot, text
from game.words import tr, tr_later

_DIAL = 50.0  # radius


class MeetTool(Tool):
    id = "meet"
    title = tr_later("Make them meet")
    icon = icons.CRASH
    key = "M"
    uses_grips = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._wishes: list[Wish] = []
        self._report = ""

    def begin(self) -> None:
        self.workspace.select(None)
        self._wishes, self._report = [], ""
        if len(self.workspace.scenario.vehicles) == 2:
            self._pick(0)
            self._pick(1)

    def hint(self) -> str:
        if len(self.workspace.scenario.vehicles) < 2:
            return f"This needs two cars. Add them with the car tool ({icons.CAR})."
        if len(self._wishes) < 2:
            return f"Click the {'second' if self._wishes else 'first'} car."
        return "Set their speeds, and where each is struck: on its dial, or by a click on its body."

    def _pick(self, vehicle: int) -> None:
        workspace = self.workspace
        top = float(workspace.outcome.rehearsal.tracks[:, vehicle].speed.max())
        wish = Wish(
            vehicle,
            round(top, 3) if top > 0.5 else limit_at_start(workspace.scenario, vehicle),
            clock_point(12),
        )
        self._wishes = [*self._wishes[:1], wish] if len(self._wishes) == 1 else [wish]
        if len(self._wishes) == 2:
            # The first car's nose meets the side of the second that faces it.
            first, second = (footprint_of(workspace, Ref("vehicles", each.vehicle)) for each in self._wishes)
            towards = -first.direction / second.direction
            self._wishes[1] = wish._replace(struck=clock_point(3 * round(clock_hour(towards) / 3)))
            if towards.real < -0.7:
                self._wishes.sort(
                    key=lambda each: (
                        (footprint_of(workspace, Ref("vehicles", each.vehicle)).centre / first.direction).real
                    )
                )
                behind, ahead = self._wishes
                slower = min(ahead.speed, round(behind.speed / 2, 3))
                self._wishes = [
                    behind._replace(struck=clock_point(12)),
                    Wish(ahead.vehicle, slower, clock_point(6)),
                ]

    def click(self, point: complex) -> bool:
        vehicle = vehicle_under(self.workspace, point)
        for slot, wish in enumerate(self._wishes):
            if wish.vehicle == vehicle:
                body = footprint_of(self.workspace, Ref("vehicles", wish.vehicle))
                self._wishes[slot] = wish._replace(struck=on_outline(body.share_of(point)))
                return False
        if vehicle is not None:
            self._pick(vehicle)
        return False

    def _current(self) -> list[Wish]:
        """An undo may have removed a car."""
        self._wishes = [wish for wish in self._wishes if wish.vehicle < len(self.workspace.scenario.vehicles)]
        return self._wishes

    def options(self) -> None:
        gui, workspace = self.gui, self.workspace
        for slot, wish in enumerate(self._current()):
            name = gui.shortened(workspace.scenario.vehicles[wish.vehicle].id, 60)
            if (speed := fields.speed(gui, workspace.units, f"{slot + 1}. {name}", wish.speed)) is not None:
                self._wishes[slot] = wish._replace(speed=speed)
        for slot in range(len(self._wishes)):
            if slot:
                imgui.same_line()
            self._dial(slot)
        ready, width = len(self._wishes) == 2, imgui.get_content_region_avail().x
        if button(
            gui, "meet", "Make them meet", colour=theme.ACCENT if ready else None, width=width, enabled=ready
        ):
            self._solve()
        if self._report:
            text(gui, self._report, theme.MUTED, theme.SMALL, wrap=True)

    def _dial(self, slot: int) -> None:
        gui, wish, painter = self.gui, self._wishes[slot], imgui.get_window_draw_list()
        _, rect = hotspot(
            gui, f"dial:{slot}", complex(122, 2 * _DIAL + 22), "Where it is struck. 12 is the front."
        )
        centre = rect.centre

        def shown(point: complex) -> complex:
            return complex(-point.imag, -point.real)

        if imgui.is_item_active() and gui.mouse != centre:
            self._wishes[slot] = wish = wish._replace(
                struck=clock_point(clock_hour(shown(gui.mouse - centre)))
            )
        vehicle = self.workspace.scenario.vehicles[wish.vehicle]
        plan_view(
            centre, vehicle.paint(wish.vehicle), 30, vehicle.kind.on_foot, vehicle.figures.design.single_track
        )
        for hour in range(1, 13):
            place, chosen = (
                centre + _DIAL * shown(clock_point(hour) / abs(clock_point(hour))),
                hour == clock_hour(wish.struck),
            )
            if chosen:
                painter.add_circle_filled(vec(place), 11, theme.packed(theme.ACCENT))
            gui.write(
                painter,
                place,
                str(hour),
                theme.NIGHT if chosen else theme.MUTED,
                theme.SMALL,
                chosen,
                0.5 + 0.5j,
            )
            gui.rects[f"dial:{slot}:{hour}"] = Rect(place, place)
        struck = shown(wish.struck)
        marker(painter, centre + complex(14 * struck.real, 30 * struck.imag), theme.ACCENT, 4)

    def _solve(self) -> None:
        workspace, wishes = self.workspace, sorted(self._wishes)
        is_first = not workspace.outcome.recording.collisions
        if not workspace.do(
            Step("make them meet", tr("make them meet")),
            lambda scenario: make_them_meet(scenario, self._wishes),
        ):
            self._report = workspace.notice
            return
        workspace.show(workspace.scenario)
        run, pair = workspace.outcome.recording, [wish.vehicle for wish in wishes]
        if is_first:  # a start may have moved out of sight; later changes leave the view alone
            workspace.rig.goal = frame_places(run.tracks[[0, -1]][:, pair].position.ravel())
        own = [each for each in run.collisions if set(each.pair) & set(pair)]
        if not own or list(own[0].pair) != pair:
            self._report = (
                workspace.outcome.problem or "The timing is set, but something else is in the way first."
            )
            return
        hours = [clock_hour(point) for point in struck_points(run, own[0])]
        places = " and ".join(f"{run.scenario.vehicles[at].id} at {hour}" for at, hour in zip(pair, hours))
        self._report = f"They meet at {own[0].start:.2f} s: {places} o'clock."
        if hours != [clock_hour(wish.struck) for wish in wishes]:
            self._report += " That is not what you chose, but as near as these paths allow."
            workspace.say("These paths don't allow quite those places, so they meet at the nearest.")

    def draw(self, sketch: Sketch, point: complex | None) -> None:
        for wish in self._current():
            ref = Ref("vehicles", wish.vehicle)
            draw_highlight(self.workspace, sketch, ref, theme.ACCENT)
            sketch.dot(footprint_of(self.workspace, ref).at(wish.struck), theme.ACCENT, 5)
