"""What an export shows, and the frames that make it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

import moderngl
from PIL import Image

from game.components.sound import Sound
from game.components.stage import Stage
from game.errors import CrashlabError
from game.formats.wording.units import UNITS, Units
from game.render.cameras.camera import Camera
from game.render.cameras.views import Viewpoint
from game.render.passes.target import HIGH, STANDARD, Picture, Quality
from game.render.renderer import Renderer, Shot
from game.scenario.scenario import Scenario, same_length
from game.share.titles import Titles
from game.words import tr

_MOST_SAMPLED = 4096 * 2304  # pixels; past this, a high quality picture would need gigabytes


class Overlays(Protocol):
    def paint(self, shot: Shot) -> None:
        """Before the scene is drawn."""

    def draw(self, image: Image.Image, shot: Shot) -> None: ...


@dataclass(frozen=True)
class Film:
    scenario: Scenario
    beside: Scenario | None = None
    as_ghost: bool = False  # `beside` is drawn over it
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    size: tuple[int, int] = (1280, 720)
    titles: Collection[str] = ()  # of "clock", "speeds" and "captions"
    units: Units = UNITS["metric"]
    quality: Quality = HIGH
    switched_off: Collection[str] = ()
    gizmos: bool = False
    fades_people: bool = False
    overlays: Overlays | None = None


class Instant(NamedTuple):
    time: float
    speed: float = 1.0
    is_replay: bool = False


class Studio:
    def __init__(self, gl: moderngl.Context, film: Film) -> None:
        scenarios = same_length(film.scenario, film.beside) if film.beside else (film.scenario,)
        self.film, self.stages = film, [Stage(each, {*film.switched_off, Sound.id}) for each in scenarios]
        self.run = self.stages[0].recording
        self._ghost = self.stages.pop().recording if film.beside and film.as_ghost else None
        if max(film.size) > (largest := gl.info["GL_MAX_RENDERBUFFER_SIZE"]):
            raise CrashlabError(
                tr("This computer's graphics can draw at most {largest} pixels a side.").format(
                    largest=largest
                )
            )
        too_large = film.quality.samples and film.size[0] * film.size[1] > _MOST_SAMPLED
        self._quality = STANDARD if too_large else film.quality
        self._renderer, self._picture = Renderer(gl), Picture(gl, film.size)
        self._titles = Titles([each.recording for each in self.stages], film.titles, film.units, film.size)

    def cameras(self, instant: Instant) -> list[Camera]:
        film, aspect = self.film, self.film.size[0] / self.film.size[1] / len(self.stages)
        return [
            film.viewpoint.camera(each.recording, instant.time, aspect, instant.is_replay)
            for each in self.stages
        ]

    def draw(self, instant: Instant, cameras: Sequence[Camera] = ()) -> None:
        """Starts a frame. The graphics driver works on while Python does something else."""
        self._instant, shots, count = instant, [], len(self.stages)
        for pane, (stage, camera) in enumerate(zip(self.stages, cameras or self.cameras(instant))):
            run = stage.recording
            stage.fixed_update(min(int(instant.time / run.dt + 1e-6), run.last_step))
            camera = self.film.viewpoint.shaken(camera, run, instant.time)
            canvas, moment = stage.draw(instant.time, gizmos=self.film.gizmos)
            canvas.fades_people = self.film.fades_people
            shots.append(Shot(run, canvas, moment, camera, self._ghost, (pane / count, (pane + 1) / count)))
            if self.film.overlays:
                self.film.overlays.paint(shots[-1])
        self._shots = shots
        self._renderer.draw(shots, self._picture, self._quality)

    def image(self) -> Image.Image:
        image = self._picture.image()
        if self.film.overlays:
            for shot in self._shots:
                self.film.overlays.draw(image, shot)
        self._titles.write(image, self._instant.time, self._instant.speed)
        return image

    def still(self, time: float, cameras: Sequence[Camera] = ()) -> Image.Image:
        self.draw(Instant(time), cameras)
        return self.image()


def steady(film: Film) -> Film:
    return replace(film, viewpoint=replace(film.viewpoint, steady=True))
