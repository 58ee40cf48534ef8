"""Where a bridge stands on piers. The physics and the picture both read this."""

import numpy as np

from game.scenario.roads.centre_line import PAVEMENT_WIDTH, CentreLine
from game.simulation.land import Ground

PIER_WIDTH = 0.55  # of the carriageway's
PIER_THICKNESS, SHORTEST_PIER = 0.8, 1.0  # m
_PIER_SPACING = 18.0  # m
_PIER_CLEARANCE = 1.5  # m from the pavement of a road below


def pier_stations(land: Ground, line: CentreLine, start: float, end: float) -> list[float]:
    """Evenly spaced, but each is moved along until it is clear of the roads below."""

    def is_clear(station: float) -> bool:
        height = land.road_heights(line, station)
        for offset in (-line.half_width, 0, line.half_width):
            for spot in land.network.near(line.place(station, offset), PAVEMENT_WIDTH + _PIER_CLEARANCE):
                if land.road_heights(spot.line, spot.station) < height - 2:
                    return False
        return True

    count = round((end - start) / _PIER_SPACING)
    choices = (
        (station + shift for shift in (0, 2, -2, 4, -4, 6, -6, 8) if is_clear(station + shift))
        for station in np.linspace(start, end, count + 1)[1:-1].tolist()
    )
    return [station for each in choices if (station := next(each, None)) is not None]
