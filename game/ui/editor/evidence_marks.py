"""The evidence, drawn over the scene as if in chalk."""

import math

import numpy as np

from game.formats.wording.units import Units
from game.scenario.evidence import RestPose, Spot
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.record.poses import Pose, footprint_at
from game.ui.toolkit import theme
from game.ui.toolkit.sketch import Sketch
from game.words import tr

_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 25))
_MOST = 40


def draw_evidence(sketch: Sketch, scenario: Scenario, units: Units) -> None:
    for vehicle in [each for each in scenario.vehicles if each.evidence][:_MOST]:
        assert vehicle.evidence is not None
        for skid in vehicle.evidence.skids:
            ends = complex(*skid.start), complex(*skid.end)
            sketch.line(ends, theme.SKY, 7)
            sketch.line(ends, theme.NIGHT, 4)
            words = tr("skid, {length}").format(length=units.length(skid.footprint.length))
            sketch.tag(skid.footprint.centre, words, theme.SKY, -18)
        if spot := vehicle.evidence.rider:
            _spot(sketch, spot, tr("the rider lay here"))
        if rest := vehicle.evidence.rest:
            if crush := vehicle.evidence.crush:
                words = tr("{name} was found here, crushed {depth}").format(
                    name=vehicle.id[:30], depth=units.length(crush.depth, 2)
                )
            else:
                words = tr("{name} was found here").format(name=vehicle.id[:30])
            _outline(sketch, vehicle, rest)
            _spot(sketch, rest, words, 24 + 2.4 / sketch.camera.metres_per_pixel(sketch.gui.size.imag))
    if scenario.impact_point:
        _spot(sketch, scenario.impact_point, tr("point of impact"))


def _spot(sketch: Sketch, spot: Spot | RestPose, words: str, lift: float = 22) -> None:
    sketch.line(spot.position + spot.tolerance * _CIRCLE, theme.SKY, 1.5)
    sketch.dot(spot.position, theme.SKY, 2.5)
    sketch.tag(spot.position, words, theme.SKY, lift)


def _outline(sketch: Sketch, vehicle: Vehicle, rest: RestPose) -> None:
    if rest.heading is not None:
        body = footprint_at(vehicle, Pose(rest.position, math.radians(rest.heading)))
        for points in (body.outline(), [body.at(0.45 + 0.65j), body.at(0.85), body.at(0.45 - 0.65j)]):
            sketch.line(points, theme.NIGHT, 5, 0.6)
            sketch.line(points, theme.SKY, 2.5)
