"""What lies on the ground in a diagram: roads, evidence and skid marks."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from game.colours import code_of
from game.components.skid_marks import SkidMarks
from game.render.meshes.road import (
    ASPHALT,
    EDGING,
    GRID_PAINT,
    GUTTER,
    KERB,
    PAVEMENT,
    SHADE,
    VERGE,
    WHITE_PAINT,
    road_layers,
)
from game.scenario.roads.control_site import sites_of
from game.scenario.roads.network import network_of
from game.scenario.scenario import Scenario
from game.share.diagram.sheet import Sheet
from game.simulation.land import land_of
from game.simulation.record.poses import Pose, footprint_at
from game.simulation.recording import Recording
from game.triangles import ribbon

# Pale, to print well. What has no entry keeps its colour.
_INKS = {
    ASPHALT: "#d5d7db",
    PAVEMENT: "#eeece6",
    KERB: "#9a9da3",
    SHADE: "#eeece6",
    VERGE: "#e9e5d3",
    WHITE_PAINT: "#ffffff",
    GRID_PAINT: "#dddddd",
}


def ground_layers(run: Recording, sheet: Sheet) -> list[tuple[str, str]]:
    scenario = run.scenario
    in_sight = tuple(road for road in scenario.roads if road.level >= 0)
    kinds = [(str(each.kind), site) for each, site in sites_of(scenario) if site.line.road.level >= 0]
    network = network_of(scenario.model_copy(update={"roads": in_sight}))
    vertices = np.concatenate(road_layers(network, kinds, scenario.traffic, scenario.patches))
    inks = {
        np.array(look, np.float32).tobytes(): ink for look, ink in (_INKS | {GUTTER: "", EDGING: ""}).items()
    }
    triangles = ((inks.get(each[0, 2:].tobytes()), each) for each in vertices.reshape(-1, 3, 6))
    drawn = ((ink or code_of(each[0, 2:5]), each) for ink, each in triangles if ink != "")
    return [(_INKS[ASPHALT], sheet.merged(_cuttings(scenario)))] + [
        (ink, sheet.merged(np.concatenate([each[:, :2] for _, each in group]) @ np.array([1, 1j])))
        for ink, group in groupby(drawn, key=lambda each: each[0])
    ]


def _cuttings(scenario: Scenario) -> np.ndarray:
    """The triangles of the sunken roads, where they are in no tunnel."""
    land, triangles = land_of(scenario), [np.zeros(0, complex)]
    for line in (each for each in land.network.lines if each.road.level < 0):
        portals = np.ravel(land.tunnels(line))
        for start, end in np.reshape([0, *portals, line.length], (-1, 2)).tolist():
            points, directions = line.between(start, end)
            triangles.append(ribbon(*(points + side * directions * line.half_width for side in (1j, -1j))))
    return np.concatenate(triangles)


def evidence_outlines(scenario: Scenario) -> Iterator[np.ndarray]:
    circle = np.exp(1j * np.linspace(0, math.tau, 17))
    for vehicle, found in ((each, each.evidence) for each in scenario.vehicles if each.evidence):
        yield from (np.array([complex(*each.start), complex(*each.end)]) for each in found.skids)
        yield from (each.position + each.tolerance * circle for each in (found.rest, found.rider) if each)
        if found.rest and found.rest.heading is not None:
            yield footprint_at(vehicle, Pose(found.rest.position, math.radians(found.rest.heading))).outline()


def skid_marks(run: Recording, sheet: Sheet, until: float) -> str:
    marks = SkidMarks()
    marks.initialize(run)
    quads = marks.marks.reshape(-1, 6)
    return sheet.merged(
        quads["place"][(quads["opacity"].max(axis=1) > 0.2) & (quads["time"].max(axis=1) <= until)].ravel()
    )
