"""Draws one moment of a run, pass by pass."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import moderngl
import numpy as np

from game.components.canvas import BALL, Canvas, sprites
from game.components.component import Moment
from game.render.atmosphere import beams_of, falling, fog_of, light_of
from game.render.cameras.camera import Camera
from game.render.cameras.seat import mirror_camera
from game.render.meshes.draping import painted_on
from game.render.meshes.road import GROUND_VERTEX, NOTHING
from game.render.passes.backdrop import Backdrop
from game.render.passes.cabins import Cabins
from game.render.passes.flat_floor import FlatFloor
from game.render.passes.fleet import Fleet
from game.render.passes.frame_data import FrameData
from game.render.passes.mirrors import Mirrors
from game.render.passes.pieces import Pieces
from game.render.passes.programs import (
    UNITS,
    GrowingVertices,
    Vertices,
    load_program,
    start_blending,
)
from game.render.passes.sprites import Sprites
from game.render.passes.sunlight import Sunlight
from game.render.passes.target import HURRIED, LOW, Picture, Quality
from game.render.passes.uneven_floor import UnevenFloor
from game.scenario.prop import PROPS
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.simulation.recording import Recording

_OWN_LAMPS = 3.4  # m from a driver's eye
_THICK_FOG = 100.0  # m of sight, at which shadows hardly show
_FROM_ABOVE = math.radians(18)
_CONTOUR_SPACING = 300.0  # m from the eye for each metre of height between contours


class Shot(NamedTuple):
    recording: Recording
    canvas: Canvas
    moment: Moment
    camera: Camera
    ghost: Recording | None = None  # another run, seen through
    pane: tuple[float, float] = (0.0, 1.0)  # from and to which share of the picture's width
    keeps_mirrors: bool = False  # as they were in the last frame


class Renderer:
    def __init__(self, gl: moderngl.Context) -> None:
        self.gl = gl
        self._panes: list[PaneRenderer] = []  # each keeps its own meshes
        self._suns: dict[int, Sunlight] = {}
        self._rear_views: dict[int, tuple[PaneRenderer, Mirrors]] = {}  # by pane

    def prepare(self, scenario: Scenario, camera: Camera, size: tuple[int, int]) -> None:
        """Meshes its ground and scenery ahead of the first pane's next picture."""
        for pane in self._panes[:1]:
            pane.backdrop.show(scenario)
            pane.backdrop.look(camera, size)

    def draw(
        self,
        shots: Sequence[Shot],
        picture: Picture,
        quality: Quality,
        final: moderngl.Framebuffer | None = None,
    ) -> None:
        """Into the picture, or into `final` with the picture's help."""
        final, gl = final or picture.framebuffer, self.gl
        self._panes += [PaneRenderer(gl) for _ in shots[len(self._panes) :]]
        if quality.shadow_size not in self._suns:
            self._suns[quality.shadow_size] = Sunlight(gl, quality.shadow_size)
        for number, (pane, shot) in enumerate(zip(self._panes, shots)):
            width, height = picture.size_at(quality)
            left, right = (round(share * width) for share in shot.pane)
            area = left, 0, right - left, height
            sun = self._suns[quality.shadow_size]
            mirrors = self._look_back(number, shot, area[2:], sun) if shot.camera.has_mirrors else None
            pane.draw(shot, picture.target(quality, final), area, sun, quality)
            if mirrors:
                mirrors.draw(area[2:], shot.recording.scenario.traffic == "left")
        picture.finish(quality, final)

    def _look_back(self, number: int, shot: Shot, size: tuple[int, int], sun: Sunlight) -> Mirrors:
        if number not in self._rear_views:
            self._rear_views[number] = PaneRenderer(self.gl, is_mirror=True), Mirrors(self.gl)
        pane, mirrors = self._rear_views[number]
        if not shot.keeps_mirrors:
            rear, camera = mirrors.picture(size), mirror_camera(shot.recording, shot.moment.time, shot.camera)
            pane.draw(
                shot._replace(camera=camera, ghost=None), rear.framebuffer, (0, 0, *rear.size), sun, LOW
            )
        return mirrors


