"""What a lesson says of the dummies: their figures, and whether a twin that still crashes keeps them safe."""

from typing import Any

from game.formats.wording.people_text import CHEST, HIC, as_a_weight
from game.formats.wording.units import Units
from game.scenario.scenario import Scenario
from game.scenario.vehicles.occupants import STATURES, Occupant
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.recording import Recording
from game.words import local_numbers


def dummy_figure(vehicle: Vehicle, own: dict[str, Any], seat: str, figure: str, units: Units) -> str | None:
    """`own` is the vehicle's summary. None if the seat is empty, or the run has no such figure."""
    for occupant, gauges in zip(vehicle.occupants, own.get("occupants", ())):
        if seat == ("lap" if occupant.on_lap else occupant.seat) and gauges["chest_g"] is not None:
            return _worded(occupant, gauges, own["peak_g"], figure, units)
    return None


def _worded(
    occupant: Occupant, gauges: dict[str, Any], peak_g: float | None, figure: str, units: Units
) -> str | None:
    match figure:
        case "chest_g":
            return f"{gauges['chest_g']:.0f} g"
        case "chest_squeeze":
            return as_a_weight(gauges["chest_squeeze"], units)
        case "hic15":
            return local_numbers(f"{round(gauges['hic15'], -1):,.0f}")
        case "neck_bend":
            return f"{gauges['neck_bend']:.0f}°"
        case "crash_weight":
            return units.mass(round(STATURES[occupant.size][1] * peak_g, -1)) if peak_g else None
    strike = gauges[figure]
    return strike and units.speed(strike["closing_speed"])


def is_the_same_crash_made_safe(crash: Scenario, twin: Recording) -> bool:
    """Only the seating differs, and everyone in the crash is a dummy, held well and under the limits."""
    if not twin.collisions or _emptied(crash) != _emptied(twin.scenario):
        return False
    figures = twin.summary()["vehicles"]
    hit = [each for at, each in enumerate(twin.scenario.vehicles) if twin.collisions_of(at)]
    return all(
        each.occupants and all(map(_is_safe, each.occupants, figures[each.id]["occupants"])) for each in hit
    )


def _emptied(scenario: Scenario) -> list[dict[str, Any]]:
    return [dict(each) | {"occupants": (), "loose": ()} for each in scenario.vehicles]


def _is_safe(occupant: Occupant, gauges: dict[str, Any]) -> bool:
    """The gauges miss the harm of a bent neck or of a belt that does not fit, so the seating counts too."""
    fits = occupant.child_seat if occupant.size == "child" else occupant.head_restraint == "high"
    is_under = (gauges["chest_g"] or 0) < CHEST.limit and (gauges["hic15"] or 0) < HIC.limit
    return occupant.is_belted and fits and is_under and not gauges["ejected"]
