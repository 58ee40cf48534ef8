"""One frame of a scenario as a PNG, with no window."""

from pathlib import Path

import pygame

from game.components.playback import Playback
from game.components.stage import Stage
from game.formats.saving import replacing
from game.render.display import Display, picture_of
from game.render.framing import frame_action
from game.render.renderer import FINE, Picture, Renderer, Shot
from game.scenario.scenario import Scenario


def still(stage: Stage, time: float, view: str, size: tuple[int, int], gizmos: bool = False) -> Shot:
    time = Playback(stage, time).time
    camera = frame_action(stage.recording, time, view, size[0] / size[1])
    return Shot(stage.recording, *stage.draw(time, gizmos=gizmos), camera)


def save_snapshot(
    scenario: Scenario, time: float, path: Path, size: tuple[int, int], view: str, gizmos: bool
) -> None:
    scenario.check_time(time)
    shot = still(Stage(scenario), time, view, size, gizmos)
    display = Display((64, 64), hidden=True)
    try:
        picture = Picture(display.gl, size)
        Renderer(display.gl).draw(shot, picture, FINE)
        with replacing(path) as file:
            pygame.image.save(picture_of(picture.framebuffer, size), file, "png")
    finally:
        display.close()