class PaneRenderer:
    def __init__(self, gl: moderngl.Context, is_mirror: bool = False) -> None:
        self._is_mirror = is_mirror
        self._gl, self._frame, self.backdrop = gl, FrameData(gl), Backdrop(gl)
        self._fleet, self._ghosts, self._pieces, self._sprites = Fleet(gl), Fleet(gl), Pieces(gl), Sprites(gl)
        self._cabins = Cabins(gl)
        self._sky, self._paint = Vertices(gl, {}), Vertices(gl, GROUND_VERTEX)
        self._marks = GrowingVertices(gl, {"place": 3, "mark": 3, "colour": 3})
        self._aside = gl.simple_framebuffer((1, 1))
        self._defines: tuple[str, ...] = ()

    def draw(
        self,
        shot: Shot,
        target: moderngl.Framebuffer,
        area: tuple[int, int, int, int],
        sun: Sunlight,
        quality: Quality,
    ) -> None:
        gl, size, (run, canvas, moment, camera, ghost, *_) = self._gl, area[2:], shot
        self.backdrop.show(run.scenario)
        self.backdrop.break_to(canvas.remains)
        self.backdrop.look(camera, size)
        if camera.opening:  # from so near, they would hide the people
            canvas.sprites = {}
            canvas.pieces = {name: each for name, each in canvas.pieces.items() if name in PROPS}
        self._pieces.show(canvas.pieces, canvas.fallen, canvas.solids)
        own = moment.poses.position[camera.inside] if self._is_mirror else None
        self._fleet.pose(run, moment.time, canvas, camera, size, own, thins_crowds=quality in (LOW, HURRIED))
        self._cabins.pose(run, moment.time, camera, canvas.fades_people)
        self._describe(shot, size, sun, quality)

        gl.enable_only(moderngl.DEPTH_TEST)
        if "SHADOWLESS" not in self._defines:
            sun.begin()
            self._solids("depth", ("SHADOW",))
        target.viewport = target.scissor = area
        target.use()
        target.clear(color=self._haze)
        sun.map.use(UNITS["shadow_map"])
        # Along a road, solids hide much of the ground, which then needs no shading.
        solids_first = camera.sight < math.inf and "UNEVEN" not in self._defines
        if solids_first:
            self._solids("solid", self._defines)
        else:
            self._ground(shot, None)
        # A change of framebuffer sets software OpenGL to work while the rest is prepared.
        self._aside.use()
        self._aside.clear()
        target.use()
        gl.enable_only(moderngl.DEPTH_TEST)
        if solids_first:
            self._ground(shot, target)
        else:
            self._solids("solid", self._defines)
        self._draw_marks(shot, target)
        self._draw_what_is_covered(shot, target)
        if ghost:
            self._ghosts.pose(ghost, moment.time, Canvas(), camera, size, unless_at=moment.poses.position)
            self._draw_faintly(self._ghosts.draw, target, ("GHOST",))
        self._draw_sprites(shot, target)

    def _describe(self, shot: Shot, size: tuple[int, int], sun: Sunlight, quality: Quality) -> None:
        run, canvas, moment, camera, *_ = shot
        scenario, aspect, foggy = run.scenario, size[0] / size[1], run.scenario.sight < math.inf
        light, projection = light_of(scenario.light, foggy, canvas.gloom), camera.projection(aspect)
        self._haze: Any = (*light.haze_colour, 1)
        beams = beams_of(run, moment.time, camera) if light.lamps else []
        is_uneven = isinstance(self.backdrop.floor, UnevenFloor)
        is_coarse = self._is_mirror or quality.scale < 1 or self._fleet.is_thinned
        options = {
            "UNEVEN": is_uneven,
            "CONTOURS": is_uneven and canvas.contours,
            "FOG": foggy,
            "DARK": beams,
            f"BEAMS {len(beams)}": beams,
            "SOFT": quality.samples,
            "SHADOWLESS": is_coarse or (not quality.samples and scenario.sight <= _THICK_FOG),
            "FINE": quality not in (LOW, HURRIED),
            "WET": quality not in (LOW, HURRIED) or scenario.weather == "rain",
        }
        self._defines = tuple(name for name, wanted in options.items() if wanted)
        from_sun, to_shadow = sun.matrices(camera, light.to_sun)
        self._frame.send(
            beams,
            [(place.real, place.imag, shift.real, shift.imag) for place, shift in canvas.bends],
            view_projection=camera.view_projection(aspect).to_bytes(),
            from_sun=from_sun.to_bytes(),
            to_shadow=to_shadow.to_bytes(),
            eye=tuple(camera.eye),
            time=moment.time,
            wet=scenario.weather == "rain",
            snow=scenario.weather == "snow",
            pixel_size=camera.metres_per_pixel(size[1]) / camera.distance,
            haze_start=1.2 * camera.distance + 20,
            haze_rate=1 / (3 * camera.distance + 400),
            fog=fog_of(run, moment.poses, camera) if foggy else 0,
            gloom=canvas.gloom,
            lens=(projection[0][0], projection[1][1]),
            shadow_texel=1 / quality.shadow_size,
            contour_step=2.0 ** max(round(math.log2(camera.distance / _CONTOUR_SPACING)), -2),
            **light._asdict(),
        )

    def _solids(self, fragment: str, defines: tuple[str, ...]) -> None:
        self._fleet.draw(fragment, defines)
        self._cabins.draw_with(fragment, defines)
        program, scenery = load_program(self._gl, "scenery", fragment, defines), self.backdrop.scenery
        scenery.draw(program, self.backdrop.shadow_casters if "SHADOW" in defines else None)
        self._pieces.draw(program)

    def _ground(self, shot: Shot, filled: moderngl.Framebuffer | None) -> None:
        """The sky comes last, so that it is shaded only where it shows. `filled` has the solids already."""
        gl, camera, floor = self._gl, shot.camera, self.backdrop.floor
        land = land_of(shot.recording.scenario)
        self._paint.fill(np.concatenate([NOTHING, *(painted_on(land, *each) for each in shot.canvas.paint)]))
        if filled and isinstance(floor, FlatFloor):
            floor.draw_behind(self._defines, filled)
        else:
            floor.draw(self._defines, self._paint, self.backdrop.underlay)
        if camera.pitch < camera.fov / 2 + abs(camera.roll) + 0.01:
            gl.enable_only(moderngl.DEPTH_TEST)
            self._sky.draw(load_program(gl, "sky", "", self._defines), 3)

    def _draw_marks(self, shot: Shot, target: moderngl.Framebuffer) -> None:
        """After the solids, since they may lie on a ramp."""
        if (marks := shot.canvas.marks) is not None:
            self._marks.keep_up_with(marks)
            start_blending(self._gl, moderngl.DEPTH_TEST)
            target.depth_mask = False
            begun = bisect_left(marks["time"][::6], shot.moment.time)
            self._marks.draw(load_program(self._gl, "marks", "", self._defines), 6 * begun)
            target.depth_mask = True

    def _draw_what_is_covered(self, shot: Shot, target: moderngl.Framebuffer) -> None:
        """From above, tunnels show through the ground, and so does whoever is in one or under a bridge."""
        floor, camera, land = self.backdrop.floor, shot.camera, land_of(shot.recording.scenario)
        foot = complex(camera.eye.x, camera.eye.y)
        if not isinstance(floor, UnevenFloor) or camera.inside is not None or not land.grading.storeys:
            return
        if camera.pitch > _FROM_ABOVE and camera.eye.z > land.height(foot, math.inf):
            start_blending(self._gl, moderngl.DEPTH_TEST)
            floor.draw_tunnels(self._defines)
            self._fleet.keep_those_covered(land)
            self._draw_faintly(self._draw_covered, target, ("THROUGH", "SHADOWLESS"))

    def _draw_covered(self, fragment: str, defines: tuple[str, ...]) -> None:
        self._fleet.draw(fragment, defines)
        if self.backdrop.covered.count:
            self.backdrop.covered.draw(load_program(self._gl, "scenery", fragment, defines))

    def _draw_faintly(
        self, draw: Callable[[str, tuple[str, ...]], None], target: moderngl.Framebuffer, how: tuple[str, ...]
    ) -> None:
        """Depth first, so that only the nearest surface of each shows."""
        gl, defines = self._gl, (*self._defines, *how)
        target.color_mask = (False,) * 4
        draw("solid", defines)
        target.color_mask, gl.depth_func = (True,) * 4, "<="
        start_blending(gl, moderngl.DEPTH_TEST)
        draw("solid", defines)
        gl.depth_func = "<"

    def _draw_sprites(self, shot: Shot, target: moderngl.Framebuffer) -> None:
        scenario, canvas, time = shot.recording.scenario, shot.canvas, shot.moment.time
        lights, *street_lamps = self.backdrop.lit_lamps(time, scenario.light != "day", shot.camera)
        weather = (
            [] if scenario.weather == "clear" or self._is_mirror else [falling(scenario, time, shot.camera)]
        )
        gizmos = [
            sprites(np.array([each.centre]), each.radius, (*each.colour, 1), BALL) for each in canvas.gizmos
        ]
        spots = dict(canvas.sprites)
        if shot.camera.inside is not None and "lamps" in spots:
            spots["lamps"] = spots["lamps"][
                np.linalg.norm(spots["lamps"]["head"] - shot.camera.eye, axis=1) > _OWN_LAMPS
            ]
        # A class must find them in the dark, but whoever drives must have no help.
        if scenario.light != "day" and shot.camera.inside is None and shot.recording.is_finished:
            gizmos.append(self._fleet.people.rings(shot.camera))
        start_blending(self._gl, moderngl.DEPTH_TEST)
        target.depth_mask = False
        # Traffic lights show from every side, so that a class can see who had the red one.
        over_all = [lights[:0] if shot.camera.opening else lights, *gizmos]
        self._sprites.draw([*spots.values(), *street_lamps, *weather], over_all)
        target.depth_mask = True
